package convert

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	// annotationPrefix and a version name the annotation with the values of that version.
	annotationPrefix = "conversion.apigen.dev/"
	// format numbers the layout of an annotation. Objects are stored with it, so every later release
	// has to read it.
	format = 1
	// maxTries bounds the values of a faulty annotation that are judged one by one.
	maxTries = 64
)

type annotation struct {
	Format int `json:"format"`
	kept
}

// A Kind is all versions of one kind.
type Kind struct {
	Group, Name, Storage string
	Versions             map[string]Version
}

// A Version is one version of a kind.
type Version struct {
	// Step converts between this version and the storage version.
	Step Step
	// Judge returns the API server's verdict on a document.
	Judge func([]byte) error
}

// Judge makes a Version's Judge of its parser.
func Judge[T any](parse func([]byte) (T, error)) func([]byte) error {
	return func(data []byte) error {
		_, err := parse(data)
		return err
	}
}

// To converts a Go object of the version from, whether or not its TypeMeta is filled in.
func To[T any](k *Kind, in any, from, to string) (*T, error) {
	tree, err := recast[map[string]any](in)
	if err != nil || tree == nil {
		return nil, err
	}
	tree["kind"] = k.Name
	if tree, err = k.convert(tree, from, to); err != nil {
		return nil, err
	}
	return recast[*T](tree)
}

func (k *Kind) convert(obj map[string]any, from, to string) (_ map[string]any, err error) {
	for _, version := range []string{from, to} {
		if _, known := k.Versions[version]; !known {
			return nil, fmt.Errorf("%s has no version %q", k.Name, version)
		}
	}
	if from != to && from != k.Storage {
		obj, err = k.cross(obj, k.Versions[from].Step, Stored, from, k.Storage)
	}
	if from != to && to != k.Storage && err == nil {
		obj, err = k.cross(obj, k.Versions[to].Step, Served, k.Storage, to)
	}
	if err != nil {
		return nil, fmt.Errorf("converting %s from %s to %s: %w", k.Name, from, to, err)
	}
	return obj, nil
}

// cross takes an object to or from the storage version.
func (k *Kind) cross(obj map[string]any, step Step, side Side, from, to string) (map[string]any, error) {
	notes := (&unstructured.Unstructured{Object: obj}).GetAnnotations()
	var back annotation
	if json.Unmarshal([]byte(notes[annotationPrefix+to]), &back) != nil || back.Format != format {
		back = annotation{}
	}
	c := crossing{obj, step, side, k.Group + "/" + to, &back.kept, k.Versions[to].Judge}
	result := c.best()
	if result.err != nil {
		return nil, result.err
	}
	delete(notes, annotationPrefix+to)
	delete(notes, annotationPrefix+from)
	if result.lost != nil {
		if notes == nil {
			notes = map[string]string{}
		}
		notes[annotationPrefix+from] = string(encode(annotation{format, *result.lost}))
		if err := apivalidation.ValidateAnnotationsSize(notes); err != nil {
			return nil, fmt.Errorf("what %s cannot hold does not fit into an annotation: %w", to, err)
		}
	}
	if len(notes) == 0 {
		notes = nil
	}
	metadata, _ := obj["metadata"].(map[string]any)
	if metadata != nil {
		result.obj["metadata"] = maps.Clone(metadata)
	}
	(&unstructured.Unstructured{Object: result.obj}).SetAnnotations(notes)
	return result.obj, nil
}

// A crossing is an object on its way, with what was kept of the version that it goes to.
type crossing struct {
	obj        map[string]any
	step       Step
	side       Side
	apiVersion string
	back       *kept
	judge      func([]byte) error
}

type attempt struct {
	obj     map[string]any
	lost    *kept
	offered []*kept
	err     error
}

// best puts back the kept values that make the object no less valid. Any client can write the
// annotation, and the server validates nothing after a conversion. A bad value is dropped and not
// refused, since an error would make every list that holds the object unreadable.
func (c crossing) best() attempt {
	all := c.try(nil)
	if len(all.offered) == 0 {
		return all
	}
	faults := c.faults(all)
	if len(faults) == 0 {
		return all
	}
	trusted := []*kept{}
	best := c.try(trusted)
	known := c.faults(best)
	harmless := func(faults []string) bool {
		return !slices.ContainsFunc(faults, func(fault string) bool { return !slices.Contains(known, fault) })
	}
	if harmless(faults) {
		return all
	}
	for _, value := range all.offered[:min(len(all.offered), maxTries)] {
		if more := c.try(append(trusted, value)); harmless(c.faults(more)) {
			best, trusted = more, append(trusted, value)
		}
	}
	return best
}

func (c crossing) try(trusted []*kept) attempt {
	r := &run{to: c.side, trusted: trusted}
	out, lost, err := r.step(c.step, c.obj, c.back)
	if err != nil {
		return attempt{offered: r.offered, err: err}
	}
	obj := maps.Clone(out.(map[string]any))
	obj["apiVersion"] = c.apiVersion
	return attempt{obj, lost, r.offered, nil}
}

// faults lists what the server would say against an attempt, but for its metadata.
func (c crossing) faults(a attempt) (faults []string) {
	if a.err != nil {
		return []string{a.err.Error()}
	}
	obj := maps.Clone(a.obj)
	name, _, _ := unstructured.NestedString(obj, "metadata", "name")
	obj["metadata"] = metav1.ObjectMeta{Name: name, GenerateName: "a"}
	err := c.judge(encode(obj))
	var status *apierrors.StatusError
	if errors.As(err, &status) && status.ErrStatus.Details != nil {
		for _, cause := range status.ErrStatus.Details.Causes {
			faults = append(faults, cause.Field+": "+cause.Message)
		}
	}
	if err != nil && faults == nil {
		return []string{err.Error()}
	}
	return faults
}

//go:build e2e

package test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const alpha, beta, stable = "v1alpha1", "v1beta1", "v1"

// lifeFields has each declared change, a field that only the oldest version has, and two that it lacks.
var lifeFields = map[string]string{
	alpha: `spec!: {storage!: int32, timeoutSeconds?: int32, zone?: string, mode?: "Fast" | "Slow", legacy?: string}
		status?: {runs?: int32}`,
	beta: `spec!: {
			volume!: {size!: api.#Quantity @was("../storage", unit="Gi")}
			timeout?: api.#GoDuration @was(timeoutSeconds, unit="s")
			zone?: string, mode?: "Fast" | "Slow", owner?: string
		}
		status?: {runs?: int32, phase?: string}`,
	stable: `spec!: {
			volume!: {size!: api.#Quantity}, timeout?: api.#GoDuration, owner?: string
			zones?: [...string] @was(zone)
			mode?: "Quick" | "Slow" @was(mode, values={Fast: "Quick"})
		}
		status?: {runs?: int32, phase?: string}`,
}

// TestLifeOfAKind takes the steps of docs/versions.md. After each, every object reads as it was last
// written in every version, and new ones are written in every way through every version.
func TestLifeOfAKind(t *testing.T) {
	c := connect(t, startServer(t))
	l := &life{project: newProject(t, c), client: dynamic.NewForConfigOrDie(c.config), objects: map[string]database{}}
	step := func(name string, r release) {
		l.roll(t, r)
		l.served = r.served
		eventually(t, func() error { return l.takesRelease(t) })
		l.checkAll(t)
		for _, version := range r.served {
			for _, verb := range []string{"update", "patch", "apply"} {
				if !t.Run(name+"/"+version+"/"+verb, func(t *testing.T) { l.exercise(t, version, verb) }) {
					t.FailNow()
				}
			}
		}
	}
	step("first version", release{stored: alpha, served: []string{alpha}})
	step("version added", release{stored: alpha, served: []string{alpha, beta}})
	step("storage moved", release{stored: stable, served: []string{alpha, beta, stable}})
	l.rewrite(t)
	l.checkAll(t)
	step("no longer served", release{stored: stable, served: []string{beta, stable}, unserved: []string{alpha}})
	step("version removed", release{stored: stable, served: []string{beta, stable}})
}

// A database is what all versions of an object say together. A zero is absent.
type database struct {
	gibibytes, seconds, runs   int64
	zones                      []any
	mode, owner, legacy, phase string
}

type object = map[string]any

// in returns a part of the object in one version, with nil for each field that is absent.
func (d database) in(version, part string) object {
	var zone, zones, timeout any
	if d.zones != nil {
		zone, zones = d.zones[0], d.zones
	}
	if d.seconds != 0 {
		timeout = fmt.Sprint(d.seconds, "s")
	}
	volume, renamed := object{"size": fmt.Sprint(d.gibibytes, "Gi")}, map[string]string{"Fast": "Quick", "Slow": "Slow"}
	fields := map[string]object{
		alpha + "spec":    {"storage": d.gibibytes, "timeoutSeconds": d.seconds, "zone": zone, "mode": d.mode, "legacy": d.legacy},
		beta + "spec":     {"volume": volume, "timeout": timeout, "zone": zone, "mode": d.mode, "owner": d.owner},
		stable + "spec":   {"volume": volume, "timeout": timeout, "zones": zones, "mode": renamed[d.mode], "owner": d.owner},
		alpha + "status":  {"runs": d.runs},
		beta + "status":   {"runs": d.runs, "phase": d.phase},
		stable + "status": {"runs": d.runs, "phase": d.phase},
	}[version+part]
	for name, value := range fields {
		if value == "" || value == int64(0) {
			fields[name] = nil
		}
	}
	return fields
}

func present(fields object) object {
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == nil })
	return fields
}

// own returns the field of the spec that the version has and another lacks.
func (d *database) own(version string) *string {
	if version == alpha {
		return &d.legacy
	}
	return &d.owner
}

type life struct {
	*project
	client dynamic.Interface
	served []string
	// objects has what was last written to each.
	objects map[string]database
}

func (l *life) databases(version string) dynamic.ResourceInterface {
	return l.client.Resource(schema.GroupVersionResource{Group: lifeGroup, Version: version, Resource: "databases"}).Namespace(namespace)
}

func manifest(version, name, part string, fields object) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: object{
		"apiVersion": lifeGroup + "/" + version, "kind": "Database", "metadata": object{"name": name}, part: fields,
	}}
}

// takesRelease fails until the server has taken up the newest CRD.
func (l *life) takesRelease(t *testing.T) error {
	version := l.served[0]
	probe := manifest(version, "probe", "spec", present(database{gibibytes: 1}.in(version, "spec")))
	probe.Object["release"] = int64(l.releases)
	_, err := l.databases(version).Create(t.Context(), probe, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	return err
}

// exercise has the clients of all versions write to an object, and then one of them change and remove fields.
func (l *life) exercise(t *testing.T, version, verb string) {
	name := fmt.Sprintf("r%d-%s-%s", l.releases, version, verb)
	d := database{gibibytes: 2, seconds: 30, zones: []any{"a"}, mode: "Fast"}
	*d.own(version) = "first"
	l.write(t, "apply", version, name, "spec", d)
	for _, other := range l.served {
		if *d.own(other) == "" {
			*d.own(other) = other
		}
		if other == stable && version != stable {
			d.zones = []any{"a", "b"}
		}
		if other != version {
			l.write(t, "patch", other, name, "spec", d)
		}
		if d.runs++; other != alpha {
			d.phase = other
		}
		l.write(t, verb, other, name, "status", d)
	}
	d.gibibytes, d.seconds, d.mode, d.zones = 3, 45, "Slow", append([]any{"c"}, d.zones[1:]...)
	*d.own(version) = "second"
	l.write(t, verb, version, name, "spec", d)
	d.seconds, d.mode, d.zones, *d.own(version) = 0, "", nil, ""
	l.write(t, verb, version, name, "spec", d)

	// Later releases find all fields set.
	d.seconds, d.mode, d.zones, *d.own(version) = 5, "Fast", []any{"d"}, "third"
	l.write(t, verb, version, name, "spec", d)
}

// write sets the spec or the status through one version, and reads the object through all.
func (l *life) write(t *testing.T, verb, version, name, part string, d database) {
	t.Helper()
	ctx, databases, fields := t.Context(), l.databases(version), d.in(version, part)
	var subresources []string
	if part == "status" {
		subresources = []string{part}
	}
	switch verb {
	case "update":
		obj, err := databases.Get(ctx, name, metav1.GetOptions{})
		must(t, err)
		obj.Object[part] = present(fields)
		_, err = databases.Update(ctx, obj, metav1.UpdateOptions{FieldManager: "updater"}, subresources...)
		must(t, err)
	case "patch":
		patch, err := json.Marshal(object{part: fields})
		must(t, err)
		_, err = databases.Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: "patcher"}, subresources...)
		must(t, err)
	case "apply":
		options := metav1.ApplyOptions{FieldManager: "applier-" + version, Force: true}
		_, err := databases.Apply(ctx, name, manifest(version, name, part, present(fields)), options, subresources...)
		must(t, err)
	}
	l.objects[name] = d
	for _, reader := range l.served {
		obj, err := l.databases(reader).Get(ctx, name, metav1.GetOptions{})
		must(t, err)
		l.check(t, fmt.Sprintf("after the %s of the %s in %s", verb, part, version), obj)
	}
}

func (l *life) check(t *testing.T, when string, obj *unstructured.Unstructured) {
	t.Helper()
	version := obj.GroupVersionKind().Version
	for _, part := range []string{"spec", "status"} {
		got, _ := obj.Object[part].(object)
		if want := present(l.objects[obj.GetName()].in(version, part)); len(want)+len(got) > 0 && !cmp.Equal(want, got) {
			t.Fatalf("%s, %s has in %s the %s\n%v, want\n%v\nwith %v", when, obj.GetName(), version, part, got, want, obj.GetAnnotations())
		}
	}
}

func (l *life) list(t *testing.T, version string) (list *unstructured.UnstructuredList) {
	eventually(t, func() (err error) { // the server's cache starts anew with each CRD
		list, err = l.databases(version).List(t.Context(), metav1.ListOptions{})
		return err
	})
	return list
}

func (l *life) checkAll(t *testing.T) {
	t.Helper()
	for _, version := range l.served {
		list := l.list(t, version)
		same(t, "objects in "+version, len(list.Items), len(l.objects))
		for i := range list.Items {
			l.check(t, fmt.Sprint("in release ", l.releases), &list.Items[i])
		}
	}
}

// rewrite brings all objects to the storage version, and tells the server so.
func (l *life) rewrite(t *testing.T) {
	for _, obj := range l.list(t, stable).Items {
		_, err := l.databases(stable).Update(t.Context(), &obj, metav1.UpdateOptions{})
		must(t, err)
	}
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "databases." + lifeGroup}}
	patch := client.RawPatch(types.MergePatchType, []byte(`{"status": {"storedVersions": ["`+stable+`"]}}`))
	must(t, l.cluster.Status().Patch(t.Context(), crd, patch))
}

package convert

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Kind is all versions of one kind.
type Kind struct {
	Group, Name string
	// Versions start with the oldest.
	Versions []Version
	// Fields leave out apiVersion, kind and metadata.
	Fields *Scope

	once   sync.Once
	names  []string
	secret atomic.Pointer[[]byte]
}

// A Version is one version of a kind.
type Version struct {
	Name string
	Type Type
}

// A Type is the Go type of a version.
type Type struct {
	// parse returns the API server's verdict on a document.
	parse func([]byte) (any, error)
	new   func() any
}

// TypeOf returns the Type that a parser makes.
func TypeOf[T any](parse func([]byte) (*T, error)) Type {
	return Type{
		parse: func(data []byte) (any, error) { return parse(data) },
		new:   func() any { return new(T) },
	}
}

func metaOf(obj any) *metav1.ObjectMeta {
	return obj.(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta)
}

// To converts a Go object of the version from, whether or not its TypeMeta is filled in.
func To[Out, In any](k *Kind, in *In, from, to string) (*Out, error) {
	if in == nil {
		return nil, nil
	}
	// The metadata does not go through JSON.
	bare, meta := *in, metaOf(in)
	*metaOf(&bare) = metav1.ObjectMeta{}
	body, err := treeOf(&bare)
	if err != nil {
		return nil, err
	}
	c := &crossing{kind: k, body: body, metadata: meta, name: meta.Name, uid: string(meta.UID), annotations: meta.Annotations}
	if err := c.convert(from, to); err != nil {
		return nil, err
	}
	if err := c.decode(); err != nil {
		return nil, err
	}
	rest := *meta
	rest.Annotations = nil
	rest.DeepCopyInto(metaOf(c.decoded))
	metaOf(c.decoded).Annotations = c.annotations
	return c.decoded.(*Out), nil
}

// A crossing is an object on its way.
type crossing struct {
	kind *Kind
	// body is the object without its metadata. It and annotations become those of the result.
	body        map[string]any
	annotations map[string]string
	metadata    any
	name, uid   string
	applying    bool

	from, to int
	notes    []source
	seal     seal
	// text is the JSON of the result without its metadata, and decoded its Go object, once that is needed.
	text    []byte
	decoded any
}

func (k *Kind) prepare() {
	k.once.Do(func() {
		for _, version := range k.Versions {
			k.names = append(k.names, version.Name)
		}
		k.Fields.prepare(k.names)
	})
}

func (c *crossing) convert(from, to string) error {
	k := c.kind
	k.prepare()
	for _, version := range []string{from, to} {
		if !slices.Contains(k.names, version) {
			return fmt.Errorf("%s has no version %q", k.Name, version)
		}
	}
	c.from, c.to = slices.Index(k.names, from), slices.Index(k.names, to)
	if err := c.cross(); err != nil {
		return fmt.Errorf("converting %s %q from %s to %s: %w", k.Name, c.name, from, to, err)
	}
	return nil
}

func (c *crossing) cross() error {
	k := c.kind
	for _, name := range []string{"apiVersion", "kind", "metadata"} {
		delete(c.body, name)
	}
	ours, theirs := splitAnnotations(c.annotations)
	c.notes, c.seal = readNotes(k.names, c.from, ours), k.readSeal(c.uid, ours, c.body)

	rec := c.read(nil)
	view, err := c.show(rec)
	if c.notes != nil && rec.usedNotes(anyField) && (err != nil || !c.trusts(rec, view)) {
		if judged := c.judged(rec); judged != rec {
			rec = judged
			view, err = c.show(rec)
		}
	}
	if err != nil {
		return err
	}

	c.annotations = theirs
	if notes := rec.keep(c.to, view); notes != nil || !rec.defaults() {
		c.annotations = writeNotes(k.names, notes)
		c.annotations[sealKey] = k.seal(c.uid, c.annotations, view)
		maps.Copy(c.annotations, theirs)
		if err := apivalidation.ValidateAnnotationsSize(c.annotations); err != nil {
			return fmt.Errorf("what %s cannot hold does not fit into annotations, even when compressed: %w", k.names[c.to], err)
		}
	}
	return nil
}

func splitAnnotations(all map[string]string) (ours, theirs map[string]string) {
	count := 0
	for key := range all {
		if strings.HasPrefix(key, prefix) {
			count++
		}
	}
	if count > 0 && count == len(all) {
		return all, nil
	}
	for key, text := range all {
		into := &theirs
		if strings.HasPrefix(key, prefix) {
			into = &ours
		}
		if *into == nil {
			*into = map[string]string{}
		}
		(*into)[key] = text
	}
	return ours, theirs
}

func (c *crossing) read(refused []*node) *record {
	r := &run{kind: c.kind, metadata: c.metadata, applying: c.applying, pruned: c.seal.short}
	if refused != nil {
		r.refuse(refused, true)
	}
	return r.read(c.kind.Fields, c.from, c.body, c.notes)
}

// show sets the text of the result, and returns its body.
func (c *crossing) show(rec *record) (map[string]any, error) {
	rec.cell(rec.scope.roots[c.to]).set = true
	view := rec.view(c.to)
	if failed, is := view.(failure); is {
		return nil, failed.err
	}
	body := view.(map[string]any)
	delete(body, "metadata")
	c.kind.stamp(body, c.to)
	c.text, c.decoded = encode(body), nil
	delete(body, "apiVersion")
	delete(body, "kind")
	return body, nil
}

func (k *Kind) stamp(body map[string]any, v int) {
	body["apiVersion"], body["kind"] = k.Group+"/"+k.names[v], k.Name
}

func (c *crossing) decode() error {
	if c.decoded != nil {
		return nil
	}
	obj := c.kind.Versions[c.to].Type.new()
	if err := kjson.Unmarshal(c.text, obj); err != nil {
		return err
	}
	c.decoded = obj
	return nil
}

// trusts reports whether the notes need no trial. Whoever knows how a seal is made can forge one that
// has no secret, so no seal lets a value through that Go clients could not decode.
func (c *crossing) trusts(rec *record, view map[string]any) bool {
	if !c.seal.intact {
		return false
	}
	if mayHang(view) || c.decode() != nil {
		c.seal.intact = false
		return false
	}
	inStatus := func(f *Field) bool {
		return slices.ContainsFunc(f.forms, func(form Form) bool { return len(form.path) > 0 && form.path[0] == "status" })
	}
	if c.seal.sameSpec && (c.seal.sameStatus || !rec.usedNotes(inStatus)) {
		return true
	}
	obj, validates := c.decoded.(interface{ Validate() field.ErrorList })
	metaOf(c.decoded).Name = c.name
	return validates && !slices.ContainsFunc(c.notes, func(s source) bool { return s.version != c.to }) && len(obj.Validate()) == 0
}

package admit

import (
	"reflect"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/yaml"

	"apigen.dev/apigen/gen/internal/model/release"
)

const things = `
spec:
  group: demo.example.com
  names: {kind: Thing}
  scope: Namespaced
  versions:
  - name: v1
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 8}}}
          status: {type: object, properties: {replicas: {type: integer}, phase: {type: string, enum: [Ready]}}}
          spec:
            type: object
            properties:
              replicas: {type: integer}
              mode: {type: string, default: fast}
              code: {type: string, pattern: "^[a-z]+$"}
              tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
              even: {type: integer, x-kubernetes-validations: [{rule: self % 2 == 0}]}
              fixed: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
              inner: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
`

func server(t *testing.T, oldest release.Release) *Server {
	t.Helper()
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal([]byte(things), &crd); err != nil {
		t.Fatal(err)
	}
	s, err := New(&crd, "v1", oldest)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// thing returns an object with the given fields in YAML, or nil for none.
func thing(t *testing.T, fields string) Object {
	t.Helper()
	if fields == "" {
		return nil
	}
	obj := Object{"apiVersion": "demo.example.com/v1", "kind": "Thing", "metadata": Object{"name": "a"}}
	if err := yaml.Unmarshal([]byte("{"+fields+"}"), &obj); err != nil {
		t.Fatal(err)
	}
	return obj
}

func paths(errs field.ErrorList) string {
	var fields []string
	for _, err := range errs {
		fields = append(fields, err.Field)
	}
	return strings.Join(fields, " ")
}

func TestVerdicts(t *testing.T) {
	s := server(t, release.Default)
	for _, c := range []struct{ fields, old, want string }{
		{"spec: {even: 2}", "", ""},
		{"spec: {even: 1, code: A, extra: 1}", "", "spec.code spec.even spec.extra"},
		{"spec: {even: 1, code: 1}", "", "spec.code"}, // a wrong type stops the rules
		{"spec: {tags: [a, a]}", "", "spec.tags[1]"},
		{"spec: {replicas: -1}, status: {replicas: 2147483648}", "", "spec.replicas status.replicas"},
		{"spec: {inner: {kind: Pod}}", "", "spec.inner.apiVersion"},
		{"status: {phase: Gone}", "", "status.phase"},
		{"kind: Other", "", "kind"},
		{"metadata: {}", "", "metadata.name"},
		{"metadata: {name: A, namespace: B, lables: {}}", "", "metadata.lables metadata.name metadata.namespace"},
		{"metadata: {name: a, labels: {a: 1}}", "", "metadata"},
		{"metadata: {generateName: ab-}", "", ""},
		{"metadata: {generateName: abc-}", "", "metadata.name"},
		{"spec: {fixed: a}", "spec: {fixed: a}", ""},
		{"spec: {fixed: b}", "spec: {fixed: a}", "spec.fixed"},
		{"spec: {even: 3, code: B}", "spec: {even: 1, code: A}", "spec.code spec.even"},
		{"spec: {tags: [b, b]}", "spec: {tags: [a, a]}", ""},
		{"metadata: {name: b}", "spec: {}", "metadata.name"},
	} {
		if _, errs := s.Update(thing(t, c.fields), thing(t, c.old)); paths(errs) != c.want {
			t.Errorf("%s after %q: got %v, want errors at %q", c.fields, c.old, errs, c.want)
		}
	}
}

func TestStatusRatchetsFrom133(t *testing.T) {
	const spec = "spec: {even: 1, code: A}, "
	for _, c := range []struct {
		oldest    release.Release
		obj, want string
	}{
		{32, spec + "status: {phase: Odd, replicas: 2}", "status.phase"},
		{32, spec + "status: {phase: Ready}", "spec.even"},
		{32, "spec: {even: 1, code: A}", "spec.even"},
		{32, "spec: {even: 1, code: A, mode: slow}, status: {phase: Odd, replicas: 1}", ""},
		{33, spec + "status: {phase: Odd, replicas: 2}", ""},
	} {
		_, errs := server(t, c.oldest).Update(thing(t, c.obj), thing(t, spec+"status: {phase: Odd, replicas: 1}"))
		if paths(errs) != c.want {
			t.Errorf("%q on %s: got %v, want errors at %q", c.obj, c.oldest, errs, c.want)
		}
	}
}

func TestRatchetingStartsWith130(t *testing.T) {
	for oldest, want := range map[release.Release]string{29: "spec.code spec.even", 30: ""} {
		_, errs := server(t, oldest).Update(thing(t, "spec: {even: 1, code: A, mode: slow}"), thing(t, "spec: {even: 1, code: A}"))
		if paths(errs) != want {
			t.Errorf("%s: got %v, want errors at %q", oldest, errs, want)
		}
	}
}

func TestStoredObject(t *testing.T) {
	const sent = "metadata: {generateName: a-}, spec: {mode: null, code: null, extra: 1}"
	obj := thing(t, sent)
	stored, errs := server(t, release.Default).Create(obj)
	if want := thing(t, "metadata: {generateName: a-}, spec: {mode: fast}"); !reflect.DeepEqual(stored, want) {
		t.Errorf("stored %v, want %v", stored, want)
	}
	if len(errs) != 1 || !IsUnknownField(errs[0]) {
		t.Errorf("got %v, want an unknown field", errs)
	}
	if !reflect.DeepEqual(obj, thing(t, sent)) {
		t.Errorf("the argument became %v", obj)
	}
}

func TestErrorsAreLimited(t *testing.T) {
	s := server(t, release.Default)
	obj := thing(t, "spec: {}")
	tags := make([]any, 50*maxErrors)
	for i := range tags {
		tags[i] = int64(i)
	}
	obj["spec"].(Object)["tags"] = tags
	for _, old := range []Object{nil, thing(t, "spec: {tags: []}")} {
		if _, errs := s.Update(obj, old); len(errs) != maxErrors {
			t.Errorf("got %d errors, want %d", len(errs), maxErrors)
		}
	}
	if _, errs := s.Update(obj, obj); errs != nil {
		t.Errorf("an unchanged object has %d errors", len(errs))
	}
}

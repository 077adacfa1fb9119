package cuesoak

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/model"
)

// A Verdict is what one judge makes of an object.
type Verdict struct {
	// Faults is empty if the object is admitted.
	Faults []string
	// Result is the object with its defaults. CUE has none for one that it refuses.
	Result Object
	// value is the whole kind, as CUE has evaluated it.
	value cue.Value
}

func (v Verdict) admits() bool { return len(v.Faults) == 0 }

func (v Verdict) String() string {
	if v.admits() {
		return "admits it as " + literal(v.Result)
	}
	return fmt.Sprintf("refuses it: %.300s", strings.Join(v.Faults, "; "))
}

// A judge gives verdicts under one schema.
type judge func(Object) Verdict

// evaluator judges as "cue vet -c -d '#Thing'" does.
func evaluator(schema string) judge {
	ctx := cuecontext.New()
	thing := ctx.CompileString(schema+"\n#Thing: spec!: #Spec", cue.InferBuiltins(true)).LookupPath(cue.MakePath(cue.Def("Thing")))
	return func(o Object) (verdict Verdict) {
		defer func() {
			if r := recover(); r != nil {
				verdict = Verdict{Faults: []string{fmt.Sprint("the evaluator panics: ", r)}}
			}
		}()
		v := thing.Unify(ctx.CompileString(literal(Object{"spec": o})))
		if err := v.Validate(cue.Concrete(true)); err != nil {
			return Verdict{Faults: faults(err)}
		}
		text, err := v.LookupPath(cue.MakePath(cue.Str("spec"))).MarshalJSON()
		if err != nil {
			return Verdict{Faults: []string{err.Error()}}
		}
		result, _ := model.Value(text).Unstructured().(Object)
		return Verdict{Result: result, value: v}
	}
}

// faults has the error of each alternative too.
func faults(err error) (all []string) {
	for _, one := range errors.Errors(err) {
		all = append(all, one.Error())
	}
	return all
}

// A Project is a folder in which one schema after another is generated.
type Project string

func (p Project) write(schema string) error {
	imports := `"apigen.dev/api"`
	for _, name := range []string{"list", "math", "strings", "struct"} {
		if strings.Contains(schema, name+".") {
			imports += `, "` + name + `"`
		}
	}
	const header = "package v1\nimport (%s)\napigen: api.#Package & {group: \"demo.example.com\"}\n#Thing: {api.#Resource, spec!: #Spec}\n"
	return os.WriteFile(filepath.Join(string(p), "thing.cue"), []byte(fmt.Sprintf(header, imports)+schema), 0o600)
}

// generate gives a trial the API server's judgement under the CRD of its schema, or else apigen's refusal.
func (p Project) generate(t *Trial) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("apigen panics: %v", r)
		}
	}()
	if err := p.write(t.Schema); err != nil {
		return err
	}
	api, found, err := load.Project(string(p))
	if err != nil || t.refuses(found) {
		return err
	}
	rules, found := rule.Compile(api)
	if t.refuses(found) {
		return nil
	}
	crds, found := crd.Build(api, rules)
	if t.refuses(found) {
		return nil
	}
	t.noteTypes("", crds[0].Object.Spec.Versions[0].Schema.OpenAPIV3Schema)
	kind, err := admit.New(crds[0].Object, "v1", api.Settings.Kubernetes)
	verdicts := map[string]Verdict{}
	t.server = func(o Object) Verdict {
		key := literal(o)
		v, known := verdicts[key]
		if known {
			return v
		}
		stored, errs := kind.Create(Object{"apiVersion": "demo.example.com/v1", "kind": "Thing", "metadata": Object{"name": "a"}, "spec": o})
		for _, err := range errs {
			v.Faults = append(v.Faults, err.Error())
		}
		v.Result, _ = stored["spec"].(Object)
		verdicts[key] = v
		return v
	}
	return err
}

// refuses takes note of a stage's findings.
func (t *Trial) refuses(found diag.List) bool {
	for _, f := range found {
		if f.Severity == diag.Warning {
			t.warnings[f.Rule] = true
		} else if t.Refusal == nil {
			t.Refusal = &f
		}
	}
	return t.Refusal != nil
}

func (t *Trial) noteTypes(field string, schema *apiextensionsv1.JSONSchemaProps) {
	if schema.Type == "" && !schema.XIntOrString || schema.XPreserveUnknownFields != nil && schema.Properties == nil {
		t.untyped[field] = true
	}
	if schema.XIntOrString {
		t.intOrString[field] = true
	}
	t.defaulted[field] = t.defaulted[field] || schema.Default != nil
	t.open[field] = t.open[field] || schema.XPreserveUnknownFields != nil
	for name, child := range schema.Properties {
		t.noteTypes(name, &child)
	}
	if schema.Items != nil {
		t.noteTypes(field, schema.Items.Schema)
	}
	if values := schema.AdditionalProperties; values != nil && values.Schema != nil {
		t.noteTypes(field, values.Schema)
	}
}

// agree reports whether two judges give an object one verdict, and one value to each field that both
// have afterwards. The second must keep all that was given.
func agree(given Object, a, b Verdict) bool {
	return a.admits() == b.admits() && (!a.admits() || matches(a.Result, b.Result, true) && matches(given, b.Result, false))
}

// matches reports whether b has the values of a, or with mayLack those of them that it has fields for.
func matches(a, b any, mayLack bool) bool {
	switch a := a.(type) {
	case Object:
		b, isObject := b.(Object)
		for name, value := range a {
			if other, both := b[name]; both && !matches(value, other, mayLack) || !both && !mayLack {
				return false
			}
		}
		return isObject
	case []any:
		b, isList := b.([]any)
		return isList && slices.EqualFunc(a, b, func(a, b any) bool { return matches(a, b, mayLack) })
	}
	return literal(a) == literal(b)
}

// Invalid returns CUE's error for a schema that no object could fit, or that does not compile.
func Invalid(schema string) error {
	return cuecontext.New().CompileString(schema, cue.InferBuiltins(true)).Validate()
}

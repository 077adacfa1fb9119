package golang

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/emit/golang/rules"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// emitKinds prints what users call on each kind, and through it all that the kind needs:
//
//	func ParseBackup(data []byte) (*Backup, error) { return kindBackup.Parse(data) }
//	func (in *Backup) Validate() field.ErrorList   { return kindBackup.Validate(in, nil) }
//
//	var kindBackup = wire.Kind[Backup]{Valid: validBackup, Default: defaultBackup, ...}
func (e *emitter) emitKinds() *supplier {
	table := &table{e, e.newSource("schema.go"), map[identity]string{}, map[patternKey]string{}}
	d := &defaulter{e, e.newSource("defaults.go"), table, map[model.Identity]string{}, map[model.Shape]bool{}}
	v := &validator{e, e.newSource("validation.go"), table, map[identity]string{}}
	s := &supplier{v, d.out, map[model.Identity]string{}}
	judged := e.parts()
	entries := e.emitRules(judged)

	for _, kind := range e.pkg.Kinds {
		t, name := kind.Def.Type, e.names.New("kind", kind.Def.GoName)
		e.emitValidate(v.out, kind, name)
		declaration := v.out.declare(name + " asks the functions below whether an object is surely valid. If they\n" +
			"say no, it judges the object's JSON by the table in schema.go, which also gives the errors.")
		parts := []jen.Code{gotype.Keyed("Resource", e.resource(kind, table.root(kind))), gotype.Keyed("Valid", v.validKind(kind)), gotype.Keyed("Copy", e.copyFunc(kind.Def))}
		if function := d.emitDefault(kind, s.emitSupply(kind)); function != "" {
			parts = append(parts, gotype.Keyed("Default", jen.Id(function)))
		}
		if function := entries.Roots[kind.Def]; function != nil {
			parts = append(parts, gotype.Keyed("Rules", function))
		}
		if status := t.Shape.(*model.Struct).Field("status"); status != nil && status.Go.ZeroIsUnset {
			unset := e.Marshalled(gotype.Var("in", t, true), status).Not()
			parts = append(parts, gotype.Keyed("NoStatus", jen.Func().Params(jen.Id("in").Op("*").Id(kind.Def.GoName)).Bool().Values(jen.Return(unset.Code()))))
		}
		if e.readsTypeMeta(t) {
			parts = append(parts, gotype.Keyed("ReadsTypeMeta", jen.True()))
		}
		declaration.Var().Id(name).Op("=").Add(e.Helper("wire", "Kind")).Types(jen.Id(kind.Def.GoName)).Add(gotype.Multiline(parts...))
		e.settle()
	}
	for _, def := range e.settings.DocumentsIn(e.pkg) {
		s.emitDocument(def, table, entries.Roots[def])
	}
	for _, def := range judged {
		v.emitPart(d, def, entries.Parts[def])
		e.settle()
	}
	return s
}

// copyFunc names the function that makes a deep copy. A bound type may have no method for that.
func (e *emitter) copyFunc(def *model.Def) *jen.Statement {
	if _, isStruct := def.Type.Shape.(*model.Struct); !isStruct || gotype.IsAlias(def) {
		return e.Check("CopyInto").Types(jen.Id(def.GoName))
	}
	return jen.Parens(jen.Op("*").Id(def.GoName)).Dot("DeepCopyInto")
}

func (e *emitter) emitRules(parts []*model.Def) rules.Entries {
	var roots []*model.Def
	for _, kind := range e.pkg.Kinds {
		roots = append(roots, kind.Def)
	}
	out := e.newSource("rules.go")
	entries, findings := rules.Emit(out.file.File, e.Printer, append(roots, e.settings.DocumentsIn(e.pkg)...), parts, e.rules)
	out.empty, e.findings = len(entries.Roots)+len(entries.Parts) == 0, append(e.findings, findings...)
	return entries
}

// operation starts a method of a kind. Where the kind takes functions it starts one of those,
// such as ValidateBackupUpdate.
func (e *emitter) operation(out *source, kind *model.Kind, verb, suffix, doc string, params ...jen.Code) *jen.Statement {
	goName := kind.Def.GoName
	if !takesFunctions(kind) {
		return method(out.declare(verb+suffix+" "+doc), goName, verb+suffix).Params(params...)
	}
	name := verb + goName + suffix
	keepMethod(out, kind, verb+suffix, name, params)
	if e.schemaNames()[name] {
		e.findings.Errorf(kind.Def.Pos, "go-name-taken", "the Go name %s is needed for a function of %s; rename what has it with @go(Name)", name, goName)
	}
	return out.declare(name + " " + doc).Func().Id(name).Params(append([]jen.Code{jen.Id("in").Op("*").Id(goName)}, params...)...)
}

// emitDefault ends the method with supply, unless that is nil.
func (d *defaulter) emitDefault(kind *model.Kind, supply jen.Code) (function string) {
	declaration := d.operation(d.out, kind, "Default", "", "sets each unset field that has a default, as the API server would.")
	if !d.hasDefaultsBelow(kind.Def.Type) {
		declaration.Block(supply)
		return ""
	}
	function = d.function(kind.Def.Type, kind.Def.GoName)
	declaration.Block(jen.Id(function).Call(jen.Id("in")), supply)
	return function
}

func (e *emitter) emitValidate(out *source, kind *model.Kind, variable string) {
	name, errors := kind.Def.GoName, jen.Qual(gotype.Field, "ErrorList")
	out.declare(fmt.Sprintf("Parse%s reads one YAML or JSON document, and returns it with its defaults. It refuses what\n"+
		"the API server would, unknown fields included, with an error that names each field.", name)).
		Func().Id("Parse"+name).Params(jen.Id("data").Index().Byte()).Params(jen.Op("*").Id(name), jen.Error()).
		Block(jen.Return(jen.Id(variable).Dot("Parse").Call(jen.Id("data"))))

	e.operation(out, kind, "Validate", "", paragraphs("returns the API server's verdict on what the object marshals to. It reads an\n"+
		"unset field as its default, and changes nothing.", e.serverOnlyNote(kind))).
		Add(errors).Block(jen.Return(jen.Id(variable).Dot("Validate").Call(jen.Id("in"), jen.Nil())))

	e.operation(out, kind, "Validate", "Update", "returns the API server's verdict on replacing old with the object. It also runs\n"+
		"the rules that read oldSelf, and ratchets as the server does: an invalid value may stay as it was.", jen.Id("old").Op("*").Id(name)).
		Add(errors).Block(jen.Return(jen.Id(variable).Dot("Validate").Call(jen.Id("in"), jen.Id("old"))))
}

func (e *emitter) serverOnlyNote(kind *model.Kind) string {
	var lines []string
	model.Walk(func(t *model.Type) {
		for _, r := range e.rules.For(t) {
			if line := "  - " + strings.Join(strings.Fields(r.Expr), " "); r.ServerOnly && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}, kind.Def.Type)
	if lines == nil {
		return ""
	}
	return "Only the server checks these rules:\n" + strings.Join(lines, "\n")
}

func (e *emitter) readsTypeMeta(t *model.Type) bool {
	for _, r := range e.rules.For(t) {
		if names := r.FieldNames(); names["kind"] || names["apiVersion"] {
			return true
		}
	}
	return false
}

func (e *emitter) resource(kind *model.Kind, schema jen.Code) *jen.Statement {
	parts := []jen.Code{
		gotype.Keyed("APIVersion", jen.Lit(e.pkg.APIVersion())),
		gotype.Keyed("Name", jen.Lit(kind.Resource.Kind)),
		gotype.Keyed("Namespaced", jen.Lit(kind.Resource.Namespaced)),
		gotype.Keyed("Schema", schema),
	}
	if scale := kind.Scale; scale != nil {
		parts = append(parts, gotype.Keyed("Replicas", jen.Index().String().Add(texts([]string{scale.SpecReplicas.Text, scale.StatusReplicas.Text}))))
		if scale.LabelSelector.Text != "" {
			parts = append(parts, gotype.Keyed("Selector", jen.Lit(scale.LabelSelector.Text)))
		}
	}
	if !e.settings.Kubernetes.Has(release.Ratcheting) {
		parts = append(parts, gotype.Keyed("NoRatcheting", jen.True()))
	} else if kind.Status && !e.settings.Kubernetes.Has(release.StatusRatcheting) {
		parts = append(parts, gotype.Keyed("StrictStatus", jen.True()))
	}
	return e.Helper("wire", "Resource").Add(gotype.Multiline(parts...))
}

// validKind prints the function that checks a whole object, but for its metadata and rules.
func (v *validator) validKind(kind *model.Kind) *jen.Statement {
	t := kind.Def.Type
	in := gotype.Var("in", t, true)
	valid, scale := gotype.True, v.validScale(in, kind.Scale)
	if name := v.function(t, kind.Def.GoName); name != "" && scale.IsTrue() {
		return jen.Id(name)
	} else if name != "" {
		valid = gotype.Is(jen.Id(name).Call(in.Raw()))
	}
	return jen.Func().Params(jen.Id("in").Op("*").Id(kind.Def.GoName)).Bool().Block(jen.Return(gotype.And(valid, scale).Code()))
}

// validScale holds where the fields behind the scale subresource surely fit into a Scale.
func (v *validator) validScale(in gotype.Expr, scale *model.Scale) gotype.Cond {
	if scale == nil {
		return gotype.True
	}
	replicas := &model.Constraints{Min: &model.Bound{Value: new(big.Rat)}, Max: &model.Bound{Value: big.NewRat(math.MaxInt32, 1)}}
	all := gotype.True
	for _, path := range []string{scale.SpecReplicas.Text, scale.StatusReplicas.Text} {
		c := replicas
		for _, name := range slices.Backward(strings.Split(path, ".")[1:]) {
			c = &model.Constraints{Fields: []model.FieldConstraints{{Name: name, Constraints: c}}}
		}
		cond, exact := v.keywords(subject{Expr: in}, c, "")
		if _, isInteger := shapeAt(in.Type, path).(model.Integer); !exact || !isInteger {
			return gotype.False
		}
		all = gotype.And(all, cond)
	}
	if _, isText := shapeAt(in.Type, scale.LabelSelector.Text).(model.String); !isText && scale.LabelSelector.Text != "" {
		return gotype.False
	}
	return all
}

// shapeAt follows a path such as ".spec.replicas" through structs, and returns nil if it cannot.
func shapeAt(t *model.Type, path string) model.Shape {
	if t = t.At(strings.Split(path, ".")[1:]); t == nil {
		return nil
	}
	return t.Shape
}

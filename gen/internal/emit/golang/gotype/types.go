package gotype

import (
	"regexp"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/model"
)

// Type prints the Go type of t.
func (p *Printer) Type(t *model.Type) *jen.Statement {
	if def := t.GoDef(); def != nil {
		return p.Def(def)
	}
	return p.Underlying(t)
}

// Def prints the Go type of a definition.
func (p *Printer) Def(def *model.Def) *jen.Statement {
	switch {
	case def.Binding != nil:
		return p.Binding(def.Binding)
	case Declared(def) && def.Package.Library == "" && def.Package.GoDir == p.dir:
		return jen.Id(def.GoName)
	case Declared(def):
		return jen.Qual(p.Package(def.Package), def.GoName)
	case def.Alias != nil:
		return p.Def(def.Alias)
	}
	return p.Underlying(def.Type)
}

// Declared reports whether a generated package has a type or an alias with the definition's GoName.
func Declared(def *model.Def) bool {
	if def.Package == nil || def.Package.Builtin {
		return false
	}
	s, isStruct := def.Type.Shape.(*model.Struct)
	return !def.Inline || (isStruct && !s.Meta || def.Type.Forms() != nil) && def.Alias == nil && def.Binding == nil
}

// Binding prints a type that apigen does not declare.
func (p *Printer) Binding(b *model.Binding) *jen.Statement {
	out := jen.Null()
	if b.Prefix != "" {
		out = jen.Op(b.Prefix)
	}
	switch {
	case b.Def != nil:
		return out.Add(p.Def(b.Def))
	case b.Path == "":
		return out.Id(b.Name)
	}
	if out.Qual(p.bindingPath(b), b.Name); b.Arguments != "" {
		out.Add(Qualified(b.Arguments))
	}
	return out
}

var qualifiedName = regexp.MustCompile(`"([^"]+)"\.(\w+)`)

// Qualified prints Go in which each package is a quoted import path.
func Qualified(text string) *jen.Statement {
	code, names := jen.Null(), qualifiedName.FindAllStringSubmatch(text, -1)
	for i, between := range qualifiedName.Split(text, -1) {
		if code.Op(between); i < len(names) {
			code.Qual(names[i][1], names[i][2])
		}
	}
	return code
}

func (p *Printer) bindingPath(b *model.Binding) string {
	if b.Path == model.ScalarPackage {
		return p.scalarPath(b.Name)
	}
	return b.Path
}

// Underlying prints the Go type that t's shape alone gives. The only struct that has one is the
// metadata of a resource.
func (p *Printer) Underlying(t *model.Type) *jen.Statement {
	switch s := t.Shape.(type) {
	case model.Bool:
		return jen.Bool()
	case model.Integer:
		return jen.Id(s.Go)
	case model.Number:
		return jen.Id(s.Go)
	case model.String:
		return jen.String()
	case model.Bytes:
		return jen.Index().Byte()
	case model.Time:
		return jen.Qual(MetaV1, "Time")
	case model.Quantity:
		return jen.Qual(Resource, "Quantity")
	case model.IntOrString:
		return jen.Qual(IntStr, "IntOrString")
	case *model.List:
		return jen.Index().Add(p.Pointer(s.Pointers, s.Item))
	case *model.Map:
		return jen.Map(p.Type(s.Key)).Add(p.Pointer(s.Pointers, s.Value))
	case *model.Struct:
		return jen.Qual(MetaV1, "ObjectMeta")
	}
	return jen.Qual(Runtime, "RawExtension")
}

// FieldType prints the type with which a field is declared.
func (p *Printer) FieldType(f *model.Field) *jen.Statement { return p.Pointer(f.Go.Pointer, f.Type) }

// Pointer prints the Go type of t, or a pointer to it.
func (p *Printer) Pointer(pointer bool, t *model.Type) *jen.Statement {
	if pointer {
		return jen.Op("*").Add(p.Type(t))
	}
	return p.Type(t)
}

// Named reports whether the Go type of t is another than Underlying prints, so that a value needs
// a conversion.
func Named(t *model.Type) bool {
	def := t.GoDef()
	if def == nil {
		return false
	}
	def = def.Origin()
	if def.Binding != nil {
		return true
	}
	return Declared(def) && !IsAlias(def)
}

// IsAlias reports whether a declared definition is a Go alias. A new type made of one of
// apimachinery's would lose the methods that marshal it.
func IsAlias(def *model.Def) bool {
	switch def.Type.Shape.(type) {
	case model.Time, model.Quantity, model.IntOrString, model.Any:
		if def.Type.Forms() == nil {
			return true
		}
	}
	return def.Alias != nil || def.Binding != nil
}

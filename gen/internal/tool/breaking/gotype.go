package breaking

import (
	"path"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A goType is a Go type with its aliases resolved.
type goType struct {
	// identity is equal for types that a caller cannot tell apart, and text is for people.
	identity, text string
}

func (t goType) after(prefix string) goType { return goType{prefix + t.identity, prefix + t.text} }

func (t goType) pointer(is bool) goType {
	if is {
		return t.after("*")
	}
	return t
}

func qualified(importPath, name string) goType {
	if importPath == "" {
		return goType{name, name}
	}
	return goType{importPath + "." + name, path.Base(importPath) + "." + name}
}

// A namer gives the Go type of a definition in one edition.
type namer func(*model.Def) goType

func (g *goComparison) afterType(def *model.Def) goType {
	return resolve(def, g.afterType, func(named *model.Def) goType { return goType{goKey(named), named.GoName} })
}

// beforeType identifies an old type by what its name stands for now, as a caller's code does.
func (g *goComparison) beforeType(def *model.Def) goType {
	return resolve(def, g.beforeType, func(named *model.Def) goType {
		if heir := g.declared[goKey(named)]; heir != nil {
			return goType{g.afterType(heir).identity, named.GoName}
		}
		return goType{goKey(named), named.GoName}
	})
}

// resolve follows aliases. It calls declared for a type that a generated package defines.
func resolve(def *model.Def, name, declared namer) goType {
	switch {
	case def.Binding != nil:
		return boundType(def.Binding, name)
	case def.Alias != nil:
		return name(def.Alias)
	case gotype.Declared(def) && !gotype.IsAlias(def):
		return declared(def)
	}
	return underlying(def.Type, name)
}

func boundType(b *model.Binding, name namer) goType {
	t := qualified(b.Path, b.Name)
	if b.Def != nil {
		t = name(b.Def)
	}
	return goType{b.Prefix + t.identity, b.Prefix + t.text}
}

func typeOf(t *model.Type, name namer) goType {
	if def := t.GoDef(); def != nil {
		return name(def)
	}
	return underlying(t, name)
}

func underlying(t *model.Type, name namer) goType {
	switch s := t.Shape.(type) {
	case model.Bool:
		return qualified("", "bool")
	case model.Integer:
		return qualified("", s.Go)
	case model.Number:
		return qualified("", s.Go)
	case model.String:
		return qualified("", "string")
	case model.Bytes:
		return qualified("", "[]byte")
	case model.Time:
		return goType{gotype.MetaV1 + ".Time", "metav1.Time"}
	case model.Quantity:
		return qualified(gotype.Resource, "Quantity")
	case model.IntOrString:
		return qualified(gotype.IntStr, "IntOrString")
	case *model.List:
		return typeOf(s.Item, name).pointer(s.Pointers).after("[]")
	case *model.Map:
		key, value := typeOf(s.Key, name), typeOf(s.Value, name).pointer(s.Pointers)
		return goType{"map[" + key.identity + "]" + value.identity, "map[" + key.text + "]" + value.text}
	case *model.Struct:
		return qualified("", "struct")
	}
	return qualified(gotype.Runtime, "RawExtension")
}

package gosrc

import (
	"go/types"
	"strconv"
)

// schemaless spells a named type whose schema the markers have replaced.
func (at site) schemaless(obj *types.TypeName, s schema) spelling {
	out := plain(s)
	if (fullName(obj) != rawExtension || !isRaw(&s)) && !at.bindOpaque(&out, "", obj) {
		at.lose("is Schemaless, so it gets the Go type of its schema in place of %s", obj.Name())
	}
	return out
}

// bindContainer keeps the Go type of a slice or map whose schema the markers have replaced.
func (at site) bindContainer(s *spelling, t types.Type) bool {
	for prefix := ""; ; {
		var element types.Type
		switch t := t.(type) {
		case *types.Slice:
			prefix, element = prefix+"[]", t.Elem()
		case *types.Map:
			if !types.Identical(t.Key(), types.Typ[types.String]) {
				return false
			}
			prefix, element = prefix+"map[string]", t.Elem()
		case *types.Basic:
			obj, _ := types.Universe.Lookup(t.Name()).(*types.TypeName)
			return prefix != "" && obj != nil && at.bindOpaque(s, prefix, obj)
		case *types.Interface:
			return t.Empty() && at.bindOpaque(s, prefix, types.Universe.Lookup("any").(*types.TypeName))
		case interface{ Obj() *types.TypeName }:
			return at.bindOpaque(s, prefix, t.Obj())
		default:
			return false
		}
		pointer := false
		if t, pointer = deref(element); pointer {
			prefix += "*"
		}
	}
}

// bindOpaque gives s the Go type that the prefix makes of obj, and reports whether CUE can name that.
func (at site) bindOpaque(s *spelling, prefix string, obj *types.TypeName) bool {
	name := obj.Name()
	switch {
	case obj.Pkg() == nil:
	case !obj.Exported() || isGeneric(obj):
		return false
	case at.options.InPlace && at.willGenerate(obj) && at.homeOf(obj) == at.home && (at.defs[obj] != nil || at.isAPIStruct(obj)):
		name = "#" + name
	case at.options.InPlace && at.willGenerate(obj) && at.homeOf(obj) == at.home && marshalsItself(obj.Type()):
		at.define(obj) // which warns of it, and gives it a deep copy if it has none
		name = "#" + name
	case at.exists(obj):
		name = strconv.Quote(obj.Pkg().Path()) + "." + name
	case at.unfit(obj.Type()) != nil || isList(obj):
		name = strconv.Quote(obj.Pkg().Path()) + "." + name
		at.warn("import-go-type", "has the type %s, which has no schema, "+staysBehind, obj.Name())
	case at.homeOf(obj) == at.home:
		name = "#" + name
	default:
		return false
	}
	s.goArgs, s.nilable, s.embeddable, s.opaque = []string{"type=" + prefix + name}, false, false, true
	return true
}

const staysBehind = "so the CUE refers to the Go type that exists; keep that beside the generated files or in a package " +
	"which does not import them, and correct the path in @go if it moves"

func isGeneric(obj *types.TypeName) bool {
	generic, is := obj.Type().(interface{ TypeParams() *types.TypeParamList })
	return is && generic.TypeParams().Len() > 0
}

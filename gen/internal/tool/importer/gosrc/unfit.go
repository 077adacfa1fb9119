package gosrc

import (
	"go/ast"
	"go/types"
	"slices"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
)

// A fault says why a type has no schema.
type fault struct {
	at     types.Object
	reason string
}

// unfit returns nil if controller-tools can make a schema of t. It may panic on any other type.
func (p *program) unfit(t types.Type) *fault {
	switch t := t.(type) {
	case *types.Basic:
		if t.Info()&(types.IsBoolean|types.IsString|types.IsInteger|types.IsFloat) != 0 {
			return nil
		}
	case *types.Pointer:
		return p.unfit(t.Elem())
	case *types.Slice:
		return p.unfit(t.Elem())
	case *types.Array:
		return p.unfit(t.Elem())
	case *types.Map:
		if schemaType(t.Key()) == "string" || hasMethod(t.Key(), "MarshalText") {
			return p.unfit(t.Elem())
		}
	case interface{ Obj() *types.TypeName }:
		obj := t.Obj()
		if _, seen := p.faults[obj]; !seen {
			p.faults[obj] = nil // for a type that holds itself
			p.faults[obj] = p.unfitNamed(obj)
		}
		return p.faults[obj]
	}
	return &fault{reason: "a schema cannot describe " + types.TypeString(t, (*types.Package).Name)}
}

func (p *program) unfitNamed(obj *types.TypeName) *fault {
	if _, isKnown := known(obj); isKnown {
		return nil
	}
	if obj.Pkg() == nil || p.info(obj) == nil || p.info(obj).RawSpec.TypeParams != nil {
		return &fault{reason: "a schema cannot describe " + obj.Name()}
	}
	info := p.info(obj)
	if hasMethod(obj.Type(), "MarshalText") || hasMethod(obj.Type(), "MarshalJSON") && info.Markers.Get("kubebuilder:validation:Type") != nil {
		return nil
	}
	s, isStruct := p.declaredAs(obj).(*types.Struct)
	if holdsItself(obj.Type()) {
		return &fault{obj, obj.Name() + " holds itself with no struct in between"}
	}
	if !isStruct {
		return p.unfit(p.declaredAs(obj))
	}
	tagged := s.NumFields() == 0 || marshalsItself(obj.Type())
	for i := range s.NumFields() {
		tag := tagOf(s, i)
		switch tagged = tagged || tag.given; {
		case tag.skipped, tag.given && info.Fields[i].Markers.Get(crdmarkers.SchemalessName) != nil:
		case !tag.given:
			return &fault{s.Field(i), "the field " + s.Field(i).Name() + " has no json tag"}
		case p.usesDotImport(obj, info.Fields[i].RawField.Type):
			return &fault{s.Field(i), "controller-gen cannot read the type of " + s.Field(i).Name() + " from an import with a dot"}
		default:
			if f := p.unfit(s.Field(i).Type()); f != nil && f.at == nil {
				return &fault{s.Field(i), f.reason}
			} else if f != nil {
				return f
			}
		}
	}
	if !tagged {
		return &fault{obj, obj.Name() + " has no field with a json tag"}
	}
	return nil
}

func (p *program) usesDotImport(owner *types.TypeName, expr ast.Expr) bool {
	return slices.ContainsFunc(typeNamesIn(expr), func(id *ast.Ident) bool {
		obj := p.ident(owner).Package.TypesInfo.Uses[id]
		return obj != nil && obj.Pkg() != nil && obj.Pkg() != owner.Pkg() && schemaType(obj.Type()) != "object"
	})
}

func holdsItself(t types.Type) bool {
	for seen := map[types.Type]bool{}; !seen[t]; {
		container, is := t.Underlying().(interface{ Elem() types.Type })
		if !is {
			return false
		}
		seen[t], t = true, container.Elem()
	}
	return true
}

// declaredAs returns what follows the name in a type's declaration, which go/types does not keep.
func (p *program) declaredAs(obj *types.TypeName) types.Type {
	return p.ident(obj).Package.TypesInfo.TypeOf(p.info(obj).RawSpec.Type)
}

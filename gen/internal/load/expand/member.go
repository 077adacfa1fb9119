package expand

import (
	"strings"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/load/source"
)

// A label tells fields apart as CUE does: a hidden field belongs to its package.
type label struct {
	name string
	kind labelKind
	pkg  *source.Package
}

type labelKind int

const (
	regularLabel labelKind = iota
	hiddenLabel
	patternLabel
	itemLabel
)

// A member is a field with all its declarations.
type member struct {
	label
	decl *source.Decl
	// own are the declarations in this vertex, without those beside it.
	own []declaration
}

type declaration struct {
	field *ast.Field
	in    *ast.StructLit
	from  *instance
}

func (v *vertex) addField(d declaration) {
	name, plain := source.LabelName(d.field.Label)
	switch {
	case source.IsHidden(d.field.Label):
		v.addMember(v.hiddenLabel(name, d.field), d)
	case plain:
		v.addRegular(name, d)
	case source.Pattern(d.field.Label) != nil:
		v.patterns = append(v.patterns, d.field)
		v.addPart(label{kind: patternLabel}, slot{&d.field.Value, d.from})
	default:
		v.postpone(d.field, func() {
			if name, ok := v.Label(d.field.Label); ok {
				v.addRegular(name, d)
			}
		})
	}
}

func (x *Expander) hiddenLabel(name string, at ast.Node) label {
	if strings.HasPrefix(name, "_") {
		return label{name, hiddenLabel, x.module.PackageOf(at)}
	}
	return label{name: name, kind: hiddenLabel}
}

func (v *vertex) addRegular(name string, d declaration) {
	if v.namespace {
		v.addMember(label{name: name}, d)
	} else {
		v.addPart(label{name: name}, slot{&d.field.Value, d.from})
	}
}

// addMember makes the name mean all its declarations, in each struct that has one.
func (v *vertex) addMember(l label, d declaration) {
	m := v.members[l]
	if m == nil {
		m = &member{label: l, decl: &source.Decl{Package: v.module.PackageOf(d.field), Name: l.name, Scope: d.in, Plain: l.kind == regularLabel}}
		v.members[l], v.order = m, append(v.order, m)
		for _, other := range v.beside {
			if given := other.members[l]; given != nil {
				for _, g := range given.own {
					m.decl.Fields = append(m.decl.Fields, g.field)
				}
			}
		}
		m.decl.Given = len(m.decl.Fields)
	}
	if m.decl.Read {
		v.late = d.field
	}
	m.decl.Fields, m.own = append(m.decl.Fields, d.field), append(m.own, d)
	m.decl.Closed = m.decl.Closed || v.namespace && d.from.closed
	v.module.Declare(d.in, d.field, m.decl)
}

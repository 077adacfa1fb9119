package lower

import (
	gotoken "go/token"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"apigen.dev/apigen/gen/internal/model"
)

// A binding is what @go(type=…) says.
type binding struct {
	model.Binding
	// to is the definition whose Go type it names, or nil.
	to *definition
}

func (a *args) bind(t target, text string) {
	b := a.readBinding(text)
	if b == nil {
		return
	}
	if t.def != nil && b.to != nil {
		a.found.Errorf(a.pos, "misplaced-attribute", "@go(type=%s) belongs to a field; put it where #%s is used", text, t.def.name)
		return
	}
	if t.def != nil {
		t.def.binding = b
		return
	}
	v := a.force(t.field.value)
	if v.body == nil {
		a.found.Errorf(a.pos, "recursion", "@go(type=…) cannot bind #%s inside its own definition; bind the definition", v.ref.name)
		return
	}
	t.field.value = v.with(func(v *value) { v.def = &definition{pos: a.pos, binding: b} })
}

// readBinding returns nil if it has reported a fault.
func (a *args) readBinding(text string) *binding {
	name := withoutContainers(text)
	b := &binding{Binding: model.Binding{Name: name, Prefix: strings.TrimSuffix(text, name), Transparent: a.isSet("transparent")}}
	if open := strings.Index(name, "["); open > 0 && isGoType("T"+name[open:]) {
		name, b.Arguments = name[:open], name[open:]
	}
	if dot := strings.LastIndex(name, `".`); dot >= 0 {
		b.Path, _ = strconv.Unquote(name[:dot+1]) // a bad path is refused below
		b.Name = name[dot+2:]
	}
	_, isPredeclared := types.Universe.Lookup(name).(*types.TypeName)
	switch decl := a.reading.pkg.source.Lookup(name); {
	case b.Arguments != "" && b.Path == "":
		a.misused("cannot read the type %s", text)
	case b.Transparent && (b.Prefix != "" || strings.HasPrefix(name, "#")):
		a.misused("cannot make %s transparent", text)
	case decl != nil && decl.IsDefinition() && !looksConstant(decl.Fields[0].Value):
		b.to = a.definition(decl)
		return b
	case isPredeclared, module.CheckImportPath(b.Path) == nil && gotoken.IsIdentifier(b.Name) && gotoken.IsExported(b.Name):
		return b
	default:
		a.misused("cannot read the type %s", text)
	}
	return nil
}

// withoutContainers returns the type inside slices and maps, such as T for "map[string][]*T".
func withoutContainers(text string) string {
	for _, container := range []string{"[]*", "[]", "map[string]*", "map[string]"} {
		if inner, has := strings.CutPrefix(text, container); has {
			return withoutContainers(inner)
		}
	}
	return text
}

// modelBinding completes a binding once all definitions have been read.
func (l *Lowerer) modelBinding(d *definition) *model.Binding {
	b := d.binding
	switch {
	case b == nil:
		return nil
	case b.to == nil:
	case b.to.value == nil || b.to.mixin:
		l.found.Errorf(d.pos, "bad-attribute", "#%s has no Go type; name a definition that has one", b.to.name)
		return nil
	default:
		b.Def = l.modelDef(b.to)
	}
	return &b.Binding
}

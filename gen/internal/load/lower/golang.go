package lower

import (
	"cmp"
	gotoken "go/token"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/load/attribute"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// embedsInGo reports whether a struct has @go(embed=true), which has to be known before its
// embeddings are read.
func embedsInGo(x *ast.StructLit) bool {
	return slices.ContainsFunc(x.Elts, func(decl ast.Decl) bool {
		attr, ok := decl.(*ast.Attribute)
		return ok && attr.Name() == "go" && slices.Contains(attribute.Parse(attr.Text).Args, attribute.Arg{Key: "embed", Raw: "true"})
	})
}

// goSites has the options of @go that cannot stand anywhere. "" is the name.
var goSites = map[string]sites{
	"": onField | onDefinition, "omit": onField | onPattern, "pointer": onField | onPattern | inBraces, "shadow": anywhere &^ inBraces,
}

func goOptionsSlot() *slot[field] {
	return &slot[field]{
		same: func(a, b *field) bool {
			return a.goName == b.goName && equalOptions(a.goPointer, b.goPointer) && equalOptions(a.goOmit, b.goOmit) && a.goAnonymous == b.goAnonymous && a.goShadow == b.goShadow
		},
		merge: func(a, b *field) bool {
			a.goOptions = goOptions{cmp.Or(b.goName, a.goName), cmp.Or(b.goPointer, a.goPointer), cmp.Or(b.goOmit, a.goOmit), a.goAnonymous || b.goAnonymous, a.goShadow || b.goShadow}
			return true
		},
	}
}

func equalOptions[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

func (a *args) goAttribute(t target) {
	for option, allowed := range goSites {
		if _, given := a.keyed[option]; (given || option == "" && len(a.texts) > 0) && !a.standsAt(allowed, t) {
			return
		}
	}
	f, braced := t.field, t.site&inBraces != 0
	text, omitGiven := a.keyed["omit"]
	omit, known := omits[text]
	switch {
	case !braced && a.flag("embed") != nil && (t.def != nil || len(a.texts) == 0):
		a.found.Errorf(a.pos, "misplaced-attribute", "@go(embed=true) goes inside the braces, beside the embedded definitions; on a field, write @go(TypeName, embed=true)")
	case omitGiven && !known:
		a.misused("takes omit=never, omit=empty, omit=zero or omit=both")
	case len(a.texts) > 0 && (!gotoken.IsIdentifier(a.texts[0]) || !gotoken.IsExported(a.texts[0])):
		a.misused("needs an exported Go name, not %q", a.texts[0])
	case braced:
		f.value, t.def = f.value.with(func(v *value) { v.pointer = v.pointer || a.isSet("pointer") }), nil
	default:
		f.goName, f.goPointer = cmp.Or(a.text(0), f.goName), cmp.Or(a.flag("pointer"), f.goPointer)
		f.goAnonymous, f.goShadow = f.goAnonymous || a.isSet("embed"), f.goShadow || a.isSet("shadow")
		if omitGiven {
			f.goOmit = &omit
		}
	}
	if text, binds := a.keyed["type"]; binds {
		a.bind(t, text)
	}
}

func (a *args) goConst(t target) {
	if name := a.texts[0]; !gotoken.IsIdentifier(name) || !gotoken.IsExported(name) {
		a.misused("needs an exported Go name, not %q", name)
	} else if len(a.texts) == 1 {
		a.nameValue(t)
	} else if !a.standsAt(onDefinition|inDefinitionBraces, t) {
		return
	} else if v := a.value(1); v != "" {
		t.def.constants = append(t.def.constants, model.Constant{GoName: a.texts[0], Value: v, Doc: strings.Join(a.texts[2:], "")})
	}
}

// Names that the generated methods and embedded types take.
var (
	structMembers   = []string{"DeepCopy", "DeepCopyInto", "MarshalJSON", "UnmarshalJSON", model.UnknownFields}
	resourceMembers = []string{"TypeMeta", "ObjectMeta", "APIVersion", "Kind", "DeepCopyObject", "GetObjectKind", "GetObjectMeta", "Default", "Validate", "ValidateUpdate"}
	resourceFields  = map[string]string{"apiVersion": "APIVersion", "kind": "Kind", "metadata": "ObjectMeta"}
)

// declareFields names the fields of a new Go struct. o.fields are its own copies.
func (l *Lowerer) declareFields(o *object) {
	scope := make(goname.Scope, len(structMembers)+len(o.fields))
	for _, name := range structMembers {
		scope[name] = true
	}
	for _, d := range o.goEmbeds {
		scope[d.name] = true
	}
	if o.resource {
		for _, name := range resourceMembers {
			scope[name] = true
		}
	}
	names := make([]string, len(o.fields))
	for i, f := range o.fields {
		switch {
		case o.resource && resourceFields[f.name] != "":
			names[i] = resourceFields[f.name]
		case f.embed != nil:
			scope[f.decl.goName] = true
		case f.goName != "" && scope[f.goName]:
			l.found.Errorf(f.pos, "go-name", "the Go name %s is taken in this struct; give @go another", f.goName)
		case f.goName != "":
			names[i] = scope.Claim(f.goName)
		}
	}
	for i, f := range o.fields {
		if f.embed != nil {
			continue
		}
		if names[i] == "" {
			names[i] = scope.Claim(goname.Exported(f.name))
		}
		f.decl = &declaration{names[i], f, o.resource, l.layout(l.reading.pkg)}
	}
}

// goField returns the layout that a field has in the struct that declares it.
func (l *Lowerer) goField(f *field) model.GoField {
	if f.decl == nil { // of a struct that has been refused
		return model.GoField{Name: goname.Exported(f.name)}
	}
	declared := f.decl.field
	out := model.GoField{Name: f.decl.goName, Anonymous: declared.goAnonymous, Notes: declared.goNotes, OmitChosen: f.decl.layout.Kubebuilder}
	if f.embed != nil {
		out.Embed = l.modelDef(f.embed)
	}
	switch {
	case f.decl.inResource && f.name == "metadata" && !f.decl.layout.Kubebuilder:
		out.Omit = model.OmitZero
	case f.decl.inResource && f.name == "metadata" && declared.presence == required:
		out.Omit = model.OmitNever
	case f.decl.inResource && resourceFields[f.name] != "":
		out.Omit = model.OmitEmpty
	default:
		v := l.force(declared.value)
		out.Pointer, out.Omit = f.decl.layout.Of(&model.Struct{Resource: f.decl.inResource},
			&model.Field{Name: f.name, Type: new(l.outline(v)), Required: isRequired(declared, v), Gate: declared.gate})
	}
	if declared.goPointer != nil {
		out.Pointer = *declared.goPointer
	}
	if declared.goOmit != nil {
		out.Omit, out.OmitChosen = *declared.goOmit, true
	} else if layout := f.decl.layout; layout.OmitAlways && (!f.decl.inResource || resourceFields[f.name] == "") &&
		layout.AddsOmitZero(new(l.outline(l.force(declared.value))), out.Pointer) {
		out.Omit = omitBoth
	}
	if out.Both = out.Omit == omitBoth; out.Both {
		if out.Omit = model.OmitZero; !out.Pointer && new(l.outline(l.force(declared.value))).Nilable() {
			out.Omit = model.OmitEmpty
		}
	}
	return out
}

// Name gives the package's definitions, lists and constants their Go names. What the author named
// comes first, then the rest in source order, so that adding a field or value renames nothing.
func (l *Lowerer) Name(p *Package) {
	names, scope := goname.Scope{}, goname.Scope{"GroupVersion": true, "AddToScheme": true}
	claim := func(d *definition) {
		d.model.Name = names.Claim(d.name)
		var derived []func(string) string
		if slices.Contains(p.Roots, d.model) || len(d.value.body.Enum) > 0 {
			derived = append(derived, func(name string) string { return "Parse" + name })
		}
		if len(d.value.body.Enum) > 0 {
			derived = append(derived, func(name string) string { return name + "Values" })
		}
		if d.model.GoName = scope.Claim(cmp.Or(d.goName, typeName(d.name)), derived...); d.goName != "" && d.model.GoName != d.goName {
			l.found.Errorf(d.pos, "go-name", "the Go name %s is taken in this package; give @go another", d.goName)
		}
	}
	each := func(wanted func(*definition) bool, do func(*definition)) {
		for _, d := range p.defs {
			if wanted(d) {
				do(d)
			}
		}
	}
	each(func(d *definition) bool { return d.decl != nil && slices.Contains(p.Roots, d.model) }, claim)
	for _, k := range p.Model.Kinds {
		k.ListGoName = scope.Claim(typeName(k.Resource.ListKind))
	}
	each(func(d *definition) bool { return d.goName != "" && d.model.GoName == "" }, claim)
	each(func(d *definition) bool { return d.decl != nil && d.model.GoName == "" }, claim)
	each(func(d *definition) bool { return d.constants != nil }, func(d *definition) { l.claimConstants(d, scope) })
	each(func(d *definition) bool { return d.decl == nil }, claim)
	each(func(d *definition) bool { return d.alias == nil && d.binding == nil }, func(d *definition) {
		nameValues(d, scope, d.goDecl.unnamed || d.decl == nil && p.Model.Go.Layout.Kubebuilder)
	})
}

// typeName keeps the author's spelling where Go can.
func typeName(name string) string {
	if gotoken.IsIdentifier(name) && gotoken.IsExported(name) {
		return name
	}
	return goname.Exported(name)
}

func (l *Lowerer) claimConstants(d *definition, scope goname.Scope) {
	for _, c := range d.constants {
		switch {
		case d.alias != nil || d.binding != nil || kindOf(c.Value)&d.value.body.kinds.class()&(kindString|kindNumber|kindBool) == 0 || d.value.body.special != nil:
			l.found.Errorf(d.pos, "bad-attribute", "%s cannot be a Go constant of #%s; @goConst needs a string or number type that apigen declares", c.Value, d.name)
		case scope.Claim(c.GoName) != c.GoName:
			l.found.Errorf(d.pos, "go-name", "the Go name %s is taken in this package; give @goConst another", c.GoName)
		default:
			d.model.Constants = append(d.model.Constants, c)
		}
	}
}

// nameValues adds a constant for each value of an enum that @goConst has not named, unless those are to stay unnamed.
func nameValues(d *definition, scope goname.Scope, unnamed bool) {
	if b := d.value.body; b.kinds != kindString && b.kinds != kindInt || b.special != nil {
		return
	}
	named := slices.Clone(d.model.Constants)
	for _, e := range admittedValues(d.value.body) {
		if e.Value == model.Null {
			continue
		}
		if i := slices.IndexFunc(named, func(c model.Constant) bool { return c.Value == e.Value }); i >= 0 {
			d.model.Constants[i].Doc = cmp.Or(named[i].Doc, e.Doc)
			continue
		}
		if unnamed {
			continue
		}
		text, isText := e.Value.Text()
		if !isText {
			text = string(e.Value)
		}
		d.model.Constants = append(d.model.Constants, model.Constant{GoName: scope.Claim(d.model.GoName + goname.Suffix(text)), Value: e.Value, Doc: e.Doc})
	}
}

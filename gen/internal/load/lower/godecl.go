package lower

import (
	goast "go/ast"
	goparser "go/parser"
	gotoken "go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/load/attribute"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// goAttributes spell what Go types that were written by hand have beyond their schema.
func goAttributes() []*attributeRow {
	const ofDefinition = onDefinition | inDefinitionBraces
	return []*attributeRow{
		{"goTag", onField, usage{1, many, nil, `@goTag("yaml:name,omitempty")`}, (*args).goTag,
			merging{ofField: later(func(f *field) *string { return &f.goNotes.Tags })}},
		{"goMarker", onField | ofDefinition, usage{1, many, nil, `@goMarker("+genclient")`}, (*args).goMarker,
			merging{ofField: later(func(f *field) *string { return &f.goNotes.Markers })}},
		{"goField", inDefinitionBraces, usage{1, many, []string{"type", "embed", "doc"}, `@goField(Cache, type=*"sync".Map) or @goField(Embedded, "yaml:,inline")`}, (*args).goOnlyField, withType},
		{"goList", ofDefinition, usage{0, many, []string{"omit", "doc"}, `@goList(Items, "yaml:items") or @goList("+marker")`}, (*args).goList, withType},
		{"goType", ofDefinition, usage{0, 0, []string{"object", "alias", "constants"}, "@goType(object=true), @goType(alias=false) or @goType(constants=false)"}, (*args).goType, withType},
	}
}

// goDecl is what those attributes say of a definition.
type goDecl struct {
	model.GoDecl
	// distinct declares a Go type where there would be an alias, and unnamed only the constants that @goConst names.
	distinct, unnamed bool
}

var omits = map[string]model.Omit{"never": model.OmitNever, "empty": model.OmitEmpty, "zero": model.OmitZero, "both": omitBoth}

// omitBoth stands for omitempty with omitzero, until the field's type says which decides.
const omitBoth model.Omit = "both"

var tagForm = regexp.MustCompile(`(?s)^([^\x00-\x20:"\x7f]+):(.*)$`)

// addNotes reads arguments that are each a marker or "key:value".
func (a *args) addNotes(notes *model.GoNotes, texts []string, tags, markers bool) {
	for _, text := range texts {
		switch tag := tagForm.FindStringSubmatch(text); {
		case markers && strings.HasPrefix(text, "+") && !strings.ContainsAny(text, "\r\n"):
			notes.Markers = strings.TrimPrefix(notes.Markers+"\n"+text, "\n")
		case tags && tag != nil && tag[1] == "json":
			a.misused("cannot set the json tag, which follows from the field's name and @go(omit=…)")
		case tags && tag != nil && text[0] != '+':
			notes.Tags = strings.TrimPrefix(notes.Tags+" "+tag[1]+":"+strconv.Quote(tag[2]), " ")
		default:
			a.misused("cannot read %q", text)
		}
	}
}

func (a *args) goTag(t target) { a.addNotes(&t.field.goNotes, a.texts, true, false) }

func (a *args) goMarker(t target) {
	if t.def == nil {
		a.addNotes(&t.field.goNotes, a.texts, false, true)
		return
	}
	notes := model.GoNotes{Markers: t.def.goDecl.Markers}
	a.addNotes(&notes, a.texts, false, true)
	t.def.goDecl.Markers = notes.Markers
}

var quotedPackage = regexp.MustCompile(`"[^"]+"\.`)

// isGoType reports whether text is a type, with each package as a quoted import path.
func isGoType(text string) bool {
	expr, err := goparser.ParseExpr("[]" + quotedPackage.ReplaceAllString(text, "p."))
	_, isSlice := expr.(*goast.ArrayType)
	return err == nil && isSlice && !strings.Contains(quotedPackage.ReplaceAllString(text, ""), "/")
}

func (a *args) goOnlyField(t target) {
	m := model.GoMember{Name: a.texts[0], Type: a.keyed["type"], Embedded: a.isSet("embed"), Doc: a.keyed["doc"]}
	a.addNotes(&m.GoNotes, a.texts[1:], true, true)
	switch {
	case !gotoken.IsIdentifier(m.Name):
		a.misused("needs a Go name, not %q", m.Name)
	case m.Type != "" && !isGoType(m.Type):
		a.misused("cannot read the type %s", m.Type)
	case m.Name != "_" && slices.ContainsFunc(t.def.goDecl.Members, func(other model.GoMember) bool { return other.Name == m.Name }):
		a.misused("names %s twice", m.Name)
	default:
		t.def.goDecl.Members = append(t.def.goDecl.Members, m)
	}
}

func (a *args) goList(t target) {
	m := model.GoMember{Doc: a.keyed["doc"]}
	texts := a.texts
	if slices.Contains([]string{"TypeMeta", "ListMeta", "Items"}, a.text(0)) {
		m.Name, texts = texts[0], texts[1:]
	}
	a.addNotes(&m.GoNotes, texts, m.Name != "", true)
	if text, given := a.keyed["omit"]; given {
		omit, known := map[string]string{"never": "", "empty": ",omitempty", "zero": ",omitzero", "both": ",omitempty,omitzero"}[text]
		if m.Omit = &omit; !known || m.Name != "ListMeta" && m.Name != "Items" {
			a.misused("takes omit=never, empty, zero or both, for ListMeta or Items")
		}
	}
	t.def.goDecl.List = append(t.def.goDecl.List, m)
}

func (a *args) goType(t target) {
	isOff := func(key string) bool { return a.flag(key) != nil && !a.isSet(key) }
	d := &t.def.goDecl
	d.Object, d.distinct, d.unnamed = d.Object || a.isSet("object"), d.distinct || isOff("alias"), d.unnamed || isOff("constants")
}

// nameValue is @goConst beside one value of a definition's enum: {"Allow", @goConst(AllowConcurrent)}.
func (a *args) nameValue(t target) {
	if b := a.force(t.field.value).body; t.site&inBraces == 0 || b == nil || len(b.Enum) != 1 {
		a.misused("needs a value, unless it stands beside one as in {\"a\", @goConst(Name)}")
	} else {
		a.reading.constants = append(a.reading.constants, model.Constant{GoName: a.texts[0], Value: b.Enum[0].Value})
	}
}

// layout returns the Go layout of the package.
func (l *Lowerer) layout(p *pkg) *model.GoLayout {
	if p.layout == nil {
		if p.layout = new(model.GoLayout); l.LayoutOf != nil && !p.source.Builtin() {
			*p.layout = l.LayoutOf(p.source)
		}
	}
	return p.layout
}

// modelGoDecl completes what a definition says of its Go type, and refuses what that type cannot have.
func (l *Lowerer) modelGoDecl(d *definition) model.GoDecl {
	decl := d.goDecl.GoDecl
	if d.decl == nil || d.value.body == broken {
		return decl
	}
	declares := d.alias == nil && d.binding == nil
	refuse := func(text string) {
		l.found.Errorf(d.pos, "misplaced-attribute", "%s, and #%s is none; remove it", text, d.name)
	}
	switch b := d.value.body; {
	case (decl.Members != nil || decl.Object) && (!declares || !b.isStruct()):
		refuse("@goField and @goType(object=true) are for a struct that apigen declares")
	case decl.List != nil && (!declares || !b.isStruct() || !b.object.root):
		refuse("@goList is for a kind that apigen declares")
	case d.goDecl.distinct && (d.binding != nil || b.kinds != kindString || b.special != nil):
		refuse("@goType(alias=false) is for a string that is not bound")
	case b.isStruct() && (decl.Members != nil || l.layout(d.pkg).Kubebuilder):
		decl.Members = inSourceOrder(d.decl, decl.Members)
	}
	return decl
}

// inSourceOrder lists what stands between a definition's braces. described are the members of its @goField.
func inSourceOrder(decl *source.Decl, described []model.GoMember) (members []model.GoMember) {
	take := func(name string) {
		m := model.GoMember{Name: name}
		if i := slices.IndexFunc(described, func(m model.GoMember) bool { return m.Name == name }); i >= 0 {
			m, described = described[i], slices.Delete(slices.Clone(described), i, i+1)
		}
		members = append(members, m)
	}
	for _, f := range decl.Fields {
		braces, _ := f.Value.(*ast.StructLit)
		for i := 0; braces != nil && i < len(braces.Elts); i++ {
			switch x := braces.Elts[i].(type) {
			case *ast.Field:
				name, _ := source.LabelName(x.Label)
				members = append(members, model.GoMember{JSON: name})
			case *ast.EmbedDecl:
				take(embeddedName(x.Expr))
			case *ast.Attribute:
				if given := attribute.Parse(x.Text).Args; x.Name() == "goField" && slices.ContainsFunc(given, func(a attribute.Arg) bool { return a.Key == "type" }) {
					name, _ := given[0].Text()
					take(name)
				}
			}
		}
	}
	return append(members, described...)
}

// embeddedName returns the name of the Go field for an embedded definition, unless @go renames that.
func embeddedName(expr ast.Expr) (name string) {
	if selector, is := expr.(*ast.SelectorExpr); is {
		if name, _ = source.LabelName(selector.Sel); name == "#Resource" {
			return "TypeMeta"
		}
	} else if id, is := expr.(*ast.Ident); is {
		name = id.Name
	}
	return strings.TrimPrefix(name, "#")
}

// withoutKubernetesEnum opens an enum of Kubernetes' bindings to any string, where the project asks for
// that. Such an enum is a definition, or repeats one with "" in front. One that a marker has put on a field stays.
func (l *Lowerer) withoutKubernetesEnum(v *value, isDefinition bool) *value {
	if !l.NoKubernetesEnums || v.body == nil || v.body.kinds != kindString || v.body.Enum == nil ||
		!isDefinition && v.body.Enum[0].Value != `""` || !strings.HasPrefix(l.reading.pkg.source.Path, source.Builtin+"k8s/") {
		return v
	}
	return v.withBody(v.body.with(func(b *body) { b.Enum = nil }))
}

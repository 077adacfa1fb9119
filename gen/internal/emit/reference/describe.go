package reference

import (
	"cmp"
	"slices"
	"strconv"

	"apigen.dev/apigen/gen/internal/model"
)

// describe fills in the section of a definition.
func (m *manual) describe(e *entry) {
	t := e.def.Type
	doc, notice := cutDeprecation(t.Doc, t.Deprecated)
	e.deprecated, e.doc = authored(notice), titled(t.Title, m.prose(doc))
	if e.def.Inline {
		e.doc = paragraph(summary(doc)) // its field has the rest
	}
	if base := m.base(e); base != nil {
		e.typ, e.facts = m.named(base), m.changes(t, base.def.Type, visited{})
		e.narrows = base
		e.connect(nil, "", base)
	} else {
		e.typ, e.facts, e.values = m.shapeName(t), m.spelledOut(t), values(t)
		m.connectItems(e, nil, "", t)
		if s, ok := t.Shape.(*model.Struct); ok {
			m.describeFields(e, s)
			m.repeatAtFields(e, s)
		}
	}
	e.enum = t.Enum()
	if t.Default != "" && !e.def.Inline {
		e.facts = append(e.facts, state("The default is %s.", code(t.Default)))
	}
	if e.kind == nil && !e.def.Inline {
		e.facts = append(e.facts, notes(t.Notes, model.Notes{})...)
	}
}

// base returns the type that e only narrows. A kind lists its fields all the same.
func (m *manual) base(e *entry) *entry {
	if e.def.Alias == nil || e.kind != nil || e.def.Package.Builtin && grammar(e.def.Type) != nil {
		return nil
	}
	return m.entry(e.def.Alias.Type)
}

func (m *manual) describeFields(e *entry, s *model.Struct) {
	for _, f := range s.Fields {
		out := &field{id: m.ids.claim(e.id + "." + slug(f.Name)), name: fieldName(f.Name), required: f.Required, marks: marks(f)}
		out.body = m.place(f.Type)
		out.facts = append(fieldFacts(f), out.facts...)
		if f.Type.Default != "" {
			out.preset = code(f.Type.Default)
		}
		if s.Resource {
			standardField(e, f, out)
		}
		e.fields = append(e.fields, out)
		m.connect(e, out, "."+out.name, f.Type)
		out.lead = m.leadOf(f.Type)
	}
}

func fieldName(name string) string { return cmp.Or(visible(name), `""`) }

func marks(f *model.Field) []string {
	var marks []string
	if f.Immutable {
		marks = append(marks, "immutable")
	}
	if f.Gate != "" {
		marks = append(marks, "gate: "+visible(f.Gate))
	}
	return marks
}

func fieldFacts(f *model.Field) []fact {
	var facts []fact
	if f.Immutable {
		facts = append(facts, state("Once set, it can be neither changed nor removed."))
	}
	if f.Depth > 0 {
		facts = append(facts, state("Nests at most %s deep.", plain(counted(int64(f.Depth), "level", "levels"))))
	}
	if f.Was.Paths() != nil {
		facts = append(facts, state("Called %s in an earlier version.", code(f.Was.String())))
	}
	return facts
}

// place describes a use of a type. It leaves to the type's own section all that stands there.
func (m *manual) place(t *model.Type) body {
	doc, notice := cutDeprecation(t.OwnDoc(), t.Deprecated)
	b := body{typ: m.typeName(t), deprecated: authored(notice), facts: m.facts(t)}
	var inherited model.Notes
	if e := m.entry(t); e == nil {
		b.values = values(t)
	} else if !e.def.Inline {
		inherited = e.def.Type.Notes
		b.values = each(m.recalled(t), func(v model.EnumValue) value { return value{code(v.Value), paragraph(summary(v.Doc))} })
	}
	if b.doc = m.prose(doc); t.OwnDoc() == "" {
		b.doc = paragraph(summary(t.Doc))
	}
	if t.Title != inherited.Title {
		b.doc = titled(t.Title, b.doc)
	}
	b.facts = append(b.facts, notes(t.Notes, inherited)...)
	return b
}

func titled(title string, doc []block) []block {
	if title == "" {
		return doc
	}
	return append(paragraph(authored(title)), doc...)
}

// prose reads each comment once, since the versions of an API repeat theirs.
func (m *manual) prose(doc string) []block {
	if m.comments[doc] == nil {
		m.comments[doc] = prose(doc)
	}
	return m.comments[doc]
}

// facts returns what a reader must know at t beyond the name of its type.
func (m *manual) facts(t *model.Type) []fact {
	e := m.entry(t)
	if e == nil {
		return m.spelledOut(t)
	}
	facts := m.changes(t, e.def.Type, visited{})
	if _, isStruct := t.Shape.(*model.Struct); isStruct && facts != nil {
		return []fact{{line: say("Differs here from %s:", link(e)), sub: facts}}
	}
	return facts
}

// recalled returns the values of a named enum that is short enough to repeat where it is used.
func (m *manual) recalled(t *model.Type) []model.EnumValue {
	const few = 12
	if enum := t.Enum(); m.entry(t) != nil && len(enum) <= few && len(enum) == len(t.Def.Type.Enum()) {
		return enum
	}
	return nil
}

// spelledOut returns all that holds for t and for its items, but for an enum's values and a
// struct's fields.
func (m *manual) spelledOut(t *model.Type) []fact {
	facts := append(grammar(t), m.ownFacts(t)...)
	switch s := t.Shape.(type) {
	case *model.List:
		facts = append(facts, under(plain("Each item"), m.itemFacts(s.Item))...)
	case *model.Map:
		facts = append(facts, under(plain("Each key"), m.itemFacts(s.Key))...)
		facts = append(facts, under(plain("Each value"), m.itemFacts(s.Value))...)
	case *model.Struct:
		if s.Meta {
			facts = append(facts, m.metadataFacts(s)...)
		}
	}
	return facts
}

func (m *manual) metadataFacts(s *model.Struct) []fact {
	var facts []fact
	for _, f := range s.Fields {
		own := m.itemFacts(f.Type)
		if f.Required {
			own = slices.Insert(own, 0, state("Required."))
		}
		facts = append(facts, under(code(f.Name), own)...)
	}
	return facts
}

// itemFacts is facts for a place that has no row of its own.
func (m *manual) itemFacts(t *model.Type) []fact {
	facts := m.facts(t)
	if enum := t.Enum(); len(enum) > 0 && m.entry(t) == nil {
		facts = append(facts, explained(enum))
	} else if len(m.recalled(t)) > 0 {
		facts = append(facts, oneOf(enum))
	}
	if t.Default != "" {
		facts = append(facts, state("The default is %s.", code(t.Default)))
	}
	return facts
}

func oneOf(enum []model.EnumValue) fact { return fact{line: enumClaim("", enum).must().sentence(".")} }

// explained lists an enum's values, each with its meaning where any has one.
func explained(enum []model.EnumValue) fact {
	if !slices.ContainsFunc(enum, func(v model.EnumValue) bool { return v.Doc != "" }) {
		return oneOf(enum)
	}
	return fact{line: plain("Must be one of:"), sub: each(enum, func(v model.EnumValue) fact {
		return state("%s %s", code(v.Value), authored(v.Doc))
	})}
}

func values(t *model.Type) []value {
	return each(t.Enum(), func(v model.EnumValue) value { return value{code(v.Value), prose(v.Doc)} })
}

func notes(n, inherited model.Notes) []fact {
	var facts []fact
	if n.Example != "" && n.Example != inherited.Example {
		facts = append(facts, state("For example, %s.", code(n.Example)))
	}
	if n.DocsURL != "" && n.DocsURL != inherited.DocsURL {
		facts = append(facts, state("See %s", authored(n.DocsText+" "+n.DocsURL)))
	}
	return facts
}

// typeName says what a value is, as in "list of Toleration".
func (m *manual) typeName(t *model.Type) line {
	var name line
	if e := m.entry(t); e != nil {
		name = m.named(e)
	} else {
		name = m.shapeName(t)
	}
	if t.Nullable {
		return say("%s or null", name)
	}
	return name
}

// named links to a type, and adds its JSON form unless that is an object with fields.
func (m *manual) named(e *entry) line {
	if _, isStruct := e.def.Type.Shape.(*model.Struct); isStruct {
		return link(e)
	}
	return say("%s (%s)", link(e), plain(jsonName(e.def.Type.Shape)))
}

func (m *manual) shapeName(t *model.Type) line {
	switch s := t.Shape.(type) {
	case *model.List:
		return say("list of %s", m.typeName(s.Item))
	case *model.Map:
		return say("map from %s to %s", m.typeName(s.Key), m.typeName(s.Value))
	case model.Integer:
		return plain("integer (" + s.Go + ")")
	case model.Bytes:
		return plain("string (base64)")
	}
	return plain(jsonName(t.Shape))
}

func jsonName(shape model.Shape) string {
	switch s := shape.(type) {
	case model.Bool:
		return "boolean"
	case model.Integer:
		return "integer"
	case model.Number:
		return "number"
	case model.String, model.Bytes, model.Time:
		return "string"
	case model.Quantity, model.IntOrString:
		return "integer or string"
	case *model.List:
		return "list"
	case *model.Map:
		return "map"
	case model.Any:
		if s.Forms != nil {
			return model.Series(each(s.Forms.Types, func(t *model.Type) string { return jsonName(t.Shape) }), "or")
		}
		if !s.Object && !s.Resource {
			return "any JSON"
		}
	}
	return "object"
}

// connect records the types that e holds at t.
func (m *manual) connect(e *entry, f *field, step string, t *model.Type) {
	if to := m.entry(t); to != nil {
		e.connect(f, step, to)
	} else {
		m.connectItems(e, f, step, t)
	}
}

func (m *manual) connectItems(e *entry, f *field, step string, t *model.Type) {
	switch s := t.Shape.(type) {
	case *model.List:
		m.connect(e, f, step+"[]", s.Item)
	case *model.Map:
		m.connect(e, f, step+"{}", s.Key)
		m.connect(e, f, step+"{}", s.Value)
	}
}

func (e *entry) connect(f *field, step string, to *entry) {
	u := &use{from: e, to: to, field: f, step: step}
	e.uses, to.usedBy = append(e.uses, u), append(to.usedBy, u)
}

// source links to the place of the use. It names the package where that is not obvious.
func (u *use) source() line {
	s := span{text: u.from.name, to: u.from}
	if u.field != nil {
		s.text, s.anchor = s.text+"."+u.field.name, u.field.id
	}
	if u.from.chapter != u.to.chapter && u.from.chapter.tag != "" {
		return line{s, {text: " (" + u.from.chapter.tag + ")"}}
	}
	return line{s}
}

func counted(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.FormatInt(n, 10) + " " + many
}

// meaningful reports whether any of the values says what it means.
func meaningful(values []value) bool {
	return slices.ContainsFunc(values, func(v value) bool { return v.doc != nil })
}

func listed(values []value) fact {
	return state("Must be %s.", series(each(values, func(v value) line { return v.text }), " or "))
}

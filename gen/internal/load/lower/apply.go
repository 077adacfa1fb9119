package lower

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/model"
)

// A target is what an attribute stands at.
type target struct {
	site sites
	// field is changed in place. Inside braces it only carries the value.
	field *field
	// def is set where the field declares a definition, and inside the braces that are its whole value.
	def *definition
}

func (l *Lowerer) applyAttribute(x *ast.Attribute, t target) {
	if a := l.readAttribute(x); a != nil && a.standsAt(a.sites, t) {
		a.apply(a, t)
	}
}

// standsAt reports whether t is one of the allowed sites, and refuses the attribute if not.
func (a *args) standsAt(allowed sites, t target) bool {
	switch {
	case allowed&t.site != 0:
		return true
	case allowed&onField == 0:
		a.found.Errorf(a.pos, "misplaced-attribute", "@%s belongs to a definition; put it at the end of that definition", a.name)
	case t.site == onPattern:
		a.found.Errorf(a.pos, "misplaced-attribute", "@%s belongs to the map's values here; write NAME: {[string]: T} with the attribute after the brace", a.name)
	case t.site&inBraces != 0:
		a.found.Errorf(a.pos, "misplaced-attribute", "this @%s belongs to a field; put it at the end of that field's line, after any closing brace", a.name)
	default:
		a.found.Errorf(a.pos, "misplaced-attribute", "this @%s belongs to a field, and %s is none; move it to the field that uses %[2]s", a.name, t.field.name)
	}
	return false
}

func (a *args) setGate(t target) { t.field.gate = a.texts[0] }

func (a *args) setDepth(t target) {
	depth, err := strconv.Atoi(a.texts[0])
	if err != nil || depth < 1 || depth > maxDepth {
		a.misused("takes a number from 1 to the limit of %d", maxDepth)
		depth = 1
	}
	t.field.depth = depth
}

// noting applies an attribute that says something of a place, and not of what it admits.
func noting(note func(*args, *value)) func(*args, target) {
	return func(a *args, t target) { t.field.value = t.field.value.with(func(v *value) { note(a, v) }) }
}

func (a *args) noteImmutable(v *value)  { v.immutable = true }
func (a *args) noteDeprecated(v *value) { v.notes.edit().Deprecated = cmp.Or(a.text(0), "Do not use.") }
func (a *args) noteExample(v *value)    { v.notes.edit().Example = a.value(0) }
func (a *args) noteDoc(v *value)        { v.notes.Doc, v.notes.Upstream = a.texts[0], false }
func (a *args) noteTitle(v *value)      { v.notes.edit().Title = a.texts[0] }
func (a *args) noteExternalDocs(v *value) {
	n := v.notes.edit()
	n.DocsURL, n.DocsText = a.text(0), a.text(1)
}
func (a *args) noteVerbatim(v *value) { v.notes.edit().Verbatim = a.value(0) }

func (a *args) noteTrim(v *value) {
	trim := model.Trim(a.texts[0])
	if v.notes.edit().Trim = trim; trim != model.TrimAll && trim != model.TrimBelow {
		a.misused("cannot be %s", a.texts[0])
	}
}

// narrowing applies an attribute that constrains. read returns nil after a fault.
func narrowing(read func(*args) *body) func(*args, target) {
	return func(a *args, t target) {
		if b := read(a); b != nil {
			t.field.value = a.narrow(t.field.value, b)
		}
	}
}

// marking applies an attribute without arguments to a value of the given kinds.
func marking(k kinds, m marks) func(*args, target) {
	return narrowing(func(*args) *body { return &body{kinds: k, marks: m} })
}

// narrow adds what an attribute says. It is no type of its own, so null stays admitted.
func (a *args) narrow(v *value, b *body) *value {
	if v = a.force(v); v.body != nil && v.body.kinds&b.kinds == 0 {
		return a.fail(a.pos, "misplaced-attribute", "@%s applies to a %s, and this is %s; an attribute belongs to the last label on its line, and one for the items of a list goes inside: [...{T, @%[1]s(…)}]", a.name, b.kinds, v.body.kinds)
	}
	return a.unify(v, &value{pos: a.pos, body: b, nullable: v.nullable}, mergeMode{embedding: true, once: true})
}

func (a *args) rangeBody() *body {
	least, hasLeast := a.rangeText(a.keyed["min"])
	most, hasMost := a.rangeText(a.keyed["max"])
	versions, hasVersions := a.rangeText(a.text(0))
	if !hasLeast || !hasMost || !hasVersions {
		return nil
	}
	return &body{kinds: kindAny, ranges: []rangeArgs{{pos: a.pos, min: least, max: most, versions: versions}}}
}

func (a *args) listTypeBody() *body {
	listType, keys := model.ListType(a.texts[0]), a.texts[1:]
	if !slices.Contains([]model.ListType{model.ListAtomic, model.ListSet, model.ListMap}, listType) || (listType == model.ListMap) != (len(keys) > 0) {
		a.misused("cannot be %s", strings.Join(a.texts, ", "))
		return nil
	}
	return &body{kinds: kindList, marks: marks{listMarks: listMarks{listType, strings.Join(keys, "\x00")}}}
}

func (a *args) mapTypeBody() *body {
	mapType := model.MapType(a.texts[0])
	if mapType != model.MapAtomic && mapType != model.MapGranular {
		a.misused("cannot be %s", mapType)
		return nil
	}
	return &body{kinds: kindStruct, marks: marks{mapType: mapType}}
}

func (a *args) celBody() *body {
	return counted(kindAny, model.Constraints{Rules: []*model.Rule{{
		Pos: a.pos, Expr: a.texts[0], Message: a.keyed["message"], MessageExpression: a.keyed["messageExpression"],
		Reason: a.keyed["reason"], FieldPath: a.keyed["fieldPath"], Gate: a.keyed["gate"],
		OptionalOldSelf: a.flag("optionalOldSelf"), ServerOnly: a.isSet("serverOnly"),
	}}})
}

func (a *args) lengthBody() *body {
	return counted(kindBytes, model.Constraints{Length: model.Count{Min: a.count("min"), Max: a.count("max")}})
}

func (a *args) formatBody() *body   { return counted(kindAny, model.Constraints{Format: a.texts[0]}) }
func (a *args) requiredBody() *body { return counted(kindStruct, model.Constraints{Required: a.texts}) }
func (a *args) resourceBody() *body { return resourceBody(a.pos) }

func (a *args) enumBody() *body {
	b := &body{kinds: kindAny}
	for i := range a.texts {
		if v := a.value(i); v != "" {
			b.Enum = append(b.Enum, model.EnumValue{Value: v})
		}
	}
	return b
}

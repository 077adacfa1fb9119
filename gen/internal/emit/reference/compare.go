package reference

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/version"

	"apigen.dev/apigen/gen/internal/model"
)

// A comparison lists what a version of a kind changes from the one before it.
type comparison struct {
	since string
	table

	m *manual
	// first has the path at which each pair of shapes was compared, or "" if they agree. Listing a
	// shared type's changes at every path would take exponential room.
	first map[[2]model.Shape]string
}

const noChanges = "The fields and their constraints are the same."

func changesID(e *entry) string { return e.id + ":changes" }

// neighbour returns the version of a kind that is so many releases later, or nil.
func neighbour(k *model.Kind, later int) *model.Kind {
	major := func(k *model.Kind) (n int) {
		_, _ = fmt.Sscanf(k.Version(), "v%d", &n) // any other name comes first
		return n
	}
	// To Kubernetes, v2alpha1 ranks below v1.
	all := slices.SortedFunc(slices.Values(k.Resource.Versions), func(a, b *model.Kind) int {
		return cmp.Or(cmp.Compare(major(a), major(b)), version.CompareKubeAwareVersionStrings(a.Version(), b.Version()))
	})
	// A version that the CRD leaves out is not among them.
	if at := slices.Index(all, k); at >= 0 && 0 <= at+later && at+later < len(all) {
		return all[at+later]
	}
	return nil
}

func (m *manual) compare(e *entry) *comparison {
	before := neighbour(e.kind.Kind, -1)
	if before == nil {
		return nil
	}
	c := &comparison{since: before.Version(), table: table{head: []string{"Field", "Change", "Details"}}, m: m, first: map[[2]model.Shape]string{}}
	c.note(link(e), "changed", c.differences(before.Def.Type, e.def.Type))
	c.below("", before.Def.Type, e.def.Type)
	return c
}

func (c *comparison) note(place line, change string, details []line) {
	if len(details) > 0 {
		c.rows = append(c.rows, []line{place, plain(change), joined(details, " ")})
	}
}

// below compares the fields of the structs inside two types.
func (c *comparison) below(path string, old, now *model.Type) {
	if from, to, step := elements(old, now); step != "" {
		c.below(path+step, from, to)
		return
	}
	from, wasStruct := old.Shape.(*model.Struct)
	to, isStruct := now.Shape.(*model.Struct)
	if !wasStruct || !isStruct || from == to {
		return
	}
	pair, rows := [2]model.Shape{from, to}, len(c.rows)
	if first, done := c.first[pair]; done {
		if first != "" {
			c.note(code(path[1:]), "changed", []line{say("As at %s.", code(first[1:]))})
		}
		return
	}
	c.fields(path, old, now)
	if c.first[pair] = ""; len(c.rows) > rows {
		c.first[pair] = path
	}
}

// elements returns the items of two lists or the values of two maps, and the step to them.
func elements(old, now *model.Type) (from, to *model.Type, step string) {
	switch a := old.Shape.(type) {
	case *model.List:
		if b, ok := now.Shape.(*model.List); ok {
			return a.Item, b.Item, "[]"
		}
	case *model.Map:
		if b, ok := now.Shape.(*model.Map); ok {
			return a.Value, b.Value, "{}"
		}
	}
	return nil, nil, ""
}

func (c *comparison) fields(path string, old, now *model.Type) {
	from, to := old.Shape.(*model.Struct), now.Shape.(*model.Struct)
	paired := map[*model.Field]bool{}
	for _, f := range to.Fields {
		place, was := c.place(path, now, f), predecessor(from, to, f)
		paired[was] = true
		switch {
		case was == nil && f.Required:
			c.note(place, "added", []line{say("%s, required.", c.m.typeName(f.Type))})
			continue
		case was == nil:
			c.note(place, "added", []line{say("%s.", c.m.typeName(f.Type))})
			continue
		case was.Name != f.Name:
			c.note(place, "renamed", append([]line{say("Was %s.", code(was.Name))}, c.fieldDifferences(was, f)...))
		default:
			c.note(place, "changed", c.fieldDifferences(was, f))
		}
		c.below(path+"."+fieldName(f.Name), was.Type, f.Type)
	}
	for _, f := range from.Fields {
		if !paired[f] {
			c.note(c.place(path, old, f), "removed", []line{say("Was %s.", c.m.typeName(f.Type))})
		}
	}
}

// predecessor returns the field of from that f continues, or nil. A rename goes before an equal name,
// which a version may give to a new field.
func predecessor(from, to *model.Struct, f *model.Field) *model.Field {
	twin := from.Field(f.Name)
	if was := from.Field(f.Was.String()); was != nil && f.Was.Names(was.Name) && (twin == nil || twin.Was != f.Was) {
		return was
	}
	if twin != nil && slices.ContainsFunc(to.Fields, func(other *model.Field) bool {
		return other != f && other.Was.Names(f.Name) && from.Field(other.Name) == nil
	}) {
		return nil
	}
	return twin
}

// place links a field's path to its row.
func (c *comparison) place(path string, parent *model.Type, f *model.Field) line {
	l := code((path + "." + fieldName(f.Name))[1:])
	if e := c.m.entries[parent.Def]; e != nil {
		e = e.withFields()
		if i := slices.IndexFunc(e.fields, func(row *field) bool { return row.name == fieldName(f.Name) }); i >= 0 {
			l[0].to, l[0].anchor = e, e.fields[i].id
		}
	}
	return l
}

func (c *comparison) fieldDifferences(old, now *model.Field) []line {
	return slices.Concat(
		flipped(old.Required, now.Required, "Is required.", "Is optional."),
		flipped(old.Immutable, now.Immutable, "Is immutable.", "Can be changed."),
		c.differences(old.Type, now.Type))
}

func flipped(old, now bool, on, off string) []line {
	switch {
	case old == now:
		return nil
	case now:
		return []line{plain(on)}
	}
	return []line{plain(off)}
}

// differences compares two types and their elements, but no fields.
func (c *comparison) differences(old, now *model.Type) []line {
	details := slices.Concat(
		flipped(old.Nullable, now.Nullable, "May be null.", "May not be null."),
		flipped(old.Deprecated != "", now.Deprecated != "", "Is deprecated.", "Is not deprecated."))
	if old.Default != now.Default {
		details = append(details, say("The default is %s, and was %s.", code(cmp.Or(now.Default, "none")), code(cmp.Or(old.Default, "none"))))
	}
	if old.Identity() == now.Identity() {
		return details
	}
	if from, to := formOf(old), formOf(now); from != to {
		details = append(details, say("The type is %s, and was %s.", plain(to), plain(from)))
	}
	details = slices.Concat(details, enumDifferences(old.Enum(), now.Enum()),
		lacking("New:", c.m.ownFacts(now), c.m.ownFacts(old)), lacking("Dropped:", c.m.ownFacts(old), c.m.ownFacts(now)))
	if from, to, step := elements(old, now); step != "" {
		if inner := c.differences(from, to); inner != nil {
			details = append(append(details, plain("Each element:")), inner...)
		}
	}
	return details
}

// formOf names a type by what it admits, since the names of definitions say nothing to a manifest.
func formOf(t *model.Type) string {
	switch s := t.Shape.(type) {
	case model.Integer:
		return s.Go
	case model.Time:
		return "Time"
	case model.Bytes:
		return "base64"
	case model.Quantity:
		return "Quantity"
	}
	return cmp.Or(string(t.Scalar()), jsonName(t.Shape))
}

func enumDifferences(old, now []model.EnumValue) (details []line) {
	switch {
	case old == nil && now != nil:
		return []line{say("New: %s", oneOf(now).line)}
	case old != nil && now == nil:
		return []line{say("Dropped: %s", oneOf(old).line)}
	}
	for _, side := range []struct {
		format     string
		has, lacks []model.EnumValue
	}{{"New values: %s.", now, old}, {"Dropped values: %s.", old, now}} {
		known := map[model.Value]bool{}
		for _, e := range side.lacks {
			known[e.Value] = true
		}
		if only := slices.DeleteFunc(slices.Clone(side.has), func(e model.EnumValue) bool { return known[e.Value] }); len(only) > 0 {
			details = append(details, say(side.format, joined(each(only, func(e model.EnumValue) line { return code(e.Value) }), ", ")))
		}
	}
	return details
}

// lacking returns, each after the label, the facts that others does not have.
func lacking(label string, facts, others []fact) (lines []line) {
	known := each(others, fact.key)
	for _, f := range facts {
		if !slices.Contains(known, f.key()) {
			lines = append(lines, say(label+" %s", f.flat()))
		}
	}
	return lines
}

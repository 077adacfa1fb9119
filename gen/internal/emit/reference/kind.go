package reference

import (
	"cmp"

	"apigen.dev/apigen/gen/internal/emit/reference/example"
	"apigen.dev/apigen/gen/internal/model"
)

// A kind is what the section of a kind has beyond that of a type.
type kind struct {
	*model.Kind
	details []detail
	sample  sample
	// comparison is nil for the first version.
	comparison *comparison
}

// A sample is a valid example. Its remark says what was guessed, or why there is no YAML.
type sample struct {
	yaml   string
	remark line
}

func sampleOf(found example.Example, err error) sample {
	switch {
	case err != nil:
		return sample{remark: say("apigen found no valid example. To show one, the API's author can add `@example(…)` to %s.", code(err.Error()))}
	case len(found.Guessed) == 0:
		return sample{yaml: found.YAML}
	}
	return sample{found.YAML, say("Guessed to pass validation, and not recommended by the API's author: %s.", joined(each(found.Guessed, code), ", "))}
}

// A detail is a row of a kind's summary.
type detail struct {
	label string
	value line
}

// A table has a line in each cell.
type table struct {
	head []string
	rows [][]line
}

func (m *manual) describeKind(e *entry) {
	k, r := e.kind, e.kind.Resource
	add := func(label string, values ...line) {
		if len(values) > 0 {
			k.details = append(k.details, detail{label, joined(values, ", ")})
		}
	}
	add("API version", code(k.Def.Package.APIVersion()))
	add("Scope", plain(scope(r)))
	add("Plural", code(r.Plural))
	add("Singular", code(r.Singular))
	add("Short names", each(r.ShortNames, code)...)
	add("Categories", each(r.Categories, code)...)
	add("Versions", each(r.Versions, func(v *model.Kind) line { return m.version(v, v != k.Kind) })...)
	k.comparison = m.compare(e)
	if next := neighbour(k.Kind, +1); next != nil {
		to := m.entries[next.Def]
		add("Later changes", line{{text: "to " + next.Version(), to: to, anchor: changesID(to)}})
	}
	add("Subresources", subresources(k.Kind)...)
	add("Field selectors", each(k.SelectableFields, func(p model.JSONPath) line { return code(p.Text) })...)
	if k.Deprecated {
		e.deprecated = authored(cmp.Or(k.DeprecationWarning, k.Def.Type.Deprecated, "Use another version of this kind."))
	}
}

func scope(r *model.Resource) string {
	if r.Namespaced {
		return "Namespaced"
	}
	return "Cluster"
}

func (m *manual) version(k *model.Kind, linked bool) line {
	name := code(k.Version())
	if linked {
		name[0].to = m.entries[k.Def]
	}
	if states := versionStates(k); states != nil {
		return say("%s (%s)", name, joined(states, ", "))
	}
	return name
}

func versionStates(k *model.Kind) []line {
	var states []line
	if k.Storage {
		states = append(states, plain("stored"))
	}
	if !k.Served {
		states = append(states, plain("not served"))
	}
	if k.Deprecated {
		states = append(states, plain("deprecated"))
	}
	return states
}

func subresources(k *model.Kind) []line {
	var out []line
	if k.Status {
		out = append(out, code("status"))
	}
	if k.Scale != nil {
		out = append(out, say("`scale` (sets %s, reads %s)", code(k.Scale.SpecReplicas.Text), code(k.Scale.StatusReplicas.Text)))
	}
	return out
}

func (k *kind) columns() table {
	t, described := table{head: []string{"Column", "Shows", "Type", "Description"}}, false
	for _, c := range k.Columns {
		description := authored(c.Description)
		if c.Priority > 0 {
			description = append(description, say(" (only with `-o wide`)")...)
		}
		described = described || description != nil
		t.rows = append(t.rows, []line{plain(c.Name), code(c.Path.Text), plain(c.Type), description})
	}
	if described {
		return t
	}
	return table{t.head[:3], each(t.rows, func(row []line) []line { return row[:3] })}
}

// overview lists the kinds of all chapters.
func (m *manual) overview() table {
	return table{[]string{"Kind", "API version", "Scope", "Description"}, each(m.kinds, func(e *entry) []line {
		version := code(e.def.Package.APIVersion())
		if states := versionStates(e.kind.Kind); len(e.kind.Resource.Versions) > 1 && states != nil {
			version = say("%s (%s)", version, joined(states, ", "))
		}
		return []line{link(e), version, plain(scope(e.kind.Resource)), summary(e.def.Type.Doc)}
	})}
}

func (m *manual) documentList() table {
	return table{[]string{"Document", "Description"}, each(m.documents, func(e *entry) []line { return []line{link(e), summary(e.def.Type.Doc)} })}
}

// standardField words the fields that every resource has. Their stock descriptions say nothing of
// the kind at hand.
func standardField(e *entry, f *model.Field, out *field) {
	var words line
	switch {
	case f.Name == "metadata":
		words = plain("The name, labels, annotations and other metadata that every Kubernetes object has.")
	case e.kind == nil:
		return
	case f.Name == "apiVersion":
		words = say("Always %s.", code(e.def.Package.APIVersion()))
	case f.Name == "kind":
		words = say("Always %s.", code(e.kind.Resource.Kind))
	default:
		return
	}
	out.required = out.required || e.kind != nil
	if f.Type.Upstream || f.Name != "metadata" || out.doc == nil {
		out.doc = paragraph(words)
	}
}

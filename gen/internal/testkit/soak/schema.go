package soak

import (
	"fmt"
	"strings"

	"apigen.dev/apigen/gen/internal/model/release"
)

// A sort is what a rule can do with a value. It is also a placeholder in the forms of rules.
type sort string

const (
	sortBool        sort = "bool"
	sortInt         sort = "int"
	sortDouble      sort = "double"
	sortString      sort = "string"
	sortBytes       sort = "bytes"
	sortTime        sort = "time"
	sortDuration    sort = "duration"
	sortSpan        sort = "span" // a duration that is a string to CEL
	sortVersion     sort = "version"
	sortAmount      sort = "amount" // api.#Quantity
	sortIntOrString sort = "intOrString"
	sortList        sort = "list"
	sortMap         sort = "map"
	sortStruct      sort = "struct"
	sortHidden      sort = "hidden" // no rule reads it
)

// A node is a type that has been written.
type node struct {
	sort sort
	// cue is the expression, and attributes follow it on a field or definition.
	cue, attributes string
	// base is a scalar's type without its constraints, if a bound may name a sibling of that type.
	base string
	// sample is a literal that fits, or "" if none is known. It also meets each of limits.
	sample string
	limits []string
	// tests can follow the name of a field in an "if".
	tests []string

	element *node
	members []*member
	// any marks _, and open a struct that keeps unknown fields.
	any, open bool
	// comparable marks a hidden type that may be immutable all the same.
	comparable bool
	// needs is what the place of a definition has to offer, for it to be used again.
	needs place
}

// untyped reports whether the server's rules cannot see a value at all.
func (n *node) untyped() bool { return n.any || n.element != nil && n.element.untyped() }

// A place is what the types around a node allow it.
type place struct {
	depth int
	// ruled allows rules, and so demands a bound on every size.
	ruled bool
	// paired says that an update finds the old value.
	paired bool
}

func (p place) below() place { return place{p.depth + 1, p.ruled, p.paired} }

// A writer writes one schema.
type writer struct {
	dice
	// minor is that of the oldest cluster.
	minor       int
	definitions []string
	reusable    []*node
	serial      int
}

// Schema returns the project of a seed as a txtar archive. Its kind is Thing of demo.example.com/v1.
func Schema(seed uint64) string {
	return SchemaFor(seed, pick(newDice(^seed), []release.Release{29, 30, 31, 32, 32, 33, 34, 35, 37, 37}))
}

// SchemaFor is Schema for a project whose oldest cluster is given.
func SchemaFor(seed uint64, cluster release.Release) string {
	w := &writer{dice: newDice(seed), minor: int(cluster)}
	kind := w.kind()
	body := kind + strings.Join(w.definitions, "")
	var imports []string
	for _, name := range []string{"list", "math", "strings", "struct"} {
		if strings.Contains(body, " "+name+".") || strings.Contains(body, "("+name+".") {
			imports = append(imports, fmt.Sprintf(", %q", name))
		}
	}
	for _, group := range []string{"core", "meta"} {
		if strings.Contains(body, group+"v1.#") {
			imports = append(imports, fmt.Sprintf(`, %sv1 "apigen.dev/k8s/%[1]s/v1"`, group))
		}
	}
	settings := w.maybe(25, "go: {getters: true, equal: true, validate: true, parsers: true}\n")
	if strings.Contains(body, "Extra") {
		settings += "channels: {standard: gates: [], experimental: gates: [\"Extra\"]}\n"
	}
	return fmt.Sprintf(`-- apigen.cue --
kubernetes: "1.%d"
%s-- api/v1/thing.cue --
package v1
import ("apigen.dev/api"%s)
apigen: api.#Package & {group: "demo.example.com"}
%s`, w.minor, settings, strings.Join(imports, ""), body)
}

func (w *writer) kind() string {
	spec := w.object(place{ruled: w.percent(75), paired: true}, 5+w.IntN(3))
	text := "#Thing: {\n\tapi.#Resource\n"
	text += w.maybe(10, "\tmetadata?: name?: =~\"^[a-c]\" & strings.MaxRunes(4)\n")
	text += w.maybe(10, "\t@cel(\"self.metadata.name.size() < 4 && self.kind == 'Thing'\")\n")
	text += w.maybe(5, "\t@cel(\"has(self.spec) || !has(oldSelf.spec)\")\n")
	text += w.parts(spec)
	return text + w.maybe(20, "apigen: resources: Thing: scope: \"Cluster\"\n")
}

// parts writes the spec and status of the kind, and the subresource that reads them.
func (w *writer) parts(spec *node) string {
	if w.percent(8) { // its zero says something
		spec = &node{cue: w.oneOf("{count!: int32 & <5, on?: bool}", "{on!: bool}", "{name!: string, inner!: {count!: int32}}", "{count?: int32}")}
		if strings.Contains(spec.cue, "count?") || strings.HasPrefix(spec.cue, "{count!") {
			spec.cue += w.maybe(50, " | *{count: 1}")
		}
	}
	status, scale := "", ""
	if w.percent(25) {
		status = w.oneOf(w.object(place{1, w.percent(50), true}, 2).cue, w.object(place{1, w.percent(50), true}, 2).cue, "{ready!: bool}")
	}
	if strings.HasPrefix(spec.cue, "{\n") && w.percent(15) {
		replicas := func() string { return w.oneOf("?: int32", "?: int64", ": int32 | *1", "!: int32 & <9", "?: uint32") }
		spec.cue = "{\n\treplicas" + replicas() + spec.cue[1:]
		status = "{replicas" + replicas() + ", selector?: string}"
		scale = `apigen: resources: Thing: subresources: scale: {specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas"` +
			w.maybe(50, `, labelSelectorPath: ".status.selector"`) + "}\n"
	}
	text := "\tspec" + w.oneOf("!", "!", "?") + ": " + indent(spec.cue) + "\n"
	if status != "" {
		text += "\tstatus?: " + indent(status) + "\n"
	}
	return text + "}\n" + scale
}

func indent(text string) string { return strings.ReplaceAll(text, "\n", "\n\t") }

// value writes any type.
func (w *writer) value(at place) *node {
	var n *node
	fitting := filter(w.reusable, func(n *node) bool {
		return n.needs.ruled == at.ruled && n.needs.depth >= at.depth && (at.paired || !n.needs.paired)
	})
	switch roll := w.IntN(100); {
	case roll < 8 && fitting != nil:
		return w.narrowed(pick(w.dice, fitting))
	case roll < 50 || at.depth > 3 || roll < 75 && at.depth > 1:
		n = w.scalar(at)
	default:
		n = w.composite(at)
	}
	if at.ruled && n.sort != sortHidden && n.sort != sortStruct && w.percent(30) && !n.untyped() {
		n.attributes, n.sample = n.attributes+" "+w.rule(n, at), ""
	}
	if w.percent(20) {
		n = w.define(n)
		n.needs = at
		w.reusable = append(w.reusable, n)
		return w.narrowed(n)
	}
	return n
}

func (w *writer) composite(at place) *node {
	switch roll := w.IntN(100); {
	case roll < 32:
		return w.list(at)
	case roll < 50:
		return w.dictionary(at)
	case roll < 74:
		return w.object(at, 1+w.IntN(3))
	case roll < 82:
		return w.union(at)
	case roll < 87:
		return w.recursive(at)
	}
	return w.foreign(at)
}

func (w *writer) newName() string {
	w.serial++
	return fmt.Sprint("#T", w.serial)
}

// define moves a type into a definition, and returns a reference to it.
func (w *writer) define(n *node) *node {
	ref := *n
	ref.cue, ref.attributes = w.newName(), ""
	w.definitions = append(w.definitions, ref.cue+": "+n.cue+n.attributes+"\n")
	return &ref
}

// bare returns a type without attributes, as the items of a list have to be.
func (w *writer) bare(n *node) *node {
	if n.attributes != "" {
		return w.define(n)
	}
	return n
}

// narrowed returns a use of a definition, which may admit more or less than it.
func (w *writer) narrowed(def *node) *node {
	n := *def
	if len(n.limits) > 0 && w.percent(50) {
		n.cue += " & " + pick(w.dice, n.limits)
	} else if loose := filter(n.members, func(m *member) bool { return !m.pinned }); loose != nil && w.percent(50) {
		m := pick(w.dice, loose)
		attribute := w.oneOf("optional", "omit")
		if m.optional {
			attribute = "omit"
		}
		if attribute == "omit" && n.open {
			return &n // apigen refuses that
		}
		n.attributes, n.sample, n.limits = fmt.Sprintf(" @%s(%s)", attribute, m.name), "", nil
		n.members = filter(n.members, func(other *member) bool { return other != m })
	}
	return &n
}

func (w *writer) list(at place) *node {
	inner := at.below()
	inner.paired = false
	n := &node{sort: sortList}
	least, most, item := 0, 1+w.IntN(4), ""
	switch roll := w.IntN(100); {
	case roll < 30:
		n.element, n.attributes = w.keyedItem(at.below())
	case roll < 45:
		n.element, n.attributes = w.bare(w.scalar(inner)), " @listType(set)"
		if n.element.sort == sortHidden {
			n.attributes = ""
		}
	case roll < 50:
		n.element = w.object(inner, 2)
		n.element.attributes += " @mapType(atomic)"
		n.element, n.attributes = w.define(n.element), " @listType(set)"
	default:
		n.element, n.attributes = w.bare(w.value(inner)), w.maybe(30, " @listType(atomic)")
		item = w.orNull(n.element, 10)
	}
	n.cue = "[...(" + n.element.cue + item + ")]"
	if n.attributes == " @listType(set)" && w.percent(40) {
		n.cue, n.attributes = n.cue+" & list.UniqueItems()", ""
	}
	if w.percent(25) {
		least = 1
		n.cue += " & list.MinItems(1)"
	}
	if at.ruled || w.percent(50) {
		n.cue += fmt.Sprintf(" & list.MaxItems(%d)", most)
	}
	if n.element.sample != "" {
		n.sample = "[" + n.element.sample + "]"
	}
	if least == 0 && w.percent(30) {
		n.sample = "[]"
	}
	n.limits = []string{"(list.MaxItems(1))", "(list.MaxItems(2))"}
	return n
}

func (w *writer) orNull(n *node, percent int) string {
	if n.cue == "_" {
		return ""
	}
	return w.maybe(percent, " | null")
}

func (w *writer) dictionary(at place) *node {
	n := &node{sort: sortMap, element: w.bare(w.value(at.below())), attributes: w.maybe(15, " @mapType(atomic)")}
	key := "string"
	if at.ruled && at.depth < 2 && w.percent(30) {
		key = w.oneOf(`=~"^[a-z]+$"`, `=~"^a" & strings.MaxRunes(2)`, `"a" | "b"`, `!="b"`, `!~"[A-Z]"`)
	}
	n.cue = "{[" + key + "]: " + n.element.cue + w.orNull(n.element, 10) + "}"
	if at.ruled || w.percent(40) {
		n.cue += fmt.Sprintf(" & struct.MaxFields(%d)", 1+w.IntN(3))
	}
	if n.element.sample != "" {
		n.sample = "{a: " + n.element.sample + "}"
	}
	if w.percent(20) {
		n.cue += " & struct.MinFields(1)"
	} else if w.percent(30) {
		n.sample = "{}"
	}
	n.limits = []string{"(struct.MaxFields(1))"}
	return n
}

func (w *writer) recursive(at place) *node {
	name, leaf := w.newName(), w.scalar(at.below())
	child := w.oneOf(name, "[..."+name+"] & list.MaxItems(2)", "{[string]: "+name+"} & struct.MaxFields(2)")
	rule := ""
	if at.ruled && child == name {
		rule = w.maybe(60, `, @cel("!has(self.next) || has(self.next.leaf) == has(self.leaf)")`)
	} else if at.ruled {
		rule = w.maybe(60, `, @cel("!has(self.next) || size(self.next) != 1 || has(self.leaf)")`)
	}
	leaf = w.bare(leaf)
	w.definitions = append(w.definitions, fmt.Sprintf("%s: {leaf?: %s, next?: %s @depth(%d)%s}\n", name, leaf.cue, child, 1+w.IntN(2), rule))
	return &node{sort: sortStruct, cue: name, members: []*member{{name: "leaf", node: leaf, optional: true, pinned: true}}}
}

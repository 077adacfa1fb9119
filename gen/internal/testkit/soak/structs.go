package soak

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apiserver/pkg/cel"
)

// A member is a field that has been written.
type member struct {
	name string
	*node
	// optional says that a stored object may lack it.
	optional bool
	// pinned says that something names it, so that it cannot be omitted.
	pinned bool
}

var (
	plainNames = []string{"a", "b", "c", "name", "size", "mode", "url", "id", "port", "ttl", "items", "value", "key", "low"}
	oddNames   = []string{
		"x-y", "x.y", "x/y", "x__y", "x_y", "xY", "namespace", "in", "type", "func", "A", "Name", "1st", "a b", "a,b", "-", "é",
		`q"`, "kind", "metadata", "deepCopy", "unknownFields", "self", "$ref", "properties", "T1", "T2", "validate", "equal", "getA",
	}
)

func (m *member) plain() bool { return slices.Contains(plainNames, m.name) }

func (m *member) label() string {
	if m.plain() {
		return m.name
	}
	return strconv.Quote(m.name)
}

// A body is a struct that is being written.
type body struct {
	*writer
	at      place
	members []*member
	lines   []string
	// samples are the entries of a value that fits, unless unsure is set.
	samples []string
	unsure  bool
}

func (b *body) freeName(odd int) string {
	for {
		name := pick(b.dice, plainNames)
		if b.percent(odd) {
			name = pick(b.dice, oddNames)
		}
		if !slices.ContainsFunc(b.members, func(m *member) bool { return m.name == name }) {
			return name
		}
	}
}

// add declares a field in any form of presence that its type allows.
func (b *body) add(name string, n *node) *member {
	m := &member{name: name, node: n}
	m.pinned = !m.plain()
	marker, cue, attributes := "?", n.cue, n.attributes
	switch roll := b.IntN(100); {
	case roll < 22 && n.sample != "":
		marker, cue = b.oneOf("", "", "?", "!"), cue+b.orNull(n, 8)+" | *"+n.sample
	case roll > 70 && b.at.depth > 0 || roll > 92 && n.sample != "":
		marker, cue = b.oneOf("!", "!", ""), cue+b.orNull(n, 8)
		b.samples, b.unsure = append(b.samples, m.label()+": "+n.sample), b.unsure || n.sample == ""
	default:
		m.optional, cue = true, cue+b.orNull(n, 8)
	}
	if b.at.ruled && b.at.paired && (n.sort != sortHidden || n.comparable) && m.plain() && b.percent(12) {
		attributes += " @immutable()"
	}
	if b.percent(4) {
		attributes, b.unsure = attributes+" @gate(Extra)", true
	}
	if b.percent(8) {
		attributes += " @go(" + b.oneOf("pointer=false, omit=empty", "pointer=false, omit=zero", "pointer=true, omit=empty",
			"pointer=true, omit=never", "pointer=true, omit=zero", fmt.Sprint("Renamed", len(b.members))) + ")"
	}
	b.members, b.lines = append(b.members, m), append(b.lines, m.label()+marker+": "+cue+attributes)
	return m
}

func (b *body) addFields(count int) {
	for range count {
		b.add(b.freeName(15), b.value(b.at.below()))
	}
}

func (w *writer) object(at place, fields int) *node {
	b := &body{writer: w, at: at}
	if w.percent(15) {
		b.embed()
	}
	b.addFields(fields)
	return b.finish()
}

// embed starts the struct with the fields of a new definition.
func (b *body) embed() {
	b.addFields(1 + b.IntN(2))
	fields := braces(b.lines)
	b.lines = []string{b.define(&node{cue: fields}).cue}
	if b.percent(15) { // two ways lead to each field
		if strings.Count(fields, "{") > 1 || b.percent(50) { // a second copy of a struct would be another Go type
			fields = "{" + b.lines[0] + ", @go(embed=true)}"
		}
		b.lines = append(b.lines, b.define(&node{cue: fields}).cue)
	}
	if b.percent(50) {
		b.lines = append(b.lines, "@go(embed=true)")
	}
}

// keyedItem writes the items of a list of type map, and returns the list's attribute too.
func (w *writer) keyedItem(at place) (item *node, attribute string) {
	b := &body{writer: w, at: at}
	var keys []string
	for range 1 + w.IntN(2) {
		name := b.freeName(0)
		form := pick(w.dice, []node{
			{sort: sortString, cue: "!: string & strings.MaxRunes(3)", sample: `"a"`},
			{sort: sortString, cue: `: *"a" | "b"`, sample: `"b"`},
			{sort: sortInt, cue: "!: int32 & >=0 & <4", sample: "1"},
			{sort: sortInt, cue: ": int64 | *0", sample: "1"},
			{sort: sortBool, cue: "!: bool", sample: "true"},
		})
		keys, b.lines, b.samples = append(keys, name), append(b.lines, name+form.cue), append(b.samples, name+": "+form.sample)
		b.members = append(b.members, &member{name: name, node: &form, pinned: true})
	}
	b.addFields(1 + w.IntN(2))
	return b.finish(), " @listType(map, " + strings.Join(keys, ", ") + ")"
}

// finish adds what holds between the fields.
func (b *body) finish() *node {
	n := &node{sort: sortStruct}
	before := len(b.lines)
	if b.at.ruled && b.percent(25) {
		b.siblingBound()
	}
	if b.at.ruled && b.percent(30) {
		b.conditional()
	}
	if b.percent(15) {
		b.matchN()
	}
	n.members = b.members
	for b.at.ruled && b.percent(40) {
		b.lines = append(b.lines, b.rule(n, b.at))
	}
	if len(b.lines) > before {
		b.unsure = true
		for _, m := range b.members {
			m.pinned = true
		}
	}
	if n.open = b.percent(8); n.open {
		b.lines = append(b.lines, "...")
	}
	if n.cue = braces(b.lines); b.at.depth > 0 && b.percent(8) {
		n.cue, b.unsure = n.cue+b.oneOf(" & struct.MinFields(1)", fmt.Sprintf(" & struct.MaxFields(%d)", max(1, len(b.members)-b.IntN(2)))), true
	}
	if !b.unsure {
		n.sample = "{" + strings.Join(b.samples, ", ") + "}"
	}
	for _, m := range b.members {
		if len(m.limits) > 0 && m.sample != "" {
			n.limits = append(n.limits, fmt.Sprintf("{%s?: %s}", m.label(), pick(b.dice, m.limits)))
		}
	}
	return n
}

func braces(lines []string) string { return "{" + indent("\n"+strings.Join(lines, "\n")) + "\n}" }

// choose returns a field with a plain name that suits, or nil.
func (b *body) choose(suits func(*member) bool) *member {
	if found := filter(b.members, func(m *member) bool { return m.plain() && suits(m) }); found != nil {
		return pick(b.dice, found)
	}
	return nil
}

// declared reports whether a field can be referred to: one of an embedded definition cannot.
func (b *body) declared(m *member) bool {
	return slices.ContainsFunc(b.lines, func(line string) bool {
		label, _, _ := strings.Cut(line, ":")
		return strings.TrimRight(label, "?!") == m.name
	})
}

func (b *body) siblingBound() {
	if other := b.choose(func(m *member) bool { return m.base != "" && b.declared(m) }); other != nil {
		name := b.freeName(10)
		if _, ok := cel.Escape(name); !ok {
			name = "bound"
		}
		b.add(name, &node{sort: other.sort, cue: other.base + " & " + b.oneOf("<", "<=", ">", ">=", "!=") + other.name})
	}
}

func (b *body) conditional() {
	test := func() string {
		if m := b.choose(func(m *member) bool { return m.tests != nil && b.declared(m) }); m != nil && b.percent(80) {
			return m.name + pick(b.dice, m.tests)
		}
		if m := b.choose(func(m *member) bool { return m.optional && m.sort != sortHidden && b.declared(m) }); m != nil {
			return m.name + " != _|_"
		}
		return ""
	}
	condition, demand := test(), b.demand()
	if condition == "" || demand == "" {
		return
	}
	if b.percent(30) {
		condition = fmt.Sprintf(b.oneOf("%s && %s", "%s || %s", "%s && !(%s)"), condition, cmp.Or(test(), condition))
	}
	if b.percent(20) {
		demand += ", extra" + b.oneOf("!", "?") + ": int32 & <5"
	}
	b.lines = append(b.lines, "if "+condition+" {"+demand+"}")
}

// demand returns a field of an "if" or a matchN, or "".
func (b *body) demand() string {
	m := b.choose(func(m *member) bool { return m.sort != sortHidden && (m.optional || m.limits != nil) })
	switch {
	case m == nil:
		return ""
	case m.limits != nil && (!m.optional || b.percent(50)):
		return m.name + b.oneOf("?: ", "!: ") + pick(b.dice, m.limits)
	}
	return m.name + "!: _"
}

func (b *body) matchN() {
	var branches []string
	for range 2 + b.IntN(2) {
		if demand := b.demand(); demand != "" && !slices.Contains(branches, "{"+demand+"}") {
			branches = append(branches, "{"+demand+"}")
		}
	}
	if len(branches) > 1 {
		count := b.oneOf("1", "1", "<=1", ">=1", "0", strconv.Itoa(len(branches)))
		b.lines = append(b.lines, "matchN("+count+", ["+strings.Join(branches, ", ")+"])")
	}
}

// union writes alternatives, which may have a field that tells them apart.
func (w *writer) union(at place) *node {
	b := &body{writer: w, at: at}
	tagged := w.percent(40)
	var options []string
	for i := range 2 + w.IntN(2) {
		m := &member{name: b.freeName(10), node: w.bare(w.value(at.below())), optional: true, pinned: true}
		b.members = append(b.members, m)
		line := m.label() + "!: " + m.cue
		if tagged {
			line = fmt.Sprintf("tag!: %q, %s%s: %s", "abc"[i:i+1], m.label(), w.oneOf("!", "?"), m.cue)
		}
		options = append(options, "{"+line+"}")
	}
	return &node{sort: sortStruct, cue: "(" + strings.Join(options, " | ") + ")", members: b.members}
}

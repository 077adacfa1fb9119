package cuesoak

import (
	"fmt"
	"slices"
	"strings"
)

// object writes a whole type for an object.
func (w *writer) object(s *slot, sc *scope) string {
	plain := func() string { return w.structIn(s, &scope{outer: sc}) }
	base := func(decls ...string) string { return w.declare("#D", w.structIn(s, &scope{decls: decls})) }
	return w.choose(
		option{50, plain},
		option{10, func() string { return w.withParameters(s, sc) }},
		option{8, func() string { return w.structIn(s, &scope{outer: sc, decls: []string{base()}}) }},
		option{2, func() string { return braces(base(), base()) }},
		option{5, func() string { return base() + " & " + w.narrowObject(s, sc) }},
		option{2, func() string { return braces(base(), w.narrowObject(s, sc)) }},
		option{2, func() string { return base("...") + " & " + plain() }},
		option{3, func() string { return plain() + " & " + plain() }},
		option{2, func() string { return "close(" + plain() + ")" }},
		option{1, func() string { return w.closedAgainst(s, base()) }},
		option{6, func() string { return w.union(s, sc) }},
		option{7, func() string { return w.tagged(s, sc) }},
	)
}

// closedAgainst meets a definition with an optional field that it does not allow.
func (w *writer) closedAgainst(s *slot, closed string) string {
	if !w.percent(30) {
		return ""
	}
	return closed + " & " + braces(w.newField(s, w.scalarSlot(integer)).name+"?: int")
}

// structIn writes a struct with new fields, after what its scope already declares.
func (w *writer) structIn(s *slot, sc *scope) string {
	for n := 1 + w.IntN(3); n > 0 && (w.room > 0 || sc.fields == nil); n-- {
		sc.add("%s", w.declareField(s, sc, w.oneOf("!", "!", "!", "?", "?", "?", "?", "")))
	}
	for chance := 55; w.percent(chance); chance /= 3 {
		sc.add("%s", w.feature(s, sc))
	}
	// CUE gives the order no meaning.
	if w.percent(25) {
		slices.Reverse(sc.decls)
	}
	if i := slices.Index(sc.decls, "..."); i >= 0 {
		sc.decls = append(slices.DeleteFunc(sc.decls, func(d string) bool { return d == "..." }), "...")
	}
	return braces(sc.decls...)
}

func (w *writer) newField(in, s *slot) *field {
	w.room--
	name := w.name("f")
	f := &field{name: name, ref: name, slot: s}
	in.fields = append(in.fields, f)
	return f
}

func (w *writer) declareField(in *slot, sc *scope, marker string) string {
	var f *field
	var value string
	if len(w.named) > 0 && w.percent(35) {
		if again := pick(w.dice, w.named); !again.holds(in) {
			f, value = w.newField(in, again.slot), again.use(sc)
		}
	}
	if f == nil {
		f = w.newField(in, w.newSlot())
		value = w.typeOf(f.slot, sc)
	}
	switch {
	case w.percent(18):
		value = w.withDefault(f.slot, value, sc)
		if w.percent(85) {
			marker = ""
		}
	case w.percent(7):
		f.near = append(f.near, nil)
		value = w.oneOf(value+" | null", "null | "+value)
	}
	label := f.name
	if w.percent(8) {
		f.ref = w.name("A")
		label = f.ref + "=" + w.oneOf(f.name, literal(f.name))
	}
	f.optional = marker == "?"
	sc.fields = append(sc.fields, f)
	return label + marker + ": " + value
}

// holds reports whether other is s or lies inside it.
func (s *slot) holds(other *slot) bool {
	return s == other || s.item != nil && s.item.holds(other) ||
		slices.ContainsFunc(s.fields, func(f *field) bool { return f.holds(other) }) ||
		slices.ContainsFunc(s.forms, func(f *slot) bool { return f.holds(other) })
}

func (w *writer) withDefault(s *slot, value string, sc *scope) string {
	var def string
	switch {
	case w.percent(5):
		s.near = append(s.near, nil)
		def = "null"
	case s.kind == mixed:
		def = literal(s.forms[0].fits)
	case s.kind == integer && w.percent(8):
		s.near = append(s.near, "auto")
		def = `"auto"`
	case s.isScalar() && w.percent(15):
		def = literal(w.other(s))
	case s.kind == boolean:
		def = literal(s.fits)
	case s.isScalar():
		def = w.constant(sc, func() any { return s.fits })
	case s.kind == list && s.item.isScalar():
		def = w.oneOf("[]", literal([]any{s.item.fits}))
	case s.kind == dict && s.item.isScalar():
		def = w.oneOf("{}", literal(map[string]any{"k": s.item.fits}))
	default:
		return value
	}
	return w.oneOf(value+" | *"+def, "*"+def+" | "+value)
}

// feature writes a declaration that is more than a field.
func (w *writer) feature(s *slot, sc *scope) string {
	return w.choose(
		option{30, func() string { return w.conditional(s, sc) }},
		option{12, func() string { return w.check(sc) }},
		option{8, func() string { return w.relation(s, sc) }},
		option{10, func() string { return w.loop(s, sc) }},
		option{8, func() string { return w.presence(s, sc) }},
		option{6, func() string { return w.union(s, sc) }},
		option{5, func() string { return w.tagged(s, sc) }},
		option{6, func() string { return w.restate(pick(w.dice, s.fields), sc) }},
		option{3, func() string { return w.structIn(s, &scope{outer: sc}) }},
		fixed(5, "..."),
	)
}

// restate declares a field again, and more tightly.
func (w *writer) restate(f *field, sc *scope) string {
	if f.optional && w.percent(40) {
		return f.name + "!: _"
	}
	return f.name + w.oneOf("?", "?", "!", "") + ": " + w.narrow(f.slot, sc)
}

func (w *writer) narrowObject(s *slot, sc *scope) string {
	return w.choose(
		option{20, func() string { return braces(w.restate(pick(w.dice, s.fields), sc)) }},
		option{1, func() string { return braces(pick(w.dice, s.fields).name + "?: _|_") }},
		option{1, func() string { return fmt.Sprintf("struct.MaxFields(%d)", max(1, len(s.fields)-w.IntN(2))) }},
		fixed(1, "struct.MinFields(1)"),
	)
}

// loop writes fields with "for".
func (w *writer) loop(s *slot, sc *scope) string {
	item := w.scalarSlot(pick(w.dice, []kind{integer, text}))
	a, b := w.newField(s, item).name, w.newField(s, item).name
	marker, value := w.oneOf("?", "?", "!"), w.typeOf(item, sc)
	names := literal([]string{a, b})
	if w.percent(40) {
		names = w.declare("_c", names)
	}
	body := func(label, value string) string { return braces(label + marker + ": " + value) }
	n, whole := item.fits.(int64)
	return w.choose(
		fixed(4, "for k in "+names+" "+body(w.oneOf("(k)", `"\(k)"`), value)),
		fixed(1, "for k in "+names+" if k != "+literal(b)+" "+body("(k)", value)),
		fixed(1, "for n in ["+a[1:]+", "+b[1:]+`] let k = "f\(n)" `+body("(k)", value)),
		option{3, func() string {
			if !whole {
				return ""
			}
			item.near = append(item.near, n+2)
			return w.oneOf(
				"for i, k in "+names+" "+body("(k)", fmt.Sprintf("%s & <=(%d + i)", group(value), n)),
				fmt.Sprintf("for k, most in {%q: %d, %q: %d} ", a, n, b, n+1)+body("(k)", group(value)+" & <=most"),
			)
		}},
	)
}

// presence writes a matchN on which of two new fields an object has.
func (w *writer) presence(s *slot, sc *scope) string {
	var members []string
	for range 2 {
		sc.add("%s", w.declareField(s, sc, "?"))
		f := sc.fields[len(sc.fields)-1]
		value := "_"
		if f.isScalar() && w.percent(25) {
			value = w.narrow(f.slot, sc)
		}
		members = append(members, braces(f.name+"!: "+value+w.oneOf("", "\n...")))
	}
	return "matchN(" + w.oneOf("1", "1", "1", "<=1", ">=1", ">0", "0 | 1", "0", "2") + ", [" + strings.Join(members, ", ") + "])"
}

// member writes one alternative of a union, in place or as a definition.
func (w *writer) member(sc *scope, fill func(*scope)) string {
	if w.percent(25) {
		own := &scope{}
		fill(own)
		return w.declare("#D", braces(own.decls...))
	}
	own := &scope{outer: sc}
	fill(own)
	return braces(own.decls...)
}

// union writes alternatives that their fields tell apart.
func (w *writer) union(s *slot, sc *scope) string {
	var members []string
	for range 2 + w.IntN(5)/4 {
		members = append(members, w.member(sc, func(own *scope) {
			own.add("%s", w.declareField(s, own, w.oneOf("!", "!", "!", "!", "!", "", "?")))
			if w.percent(20) {
				own.add("%s", w.declareField(s, own, "?"))
			}
		}))
	}
	if w.percent(8) {
		members = append(members, w.oneOf("{}", "*{}"))
	}
	return strings.Join(members, " | ")
}

// tagged writes alternatives that the value of one field tells apart.
func (w *writer) tagged(s *slot, sc *scope) string {
	tags := []any{"A", "B", "C"}[:2+w.IntN(4)/3]
	tag := w.newField(s, &slot{kind: text, fits: "A", near: append(slices.Clone(tags), "B", "D")})
	marker := w.oneOf("!", "!", "")
	var shared *field
	if w.percent(35) {
		shared = w.newField(s, w.scalarSlot(pick(w.dice, []kind{integer, text})))
		if w.percent(35) {
			shared.slot = &slot{kind: mixed, forms: []*slot{{kind: object}, {kind: object}, {kind: object}}[:len(tags)]}
		}
	}
	var members []string
	for i, value := range tags {
		members = append(members, w.member(sc, func(own *scope) {
			own.add("%s%s: %s", tag.name, marker, literal(value))
			switch {
			case shared != nil && shared.kind == mixed:
				own.add("%s!: %s", shared.name, w.typeOf(shared.forms[i], own))
			case shared != nil:
				own.add("%s%s: %s", shared.name, w.oneOf("!", "?"), w.typeOf(shared.slot, own))
			case w.percent(75):
				own.add("%s", w.declareField(s, own, w.oneOf("!", "?")))
			}
			if own.fields != nil && w.percent(6) {
				own.add("%s", w.conditional(s, own))
			}
		}))
	}
	if marker == "" && w.percent(25) {
		members[0] = "*" + members[0]
	}
	return strings.Join(members, " | ")
}

package cuesoak

import (
	"fmt"
	"slices"
	"strings"
)

// A test is a condition on fields.
type test struct {
	expr string
	// reads are the fields whose values it needs, and about are all that it names.
	reads, about []*field
}

// visible returns a field of the struct, or at times of the one around it.
func (w *writer) visible(sc *scope) *field {
	if sc.outer != nil && sc.outer.fields != nil && (sc.fields == nil || w.percent(20)) {
		sc = sc.outer
	}
	return pick(w.dice, sc.fields)
}

func (w *writer) atom(sc *scope) test {
	f := w.visible(sc)
	t := test{reads: []*field{f}, about: []*field{f}}
	value := func() string {
		return w.constant(sc, func() any { return pick(w.dice, []any{f.fits, w.other(f.slot)}) })
	}
	switch other := w.visible(sc); {
	case f.optional && w.percent(35), f.kind == object, f.kind == mixed:
		t.expr, t.reads = f.ref+w.oneOf(" != _|_", " != _|_", " == _|_"), nil
	case f.kind == list, f.kind == dict:
		t.expr = "len(" + f.ref + ") " + w.oneOf("> 0", "> 1", "== 0")
	case f.kind == boolean:
		t.expr = w.oneOf(f.ref, "!"+f.ref, f.ref+" == true")
	case other != f && other.kind == f.kind && w.percent(60):
		t.reads, t.about = append(t.reads, other), append(t.about, other)
		f.near = append(f.near, other.fits)
		if t.expr = f.ref + w.oneOf(" == ", " != ") + other.ref; f.kind != text {
			t.expr = w.oneOf(t.expr, f.ref+" <= "+other.ref, f.ref+" > "+other.ref, f.ref+" + "+other.ref+" < 7")
		}
	case w.percent(12):
		t.expr = fmt.Sprintf("list.Contains([%s, %s], %s)", literal(f.fits), literal(w.other(f.slot)), f.ref)
	case f.kind != text:
		t.expr = f.ref + w.oneOf(" == ", " != ", " < ", " <= ", " > ", " >= ") + value()
	case w.percent(25):
		t.expr = w.oneOf(f.ref+` =~ "^a"`, f.ref+` !~ "b$"`, "strings.HasPrefix("+f.ref+`, "a")`)
	default:
		t.expr = f.ref + w.oneOf(" == ", " == ", " != ") + value()
	}
	return t
}

func (w *writer) test(sc *scope) test {
	t := w.atom(sc)
	switch {
	case w.percent(15):
		u := w.atom(sc)
		return test{t.expr + w.oneOf(" && ", " || ") + u.expr, append(t.reads, u.reads...), append(t.about, u.about...)}
	case w.percent(6):
		t.expr = "!(" + t.expr + ")"
	}
	return t
}

// guards returns the clauses with which a careful author keeps a test from reading an absent field.
func (w *writer) guards(t test) (clauses string) {
	for _, f := range t.reads {
		if clause := "if " + f.ref + " != _|_ "; f.optional && !strings.Contains(clauses, clause) && w.percent(85) {
			clauses += clause
		}
	}
	return clauses
}

// conditional writes an "if". Its body leaves alone what the condition names, which would be a cycle.
func (w *writer) conditional(s *slot, sc *scope) string {
	t := w.test(sc)
	free := slices.DeleteFunc(slices.Clone(sc.fields), func(f *field) bool { return slices.Contains(t.about, f) })
	body := &scope{outer: sc}
	body.add("%s", w.choose(
		option{4, func() string { return w.declareField(s, body, w.oneOf("!", "!", "?")) }},
		option{8, func() string {
			if len(free) == 0 {
				return ""
			}
			return w.restate(pick(w.dice, free), body)
		}},
		option{2, func() string { return w.name("_e") + ": " + w.oneOf(`error("not so")`, `error("not so")`, "_|_") }},
		option{1, func() string {
			if len(free) == 0 {
				return ""
			}
			return pick(w.dice, free).name + "?: _|_"
		}},
	))
	condition := t.expr
	if t.reads == nil || w.guards(t) == "" {
		condition = w.choose(fixed(15, condition), option{1, func() string { return w.declareIn(sc, w.oneOf("L", "_b"), func() string { return t.expr }) }})
	}
	return w.guards(t) + "if " + condition + " " + braces(body.decls...)
}

// check writes a hidden field that is an error for some objects.
func (w *writer) check(sc *scope) string {
	t, name := w.test(sc), w.name("_ok")
	decl := name + ": " + w.oneOf("true & ("+t.expr+")", "("+t.expr+") & true", t.expr+"\n"+name+": true")
	if f := w.visible(sc); f.isScalar() && w.percent(15) {
		t, decl = test{reads: []*field{f}}, name+": "+f.ref+" & "+group(w.narrow(f.slot, sc))
	}
	if guards := w.guards(t); guards != "" {
		return guards + braces(decl)
	}
	return decl
}

// relation writes a field that another one bounds.
func (w *writer) relation(s *slot, sc *scope) string {
	other := w.visible(sc)
	if other.kind != integer && other.kind != text {
		return ""
	}
	own := w.scalarSlot(other.kind)
	own.near = append(own.near, other.fits)
	op := "!="
	if other.kind == integer {
		op = w.oneOf(">=", "<=", ">", "<", "!=")
	}
	return w.newField(s, own).name + w.oneOf("?", "!") + ": " + w.base(own) + " & " + op + other.ref
}

package cuesoak

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

func baseName(s *slot) string {
	return [...]string{integer: "int", number: "number", text: "string", boolean: "bool"}[s.kind]
}

// spell writes a whole type in place.
func (w *writer) spell(s *slot, sc *scope) string {
	switch s.kind {
	case list:
		return w.list(s, sc)
	case dict:
		return w.dict(s, sc)
	case object:
		return w.object(s, sc)
	case mixed:
		return w.typeOf(s.forms[0], sc) + " | " + w.typeOf(s.forms[1], sc)
	case boolean:
		return w.choose(fixed(9, "bool"), fixed(1, literal(s.fits)), fixed(1, "true | false"))
	}
	narrowed := func() string { return w.base(s) + " & " + group(w.narrow(s, sc)) }
	return w.choose(
		option{25, func() string { return w.base(s) }},
		option{40, narrowed},
		option{10, func() string { return narrowed() + " & " + group(w.narrow(s, sc)) }},
		option{15, func() string { return w.enum(s, sc) }},
		option{4, func() string { return narrowed() + " | " + w.constant(sc, func() any { return w.other(s) }) }},
		option{3, func() string { return narrowed() + " | " + narrowed() }},
		option{2, func() string { return "and([" + w.base(s) + ", " + w.narrow(s, sc) + "])" }},
		option{2, func() string { return narrowed() + ` | error("not this")` }},
		option{2, func() string { return w.constant(sc, func() any { return s.fits }) }},
	)
}

func (w *writer) base(s *slot) string {
	switch {
	case s.kind == number && w.percent(30):
		return "float64"
	case s.kind == integer && w.percent(40):
		s.near = append(s.near, pick(w.dice, []any{int64(128), int64(256), int64(1 << 31)}))
		return w.oneOf("int32", "int32", "int64", "uint8", "int8", "uint", "uint32")
	}
	return baseName(s)
}

// other returns a value of the slot's kind that is not the one that fits, and marks it as a boundary.
func (w *writer) other(s *slot) (v any) {
	for v == nil || v == s.fits {
		switch s.kind {
		case text:
			v = pick(w.dice, words)
		case number:
			v = float64(w.IntN(6)) + 0.5
		case boolean:
			v = w.percent(50)
		default:
			v = int64(w.IntN(9))
		}
	}
	s.near = append(s.near, v)
	return v
}

func (w *writer) enum(s *slot, sc *scope) string {
	values := []string{w.constant(sc, func() any { return s.fits })}
	for range 1 + w.IntN(2) {
		if v := literal(w.other(s)); !slices.Contains(values, v) {
			values = append(values, v)
		}
	}
	w.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	items := "[" + strings.Join(values, ", ") + "]"
	return w.choose(
		fixed(14, strings.Join(values, " | ")),
		fixed(2, "or("+items+")"),
		fixed(1, "or([for v in "+items+" {v}])"),
		option{1, func() string {
			return "or([for v in " + items + " let u = v if u != " + literal(w.other(s)) + " {u}])"
		}},
	)
}

// narrow writes a constraint to stand beside a whole type.
func (w *writer) narrow(s *slot, sc *scope) string {
	switch s.kind {
	case list:
		return w.choose(
			option{2, func() string { return w.size("list.MinItems", "list.MaxItems", sc) }},
			option{2, func() string { return "[..." + group(w.narrow(s.item, sc)) + "]" }},
			fixed(1, "[_, ...]"),
		)
	case dict:
		return w.choose(
			option{2, func() string { return w.size("struct.MinFields", "struct.MaxFields", sc) }},
			option{2, func() string { return braces("[string]: " + w.narrow(s.item, sc)) }},
		)
	case object:
		return w.narrowObject(s, sc)
	case mixed:
		return w.narrow(s.forms[0], sc) + " | " + w.narrow(s.forms[1], sc)
	case boolean:
		return w.oneOf("bool", literal(s.fits))
	}
	simple := func() string { return w.bound(s, sc) }
	return w.choose(
		option{80, simple},
		option{8, func() string { return w.enum(s, sc) }},
		option{4, func() string { return simple() + " | " + literal(w.other(s)) }},
		option{3, func() string {
			return "matchN(" + w.oneOf(">=1", ">0", "2") + ", [" + simple() + ", " + simple() + "])"
		}},
		option{2, func() string { return "matchN(1, [" + simple() + ", " + literal(w.other(s)) + "])" }},
		option{2, func() string { return "matchN(0, [" + literal(w.other(s)) + "])" }},
	)
}

// size writes a limit that one item fits.
func (w *writer) size(least, most string, sc *scope) string {
	if w.percent(30) {
		return least + "(1)"
	}
	return most + "(" + w.constant(sc, func() any { return int64(1 + w.IntN(2)) }) + ")"
}

func (w *writer) bound(s *slot, sc *scope) string {
	if w.percent(15) {
		return "!=" + w.constant(sc, func() any { return w.other(s) })
	}
	if s.kind == text {
		return w.textBound(s, sc)
	}
	if n, whole := s.fits.(int64); whole && w.percent(8) {
		s.near = append(s.near, 2*n)
		return fmt.Sprintf("math.MultipleOf(%d)", n)
	}
	op := w.oneOf("<", "<=", ">", ">=")
	return op + w.constant(sc, func() any {
		step := int64(w.IntN(3) + 2 - len(op))
		if op[0] == '>' {
			step = -step
		}
		if n, whole := s.fits.(int64); whole {
			s.near = append(s.near, n+step-1, n+step, n+step+1)
			return n + step
		}
		s.near = append(s.near, 2.25+float64(step), 2.5+float64(step), 2.75+float64(step))
		return 2.5 + float64(step)
	})
}

var patterns = []*regexp.Regexp{
	regexp.MustCompile("^a"), regexp.MustCompile("b$"), regexp.MustCompile("^[a-z]+$"), regexp.MustCompile("-"),
	regexp.MustCompile("^.{2}$"), regexp.MustCompile("^(a|ba|né)$"), regexp.MustCompile("(?i)^b"), regexp.MustCompile("."), regexp.MustCompile("[0-9]"),
}

func (w *writer) textBound(s *slot, sc *scope) string {
	fits, _ := s.fits.(string)
	runes := []rune(fits)
	pattern := func(matches bool) string {
		return w.constant(sc, func() any {
			for {
				if p := pick(w.dice, patterns); p.MatchString(fits) == matches {
					s.near = append(s.near, pick(w.dice, words))
					return p.String()
				}
			}
		})
	}
	length := func(sign int) string {
		return w.constant(sc, func() any {
			n := utf8.RuneCountInString(fits) + sign*w.IntN(2)
			s.near = append(s.near, strings.Repeat("a", n), strings.Repeat("é", n), strings.Repeat("a", max(0, n+sign)))
			return int64(n)
		})
	}
	return w.choose(
		option{6, func() string { return "=~" + pattern(true) }},
		option{2, func() string { return "!~" + pattern(false) }},
		option{2, func() string { return "strings.MinRunes(" + length(-1) + ")" }},
		option{4, func() string { return "strings.MaxRunes(" + length(1) + ")" }},
		fixed(1, "strings.HasPrefix("+literal(string(runes[:1]))+")"),
		fixed(1, "strings."+w.oneOf("HasSuffix", "Contains")+"("+literal(string(runes[len(runes)-1:]))+")"),
	)
}

// element writes the type of an item of a list or map.
func (w *writer) element(s *slot, sc *scope) string {
	if w.percent(4) {
		return w.typeOf(s, sc) + " | null"
	}
	return w.typeOf(s, sc)
}

func (w *writer) list(s *slot, sc *scope) string {
	item := w.element(s.item, sc)
	whole := "[..." + group(item) + "]"
	if s.item.isScalar() && w.percent(10) {
		whole = "[" + item + ", ..." + group(item) + "]"
	}
	return whole + w.choose(
		fixed(4, " & list.MaxItems(2)"),
		option{2, func() string { return " & " + w.narrow(s, sc) }},
		option{1, func() string {
			if !s.item.isScalar() {
				return ""
			}
			return " & list.UniqueItems()"
		}},
		fixed(3, " "),
	)
}

func (w *writer) dict(s *slot, sc *scope) string {
	key := w.choose(
		fixed(12, "string"), fixed(1, "_"), fixed(3, `=~"^k"`), fixed(1, `!="xyz"`), fixed(1, "strings.MaxRunes(2)"), fixed(1, `"k" | "ka" | "kb"`),
		option{1, func() string { return w.declare("#D", `=~"^k[ab]?$"`) }},
	)
	decls := []string{"[" + key + "]: " + w.element(s.item, sc)}
	if w.percent(2) {
		decls = append(decls, w.oneOf(`[=~"b$"]`, "k!", "k?")+": "+w.narrow(s.item, sc))
	}
	return braces(decls...) + w.choose(
		fixed(5, " & struct.MaxFields(2)"),
		option{2, func() string { return " & " + w.narrow(s, sc) }},
		fixed(3, " "),
	)
}

package rule

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

func kindOf(t *model.Type) types.Kind { return TypeOf(t, "").Kind() }

// hasType tests an int-or-string. With == the server would estimate the cost of comparing two
// values of the greatest length.
func hasType(x operand, name string) term { return relation("type("+x.text+")", "in", "["+name+"]") }

func (tr *translator) enum(x operand, values []model.EnumValue) []clause {
	if len(values) == 0 {
		return nil
	}
	var tests []term
	var literals, words []string
	for _, e := range values {
		words = append(words, string(e.Value))
		if literal, ok := tr.literal(x, e.Value); ok {
			literals, tests = append(literals, literal), append(tests, relation(x.text, "==", literal))
		}
	}
	test := or(tests...)
	if len(literals) > 1 && kindOf(x.t) != types.DynKind { // a list literal holds one type
		test = relation(x.text, "in", "["+strings.Join(literals, ", ")+"]")
	}
	return []clause{must(test, "be %s", enumerate(words, "or"))}
}

// literal returns v in CEL, unless x can never be equal to it.
func (tr *translator) literal(x operand, v model.Value) (string, bool) {
	text, isText := v.Text()
	number, isNumber := v.Number()
	switch kind := kindOf(x.t); {
	case v == model.Null:
	case kind == types.BoolKind:
		return string(v), v == "true" || v == "false"
	case kind == types.DoubleKind:
		if isNumber {
			return double(number), true
		}
	case kind == types.StringKind, kind == types.DynKind && isText:
		return quote(text), isText
	case kind == types.IntKind, kind == types.DynKind:
		if isNumber && number.IsInt() && number.Num().IsInt64() {
			return number.Num().String(), true
		}
	case kind == types.ListKind && v == "[]", kind == types.MapKind && v == "{}":
		return string(v), true
	default:
		tr.cannot("whether a list, an object or a formatted string is " + string(v))
	}
	return "", false
}

func double(r *big.Rat) string {
	f, _ := r.Float64()
	text := strconv.FormatFloat(f, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func (tr *translator) numbers(x operand, c *model.Constraints) []clause {
	kind := kindOf(x.t)
	if kind != types.IntKind && kind != types.DoubleKind && kind != types.DynKind {
		return nil
	}
	var clauses []clause
	bound := func(b *model.Bound, op string) {
		if b == nil {
			return
		}
		op = b.Op(op)
		limit := double(b.Value)
		if kind != types.DoubleKind && b.Value.IsInt() && b.Value.Num().IsInt64() {
			limit = b.Value.Num().String()
		}
		clauses = append(clauses, must(relation(x.text, op, limit), "be %s %s", model.OrderWords(op), strings.TrimSuffix(limit, ".0")))
	}
	bound(c.Min, ">")
	bound(c.Max, "<")
	if step := c.MultipleOf; step != nil {
		if kind == types.DoubleKind || !step.Num().IsInt64() {
			tr.cannot("that a floating-point number is a multiple of another")
		}
		// An integer is a multiple of p/q just where it is one of p.
		clauses = append(clauses, must(relation(x.text+" % "+step.Num().String(), "==", "0"), "be a multiple of %s", step.Num()))
	}
	if kind == types.DynKind {
		return unless(hasType(x, "string"), clauses)
	}
	return clauses
}

func (tr *translator) strings(x operand, c *model.Constraints) []clause {
	clauses := sizes(x, c.Length, "character", "characters")
	for _, pattern := range c.Patterns {
		if !slices.Contains(x.t.Constraints.Patterns, pattern) {
			demand := "match " + strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(pattern)
			if words := model.Scalar(c.GrammarOf).Row().Expected; words != "" && slices.Contains(c.Grammar, pattern) {
				demand = "be " + words
			}
			clauses = append(clauses, must(callf("%s.matches(%s)", x.text, quote(pattern)), "%s", demand))
		}
	}
	switch kindOf(x.t) {
	case types.StringKind:
		return clauses
	case types.DynKind:
		return unless(hasType(x, "int"), clauses)
	case types.BytesKind, types.TimestampKind, types.DurationKind:
		if len(clauses) > 0 {
			tr.cannot("the spelling of bytes, a time or a string of the format duration")
		}
	}
	return nil
}

// inRange reads the value once, since that is what costs:
//
//	[duration(self)].all(d, d >= duration('1m') && d <= duration('720h'))
func (tr *translator) inRange(x operand, r model.Range) []clause {
	switch r := r.(type) {
	case *model.VersionRange:
		return []clause{must(callf("%s.matches(%s)", x.text, quote(r.Pattern)), "be a version in the range %s", oneLine(r.Text))}
	case *model.ValueRange:
		value, name := fmt.Sprintf(x.t.Scalar().Row().CEL, x.text), "d"
		limit := func(v, op string, end *model.Bound) term {
			return relation(v, end.Op(op), "duration("+quote(goDuration(end))+")")
		}
		if _, ok := x.t.Shape.(model.Quantity); ok {
			value, name = quantity(x), "q"
			limit = func(v, op string, end *model.Bound) term {
				return relation(v+".compareTo(quantity("+quote(end.Spelling)+"))", end.Op(op), "0")
			}
		}
		switch {
		case r.Min == r.Max:
			return []clause{must(limit(value, "=", r.Min), "be %s", r.Min.Spelling)}
		case r.Max == nil:
			return []clause{must(limit(value, ">", r.Min), "be %s", r.Min.Words(">"))}
		case r.Min == nil:
			return []clause{must(limit(value, "<", r.Max), "be %s", r.Max.Words("<"))}
		}
		test := all("["+value+"]", name, and(limit(name, ">", r.Min), limit(name, "<", r.Max)))
		return []clause{must(test, "be between %s and %s", r.Min.Spelling, r.Max.Spelling)}
	}
	return nil
}

// quantity reads an integer or a string. By way of string(), the server could not estimate the cost.
func quantity(x operand) string {
	if kindOf(x.t) == types.IntKind {
		return "quantity('0').add(" + x.text + ")"
	}
	return "(" + hasType(x, "int").text + " ? quantity('0').add(" + x.text + ") : quantity(" + x.text + "))"
}

// goDuration spells an end of a range so that CEL can read it.
func goDuration(end *model.Bound) string {
	if !strings.ContainsAny(end.Spelling, "ywd") {
		return end.Spelling
	}
	text := end.Duration().String()
	if hours, whole := strings.CutSuffix(text, "h0m0s"); whole {
		return hours + "h"
	}
	return text
}

// comparison gives, for `high?: int & >=low`:
//
//	!has(self.high) || self.high >= self.low
func (tr *translator) comparison(x operand, c model.Comparison) []clause {
	var excuses []term
	follow := func(path []string) operand {
		at := x
		for _, name := range path {
			var present term
			if at, present = tr.field(at, name); !slices.Contains(excuses, not(present)) {
				excuses = append(excuses, not(present))
			}
		}
		return at
	}
	left, right := follow(c.Left), follow(c.Right)
	if or(excuses...) == always || tr.problem != nil {
		return nil
	}
	words := model.OrderWords(c.Op)
	if kindOf(left.t) == types.TimestampKind {
		words = cmp.Or(map[string]string{"<": "before", "<=": "no later than", ">": "after", ">=": "no earlier than"}[c.Op], words)
	}
	result := must(or(append(excuses, tr.compare(left, c.Op, right))...), "be %s %s", words, strings.Join(c.Right, "."))
	result.subject, result.path = strings.Join(c.Left, "."), c.Left
	return []clause{result}
}

// compare relates two operands by value.
func (tr *translator) compare(a operand, op string, b operand) term {
	ordering := op != "==" && op != "!="
	_, quantityA := a.t.Shape.(model.Quantity)
	_, quantityB := b.t.Shape.(model.Quantity)
	kindA, kindB := kindOf(a.t), kindOf(b.t)
	switch among := cmp.Or(a.t.Among(), b.t.Among()); {
	case among != "" && (ordering || !model.Scalar(among).IsVersion()):
		tr.failf("cel-string-order", "one of the two fields is an api.#%s or something else, so they would be compared by spelling; say it with @cel, testing for the other values first", among)
	case quantityA || quantityB:
		return relation(quantity(a)+".compareTo("+quantity(b)+")", op, "0")
	case a.t.Scalar().IsDuration() || b.t.Scalar().IsDuration():
		return relation(read(a, model.GoDuration), op, read(b, model.GoDuration))
	case ordering && (a.t.Scalar().IsVersion() || b.t.Scalar().IsVersion()):
		if !tr.cluster.Has(release.Semver) {
			tr.failf("cel-version", "ordering two versions %s", tr.cluster.Lacks(release.Semver))
		}
		return relation(read(a, model.SemVer)+".compareTo("+read(b, model.SemVer)+")", op, "0")
	case ordering && slices.Contains([]types.Kind{types.ListKind, types.MapKind, types.StructKind}, kindA):
		tr.cannot("the order of two lists or objects")
	case !ordering && (kindA != kindB || kindA == types.StructKind || kindA == types.ListKind || kindA == types.MapKind):
		return relation("dyn("+a.text+")", op, b.text)
	}
	return relation(a.text, op, b.text)
}

// read gives the value of a scalar. A plain string is read as the fallback.
func read(x operand, fallback model.Scalar) string {
	return fmt.Sprintf(cmp.Or(x.t.Scalar().Row().CEL, fallback.Row().CEL), x.text)
}

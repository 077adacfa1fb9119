package rule

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// Rough costs, on the high side of the API server's estimates. They only choose between two forms of a
// rule; the server's own code judges the one that is chosen.
const (
	ruleBudget   = 8_000_000
	longestText  = 320_000
	stepCost     = 20
	mostIndexes  = 64
	mostCompared = 200
)

// A comparer says in CEL that two values mean the same, even if a Go client has written one of them.
type comparer struct {
	*deriver
	tr *translator
	// blanks also takes an empty value for an absent one where Go does, and nothing else differs.
	blanks bool

	cost  float64
	parts int
	// missed is a part that Go rewrites, and that is compared by its spelling all the same.
	missed part
}

// sameValue compares two values by meaning as far as the server can afford, in a rule that is run
// copies times. It also returns what is left to spelling.
func (d *deriver) sameValue(tr *translator, a, b operand, copies float64) (term, part) {
	for _, blanks := range []bool{true, false} {
		c := &comparer{deriver: d, tr: tr, blanks: blanks}
		if same := c.same(a, b, "", 1); c.parts == 1 || c.cost*copies <= ruleBudget && c.parts <= mostCompared {
			return same, c.missed
		}
	}
	return relation(a.text, "==", b.text), d.driftOf(a.t).rewritten
}

// same compares two values that lie at path, in loops that run so many times.
func (c *comparer) same(a, b operand, path string, times float64) term {
	c.parts++
	c.cost += stepCost * times
	drift := c.driftOf(a.t)
	if c.parts <= mostCompared && (drift.rewritten.what != "" || drift.blanks && c.blanks) {
		if same, ok := c.byValue(a, b, path, times); ok {
			return same
		}
		c.missed = cmp.Or(c.missed, drift.rewritten.below(path))
	}
	c.cost += c.readCost(a.t) * times
	return relation(a.text, "==", b.text)
}

func (c *comparer) readCost(t *model.Type) float64 {
	switch kind := kindOf(t); {
	case kind == types.ListKind || kind == types.MapKind:
		return elements(t) / 5
	case kind != types.StringKind && kind != types.DynKind && kind != types.BytesKind:
		return 0
	case t.Constraints.Length.Max == nil || kind == types.DynKind && !c.cluster.Has(release.IntOrStringLength):
		return longestText
	}
	return float64(*t.Constraints.Length.Max) / 2
}

func (c *comparer) byValue(a, b operand, path string, times float64) (same term, ok bool) {
	switch s := a.t.Shape.(type) {
	case *model.Struct:
		if s.Open || s.Resource || slices.ContainsFunc(s.Fields, isHidden) {
			return same, false
		}
		var fields []term
		for _, f := range s.Fields {
			fields = append(fields, c.sameField(a, b, f, path+"."+f.Name, times))
		}
		return and(fields...), true
	case *model.List:
		if n := elements(a.t); n == unbounded || n > mostIndexes && s.ListType != model.ListMap && s.ListType != model.ListSet {
			return same, false
		}
		return and(sameSize(a, b), c.sameItems(a, b, s, path+"[*]", times)), true
	case *model.Map:
		if elements(a.t) == unbounded {
			return same, false
		}
		key := a.variable("key")
		same = c.sameElement(element(a, key, s.Value), element(b, key, s.Value), path+"[*]", times*elements(a.t))
		return and(sameSize(a, b), all(a.text, key, and(relation(key, "in", b.text), same))), true
	case model.Time:
		return relation("int("+a.text+")", "==", "int("+b.text+")"), true // Go writes whole seconds
	}
	c.cost += 2 * c.readCost(a.t) * times
	return c.tr.compare(a, "==", b), true
}

// isHidden reports whether no rule can name a field.
func isHidden(f *model.Field) bool {
	_, ok := apiservercel.Escape(f.Name)
	return !ok || !Visible(f.Type)
}

func sameSize(a, b operand) term { return relation("size("+a.text+")", "==", "size("+b.text+")") }

func element(of operand, index string, t *model.Type) operand {
	return operand{of.text + "[" + index + "]", t, of.depth + 1}
}

// sameField gives one of:
//
//	has(a.size) == has(b.size) && (!has(a.size) || a.size == b.size)
//	has(a.key) && has(b.key) ? a.key == b.key : (!has(a.key) || a.key == '') && (!has(b.key) || b.key == '')
func (c *comparer) sameField(a, b operand, f *model.Field, path string, times float64) term {
	x, hasX := c.tr.field(a, f.Name)
	y, hasY := c.tr.field(b, f.Name)
	same := c.same(x, y, path, times)
	switch {
	case hasX == always:
		return same
	case addsZero(f) || dropsZero(f):
		return choose(and(hasX, hasY), same, and(or(not(hasX), c.isZero(x, times)), or(not(hasY), c.isZero(y, times))))
	}
	return and(relation(hasX.text, "==", hasY.text), or(not(hasX), same))
}

func choose(condition, then, otherwise term) term {
	return callf("(%s ? %s : %s)", condition.text, then.text, otherwise.text)
}

// sameItems pairs the items of two lists of one size. The oldest clusters have no loop over indexes:
//
//	[0, 1, 2].all(i, i >= size(a) || a[i] == b[i])
func (c *comparer) sameItems(a, b operand, list *model.List, path string, times float64) term {
	n := elements(a.t)
	x, y := operand{a.variable("item"), list.Item, a.depth + 1}, operand{a.variable("was"), list.Item, a.depth + 1}
	switch list.ListType {
	case model.ListMap:
		return all(a.text, x.text, exists(b.text, y.text, c.sameElement(x, y, path, times*n*n)))
	case model.ListSet: // two spellings of one value may both be in it
		same := c.sameElement(x, y, path, 2*times*n*n)
		return and(all(a.text, x.text, exists(b.text, y.text, same)), all(b.text, y.text, exists(a.text, x.text, same)))
	}
	i, indexes := a.variable("i"), make([]string, max(int(n), 1))
	for at := range indexes {
		indexes[at] = strconv.Itoa(at)
	}
	same := c.sameElement(element(a, i, list.Item), element(b, i, list.Item), path, times*n)
	return all("["+strings.Join(indexes, ", ")+"]", i, or(relation(i, ">=", "size("+a.text+")"), same))
}

func (c *comparer) sameElement(a, b operand, path string, times float64) term {
	same := c.same(a, b, path, times)
	if !a.t.Nullable {
		return same
	}
	return choose(or(isNull(a), isNull(b)), and(isNull(a), isNull(b)), same)
}

// isZero holds for what the zero value of x's Go type marshals to.
func (c *comparer) isZero(x operand, times float64) term {
	c.cost += stepCost * times
	switch s := x.t.Shape.(type) {
	case *model.Struct:
		if slices.ContainsFunc(s.Fields, isHidden) || s.Open || s.Resource || s.Meta {
			return never
		}
		var fields []term
		for _, f := range s.Fields {
			member, present := c.tr.field(x, f.Name)
			zero := never
			if !f.Go.Pointer && (!f.Type.Nilable() || f.Go.Omit == model.OmitEmpty) {
				zero = c.isZero(member, times)
			}
			fields = append(fields, or(not(present), zero))
		}
		return and(fields...)
	case *model.List, *model.Map:
		return relation("size("+x.text+")", "==", "0")
	case model.Quantity:
		c.cost += c.readCost(x.t) * times
		return relation(quantity(x)+".compareTo(quantity('0'))", "==", "0")
	}
	if isGoDuration(x.t) {
		return relation("duration("+x.text+")", "==", "duration('0s')")
	}
	zeros := map[types.Kind]string{types.BoolKind: "false", types.IntKind: "0", types.DynKind: "0", types.DoubleKind: "0.0", types.StringKind: "''"}
	if zero := zeros[kindOf(x.t)]; zero != "" {
		return relation(x.text, "==", zero)
	}
	return never
}

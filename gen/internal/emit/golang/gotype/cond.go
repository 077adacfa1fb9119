package gotype

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"
)

// A Cond is a boolean Go expression. It folds constants and negates itself as a person would, so
// that what is always so prints no code. The zero Cond is True.
type Cond struct {
	// op is "" for a constant, "is" for an operand, a comparison, "&&" or "||".
	op          string
	negated     bool
	left, right jen.Code
	terms       []Cond
}

// The constants.
var (
	True  = Cond{}
	False = Cond{negated: true}
)

// Is returns the condition that a boolean operand, such as a call, is true.
func Is(operand jen.Code) Cond { return Cond{op: "is", left: operand} }

// Compare returns a comparison. Its negation is the opposite comparison, which is wrong for NaN.
func Compare(left jen.Code, op string, right jen.Code) Cond {
	return Cond{op: op, left: left, right: right}
}

// And holds where all the terms do.
func And(terms ...Cond) Cond { return join("&&", True, terms) }

// Or holds where any of the terms does.
func Or(terms ...Cond) Cond { return join("||", False, terms) }

func join(op string, neutral Cond, terms []Cond) Cond {
	var kept []Cond
	for _, term := range terms {
		switch {
		case term.op != "":
			kept = appendNew(kept, op, term)
		case term.negated != neutral.negated:
			return term
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return Cond{op: op, terms: kept}
}

// appendNew adds those operands of op in c that are no repeats, which go vet would refuse.
func appendNew(kept []Cond, op string, c Cond) []Cond {
	terms := []Cond{c}
	if c.op == op {
		terms = c.terms
	}
	before := kept // c has no repeats of its own
	for _, term := range terms {
		if !slices.ContainsFunc(before, term.Equal) {
			kept = append(kept, term)
		}
	}
	return kept
}

// Equal reports whether two conditions are written alike.
func (c Cond) Equal(d Cond) bool {
	return c.op == d.op && c.negated == d.negated && slices.EqualFunc(c.terms, d.terms, Cond.Equal) &&
		sameCode(c.left, d.left) && sameCode(c.right, d.right)
}

// sameCode starts at the end of a statement, where two fields of one struct differ.
func sameCode(a, b jen.Code) bool {
	x, ok := a.(*jen.Statement)
	y, alsoOK := b.(*jen.Statement)
	if !ok || !alsoOK {
		return reflect.DeepEqual(a, b)
	}
	same := len(*x) == len(*y)
	for i := len(*x) - 1; same && i >= 0; i-- {
		same = sameCode((*x)[i], (*y)[i])
	}
	return same
}

// IsTrue reports whether c is the constant True.
func (c Cond) IsTrue() bool { return c.op == "" && !c.negated }

// IsFalse reports whether c is the constant False.
func (c Cond) IsFalse() bool { return c.op == "" && c.negated }

// Not returns the opposite condition.
func (c Cond) Not() Cond {
	if c.op == "" || c.op == "is" {
		c.negated = !c.negated
		return c
	}
	opposite := Cond{op: opposites[c.op], left: c.left, right: c.right}
	for _, term := range c.terms {
		opposite.terms = append(opposite.terms, term.Not())
	}
	return opposite
}

var opposites = map[string]string{
	"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "&&": "||", "||": "&&",
}

// Code prints the condition, without parentheses around it.
func (c Cond) Code() *jen.Statement {
	switch {
	case c.op == "":
		return jen.Lit(!c.negated)
	case c.op == "is" && c.negated:
		return jen.Op("!").Add(c.left)
	case c.op == "is":
		return jen.Add(c.left)
	case c.terms == nil:
		return jen.Add(c.left).Op(c.op).Add(c.right)
	}
	code := jen.Null()
	for i, term := range c.terms {
		if i > 0 {
			code.Op(c.op)
		}
		code.Add(term.Operand())
	}
	return code
}

// Operand prints the condition so that it can stand beside && or ||.
func (c Cond) Operand() *jen.Statement {
	if c.terms != nil {
		return jen.Parens(c.Code())
	}
	return c.Code()
}

// Lines prints the condition that all of conds hold, with each of them on a line of its own.
func Lines(conds ...Cond) *jen.Statement {
	conds = slices.DeleteFunc(slices.Clone(conds), Cond.IsTrue)
	if len(conds) < 2 || slices.ContainsFunc(conds, Cond.IsFalse) {
		return And(conds...).Code()
	}
	code, first := jen.Null(), true
	// A struct may have thousands of fields, so a repeat is sought only among terms with the same words.
	seen := map[string][]Cond{}
	for _, cond := range conds {
		newLine := true
		for _, term := range appendNew(nil, "&&", cond) {
			words := string(addWords(nil, reflect.ValueOf(term)))
			if slices.ContainsFunc(seen[words], term.Equal) {
				continue
			}
			if seen[words] = append(seen[words], term); !first {
				code.Op("&&")
			}
			if newLine && !first {
				code.Line()
			}
			code.Add(term.Operand())
			first, newLine = false, false
		}
	}
	return code
}

// addWords appends the strings in v, which are the names and signs of code. jennifer shows its tokens to
// reflection alone.
func addWords(words []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.String:
		return append(words, v.String()...)
	case reflect.Pointer, reflect.Interface:
		return addWords(words, v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			words = addWords(words, v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			words = addWords(words, v.Field(i))
		}
	default:
	}
	return words
}

// Int prints an untyped constant.
func Int(n int64) *jen.Statement { return jen.Id(strconv.FormatInt(n, 10)) }

// Len prints the length of a list or map.
func Len(e Expr) *jen.Statement { return jen.Len(e.Value()) }

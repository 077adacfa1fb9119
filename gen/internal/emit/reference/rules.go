package reference

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// unworded ends the line of a rule that only its CEL explains.
const unworded = "this must be true:"

// ruleFacts words the author's rules. Derived ones are worded from the constraints that they stand
// for.
func (m *manual) ruleFacts(t *model.Type) []fact {
	var facts []fact
	for _, r := range m.rules.For(t) {
		if r.Origin != rule.FromAuthor {
			continue
		}
		label := plain("Rule: ")
		if r.Transition && !r.OptionalOldSelf() {
			label = plain("Rule for updates: ")
		}
		facts = append(facts, fact{line: append(label, wordRule(r)...), expr: verbatim(strings.Split(strings.TrimSpace(r.Expr), "\n"))})
	}
	return facts
}

// wordRule lets a message speak for itself if it states a demand. One such as "timeout exceeds
// interval" states the opposite of the rule.
func wordRule(r *rule.Rule) line {
	message := authored(r.CRD.Message)
	if strings.HasPrefix(r.CRD.Message, "failed rule: ") {
		message = nil
	}
	if isDemand(r.CRD.Message) && message != nil {
		return say("“%s”", message)
	}
	switch test := wordTest(r.Tree.Expr(), false); {
	case test != nil && message != nil:
		return say("%s. If not, the error is “%s”", test, message)
	case test != nil:
		return say("%s.", test)
	case message != nil:
		return say("if it is broken, the error is “%s”", message)
	}
	return plain(unworded)
}

func isDemand(message string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(message)), func(word string) bool {
		return slices.Contains([]string{"must", "should", "can", "cannot", "can't", "may", "only", "required", "requires", "immutable", "exclusive"}, strings.Trim(word, ".,"))
	})
}

// wordTest puts a simple test, or its opposite, into words. It returns nil for any other.
func wordTest(e ast.Expr, negated bool) line {
	if e.Kind() == ast.CallKind {
		return wordCall(e.AsCall(), negated)
	}
	if e.Kind() == ast.LiteralKind {
		return nil
	}
	c := claim{subject: wordOperand(e), verb: be, negated: negated, rest: code("true")}
	if e.Kind() == ast.SelectKind && e.AsSelect().IsTestOnly() {
		c.subject, c.rest = wordPath(e), plain("set")
	}
	return complete(c)
}

func complete(c claim) line {
	if c.subject == nil || c.rest == nil {
		return nil
	}
	return c.condition()
}

func wordCall(call ast.CallExpr, negated bool) line {
	name, args := call.FunctionName(), operands(call)
	switch name {
	case operators.LogicalNot:
		return wordTest(args[0], !negated)
	case operators.LogicalAnd, operators.LogicalOr:
		return wordJunction(name, args, negated)
	}
	if len(args) != 2 {
		return nil
	}
	c := claim{subject: wordOperand(args[0]), verb: be, negated: negated != (name == operators.NotEquals), rest: wordOperand(args[1])}
	switch name {
	case operators.Equals, operators.NotEquals:
		if c.rest.String() == "the old value" && c.subject.String() == "the value" {
			c.rest = plain("unchanged")
		}
	case operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		if c.rest != nil {
			c.rest = say(relation(strings.Trim(name, "_"))+" %s", c.rest)
		}
	case operators.In:
		c.rest = wordChoice(args[1])
	case "matches":
		c.verb = match
	case "contains":
		c.verb = verb{does: "contains", doesNot: "does not contain"}
	case "startsWith", "endsWith":
		end := strings.TrimSuffix(name, "sWith")
		c.verb = verb{does: end + "s with", doesNot: "does not " + end + " with"}
	default:
		return nil
	}
	return complete(c)
}

func operands(call ast.CallExpr) []ast.Expr {
	if call.IsMemberFunction() {
		return append([]ast.Expr{call.Target()}, call.Args()...)
	}
	return call.Args()
}

func wordJunction(name string, args []ast.Expr, negated bool) line {
	const and, or = " and ", ", or "
	mine, other := and, or
	if negated == (name == operators.LogicalAnd) {
		mine, other = or, and
	}
	parts := each(args, func(arg ast.Expr) line {
		part := wordTest(arg, negated)
		if slices.Contains(part, span{text: other}) {
			return say("(%s)", part)
		}
		return part
	})
	return unlessAnyMissing(parts, joined(parts, mine))
}

func wordChoice(e ast.Expr) line {
	if e.Kind() != ast.ListKind {
		return nil
	}
	parts := each(e.AsList().Elements(), wordOperand)
	return unlessAnyMissing(parts, series(parts, " or "))
}

func unlessAnyMissing(parts []line, whole line) line {
	if slices.ContainsFunc(parts, func(part line) bool { return part == nil }) {
		return nil
	}
	return whole
}

func wordOperand(e ast.Expr) line {
	switch e.Kind() {
	case ast.LiteralKind:
		switch v := e.AsLiteral().(type) {
		case types.String, types.Int, types.Double, types.Bool:
			return code(model.ValueOf(v))
		}
	case ast.CallKind:
		args := operands(e.AsCall())
		if len(args) != 1 {
			return nil
		}
		switch inner, name := wordOperand(args[0]), e.AsCall().FunctionName(); {
		case inner != nil && name == "size":
			return say("the size of %s", inner)
		case inner != nil && name == "duration":
			return say("the duration %s", inner)
		}
	case ast.IdentKind, ast.SelectKind:
		if e.Kind() == ast.IdentKind || !e.AsSelect().IsTestOnly() {
			return wordPath(e)
		}
	}
	return nil
}

func wordPath(e ast.Expr) line {
	var fields []string
	for ; e.Kind() == ast.SelectKind; e = e.AsSelect().Operand() {
		name, ok := apiservercel.Unescape(e.AsSelect().FieldName())
		if !ok {
			return nil
		}
		fields = slices.Insert(fields, 0, name)
	}
	switch root := e.AsIdent(); {
	case root == "self" && fields == nil:
		return plain("the value")
	case root == "self":
		return code(strings.Join(fields, "."))
	case root == "oldSelf" && fields == nil:
		return plain("the old value")
	case root == "oldSelf":
		return say("the old %s", code(strings.Join(fields, ".")))
	}
	return nil
}

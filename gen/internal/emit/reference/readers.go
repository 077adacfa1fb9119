package reference

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// repeatAtFields shows a struct's rules, comparisons and conditionals at each field that they read,
// where a reader who follows a link arrives.
func (m *manual) repeatAtFields(e *entry, s *model.Struct) {
	add := func(names []string, facts ...fact) {
		for i, f := range s.Fields {
			if slices.Contains(names, f.Name) {
				e.fields[i].facts = append(e.fields[i].facts, facts...)
			}
		}
	}
	t := e.def.Type
	for i, c := range t.Constraints.Comparisons {
		add([]string{c.Left[0], c.Right[0]}, constraintFacts(&model.Constraints{Comparisons: t.Constraints.Comparisons[i : i+1]})...)
	}
	for i, c := range t.Constraints.Conditionals {
		add(append(namesIn(c.If), namesIn(c.Then)...), constraintFacts(&model.Constraints{Conditionals: t.Constraints.Conditionals[i : i+1]})...)
	}
	for _, r := range m.rules.For(t) {
		if r.Origin != rule.FromAuthor {
			continue
		}
		// The CEL stays with the type, so that the page does not grow with its square.
		f := state("A rule of %s reads this field.", link(e))
		if words := wordRule(r); words.String() != unworded {
			f = state("Rule of %s: %s", link(e), words)
		}
		add(fieldsRead(r), f)
	}
}

func namesIn(c *model.Constraints) []string {
	names := slices.Concat(c.Required, each(c.Fields, func(f model.FieldConstraints) string { return f.Name }))
	for _, logic := range c.Logic {
		names = append(names, slices.Concat(each(logic.Branches, namesIn)...)...)
	}
	return names
}

// fieldsRead returns the fields that a rule selects from self or oldSelf.
func fieldsRead(r *rule.Rule) (names []string) {
	ast.PreOrderVisit(r.Tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		operand, ident := e.AsSelect().Operand(), e.AsSelect().FieldName()
		if call := e.AsCall(); call.FunctionName() == operators.OptSelect {
			text, _ := call.Args()[1].AsLiteral().(types.String)
			operand, ident = call.Args()[0], string(text)
		}
		if name, ok := apiservercel.Unescape(ident); ok && ident != "" && slices.Contains([]string{"self", "oldSelf"}, operand.AsIdent()) {
			names = append(names, name)
		}
	}))
	return names
}

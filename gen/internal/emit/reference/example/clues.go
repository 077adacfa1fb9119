package example

import (
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// clues are what a broken constraint mentions, at any depth. The search edits only those fields,
// and tries those values first.
type clues struct {
	names map[string]bool
	// any is set where every field counts, as it does for a limit on their number.
	any    bool
	values []model.Value
	// keys are the names once more, in order, for where the object is a map.
	keys     []model.Value
	patterns []string
	formats  []string
	// variety asks for at least so many values of each leaf.
	variety int
}

func namesClue(names ...string) *clues {
	c := &clues{names: map[string]bool{}}
	for _, name := range names {
		c.names[name] = true
	}
	return c
}

// keyClues mention what tells two items of a list apart.
func keyClues(l *model.List) *clues {
	c := namesClue(l.Keys...)
	c.any, c.variety = len(l.Keys) == 0, maxSize
	return c
}

// withValuesOf adds the values of the mentioned fields, which a rule may compare with each other.
func (c *clues) withValuesOf(n *node) *clues {
	more := *c
	more.values = slices.Clip(c.values)
	var collect func(*node)
	collect = func(n *node) {
		if n.form == leaf && len(more.values) < len(c.values)+alternatives {
			more.values = append(more.values, model.ValueOf(n.json))
		}
		_, isStruct := n.t.Shape.(*model.Struct)
		for _, m := range n.members {
			if !isStruct || c.names[m.name] {
				collect(m.node)
			}
		}
	}
	collect(n)
	return &more
}

func keywordClues(t *model.Type) *clues {
	c := namesClue()
	c.read(t.Constraints)
	c.any = c.any || len(c.names) == 0
	return c
}

func (c *clues) read(from *model.Constraints) {
	maps.Copy(c.names, namesClue(from.Required...).names)
	for _, name := range from.Required {
		c.keys = append(c.keys, model.ValueOf(name))
	}
	for _, e := range from.Enum {
		c.values = append(c.values, e.Value)
	}
	for _, bound := range []*model.Bound{from.Min, from.Max} {
		if bound != nil {
			c.values = append(c.values, number(bound.Value))
		}
	}
	if from.MultipleOf != nil {
		c.values = append(c.values, number(from.MultipleOf))
	}
	for _, size := range []*int64{from.Length.Min, from.Length.Max} {
		if size != nil {
			c.values = append(c.values, model.ValueOf(*size))
		}
	}
	c.patterns, c.formats = append(c.patterns, from.Patterns...), append(c.formats, from.Format)
	c.any = c.any || from.Properties != model.Count{}
	for _, f := range from.Fields {
		c.names[f.Name] = true
		c.read(f.Constraints)
	}
	if from.Item != nil {
		c.read(from.Item)
	}
	for _, logic := range from.Logic {
		for _, branch := range logic.Branches {
			c.read(branch)
		}
	}
}

func ruleClues(r *rule.Rule) *clues {
	c := namesClue()
	if r.Tree == nil {
		return c // a range, whose ends are among the guesses
	}
	ast.PreOrderVisit(r.Tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch e.Kind() {
		case ast.SelectKind:
			c.mention(e.AsSelect().FieldName())
			c.keys = append(c.keys, model.ValueOf(e.AsSelect().FieldName()))
		case ast.LiteralKind:
			c.literal(e)
		case ast.CallKind:
			c.call(e.AsCall())
		}
	}))
	c.any = len(c.names) == 0
	return c
}

func (c *clues) mention(ident string) {
	name, _ := apiservercel.Unescape(ident)
	c.names[ident], c.names[name] = true, true
}

func (c *clues) literal(e ast.Expr) {
	switch v := e.AsLiteral().(type) {
	case types.String, types.Int, types.Uint, types.Double:
		c.values = append(c.values, model.ValueOf(v))
	}
}

func (c *clues) call(call ast.CallExpr) {
	var last string
	if args := call.Args(); len(args) > 0 && args[len(args)-1].Kind() == ast.LiteralKind {
		last, _ = args[len(args)-1].AsLiteral().Value().(string)
	}
	switch call.FunctionName() {
	case "_?._":
		c.mention(last)
	case "matches", "find":
		c.patterns = append(c.patterns, last)
	case "url", "isURL":
		c.formats = append(c.formats, "uri")
	case "ip", "isIP":
		c.formats = append(c.formats, "ipv4", "ipv6")
	case "cidr", "isCIDR":
		c.formats = append(c.formats, "cidr")
	case "duration":
		c.values = append(c.values, `"30s"`, `"1h"`)
	case "quantity", "isQuantity", "int", "double":
		c.values = append(c.values, `"1"`)
	case "semver", "isSemver":
		c.values = append(c.values, `"1.2.3"`)
	case "timestamp":
		c.formats = append(c.formats, "date-time")
	}
}

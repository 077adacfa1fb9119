package rules

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"strconv"

	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/rule"
)

// A compiler compiles one expression.
type compiler struct {
	walker
	tree      *rule.Tree
	variables map[string]variable
	bindings  int
	// known holds the paths that are set wherever the current expression is evaluated.
	known map[string]bool
	// faults counts the steps so far that may have no result.
	faults int
	// unsupported names the first thing that could not be compiled.
	unsupported string
}

// A variable is read anew at each use, so that its faults count where they happen.
type variable struct {
	// path differs from that of any variable that this one hides.
	path string
	read func() value
}

func (w walker) newCompiler(tree *rule.Tree) *compiler {
	return &compiler{walker: w, tree: tree, variables: map[string]variable{}, known: map[string]bool{}}
}

// bind declares a variable until the result is called.
func (c *compiler) bind(name string, read func() value) (unbind func()) {
	outer := c.variables
	c.bindings++
	c.variables = maps.Clone(outer)
	c.variables[name] = variable{name + "#" + strconv.Itoa(c.bindings), read}
	return func() { c.variables = outer }
}

// risk names a function of package cel that may have no result.
func (c *compiler) risk(name string) *jen.Statement {
	c.faults++
	return c.cel(name)
}

func (c *compiler) refuse(format string, args ...any) value {
	c.unsupported = cmp.Or(c.unsupported, fmt.Sprintf(format, args...))
	return dynamic(jen.Nil())
}

func (c *compiler) typeOf(e ast.Expr) *types.Type { return c.tree.GetType(e.ID()) }

func (c *compiler) compile(e ast.Expr) value {
	switch e.Kind() {
	case ast.LiteralKind:
		return c.literal(e.AsLiteral())
	case ast.IdentKind:
		if v, ok := c.variables[e.AsIdent()]; ok {
			return v.read()
		}
		if t := c.typeOf(e); t.Kind() == types.TypeKind && len(t.Parameters()) == 1 {
			return typeName(t.Parameters()[0].TypeName())
		} else if e.AsIdent() == "type" {
			return typeName("type")
		}
		return c.refuse("the name %s", e.AsIdent())
	case ast.SelectKind:
		return c.selection(e)
	case ast.ListKind:
		return c.listLiteral(e.AsList())
	case ast.MapKind:
		return c.mapLiteral(e.AsMap())
	case ast.ComprehensionKind:
		return c.loop(e.AsComprehension())
	case ast.CallKind:
		return c.call(e)
	default:
		return c.refuse("a message literal")
	}
}

// watch compiles an expression, and reports whether it may have no result.
func (c *compiler) watch(e ast.Expr) (v value, risky bool) {
	before := c.faults
	v = c.compile(e)
	return v, c.faults > before
}

func (c *compiler) compileAll(list []ast.Expr) []value {
	values := make([]value, len(list))
	for i, e := range list {
		values[i] = c.compile(e)
	}
	return values
}

func (c *compiler) literal(v ref.Val) value {
	switch n := v.(type) {
	case types.Bool:
		return constant(bool(n))
	case types.Int:
		return scalar{kind: intKind, code: gotype.Int(int64(n)), constant: v, limit: math.Abs(float64(n)) + 1}
	case types.Uint:
		return scalar{kind: uintKind, code: jen.Id(strconv.FormatUint(uint64(n), 10)), constant: v}
	case types.Double:
		return scalar{kind: doubleKind, code: jen.Lit(float64(n)), constant: v, limit: math.MaxFloat64}
	case types.String:
		return scalar{kind: stringKind, code: gotype.Text(string(n)), constant: v}
	case types.Bytes:
		return scalar{kind: bytesKind, code: jen.Index().Byte().Call(jen.Lit(string(n)))}
	}
	return scalar{kind: dynKind, code: jen.Nil(), constant: v}
}

func constant(b bool) boolean {
	if b {
		return boolean{Cond: gotype.True, operand: jen.True()}
	}
	return boolean{Cond: gotype.False, operand: jen.False()}
}

func typeName(name string) scalar {
	return scalar{kind: typeKind, code: jen.Lit(name), constant: types.String(name)}
}

// call compiles the functions that need more than an entry in the table of overloads.
func (c *compiler) call(e ast.Expr) value {
	name, args := e.AsCall().FunctionName(), rule.Operands(e.AsCall())
	switch name {
	case operators.LogicalAnd, operators.LogicalOr:
		return c.junction(e)
	case operators.LogicalNot:
		return c.test(args[0]).not()
	case operators.Conditional:
		return c.conditional(args[0], args[1], args[2])
	case operators.Equals, operators.NotEquals:
		return c.equality(args[0], args[1], name == operators.NotEquals)
	case operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		op, _ := operators.FindReverse(name)
		return truth(c.order(c.compile(args[0]), op, c.compile(args[1])))
	case operators.In:
		return c.in(args[0], args[1])
	case operators.Index, operators.OptIndex, operators.OptSelect:
		return c.index(e, args[0], args[1], name != operators.Index)
	case "optional.of", "optional.none", "hasValue", "value", "or", "orValue":
		return c.optionalCall(name, args)
	case "dyn":
		return c.compile(args[0])
	case "type":
		return c.typeCall(args[0])
	case "size":
		return c.size(c.compile(args[0]))
	case "matches", "find", "findAll":
		return c.regexpCall(name, c.compileAll(args))
	case "duration":
		return c.duration(e, args)
	case "format":
		return c.format(c.compile(args[0]), c.compile(args[1]))
	}
	values := c.compileAll(args)
	if v, ok := arithmetic(name, values); ok {
		return v
	}
	if v, ok := c.listCall(name, args, values); ok {
		return v
	}
	return c.overloaded(name, args, values)
}

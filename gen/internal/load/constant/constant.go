// Package constant evaluates the constant expressions of a schema, within limits.
//
// CUE's evaluator cannot be stopped, and a few lines can make it run out of memory. So references
// are followed here, and CUE is given one operation at a time, on literals whose size is known.
package constant

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/expand"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// Limits, in bytes of source text. A value in a list or struct counts for nodeSize more.
const (
	maxSize = 1 << 20
	maxWork = 16 << 20
	// maxBranching bounds a constant's size times the alternatives that CUE would try.
	maxBranching = 64 << 20
	nodeSize     = 32
	maxDigits    = 400
	maxChain     = 1000
	maxSteps     = 4_000_000
)

// Unset is the rule of a finding for a parameter without a value, which another use may give it.
const Unset = "unset-parameter"

// An Evaluator reports its own findings. A false result means that it has.
type Evaluator struct {
	module *source.Module
	syntax *expand.Expander
	found  *diag.List
	ctx    *cue.Context
	// decls has a nil entry while a declaration is being closed.
	decls       map[*source.Decl]*result
	settled     map[ast.Expr]closed
	chain       int
	work, steps diag.Budget
}

// New returns an Evaluator for the expressions of a module.
func New(module *source.Module, found *diag.List) *Evaluator {
	e := &Evaluator{
		module: module, found: found, ctx: cuecontext.New(), decls: map[*source.Decl]*result{}, settled: map[ast.Expr]closed{},
		steps: diag.Budget{Limit: maxSteps, Message: "the constants of the project take more than the limit of %d steps; compute fewer of them"},
		work:  diag.Budget{Limit: maxWork, Message: "the constants of the project add up to more than the limit of %d bytes; compute fewer or smaller ones"},
	}
	e.syntax = expand.New(module, found, e.Expand)
	return e
}

// Expander returns the one that works with these constants.
func (e *Evaluator) Expander() *expand.Expander { return e.syntax }

// Used reports whether d has served as a constant, or to select from.
func (e *Evaluator) Used(d *source.Decl) bool {
	_, used := e.decls[d]
	return used || e.syntax.Opened(d)
}

// Expand returns expr with its references replaced and its operations done, or nil.
func (e *Evaluator) Expand(expr ast.Expr) ast.Expr { return e.close(expr).expr }

// Value returns a constant as JSON.
func (e *Evaluator) Value(expr ast.Expr) (model.Value, bool) {
	c := e.close(expr)
	if c.expr == nil {
		return "", false
	}
	if v, ok := plainLiteral(c.expr); ok {
		return v, true
	}
	built, ok := e.build(expr, c)
	if !ok {
		return "", false
	}
	text, err := built.MarshalJSON()
	if err != nil {
		e.report(expr, err)
		return "", false
	}
	return e.canonical(expr, text)
}

// plainLiteral spares the evaluator the great majority of constants.
func plainLiteral(expr ast.Expr) (model.Value, bool) {
	lit, ok := expr.(*ast.BasicLit)
	switch {
	case !ok:
		return "", false
	case lit.Kind == token.STRING:
		text, err := literal.Unquote(lit.Value)
		return model.ValueOf(text), err == nil && !source.IsBytes(lit)
	case lit.Kind == token.INT || lit.Kind == token.FLOAT:
		n, err := strconv.ParseInt(lit.Value, 10, 64)
		return model.ValueOf(n), err == nil
	}
	return model.Value(lit.Value), true
}

// canonical sorts keys and spells numbers as the API server would. An integer beyond int64 is kept
// exactly, since it may be a bound.
func (e *Evaluator) canonical(at ast.Node, text []byte) (model.Value, bool) {
	v := model.Value(text)
	if len(text) <= maxDigits && strings.Trim(string(text), "-0123456789") == "" {
		return v, true
	}
	decoded := v.Unstructured()
	if f, isFloat := decoded.(float64); v != model.Null && decoded == nil || isFloat && math.IsInf(f, 0) {
		e.errorf(at, "limit", "a number here is beyond the limit of a 64-bit float")
		return "", false
	}
	return model.ValueOf(decoded), true
}

// Decode checks the unification of fields against a schema, and fills out from it as encoding/json
// would. It returns the value so that callers can ask for positions.
func Decode[T any](e *Evaluator, decls []*source.Decl, schema cue.Value, out *T) (cue.Value, bool) {
	value, ok := e.Struct(decls)
	if !ok {
		return value, false
	}
	err := Fit(value, schema, out)
	if refusal, refused := err.(misfit); refused { //nolint:errorlint // Fit wraps nothing
		e.reportAgainst(first(decls), refusal.error, value, schema)
	} else if err != nil {
		e.report(first(decls), err)
	}
	return value, err == nil
}

// Struct returns the concrete struct that has the given fields.
func (e *Evaluator) Struct(decls []*source.Decl) (cue.Value, bool) {
	all := &ast.StructLit{}
	size := 0
	for _, d := range decls {
		c := e.closeDecl(d, d.Fields[0])
		if c.expr == nil {
			return cue.Value{}, false
		}
		all.Elts, size = append(all.Elts, &ast.Field{Label: label(d.Name, d.Fields[0].Pos()), Value: c.expr}), size+c.size
	}
	return e.build(first(decls), closed{expr: all, size: size})
}

func first(decls []*source.Decl) ast.Node {
	if len(decls) == 0 {
		return &ast.StructLit{}
	}
	return decls[0].Fields[0]
}

// Fit is the costly part of Decode. It needs no Evaluator, and so can run beside one.
func Fit[T any](value, schema cue.Value, out *T) error {
	checked := value.Unify(schema)
	if err := checked.Validate(cue.Concrete(true), cue.All()); err != nil {
		return misfit{err}
	}
	text, err := checked.MarshalJSON()
	if err != nil {
		return err
	}
	return json.Unmarshal(text, out)
}

// A misfit is CUE's error for a value that its schema refuses.
type misfit struct{ error }

// Compile returns the value of CUE text that is apigen's own. It can run beside the other methods.
func (e *Evaluator) Compile(text string) cue.Value {
	return e.ctx.CompileString(text, cue.Filename(ownText))
}

func (e *Evaluator) compile(at ast.Node, c closed) (cue.Value, bool) {
	if !e.work.Spend(e.found, source.Pos(at.Pos()), c.size+nodeSize*(1+c.ways)) {
		return cue.Value{}, false
	}
	return e.ctx.BuildExpr(c.expr, cue.InferBuiltins(true)), true
}

// build is compile for what must be concrete.
func (e *Evaluator) build(at ast.Node, c closed) (cue.Value, bool) {
	v, ok := e.compile(at, c)
	if !ok {
		return v, false
	}
	if err := v.Validate(cue.Concrete(true)); err != nil {
		e.report(at, err)
		return v, false
	}
	return v, true
}

func (e *Evaluator) report(at ast.Node, err error) {
	for _, one := range errors.Errors(err) {
		format, args := one.Msg()
		e.errorf(at, "bad-constant", format, args...)
	}
}

func (e *Evaluator) errorf(at ast.Node, rule, format string, args ...any) closed {
	e.found.Errorf(source.Pos(at.Pos()), rule, format, args...)
	return closed{}
}

func label(name string, pos token.Pos) ast.Label {
	return &ast.BasicLit{Kind: token.STRING, Value: literal.Label.Quote(name), ValuePos: pos}
}

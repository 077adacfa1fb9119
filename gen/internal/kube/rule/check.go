package rule

import (
	"cmp"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"k8s.io/apiserver/pkg/cel/environment"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// selfType names the type of self in the checker's messages. No rule can spell it.
const selfType = "@self"

// environmentOf returns what a cluster offers to new rules.
func environmentOf(cluster release.Release) *cel.Env {
	return environment.MustBaseEnvSet(cluster.Compatibility()).NewExpressionsEnv()
}

// Prepare sets up CEL's parser and checker, which the first rule would otherwise wait for.
var Prepare = sync.OnceFunc(func() {
	environmentOf(release.Default).Compile(`[{"a": ["b"]}].all(x, !has(x.a) || (size(x.a) > 1 ? x.a[0] != "" : x.a.exists(y, y.matches("b") && y in ["c"])))`)
})

// A site is a type with its rules.
type site struct {
	self     *model.Type
	rules    []*Rule
	findings diag.List
}

func (s *site) length() (n int) {
	for _, r := range s.rules {
		n += len(r.Expr)
	}
	return n
}

// A problem is a finding that has no position yet.
type problem struct{ rule, message string }

func problemf(rule, format string, args ...any) *problem {
	return &problem{rule, fmt.Sprintf(format, args...)}
}

// check completes the site's rules, and removes those that have a problem.
func (c *checker) check(s *site) {
	scopes := map[bool]*scope{}
	s.rules = slices.DeleteFunc(s.rules, func(r *Rule) bool {
		optional := r.OptionalOldSelf()
		if scopes[optional] == nil {
			scopes[optional] = &scope{checker: c, cluster: c.cluster, self: s.self, optional: optional}
		}
		p := scopes[optional].complete(r)
		if p != nil {
			s.findings.Errorf(r.Pos, p.rule, "%s", p.message)
		} else if f := scopes[optional].comparedNull(r); f != nil {
			s.findings.Warnf(r.Pos, "cel-null", "this compares whole objects, and Kubernetes before %s finds one unequal even to itself while its field %q is null; "+
				"compare single fields, or do not admit null", release.EqualWithNull, f.Name)
		}
		return p != nil
	})
	for _, used := range scopes {
		c.release(used.typing)
	}
}

// A scope declares self and oldSelf on one cluster.
type scope struct {
	checker *checker
	cluster release.Release
	self    *model.Type
	// optional makes oldSelf an optional.
	optional bool

	// typing is nil until environment is called.
	*typing
}

func (s *scope) complete(r *Rule) *problem {
	if !Visible(s.self) {
		return problemf("cel-untyped", "the API server runs no rule on JSON of any type (_), nor on lists and maps of it; give the value a type, or {...} for an object")
	}
	if r.Origin == FromRange {
		var p *problem
		r.Sent, _, p = s.check(r.CRD.Rule, "rule")
		return p
	}
	if p := s.checkOptions(r); p != nil {
		return p
	}
	rule, p := s.compile(r.Expr, "rule", types.BoolType)
	if p != nil {
		return p
	}
	r.Tree, r.CRD.Rule, r.Sent = rule.tree, rule.text, rule.sent
	if r.CRD.Rule != r.Expr && r.CRD.Message == "" {
		r.CRD.Message = r.Message // or else the server would print the long form
	}
	r.Transition = readsOldSelf(r.Tree.AST)
	if r.CRD.OptionalOldSelf != nil && !r.Transition {
		return problemf("cel-option", "optionalOldSelf is set, but the rule does not read oldSelf; remove the option")
	}
	if r.CRD.MessageExpression == "" {
		return nil
	}
	message, p := s.compile(r.CRD.MessageExpression, "messageExpression", types.StringType)
	r.MessageTree, r.CRD.MessageExpression, r.SentMessage = message.tree, message.text, message.sent
	return p
}

// A compiled expression has a tree as it was written, and a text and a tree as the CRD has it.
type compiled struct {
	tree *Tree
	text string
	sent *cel.Ast
}

func (s *scope) compile(text, what string, want *types.Type) (compiled, *problem) {
	checked, text, p := s.check(text, what)
	if p != nil {
		return compiled{}, p
	}
	if got := checked.OutputType(); !got.IsExactType(want) {
		return compiled{}, problemf("cel-type", "the %s must give a %s, but gives %s", what, want, readable(cel.FormatCELType(got)))
	}
	if err := s.plan(checked.NativeRep()); err != nil {
		return compiled{}, problemf("cel-compile", "the %s does not compile: %v", what, err)
	}
	f := traceFlow(checked.NativeRep(), s.self)
	if p := cmp.Or(f.problem, checkFunctions(checked.NativeRep(), s.cluster)); p != nil {
		return compiled{}, p
	}
	c := compiled{&Tree{AST: checked.NativeRep(), PromDurations: map[int64]bool{}}, text, checked}
	for _, call := range f.promDurations {
		c.tree.PromDurations[call.ID()] = true
	}
	for _, rewrite := range []func() (string, *problem){
		func() (string, *problem) { return spellOutDurations(c.text, c.tree, f.promDurations) },
		func() (string, *problem) { return mendCalls(c.text, c.sent.NativeRep(), s.cluster) },
	} {
		if text, p = rewrite(); p == nil && text != c.text {
			c.sent, c.text, p = s.check(text, what)
		}
		if p != nil {
			return compiled{}, p
		}
	}
	return c, nil
}

// plan makes a program as the server does, which compiles patterns and converts constants. That is dear,
// so an expression in which nothing can fail there is spared it.
func (s *scope) plan(tree *ast.AST) error {
	doubtful := false
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) { doubtful = doubtful || mayFailToPlan(e) }))
	if !doubtful {
		return nil
	}
	_, err := environmentOf(s.cluster).PlanProgram(tree)
	return err
}

func mayFailToPlan(e ast.Expr) bool {
	if e.Kind() != ast.CallKind {
		return e.Kind() == ast.StructKind
	}
	switch name := e.AsCall().FunctionName(); name {
	case operators.Index, operators.OptIndex:
		_, isNumber := e.AsCall().Args()[1].AsLiteral().(types.Int)
		return !isNumber
	case overloads.Matches:
		args := e.AsCall().Args()
		pattern, _ := args[len(args)-1].AsLiteral().(types.String)
		_, err := syntax.Parse(string(pattern), syntax.Perl)
		return pattern == "" || err != nil
	case operators.NotStrictlyFalse, overloads.Size, overloads.Contains, overloads.StartsWith, overloads.EndsWith:
		return false
	default:
		_, isOperator := operators.FindReverse(name)
		return !isOperator
	}
}

// check returns the checked tree of an expression, and its text without the fields that are omitted.
func (s *scope) check(text, what string) (*cel.Ast, string, *problem) {
	parsed, issues := s.checker.parse(text)
	if issues.Err() != nil {
		return nil, "", doesNotCompile(text, what, issues, "")
	}
	if p := checkGrowth(text, parsed.NativeRep()); p != nil {
		return nil, "", p
	}
	checked, issues := s.environment().Check(parsed)
	if issues.Err() == nil {
		return checked, text, nil
	}
	if shorter, ok := s.withoutOmitted(text, issues); ok {
		return s.check(shorter, what)
	}
	return nil, "", s.explain(text, what, issues)
}

func (s *scope) environment() *cel.Env {
	if s.typing == nil {
		s.typing = s.checker.typingFor(selves{s.cluster, TypeOf(s.self, selfType).String(), s.optional}, s.self)
	}
	s.provider.missed = nil
	return s.env
}

// readable takes the marks out of the names of object types.
func readable(message string) string {
	return strings.NewReplacer(selfType, "self", ".@idx", "[]", ".@elem", "[]", " (in container '')", "").Replace(message)
}

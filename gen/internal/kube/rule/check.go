package rule

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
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

// A site is a type with its rules.
type site struct {
	self     *model.Type
	rules    []*Rule
	findings diag.List
}

// A problem is a finding that has no position yet.
type problem struct{ rule, message string }

func problemf(rule, format string, args ...any) *problem {
	return &problem{rule, fmt.Sprintf(format, args...)}
}

// A checker type-checks rules. It is safe for concurrent use.
type checker struct {
	cluster release.Release
	// parsed has a parse function for each text, since versions of an API repeat their rules.
	parsed sync.Map
}

// check completes the site's rules, and removes those that have a problem.
func (c *checker) check(s *site) {
	scopes := map[bool]*scope{}
	s.rules = slices.DeleteFunc(s.rules, func(r *Rule) bool {
		if r.Origin == FromRange {
			return false
		}
		optional := r.OptionalOldSelf()
		if scopes[optional] == nil {
			scopes[optional] = &scope{checker: c, cluster: c.cluster, self: s.self, optional: optional}
		}
		p := scopes[optional].complete(r)
		if p != nil {
			s.findings.Errorf(r.Pos, p.rule, "%s", p.message)
		}
		return p != nil
	})
}

// parse returns a tree of the caller's own, since checking changes it.
func (c *checker) parse(text string) (*cel.Ast, *cel.Issues) {
	parse, _ := c.parsed.LoadOrStore(text, sync.OnceValues(func() (*cel.Ast, *cel.Issues) {
		return environmentOf(c.cluster).Parse(text)
	}))
	shared, issues := parse.(func() (*cel.Ast, *cel.Issues))()
	if issues.Err() != nil {
		return nil, issues
	}
	message, err := cel.AstToParsedExpr(shared)
	if err != nil {
		panic(err) // the parser made it
	}
	return cel.ParsedExprToAstWithSource(message, shared.Source()), nil
}

// A scope declares self and oldSelf on one cluster.
type scope struct {
	checker *checker
	cluster release.Release
	self    *model.Type
	// optional makes oldSelf an optional.
	optional bool

	env      *cel.Env
	provider *provider
}

func (s *scope) complete(r *Rule) *problem {
	if !Visible(s.self) {
		return problemf("cel-untyped", "the API server runs no rule on JSON of any type (_), nor on lists and maps of it; give the value a type, or {...} for an object")
	}
	p := s.checkOptions(r)
	if p != nil {
		return p
	}
	if r.Tree, r.CRD.Rule, p = s.compile(r.Expr, "rule", types.BoolType); p != nil {
		return p
	}
	if r.CRD.Rule != r.Expr && r.CRD.Message == "" {
		r.CRD.Message = r.Message // or else the server would print the long form
	}
	r.Transition = readsOldSelf(r.Tree.AST)
	if r.CRD.OptionalOldSelf != nil && !r.Transition {
		return problemf("cel-option", "optionalOldSelf is set, but the rule does not read oldSelf; remove the option")
	}
	if r.CRD.MessageExpression != "" {
		r.MessageTree, r.CRD.MessageExpression, p = s.compile(r.CRD.MessageExpression, "messageExpression", types.StringType)
	}
	return p
}

// compile returns the checked tree of an expression, and its text for the CRD.
func (s *scope) compile(text, what string, want *types.Type) (*Tree, string, *problem) {
	parsed, issues := s.checker.parse(text)
	if issues.Err() != nil {
		return nil, "", doesNotCompile(text, what, issues, "")
	}
	if p := checkGrowth(parsed.NativeRep()); p != nil {
		return nil, "", p
	}
	checked, issues := s.environment().Check(parsed)
	if issues.Err() != nil {
		if shorter, ok := s.withoutOmitted(text, issues); ok {
			return s.compile(shorter, what, want)
		}
		return nil, "", s.explain(text, what, issues)
	}
	if got := checked.OutputType(); !got.IsExactType(want) {
		return nil, "", problemf("cel-type", "the %s must give a %s, but gives %s", what, want, readable(cel.FormatCELType(got)))
	}
	f := traceFlow(checked.NativeRep(), s.self)
	if f.problem != nil {
		return nil, "", f.problem
	}
	tree := &Tree{AST: checked.NativeRep(), PromDurations: map[int64]bool{}}
	for _, call := range f.promDurations {
		tree.PromDurations[call.ID()] = true
	}
	text, p := spellOutDurations(text, tree, f.promDurations)
	return tree, text, p
}

func (s *scope) environment() *cel.Env {
	if s.env == nil {
		base := environmentOf(s.cluster)
		s.provider = &provider{Provider: base.CELTypeProvider(), cluster: s.cluster, objects: map[string]*model.Type{}}
		self := s.provider.declare(s.self, selfType)
		oldSelf := self
		if s.optional {
			oldSelf = types.NewOptionalType(self)
		}
		env, err := base.Extend(cel.CustomTypeProvider(s.provider), cel.Variable("self", self), cel.Variable("oldSelf", oldSelf))
		if err != nil {
			panic(err) // two variables cannot conflict with the base
		}
		s.env = env
	}
	s.provider.missed = nil
	return s.env
}

// readable takes the marks out of the names of object types.
func readable(message string) string {
	return strings.NewReplacer(selfType, "self", ".@idx", "[]", ".@elem", "[]", " (in container '')", "").Replace(message)
}

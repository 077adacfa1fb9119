// Package rule turns all that no schema keyword can carry into CEL.
//
// A type's rules are the author's and those derived from its constraints: ranges, bounds beyond
// 2^53, comparisons, conditionals, map keys and immutable fields. They depend on the type alone,
// never on where it is used, so a shared type is compiled once.
//
// Rules are checked in the API server's own CEL environment for the project's oldest cluster. Their
// cost depends on the lists and maps around them, so package install judges it on the whole CRD.
package rule

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
	"apigen.dev/apigen/gen/internal/parallel"
)

// A Rule is one entry of x-kubernetes-validations.
type Rule struct {
	Pos    diag.Pos
	Origin Origin
	// Expr is the rule for people. It differs from CRD.Rule where that spells out how to read a
	// Prometheus duration, or a call that an older cluster gets wrong.
	Expr string
	// Message is what the server says when the rule fails, unless a messageExpression replaces it.
	Message string
	// Path is the rule's fieldPath as errors print it, such as "disk.id" or "labels[app]".
	Path string
	// Transition says that the rule reads oldSelf.
	Transition bool
	ServerOnly bool
	CRD        apiextensionsv1.ValidationRule

	// Tree is Expr, checked. It is nil where Origin is FromRange: the type's Range says it all.
	Tree *Tree
	// MessageTree is the messageExpression, checked, or nil.
	MessageTree *Tree
	// Sent and SentMessage are CRD.Rule and CRD.MessageExpression, checked. They are read-only.
	Sent, SentMessage *cel.Ast
}

// OptionalOldSelf reports whether the rule also runs where there is no old value.
func (r *Rule) OptionalOldSelf() bool { return r.CRD.OptionalOldSelf != nil && *r.CRD.OptionalOldSelf }

// An Origin says what a rule was made from.
type Origin string

// The origins.
const (
	FromAuthor      Origin = "@cel"
	FromRange       Origin = "@range"
	FromBound       Origin = "bound"
	FromComparison  Origin = "comparison"
	FromConditional Origin = "if"
	FromMapKey      Origin = "map key"
	FromImmutable   Origin = "@immutable"
)

// A Tree is a checked expression.
type Tree struct {
	*ast.AST
	// PromDurations holds the ids of the calls of duration() that may get a Prometheus duration.
	PromDurations map[int64]bool
}

// A Set holds the rules of an API. It is read-only, and so safe for concurrent use. A nil Set has
// no rules.
type Set struct {
	rules   map[model.Identity][]*Rule
	cluster release.Release
}

// For returns the rules at t in source order.
func (s *Set) For(t *model.Type) []*Rule {
	if s == nil {
		return nil
	}
	return s.rules[t.Identity()]
}

// Validations returns the rules at t as a CRD has them.
func (s *Set) Validations(t *model.Type) []apiextensionsv1.ValidationRule {
	var validations []apiextensionsv1.ValidationRule
	for _, r := range s.For(t) {
		validations = append(validations, r.CRD)
	}
	return validations
}

// Program returns the CRD form of a rule, ready to evaluate. Each call builds a new one.
func (s *Set) Program(r *Rule) (cel.Program, error) {
	return environmentOf(s.cluster).PlanProgram(r.Sent.NativeRep())
}

// Compile derives and checks the rules of every type. A rule with an error is left out of the set.
func Compile(api *model.API) (*Set, diag.List) {
	set := &Set{rules: map[model.Identity][]*Rule{}, cluster: api.Settings.Kubernetes}
	d := newDeriver(api)
	var sites []*site
	distinct := distinctTypes(api)
	for _, t := range distinct {
		if rules := d.rules(t); len(rules) > 0 {
			sites = append(sites, &site{self: t, rules: rules})
		}
	}

	c := newChecker(set.cluster, sites)
	parallel.HeaviestFirst(len(sites), func(i int) int { return sites[i].length() }, func(i int) { c.check(sites[i]) })
	findings := d.findings
	for _, s := range sites {
		set.rules[s.self.Identity()] = s.rules
		findings = append(findings, s.findings...)
	}
	findings = append(findings, set.checkPairing(distinct)...)
	return set, findings.Sorted()
}

// distinctTypes returns one type for each identity in the API.
func distinctTypes(api *model.API) []*model.Type {
	var distinct []*model.Type
	seen := map[model.Identity]bool{}
	model.WalkDefs(func(t *model.Type) {
		if !seen[t.Identity()] {
			seen[t.Identity()] = true
			distinct = append(distinct, t)
		}
	}, api.Packages...)
	return distinct
}

package install

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/apiserver/pkg/cel/library"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// costOf returns the most that one run of an expression may cost, as the cluster sees it.
func costOf(checked *cel.Ast, self *apiservercel.DeclType, c release.Release) uint64 {
	if checked == nil {
		return 0
	}
	env := environment.MustBaseEnvSet(c.Compatibility()).NewExpressionsEnv()
	cost, err := env.EstimateCost(blinded(checked, c), &library.CostEstimator{SizeEstimator: sizes{self}},
		checker.OverloadCostEstimate(unsized, func(checker.CostEstimator, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
			return &checker.CallEstimate{}
		}))
	if err != nil {
		panic(err) // only an option can fail
	}
	return cost.Max
}

// sizes measures a value by its path. As on the server, every path starts at self, whatever its
// first step is.
type sizes struct{ self *apiservercel.DeclType }

func (s sizes) EstimateSize(value checker.AstNode) *checker.SizeEstimate {
	if len(value.Path()) == 0 {
		return nil
	}
	at := s.self
	for _, step := range value.Path()[1:] {
		switch field := at.Fields[step]; {
		case field != nil:
			at = field.Type
		case step == "@keys":
			at = at.KeyType
		case step == "@items", step == "@values":
			at = at.ElemType
		default:
			at = nil
		}
		if at == nil {
			return nil
		}
	}
	return &checker.SizeEstimate{Max: uint64(at.MaxElements)}
}

func (sizes) EstimateCallCost(string, string, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
	return nil
}

// An estimate is the cost of one run of a rule, and the values on whose size it depends.
type estimate struct {
	cost uint64
	// inputs are places below a root that stands for the rule's own.
	inputs []*place
	// blindSpot, unless nil, is why no bound can help.
	blindSpot *blindSpot
}

// inputsAt returns the inputs of the rule where it stands at the given place.
func (e estimate) inputsAt(at *place) []*place {
	var move func(*place) *place
	move = func(input *place) *place {
		if input.parent == nil {
			return at
		}
		return &place{input.t, strings.TrimPrefix(at.path+strings.TrimPrefix(input.path, "self"), "."), move(input.parent)}
	}
	moved := make([]*place, len(e.inputs))
	for i, input := range e.inputs {
		moved[i] = move(input)
	}
	return moved
}

// estimate finds a rule's inputs by experiment: it shrinks each value that the rule may read, and
// asks the server's code whether the cost falls.
func (tr *translator) estimate(o overrun) estimate {
	self := o.at.self()
	cost := func(c release.Release) uint64 { return costOf(o.expression(), self, c) }
	e := estimate{cost: cost(tr.cluster)}
	candidates := tr.mentioned(&place{t: o.at.t, path: "self"}, self, o.rule.FieldNames())
	const mostTrials = 64
	candidates = candidates[:min(len(candidates), mostTrials)]
	// All shrink first, since a cost that has overflowed hides the fall of any one.
	for _, c := range candidates {
		c.decl.MaxElements = 1
		defer func() { c.decl.MaxElements = c.size }()
	}
	least := cost(tr.cluster)
	for _, b := range blindSpots {
		const limit = validation.StaticEstimatedCostLimit
		if least > limit && !tr.cluster.Has(b.until) && b.in(o.expression().NativeRep()) != nil && cost(release.Release(b.until)) <= limit {
			return estimate{blindSpot: &b}
		}
	}
	for _, c := range candidates {
		c.decl.MaxElements = c.size
		if cost(tr.cluster) > least {
			e.inputs = append(e.inputs, c.at)
		}
		c.decl.MaxElements = 1
	}
	return e
}

// A candidate is a value with a size, as the cost estimator knows it.
type candidate struct {
	at   *place
	decl *apiservercel.DeclType
	size int64
}

// mentioned returns the values that an author can bound, below fields of the given names.
func (tr *translator) mentioned(at *place, decl *apiservercel.DeclType, names map[string]bool) []candidate {
	if decl == nil {
		return nil
	}
	var found []candidate
	if limitOf(at.t).function != "" && !ignoresLength(tr.cluster, at.t) && decl.MaxElements > 1 {
		found = append(found, candidate{at, decl, decl.MaxElements})
	}
	switch s := at.t.Shape.(type) {
	case *model.List:
		return slices.Concat(found, tr.mentioned(at.element(s.Item), decl.ElemType, names))
	case *model.Map:
		return slices.Concat(found, tr.mentioned(at.element(s.Value), decl.ElemType, names))
	case *model.Struct:
		for _, f := range s.Fields {
			name, _ := apiservercel.Escape(f.Name)
			if declared := decl.Fields[name]; declared != nil && names[f.Name] {
				found = append(found, tr.mentioned(at.field(f), declared.Type, names)...)
			}
		}
	}
	return found
}

package install

import (
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celmodel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

type estimateKey struct {
	t         *model.Type
	rule      int
	inMessage bool
}

// An estimate is the cost of one run of a rule, and the values on whose size it depends.
type estimate struct {
	cost uint64
	// inputs are places below a root that stands for the rule's own.
	inputs []*place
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
func (tr *translator) estimate(key estimateKey) estimate {
	compiler := tr.compiler(key)
	cost := func() uint64 {
		if key.inMessage {
			return compiler.compile().MessageExpressionMaxCost
		}
		return compiler.compile().MaxCost
	}
	e := estimate{cost: cost()}
	candidates := tr.mentioned(&place{t: key.t, path: "self"}, compiler.self, tr.rules.For(key.t)[key.rule].FieldNames())
	const mostTrials = 64
	candidates = candidates[:min(len(candidates), mostTrials)]
	// All shrink first, since a cost that has overflowed hides the fall of any one.
	for _, c := range candidates {
		c.decl.MaxElements = 1
	}
	least := cost()
	for _, c := range candidates {
		c.decl.MaxElements = c.size
		if cost() > least {
			e.inputs = append(e.inputs, c.at)
		}
		c.decl.MaxElements = 1
	}
	return e
}

// A compiler compiles one rule as the server does, with the sizes that self has at the time.
type compiler struct {
	schema  *schema.Structural
	self    *apiservercel.DeclType
	cluster release.Release
}

// compile returns the zero result for a rule that does not compile, which only costs advice.
func (c compiler) compile() cel.CompilationResult {
	if c.self == nil {
		return cel.CompilationResult{}
	}
	results, err := cel.Compile(c.schema, c.self, celconfig.PerCallLimit, environment.MustBaseEnvSet(c.cluster.Compatibility()), cel.NewExpressionsEnvLoader())
	if err != nil {
		return cel.CompilationResult{}
	}
	return results[0]
}

func (tr *translator) compiler(key estimateKey) compiler {
	schemas := structural.New(structural.Options{})
	external := schemas.Schema(key.t)
	for _, k := range tr.resource.Versions {
		if k.Def.Type == key.t {
			external.Properties = schemas.Root(k).Properties
		}
	}
	external.XValidations = tr.rules.Validations(key.t)[key.rule : key.rule+1]
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&external, &internal, nil); err != nil {
		return compiler{}
	}
	age(tr.cluster, &internal, false, true)
	s, err := schema.NewStructural(&internal)
	if err != nil {
		return compiler{}
	}
	return compiler{s, celmodel.SchemaDeclType(s, s.XEmbeddedResource), tr.cluster}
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

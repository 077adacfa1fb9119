package example

import (
	"reflect"
	"regexp"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	celschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/util/compatibility"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// A judge gives the server's verdict on one value at a time, and builds what it needs for that
// when a value first asks.
type judge struct {
	cluster release.Release
	rules   *rule.Set
	// effort is the work on the present manifest, in about the units of CEL's cost.
	effort uint64

	keywords map[model.Identity]validation.SchemaValidator
	patterns map[string]*regexp.Regexp
	programs map[string]cel.Program
	clues    map[*rule.Rule]*clues
	schemas  map[model.Identity]*schema.Structural
	presets  map[*model.Struct]map[string]any
}

// maxEffort ends the search for one manifest; real APIs take a few thousand. Counting work and not
// time keeps the result the same.
const maxEffort = 300_000

func (j *judge) exhausted() bool { return j.effort > maxEffort }

// spend counts one check of n, which may read each field and branch of its type.
func (j *judge) spend(n *node) {
	const least, perBranch = 20, 10
	work := least + n.size
	if s, ok := n.t.Shape.(*model.Struct); ok {
		work += len(s.Fields)
	}
	for _, logic := range n.t.Constraints.Logic {
		work += perBranch * len(logic.Branches)
	}
	j.effort += uint64(work)
}

func newJudge(cluster release.Release, rules *rule.Set) judge {
	return judge{
		cluster: cluster, rules: rules,
		keywords: map[model.Identity]validation.SchemaValidator{},
		patterns: map[string]*regexp.Regexp{},
		programs: map[string]cel.Program{},
		clues:    map[*rule.Rule]*clues{},
		schemas:  map[model.Identity]*schema.Structural{},
		presets:  map[*model.Struct]map[string]any{},
	}
}

// remembered returns the entry of key, which it first builds if there is none.
func remembered[K comparable, V any](memory map[K]V, key K, build func() V) V {
	v, ok := memory[key]
	if !ok {
		v = build()
		memory[key] = v
	}
	return v
}

// judged completes a new node.
func (j *judge) judged(n *node) *node {
	for _, m := range n.members {
		n.size, n.faults = min(n.size+m.size, maxSize+1), min(n.faults+m.faults, maxSize)
	}
	j.spend(n)
	if n.size > maxSize {
		n.broken = []*clues{{}}
	} else if n.broken = j.brokenKeywords(n); n.json != nil && (n.broken == nil || n.form != leaf) {
		n.broken = append(n.broken, j.brokenRules(n)...)
	}
	n.faults += len(n.broken)
	return n
}

func (j *judge) brokenKeywords(n *node) []*clues {
	var broken []*clues
	if v := j.validator(n.t); v != nil {
		if !j.matches(n) || len(v.Validate(n.json).Errors) > 0 {
			broken = append(broken, keywordClues(n.t))
			// Each missing entry counts, so that adding one is progress.
			for i := len(n.members) + 1; n.t.Constraints.Properties.Min != nil && i < int(min(*n.t.Constraints.Properties.Min, maxSize)); i++ {
				broken = append(broken, broken[0])
			}
		}
	}
	switch s := n.t.Shape.(type) {
	case *model.List:
		if repeats(s, n) {
			broken = append(broken, keyClues(s))
		}
	case *model.Struct:
		if i := n.index("name"); s.Meta && i >= 0 {
			if name, _ := n.members[i].json.(string); apivalidation.NameIsDNSSubdomain(name, false) != nil {
				broken = append(broken, namesClue("name"))
			}
		}
	}
	return broken
}

// matches checks the first pattern of a string. The server's code would do the same, but it copies its
// whole cache of patterns for each new one, which takes quadratic time.
func (j *judge) matches(n *node) bool {
	text, isText := n.json.(string)
	if !isText || len(n.t.Constraints.Patterns) == 0 {
		return true
	}
	source := n.t.Constraints.Patterns[0]
	pattern := remembered(j.patterns, source, func() *regexp.Regexp {
		pattern, _ := regexp.Compile(source) // without one, nothing passes
		return pattern
	})
	return pattern != nil && pattern.MatchString(text)
}

// validator checks t's own keywords but for that pattern. It is nil where there are none.
func (j *judge) validator(t *model.Type) validation.SchemaValidator {
	return remembered(j.keywords, t.Identity(), func() validation.SchemaValidator {
		if reflect.ValueOf(structural.Keywords(t.Constraints)).IsZero() {
			return nil
		}
		own := structural.Node(&model.Type{Shape: t.Shape, Constraints: t.Constraints, Nullable: true})
		own.Pattern = ""
		var internal apiextensions.JSONSchemaProps
		if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&own, &internal, nil); err != nil {
			return nil // package admit has the last word
		}
		v, _, _ := validation.NewSchemaValidatorForVersion(&internal, compatibility.DefaultBuildEffectiveVersion().BinaryVersion())
		return v
	})
}

func unique(l *model.List) bool { return l.ListType == model.ListSet || l.ListType == model.ListMap }

// identity is what no two items of a set or a map list may share.
func identity(l *model.List, item *node) model.Value {
	if item.size > maxSize {
		return "" // it may be too large to spell out
	}
	entries, isObject := item.json.(map[string]any)
	if !isObject || len(l.Keys) == 0 {
		return model.ValueOf(item.json)
	}
	keys := make([]any, len(l.Keys))
	for i, key := range l.Keys {
		keys[i] = entries[key]
	}
	return model.ValueOf(keys)
}

func repeats(l *model.List, n *node) bool {
	if !unique(l) || len(n.members) < 2 {
		return false
	}
	distinct := map[model.Value]bool{}
	for _, m := range n.members {
		distinct[identity(l, m.node)] = true
	}
	return len(distinct) < len(n.members)
}

// brokenRules runs the rules of a creation. An error counts as a refusal, as on the server.
func (j *judge) brokenRules(n *node) []*clues {
	var broken []*clues
	var variables map[string]any
	for _, r := range j.rules.For(n.t) {
		if r.Transition && !r.OptionalOldSelf() {
			continue
		}
		if variables == nil {
			variables = map[string]any{"self": celschema.UnstructuredToVal(n.json, j.schema(n.t)), "oldSelf": types.OptionalNone}
		}
		if j.spend(n); j.exhausted() || !j.holds(r, variables) {
			broken = append(broken, remembered(j.clues, r, func() *clues { return ruleClues(r) }))
		}
	}
	return broken
}

func (j *judge) holds(r *rule.Rule, variables map[string]any) bool {
	program := remembered(j.programs, r.CRD.Rule, func() cel.Program {
		program, _ := j.rules.Program(r) // without one, nothing passes
		return program
	})
	if program == nil {
		return false
	}
	result, details, _ := program.Eval(variables)
	if cost := details.ActualCost(); cost != nil {
		j.effort += *cost
	} else {
		j.effort += celconfig.PerCallLimit // it was cut off there
	}
	return result == types.True
}

// schema returns as much of t's schema as gives JSON its types in CEL. Null is judged elsewhere.
func (j *judge) schema(t *model.Type) *schema.Structural {
	return remembered(j.schemas, t.Identity(), func() *schema.Structural {
		own := structural.Node(&model.Type{Shape: t.Shape, Constraints: &model.Constraints{}})
		s := &schema.Structural{
			Generic:         schema.Generic{Type: own.Type, Nullable: true},
			Extensions:      schema.Extensions{XIntOrString: own.XIntOrString, XEmbeddedResource: own.XEmbeddedResource, XListType: own.XListType, XListMapKeys: own.XListMapKeys},
			ValueValidation: &schema.ValueValidation{Format: t.Constraints.Format},
		}
		switch shape := t.Shape.(type) {
		case *model.List:
			s.Items = j.schema(shape.Item)
		case *model.Map:
			s.AdditionalProperties = &schema.StructuralOrBool{Structural: j.schema(shape.Value), Bool: true}
		case *model.Struct:
			s.Properties = make(map[string]schema.Structural, len(shape.Fields))
			for _, f := range shape.Fields {
				s.Properties[f.Name] = *j.schema(f.Type)
			}
		}
		return s
	})
}

func (j *judge) defaults(s *model.Struct) map[string]any {
	return remembered(j.presets, s, func() map[string]any {
		defaults := map[string]any{}
		for _, f := range s.Fields {
			if f.Type.Default != "" {
				defaults[f.Name] = f.Type.Default.Unstructured()
			}
		}
		return defaults
	})
}

package install

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/google/cel-go/common/types"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// defaultsInMaps checks the defaults below the values of maps. The server overlooks those when it
// installs a CRD, and then refuses each object that relies on a bad one.
func defaultsInMaps(p *props, path *field.Path) (errs field.ErrorList) {
	for name, child := range p.Properties {
		if child.Type == "object" || child.Type == "array" {
			errs = append(errs, defaultsInMaps(&child, path.Child("properties").Key(name))...)
		}
	}
	if p.Items != nil {
		errs = append(errs, defaultsInMaps(p.Items.Schema, path.Child("items"))...)
	}
	if p.AdditionalProperties == nil || p.AdditionalProperties.Schema == nil {
		return errs
	}
	value, path := p.AdditionalProperties.Schema, path.Child("additionalProperties")
	// A schema that cannot be read is for the server's own validation to report.
	if s, err := schema.NewStructural(value); err == nil {
		invalid, _ := defaulting.ValidateDefaults(context.Background(), path, s, false, true)
		errs = append(errs, invalid...)
	}
	return append(errs, defaultsInMaps(value, path)...)
}

// checkDefault runs the rules at and below a place on its default, as a change and as a new value.
func (w *ruleWalk) checkDefault(at stop) {
	// Rules rely on the keywords, so they are not run on a default that those have refused.
	refused := func(f diag.Finding) bool { return f.Rule == "crd-default" && f.Pos == at.t.DefaultPos }
	if at.schema.Default == nil || slices.ContainsFunc(w.findings, refused) {
		return
	}
	type key struct {
		model.Identity
		value model.Value
	}
	errs := once(&w.defaults, key{at.t.Identity(), at.t.Default}, func() field.ErrorList {
		s, err := schema.NewStructural(at.schema)
		if err != nil {
			return nil // a schema that cannot be read is for the server's own validation to report
		}
		if w.surelyHold(w.addReachedRules(s, at.t, []any{s.Default.Object})) {
			return nil
		}
		validator, value := cel.NewValidator(s, s.XEmbeddedResource, celconfig.PerCallLimit), s.Default.Object
		for _, old := range []any{value, nil} {
			if errs, _ := validator.Validate(context.Background(), field.NewPath("default"), s, value, old, celconfig.RuntimeCELCostBudget); errs != nil {
				return errs
			}
		}
		return nil
	})
	for _, err := range errs {
		w.inSchema(at.place, "."+err.Field, err)
	}
}

// A reach is a place with rules, and the values that a default has there.
type reach struct {
	schema *schema.Structural
	rules  []*rule.Rule
	values []any
}

// addReachedRules puts back the rules of each place in s at which the values have something, and
// returns those places. A field's own default is passed over, as it is checked by itself.
func (w *ruleWalk) addReachedRules(s *schema.Structural, t *model.Type, values []any) (reached []reach) {
	if len(values) == 0 || !w.hasRules(t) {
		return nil
	}
	if s.XValidations = w.rules.Validations(t); s.XValidations != nil {
		reached = []reach{{s, w.rules.For(t), values}}
	}
	switch shape := t.Shape.(type) {
	case *model.List:
		items := below(values, func(list []any) []any { return list })
		return append(reached, w.addReachedRules(s.Items, shape.Item, items)...)
	case *model.Map:
		entries := below(values, func(object map[string]any) []any { return slices.Collect(maps.Values(object)) })
		return append(reached, w.addReachedRules(s.AdditionalProperties.Structural, shape.Value, entries)...)
	case *model.Struct:
		for _, f := range shape.Fields {
			child, listed := s.Properties[f.Name]
			if !listed {
				continue
			}
			members := slices.DeleteFunc(below(values, func(object map[string]any) []any { return []any{object[f.Name]} }),
				func(v any) bool { return v == nil || reflect.DeepEqual(v, child.Default.Object) })
			reached = append(reached, w.addReachedRules(&child, f.Type, members)...)
			s.Properties[f.Name] = child
		}
	}
	return reached
}

// surelyHold runs the rules as they have been compiled, which spares the server's code from doing that
// again. Whatever is in doubt is left to that code, and so are the errors.
func (w *ruleWalk) surelyHold(reached []reach) bool {
	var cost uint64
	for _, at := range reached {
		for _, r := range at.rules {
			if r.OptionalOldSelf() || at.schema.XEmbeddedResource {
				return false
			}
			program, err := w.rules.Program(r)
			if err != nil {
				return false
			}
			for _, value := range at.values {
				self := cel.UnstructuredToVal(value, at.schema)
				result, details, _ := program.Eval(map[string]any{"self": self, "oldSelf": self})
				if result != types.True || details.ActualCost() == nil {
					return false
				}
				if cost += *details.ActualCost(); cost >= celconfig.RuntimeCELCostBudget {
					return false
				}
			}
		}
	}
	return true
}

// below collects the parts of those values that are a T.
func below[T any](values []any, parts func(T) []any) (all []any) {
	for _, v := range values {
		if whole, ok := v.(T); ok {
			all = append(all, parts(whole)...)
		}
	}
	return all
}

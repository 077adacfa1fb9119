package install

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"apigen.dev/apigen/gen/internal/diag"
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
		if err != nil || !w.addReachedRules(s, at.t, []any{s.Default.Object}) {
			return nil // a schema that cannot be read is for the server's own validation to report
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

// addReachedRules puts back the rules of each place in s at which the values have something, and
// reports whether there are any. A field's own default is passed over, as it is checked by itself.
func (w *ruleWalk) addReachedRules(s *schema.Structural, t *model.Type, values []any) (added bool) {
	if len(values) == 0 || !w.hasRules(t) {
		return false
	}
	s.XValidations = w.rules.Validations(t)
	added = len(s.XValidations) > 0
	switch shape := t.Shape.(type) {
	case *model.List:
		items := below(values, func(list []any) []any { return list })
		return w.addReachedRules(s.Items, shape.Item, items) || added
	case *model.Map:
		entries := below(values, func(object map[string]any) []any { return slices.Collect(maps.Values(object)) })
		return w.addReachedRules(s.AdditionalProperties.Structural, shape.Value, entries) || added
	case *model.Struct:
		for _, f := range shape.Fields {
			child, listed := s.Properties[f.Name]
			members := slices.DeleteFunc(below(values, func(object map[string]any) []any { return []any{object[f.Name]} }),
				func(v any) bool { return v == nil || reflect.DeepEqual(v, child.Default.Object) })
			if listed && w.addReachedRules(&child, f.Type, members) {
				s.Properties[f.Name], added = child, true
			}
		}
	}
	return added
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

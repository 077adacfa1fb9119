package install

import (
	"context"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// defaultsInMaps checks the defaults below the values of maps. The server overlooks those when it
// installs a CRD, and then refuses each object that relies on a bad one.
func defaultsInMaps(p *apiextensions.JSONSchemaProps, path *field.Path) (errs field.ErrorList) {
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

// takenDefaults are those that have been checked and removed, by their path.
type takenDefaults map[string]any

// take checks the defaults of optional objects and lists with rules in them, and removes
// them from p. For each of these the server would compile every rule below it once more, though the
// default reaches few. Nothing else that the server checks depends on such a default.
func (taken takenDefaults) take(p *apiextensions.JSONSchemaProps, path *field.Path) (errs field.ErrorList) {
	if p.Items != nil {
		return taken.take(p.Items.Schema, path.Child("items"))
	}
	for name, child := range p.Properties {
		// In metadata the server has terms of its own.
		if child.Type != "object" && child.Type != "array" || name == "metadata" {
			continue
		}
		at := path.Child("properties").Key(name)
		errs = append(errs, taken.take(&child, at)...)
		if child.Default == nil || slices.Contains(p.Required, name) || !validation.SchemaHas(&child, hasRules) {
			continue
		}
		s, err := schema.NewStructural(&child)
		if err != nil {
			continue
		}
		taken.keepReachedRules(s, at, []any{s.Default.Object})
		// On its own, s would be taken for the root of a resource.
		parent := &schema.Structural{Properties: map[string]schema.Structural{name: *s}}
		if invalid, err := defaulting.ValidateDefaults(context.Background(), path, parent, false, true); err == nil {
			errs = append(errs, invalid...)
			taken[at.String()], child.Default = s.Default.Object, nil
			p.Properties[name] = child
		}
	}
	return errs
}

func hasRules(p *apiextensions.JSONSchemaProps) bool { return len(p.XValidations) > 0 }

// keepReachedRules removes the rules of each place in s at which the values have nothing, or only a
// default that has been checked.
func (taken takenDefaults) keepReachedRules(s *schema.Structural, path *field.Path, values []any) {
	if len(values) > 0 {
		checked := taken[path.String()]
		values = slices.DeleteFunc(values, func(v any) bool { return checked != nil && reflect.DeepEqual(v, checked) })
	}
	if len(values) == 0 {
		s.XValidations = nil
	}
	if s.Items != nil {
		var items []any
		for _, v := range values {
			list, _ := v.([]any)
			items = append(items, list...)
		}
		taken.keepReachedRules(s.Items, path.Child("items"), items)
	}
	for name, child := range s.Properties {
		var members []any
		for _, v := range values {
			object, _ := v.(map[string]any)
			if member, set := object[name]; set {
				members = append(members, member)
			}
		}
		taken.keepReachedRules(&child, path.Child("properties").Key(name), members)
		s.Properties[name] = child
	}
}

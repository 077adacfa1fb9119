package importer_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"

	"apigen.dev/apigen/gen/internal/model"
)

type schema = apiextensionsv1.JSONSchemaProps

var (
	fieldNames = []string{"a", "b", "name", "type", "items", "string", "list", "api", "int32", "matchN", "strings", "if", "null", "_x", "#x", "_",
		"x-y", "a.b/c", "with space", `q"uote`, `back\slash`, "$ref", "größe", "1st", "A", "", "kind", "deepCopy", "a,b", "a=b"}
	texts    = []string{"a", "b", "ab", "abc", "", "10.0.0.1", `"q"`, `\(x)`, "two\nlines", `"#`, "ü", "YQ=="}
	docs     = []string{"Plain.", "WidgetPart is a part.", "Two\nlines.", "One.\n\n  - indented\n\tcode", "bell \a and\r\nreturn", `"""`, "// */ `x` @go(Y)", "\ufeffmark"}
	patterns = []string{"^a", "b$", `^\w*$`, `^[^"]*$`, `\\?`}
	types    = []string{"string", "string", "integer", "number", "boolean", "array", "object", "object", "object", "either", "any"}
)

// A randomizer makes structural schemas. Unless it is wild, apigen must give each back word for word.
type randomizer struct {
	*rand.Rand
	wild bool
	// made are schemas to use again, as real CRDs do.
	made []schema
}

func pick[T any](r *randomizer, options ...T) T { return options[r.IntN(len(options))] }

func (r *randomizer) oneIn(n int) bool { return r.IntN(n) == 0 }

func sometimes[T any](r *randomizer, options ...T) *T {
	if r.oneIn(4) {
		return new(pick(r, options...))
	}
	return nil
}

func raw(value any) *apiextensionsv1.JSON {
	return &apiextensionsv1.JSON{Raw: []byte(model.ValueOf(value))}
}

func (r *randomizer) schema(depth int) schema {
	var s schema
	if len(r.made) > 0 && r.oneIn(5) {
		s = *new(pick(r, r.made...)).DeepCopy()
		r.reword(&s, r.oneIn(4))
	} else if s = r.shape(depth); depth < 3 {
		r.made = append(r.made, *s.DeepCopy())
	}
	if !r.oneIn(3) {
		s.Description = pick(r, docs...)
	}
	s.Nullable = r.oneIn(8)
	if r.oneIn(10) {
		s.Title, s.ExternalDocs = pick(r, texts...), &apiextensionsv1.ExternalDocumentation{URL: "https://example.com", Description: pick(r, texts...)}
	}
	if value := r.value(&s); value != nil && r.oneIn(3) && (!s.XIntOrString || s.Type == "") && admits(s, value) {
		*pick(r, &s.Default, &s.Default, &s.Example) = raw(value)
	} else if s.Type != "" && s.Enum == nil && r.oneIn(6) && !strings.Contains(string(model.ValueOf(s)), "preserve") {
		s.XValidations = append(s.XValidations, apiextensionsv1.ValidationRule{Rule: pick(r, "true", "1 < 2 &&\n  'a' != \"\\\\\"\n"), Message: pick(r, "no", `"no", \(x)`)})
	}
	return s
}

// reword changes a few of the descriptions inside s, or strips them all.
func (r *randomizer) reword(s *schema, strip bool) {
	if strip {
		s.Description = ""
	} else if r.oneIn(8) {
		s.Description = pick(r, docs...)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		child := s.Properties[name]
		r.reword(&child, strip)
		s.Properties[name] = child
	}
	if s.Items != nil {
		r.reword(s.Items.Schema, strip)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		r.reword(s.AdditionalProperties.Schema, strip)
	}
}

func (r *randomizer) shape(depth int) schema {
	s := schema{Type: pick(r, types...)}
	switch s.Type {
	case "string":
		s.Format = pick(r, "", "", "", "", "byte", "ipv4", "duration", "my format")
	case "integer":
		s.Format = pick(r, "", "int32", "int64", "uint8")
	case "number":
		s.Format = pick(r, "", "double", "float")
	case "array":
		s.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(r.child(depth))}
		s.XListType, s.XPreserveUnknownFields = sometimes(r, "atomic"), sometimes(r, true)
	case "object":
		r.object(&s, depth)
	case "either":
		s = schema{XIntOrString: true, Type: pick(r, "", "", "", "string")}
	case "any":
		s = schema{XPreserveUnknownFields: new(true)}
	}
	outer := s
	r.keywords(&s, &outer, false)
	r.logic(&s, &outer, 2)
	if s.XIntOrString && s.AnyOf == nil && r.oneIn(2) {
		s.AnyOf = []schema{{Type: "integer"}, {Type: "string"}}
	}
	if s.Enum != nil && !slices.ContainsFunc(s.Enum, func(v apiextensionsv1.JSON) bool { return admits(s, model.Value(v.Raw).Unstructured()) }) {
		s.Enum = nil // apigen refuses a type that has no value
	}
	return s
}

func (r *randomizer) child(depth int) schema {
	if depth == 0 {
		return schema{Type: "string"}
	}
	return r.schema(depth - 1)
}

func (r *randomizer) object(s *schema, depth int) {
	s.XMapType, s.XPreserveUnknownFields = sometimes(r, "atomic", "granular"), sometimes(r, true)
	if r.oneIn(4) {
		s.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(r.child(depth))}
		return
	}
	s.Properties = map[string]schema{}
	for range r.IntN(6) {
		s.Properties[pick(r, fieldNames...)] = r.child(depth)
	}
	switch r.IntN(12) {
	case 0:
		s.XEmbeddedResource, s.Properties["kind"] = true, schema{Type: "string"}
		if r.oneIn(2) {
			s.Properties["metadata"] = schema{Type: "object", Properties: map[string]schema{"name": {Type: "string", MaxLength: new(int64(9))}}}
		}
	case 1:
		s.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: len(s.Properties) > 0 || r.oneIn(2)}
	case 2:
		if len(s.Properties) > 0 {
			s.Type, s.XMapType, s.XPreserveUnknownFields = "", nil, new(true)
		}
	}
}

// keywords adds to s what constrains a value of type outer.
func (r *randomizer) keywords(s, outer *schema, inBranch bool) {
	typeless := outer.Type == "" && !outer.XIntOrString
	applies := func(names ...string) bool {
		stray := (r.wild || !inBranch && !typeless) && r.oneIn(12)
		return stray || slices.Contains(names, outer.Type) && !outer.XIntOrString || outer.XIntOrString && slices.Contains(names, "either")
	}
	if applies("integer", "number", "either") {
		s.Minimum, s.Maximum, s.MultipleOf = sometimes(r, -3.0, 0, 1), sometimes(r, 4.0, 10), sometimes(r, 2.0)
		s.ExclusiveMinimum, s.ExclusiveMaximum = s.Minimum != nil && r.oneIn(3), s.Maximum != nil && r.oneIn(3)
	}
	if applies("string", "either") {
		s.MinLength, s.MaxLength, s.Pattern = sometimes[int64](r, 0, 1), sometimes[int64](r, 2, 9), pick(r, "", pick(r, patterns...))
	}
	if applies("array") {
		s.MinItems, s.MaxItems = sometimes[int64](r, 0, 1), sometimes[int64](r, 1, 5)
	}
	if applies("object") {
		s.MinProperties, s.MaxProperties = sometimes[int64](r, 0, 1), sometimes[int64](r, 3, 9)
	}
	if outer.Properties != nil || applies("object") {
		for _, name := range append(slices.Sorted(maps.Keys(outer.Properties)), "other") {
			if r.oneIn(4) && (name != "other" || r.oneIn(3)) {
				s.Required = append(s.Required, name)
			}
		}
	}
	for range pick(r, 0, 0, 0, 0, 1, 3) {
		v := raw(r.value(outer))
		if r.wild && r.oneIn(5) {
			v = raw(r.value(&schema{}))
		}
		if string(v.Raw) != "null" && (r.wild || !slices.ContainsFunc(s.Enum, func(other apiextensionsv1.JSON) bool { return string(other.Raw) == string(v.Raw) })) {
			s.Enum = append(s.Enum, *v)
		}
	}
}

func (r *randomizer) logic(s, outer *schema, depth int) {
	for _, list := range []*[]schema{&s.AllOf, &s.AnyOf, &s.OneOf} {
		for n := r.IntN(3) + 1; depth > 0 && n > 0 && (*list != nil || r.oneIn(16)); n-- {
			*list = append(*list, r.branch(outer, depth-1))
		}
	}
	if depth > 0 && r.oneIn(12) {
		s.Not = new(r.branch(outer, depth-1))
	}
}

func (r *randomizer) branch(outer *schema, depth int) (s schema) {
	r.keywords(&s, outer, true)
	r.logic(&s, outer, depth)
	if outer.Type == "string" && r.oneIn(5) {
		s.Format = "ipv4"
	}
	for _, name := range slices.Sorted(maps.Keys(outer.Properties)) {
		if name != "metadata" && r.oneIn(3) {
			s.Properties = with(s.Properties, name, r.branch(new(outer.Properties[name]), depth))
		}
	}
	if r.wild && outer.Type == "object" && r.oneIn(6) {
		s.Properties = with(s.Properties, "other", schema{MaxLength: new(int64(1))})
	}
	if outer.Items != nil && r.oneIn(2) {
		if item := r.branch(outer.Items.Schema, depth); r.wild || model.ValueOf(item) != "{}" {
			s.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}
		}
	}
	return s
}

func with(properties map[string]schema, name string, s schema) map[string]schema {
	out := map[string]schema{name: s}
	maps.Copy(out, properties)
	return out
}

// value returns JSON of the type of s, which may well break its other keywords.
func (r *randomizer) value(s *schema) any {
	switch {
	case s.Nullable && r.oneIn(6):
		return nil
	case s.Enum != nil && !r.oneIn(6):
		return model.Value(pick(r, s.Enum...).Raw).Unstructured()
	case s.XIntOrString:
		return r.value(&schema{Type: pick(r, "integer", "string")})
	case s.Type == "string":
		return pick(r, texts...)
	case s.Type == "integer", s.Type == "number" && r.oneIn(2):
		return pick[int64](r, -4, 0, 1, 2, 4, 11)
	case s.Type == "number":
		return pick(r, 0.5, -2.25)
	case s.Type == "boolean":
		return r.oneIn(2)
	case s.Type == "array":
		items := []any{}
		for range r.IntN(3) {
			items = append(items, r.value(s.Items.Schema))
		}
		return items
	case s.Type == "object" || s.Properties != nil:
		return r.objectValue(s)
	}
	return pick[any](r, "a", "abc", int64(2), int64(11), true, []any{"a"}, map[string]any{"other": "ab"})
}

func (r *randomizer) objectValue(s *schema) map[string]any {
	fields := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if slices.Contains(s.Required, name) || r.oneIn(2) {
			fields[name] = r.value(new(s.Properties[name]))
		}
	}
	if others := s.AdditionalProperties; others != nil && others.Schema != nil {
		fields[pick(r, "key", "other")] = r.value(others.Schema)
	} else if (s.XPreserveUnknownFields != nil || others != nil && others.Allows) && r.oneIn(2) {
		fields["other"] = pick(r, texts...)
	}
	if s.XEmbeddedResource {
		fields["apiVersion"], fields["kind"] = "v1", "Part"
	}
	return fields
}

// admits reports whether value passes the keywords of s, both as it is and with its defaults.
func admits(s schema, value any) bool {
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&s, &internal, nil); err != nil {
		return false
	}
	validator, _, err := validation.NewSchemaValidator(&internal)
	structural, unstructural := structuralschema.NewStructural(&internal)
	if err != nil || unstructural != nil {
		return false
	}
	defaulted := runtime.DeepCopyJSONValue(value)
	defaulting.Default(defaulted, structural)
	return validator.Validate(value).IsValid() && validator.Validate(defaulted).IsValid()
}

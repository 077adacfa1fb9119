// These benchmarks run in the scratch project of the Gateway API, beside its out/ and route.yaml.
package route

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	upstream "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/yaml"

	generated "example.com/imported/out/go/gateway/v1"
)

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// route returns the object as a controller gets it: in a namespace, and with its defaults.
func route(b *testing.B) *generated.HTTPRoute {
	text, err := os.ReadFile("route.yaml")
	check(b, err)
	route, err := generated.ParseHTTPRoute(text)
	check(b, err)
	route.Namespace = "default"
	route.Status.Parents = []generated.RouteParentStatus{} // the API's Go type always marshals its status
	return route
}

func BenchmarkGeneratedValidate(b *testing.B) {
	route := route(b)
	for b.Loop() {
		if errs := route.Validate(); len(errs) > 0 {
			b.Fatal(errs)
		}
	}
}

// routeJSON returns the manifest as JSON, without its defaults.
func routeJSON(b *testing.B) []byte {
	text, err := os.ReadFile("route.yaml")
	check(b, err)
	text, err = yaml.YAMLToJSON(text)
	check(b, err)
	return text
}

func BenchmarkGeneratedParse(b *testing.B) {
	text := routeJSON(b)
	for b.Loop() {
		_, err := generated.ParseHTTPRoute(text)
		check(b, err)
	}
}

func BenchmarkUnmarshal(b *testing.B) {
	text := routeJSON(b)
	for b.Loop() {
		check(b, json.Unmarshal(text, new(generated.HTTPRoute)))
	}
}

// BenchmarkServerValidate times the validation alone: the schema is compiled, and the object decoded.
func BenchmarkServerValidate(b *testing.B) {
	props := routeSchema(b)
	structural, err := schema.NewStructural(props)
	check(b, err)
	keywords, _, err := validation.NewSchemaValidator(props)
	check(b, err)
	rules := cel.NewValidator(structural, true, celconfig.PerCallLimit)
	route := route(b)
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(route)
	check(b, err)
	for b.Loop() {
		broken, _ := rules.Validate(b.Context(), nil, structural, object, nil, celconfig.RuntimeCELCostBudget)
		errs := slices.Concat(broken,
			metavalidation.ValidateObjectMetaAccessor(route, true, metavalidation.NameIsDNSSubdomain, field.NewPath("metadata")),
			validation.ValidateCustomResource(nil, object, keywords),
			objectmeta.Validate(b.Context(), nil, object, structural, false),
			listtype.ValidateListSetsAndMaps(nil, structural, object))
		if len(errs) > 0 {
			b.Fatal(errs)
		}
	}
}

func routeSchema(b *testing.B) *apiextensions.JSONSchemaProps {
	text, err := os.ReadFile("out/crd/gateway.networking.k8s.io_httproutes.yaml")
	check(b, err)
	var crd apiextensionsv1.CustomResourceDefinition
	check(b, yaml.Unmarshal(text, &crd))
	var props apiextensions.JSONSchemaProps
	check(b, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(crd.Spec.Versions[0].Schema.OpenAPIV3Schema, &props, nil))
	return &props
}

func BenchmarkGeneratedDeepCopy(b *testing.B) {
	route := route(b)
	for b.Loop() {
		route.DeepCopyObject()
	}
}

// BenchmarkUpstreamDeepCopy times the code that controller-gen wrote for the Gateway API's own types.
func BenchmarkUpstreamDeepCopy(b *testing.B) {
	text, err := yaml.Marshal(route(b))
	check(b, err)
	route := new(upstream.HTTPRoute)
	check(b, yaml.UnmarshalStrict(text, route))
	for b.Loop() {
		route.DeepCopyObject()
	}
}

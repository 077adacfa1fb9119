package golang_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/packages"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	controllergen "sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// TestMarkers has controller-gen's own parser read a type that uses ours. It must find the schema of our CRD.
func TestMarkers(t *testing.T) {
	api := loadtest.Spec(t, `
		name!:  #Name
		short?: #Name & strings.MinRunes(2)
		size:   int32 & >0 & <=10 | *1
		even?:  int64 & math.MultipleOf(2) & <100
		mode:   #Mode
		level?: 1 | 2
		link?:  string @format(uri) @immutable()
		every:  api.#GoDuration | *"1h" @range(min="1s")
		note?:  =~#"^\d"a,b$"# | null
		tags:   [...=~"^a" & strings.MaxRunes(3)] & list.MaxItems(4) | *["a", "ab"] @listType(set)
		ports?: [...#Port] & list.MinItems(1) & list.MaxItems(3) @listType(map, name)
		names?: {[string]: #Name} & struct.MaxFields(2) @mapType(atomic)
		port:   #Port | *{name: "http", low: 80}
		seen:   {first?: int64, last?: int64} | *{first: -1, last: -2}
		steps:  [...int64] | *[-1, -2]
		day?:   int & >=-31 & <=31 @go(type=int, transparent=true)
		extra?: {...}
		image?: api.#ImageRef
		number?: api.#Port
		surge?: api.#IntOrPercent
		waves?: [...api.#IntOrPercent]
		either?: api.#IntOrString
	`, `#Name: =~"^[a-z]+$" & strings.MaxRunes(63)`, `#Mode: *"On" | "Off; or not"`,
		`#Port: {name!: #Name, low!: int32 & >=0 & <9999, high?: int32 & >=low & >=0 & <9999}`)
	api.Settings.Go.Markers = true
	rules := gotest.Rules(t, api)
	want := crd.Unchecked(api.Resources[0], rules).Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]

	module := gotest.New(t)
	module.Add("a", api, rules)
	module.Write("theirs/types.go", []byte("package theirs\nimport v1 \""+gotest.ImportPath+"/a/demo/v1\"\ntype Spec struct {\nv1.ThingSpec `json:\",inline\"`\n}\n"))
	module.Go("list", "./theirs") // which writes the copied packages
	roots, err := loader.LoadRootsWithConfig(&packages.Config{Dir: module.Dir}, gotest.ImportPath+"/theirs")
	if err != nil {
		t.Fatal(err)
	}
	registry := &markers.Registry{}
	if err := crdmarkers.Register(registry); err != nil {
		t.Fatal(err)
	}
	parser := &controllergen.Parser{
		Collector: &markers.Collector{Registry: registry},
		Checker:   &loader.TypeChecker{NodeFilters: []loader.NodeFilter{controllergen.Generator{}.CheckFilter()}},
	}
	controllergen.AddKnownTypes(parser)
	parser.NeedPackage(roots[0])
	spec := controllergen.TypeIdent{Package: roots[0], Name: "Spec"}
	parser.NeedFlattenedSchemaFor(spec)
	if loader.PrintErrors(roots, packages.TypeError) {
		t.Error("controller-gen has errors")
	}
	if diff := cmp.Diff(keywordsOf(t, want), keywordsOf(t, parser.FlattenedSchemata[spec])); diff != "" {
		t.Errorf("(-apigen +controller-gen):\n%s", diff)
	}
}

// keywordsOf returns a schema as JSON, without what the order of fields and the comments decide.
func keywordsOf(t *testing.T, schema apiextensionsv1.JSONSchemaProps) (tree any) {
	t.Helper()
	controllergen.EditSchema(&schema, normaliser{})
	data, err := json.Marshal(schema)
	if err == nil {
		err = json.Unmarshal(data, &tree)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

type normaliser struct{}

func (n normaliser) Visit(s *apiextensionsv1.JSONSchemaProps) controllergen.SchemaVisitor {
	if s != nil {
		s.Description = ""
		slices.Sort(s.Required)
		if s.XIntOrString {
			s.Minimum, s.Maximum = nil, nil // which no marker can say
		}
		if s.Type == "integer" && s.Enum != nil {
			s.Format = "" // which adds nothing to the values
		}
	}
	return n
}

func TestCommentsGiveLimits(t *testing.T) {
	types := emit(t, loadtest.Spec(t, `
		size:   int32 & >0 & <=16 | *1
		plain?: int32
		port?:  api.#Port
		only?:  "A"
		name!:  =~"^[a-z]+$" & strings.MinRunes(2) & strings.MaxRunes(63) @immutable()
		waits?: [...#Wait] & list.MaxItems(1) @listType(set)
	`, `#Wait: api.#GoDuration @range(min="1s", max="1h")`))["demo/v1/types.go"]
	for _, want := range []string{
		"// It must be greater than 0 and at most 16.\n\t// The default is 1.\n\tSize",
		"\n\n\tPlain ",
		"// It must be at least 1 and at most 65535.\n\tPort",
		"// It must be \"A\".\n\tOnly",
		"\n// Wait is ",
		"// It must have 2 to 63 characters, and match `^[a-z]+$`.\n\t// It cannot be changed once it is set.\n\tName",
		"// It must have at most 1 item, and have no duplicates.\n\t// Each item must be at least 1s and at most 1h.\n\tWaits",
	} {
		if !strings.Contains(types, want) {
			t.Errorf("%q is not in\n%s", want, types)
		}
	}
}

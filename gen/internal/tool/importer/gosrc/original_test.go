package gosrc_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"apigen.dev/apigen/gen"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
)

// importThing returns the warnings and the CRD for a kind with the given fields and declarations.
func importThing(t *testing.T, m *gotest.Module, imports, fields, decls string) (findings, crd string) {
	t.Helper()
	source := thing("// +groupName=demo.example.com\npackage v1\n"+imports, fields)
	m.Write("old/types.go", append(source, strings.ReplaceAll(decls, "'", "`")...))
	_, findings = importGo(t, m.Dir, gen.ImportGoOptions{Packages: []string{"./old"}})
	generate(t, m.Dir)
	return findings, string(must(os.ReadFile(filepath.Join(m.Dir, "out/crd/demo.example.com_things.yaml"))))
}

const importCore = "import corev1 \"k8s.io/api/core/v1\"\n"

func TestBindingsAreAmendedWhereverTheyAreUsed(t *testing.T) {
	t.Parallel()
	m := gotest.New(t)
	findings, crd := importThing(t, m, importCore, `
	Template *corev1.PodTemplateSpec 'json:"template,omitempty"'
	ByName map[string]corev1.Volume 'json:"byName,omitempty"'
	Embedder Embedder 'json:"embedder"'
	Derived Derived 'json:"derived"'
	Added []corev1.Capability 'json:"added"'`, `
type Embedder struct {
	corev1.VolumeSource 'json:",inline"'
	corev1.Capabilities 'json:",inline"'
}
type Derived corev1.AzureDiskVolumeSource`)
	if strings.Contains(findings, "import-difference") {
		t.Errorf("the CRD is not controller-gen's:\n%s", findings)
	}
	for text, want := range map[string]int{"cachingMode:": 4, "default: ReadWrite": 0, "POSIX": 9, "- metadata\n": 1} {
		if got := strings.Count(crd, text); got != want {
			t.Errorf("the CRD has %q %d times, want %d", text, got, want)
		}
	}
	m.Go("vet", "./out/...")
}

func TestUpstreamRulesHoldWhereTheServerAllowsThem(t *testing.T) {
	t.Parallel()
	const importBatch, rule = "import batchv1 \"k8s.io/api/batch/v1\"\n", "self == oldSelf"
	findings, crd := importThing(t, gotest.New(t), importBatch, `Plan batchv1.JobSchedulingConfiguration 'json:"plan"'`, "")
	if findings != "" || !strings.Contains(crd, rule) {
		t.Errorf("the rule of +k8s:immutable was not kept:\n%s", findings)
	}
	findings, crd = importThing(t, gotest.New(t), importBatch, `Plans []batchv1.JobSchedulingConfiguration 'json:"plans"'`, "")
	if !strings.Contains(findings, "lacks x-kubernetes-validations") || strings.Contains(crd, rule) {
		t.Errorf("in an atomic list the rule has to go, with a warning:\n%s", findings)
	}
}

func TestOtherDifferencesAreReportedAtTheirField(t *testing.T) {
	t.Parallel()
	findings, crd := importThing(t, gotest.New(t), "", `Spec []Spec 'json:"spec"'`, `
type Spec struct {
	// +kubebuilder:validation:Maximum=4294967295
	ASN uint32 'json:"asn"'
}`)
	if want := `old/types.go:14:2: warning: the generated CRD has format: "int64" here, in place of "int32" [import-difference]` + "\n"; findings != want {
		t.Errorf("got %s, want %s", findings, want)
	}
	if !strings.Contains(crd, "maximum: 4294967295") {
		t.Errorf("the maximum is gone:\n%s", crd)
	}
}

func TestTheEnumOfATypeWinsAsUnderControllerGen(t *testing.T) {
	t.Parallel()
	findings, crd := importThing(t, gotest.New(t), "", "// +kubebuilder:validation:Enum=Small\nSize Size 'json:\"size\"'", `
// +kubebuilder:validation:Enum=Small;Large
// +kubebuilder:validation:MaxLength=5
type Size string

// It fits a pocket.
const SizeSmall Size = "Small"`)
	if strings.Count(findings, "\n") != 1 || !strings.Contains(findings, "never held") || !strings.Contains(crd, "- Large") || !strings.Contains(crd, "pocket") {
		t.Errorf("got %s%s", findings, crd)
	}
}

func TestAnotherReleaseOfKubernetesIsBound(t *testing.T) {
	t.Parallel()
	m := gotest.New(t)
	if _, _, err := gen.Init(m.Dir, gen.InitOptions{}); err != nil {
		t.Fatal(err)
	}
	m.Write("release/go.mod", []byte("module k8s.io/api\n"))
	m.Write("release/core/v1/types.go", []byte("package v1\ntype Taint struct {\n// Worded otherwise.\nKey string `json:\"key\"`\n}\n"))
	m.Go("mod", "edit", "-require=k8s.io/api@v0.99.0", "-replace=k8s.io/api=./release")
	findings, crd := importThing(t, m, importCore, `Taint corev1.Taint 'json:"taint"'`, "")
	if strings.Count(findings, "\n") != 1 || !strings.Contains(findings, "has k8s.io/api v0.99.0") {
		t.Errorf("want one warning, about the release:\n%s", findings)
	}
	if !strings.Contains(crd, "Worded otherwise.") || strings.Contains(crd, "effect:") {
		t.Errorf("the CRD has another Taint than the module:\n%s", crd)
	}
	m.Go("vet", "./out/...")
}

func TestTypesWithoutAKindAreTried(t *testing.T) {
	t.Parallel()
	m := gotest.New(t)
	source := []byte("package parts\ntype Part struct {\n// +kubebuilder:default=big\nSize int `json:\"size\"`\n}\n")
	m.Write("old/types.go", source)
	options := gen.ImportGoOptions{Packages: []string{"./old"}}
	changes, findings, err := gen.ImportGo(m.Dir, options)
	if err != nil || changes.Created != nil || !strings.Contains(fmt.Sprint(findings), "does not fit its type") {
		t.Errorf("wrote %v: %v, %v", changes.Created, err, findings)
	}
	m.Write("old/types.go", bytes.Replace(source, []byte("big"), []byte("1"), 1))
	importGo(t, m.Dir, options)
	must(os.Stat(filepath.Join(m.Dir, "api/shared/parts/types.cue")))
}

func TestTheImportDoesNotTighten(t *testing.T) {
	t.Parallel()
	findings, crd := importThing(t, gotest.New(t), importCore, `
Tolerations []corev1.Toleration 'json:"tolerations"'
Conditions []metav1.Condition 'json:"conditions"'
Mood Mood 'json:"mood"'
Tree Tree 'json:"tree"'`, `
// +enum
type Mood string

const Glad Mood = "Glad"

type Tree struct {
	Below []Tree 'json:"below,omitempty"'
}`)
	for text, want := range map[string]int{"enum:": 1, "- Unknown": 1, "x-kubernetes-preserve-unknown-fields": 1} {
		if got := strings.Count(crd, text); got != want {
			t.Errorf("the CRD has %q %d times, want %d", text, got, want)
		}
	}
	if strings.Count(findings, "\n") != 2 || !strings.Contains(findings, "[import-enums]") || !strings.Contains(findings, "[import-recursion]") {
		t.Errorf("want a warning each for the enums and the recursion:\n%s", findings)
	}
}

func TestATypeThatMarshalsItselfIsNotGuessed(t *testing.T) {
	t.Parallel()
	m := gotest.New(t)
	findings, crd := importThing(t, m, "import (\"net\"; \"net/url\")\n", `
Blob Blob 'json:"blob"'
Home *Link 'json:"home"'
Host net.IP 'json:"host"'
Wait Wait 'json:"wait"'
// +kubebuilder:validation:XValidation:rule="has(self.value)"
Maybe Entry[Blob] 'json:"maybe"'`, `
type Blob struct { Raw []byte 'json:"raw"' }
func (b Blob) MarshalJSON() ([]byte, error) { return b.Raw, nil }
func (b *Blob) UnmarshalJSON(data []byte) error { b.Raw = data; return nil }

// +kubebuilder:validation:Type=string
type Link url.URL
func (l Link) MarshalText() ([]byte, error) { return nil, nil }

type Wait struct { metav1.Duration 'json:",inline"' }

type Entry[T any] struct { Value T 'json:"value"' }`)
	for text, want := range map[string]int{"Blob marshals itself": 1, "Link marshals itself": 1, "Host marshals itself": 1, "[import-rule-off]": 1, "generic Entry[Blob]": 1} {
		if got := strings.Count(findings, text); got != want {
			t.Errorf("the findings have %q %d times, want %d:\n%s", text, got, want, findings)
		}
	}
	for text, want := range map[string]int{"raw:": 0, "x-kubernetes-preserve-unknown-fields": 2, "value:": 1, "pattern:": 1} {
		if got := strings.Count(crd, text); got != want {
			t.Errorf("the CRD has %q %d times, want %d:\n%s", text, got, want, crd)
		}
	}
	m.Go("vet", "./out/...")
}

func TestAHugeKindKeepsItsGo(t *testing.T) {
	t.Parallel()
	decls := "type Level0 struct {\n// +kubebuilder:validation:Pattern=" + strings.Repeat("a", 2000) + "\nName string 'json:\"name\"'\n}\n"
	for i := range 10 {
		decls += fmt.Sprintf("type Level%d struct {\nA Level%d 'json:\"a\"'\nB Level%[2]d 'json:\"b\"'\n}\n", i+1, i)
	}
	m := gotest.New(t)
	m.Write("old/types.go", append(thing("// +groupName=demo.example.com\npackage v1\n", `Spec Level10 'json:"spec"'`), strings.ReplaceAll(decls, "'", "`")...))
	if _, findings := importGo(t, m.Dir, gen.ImportGoOptions{Packages: []string{"./old"}}); !strings.Contains(findings, "has crd: false") {
		t.Errorf("want a kind without a CRD:\n%s", findings)
	}
	generate(t, m.Dir)
	if crds, documents := must(filepath.Glob(m.Dir+"/out/crd/*.yaml")), must(filepath.Glob(m.Dir+"/out/openapi/*")); crds != nil || documents == nil {
		t.Errorf("got the CRDs %v and the documents %v", crds, documents)
	}
}

func TestAnExclusiveBoundThatNeverHeldIsReported(t *testing.T) {
	t.Parallel()
	const below = "// +kubebuilder:validation:ExclusiveMaximum=true\n// +kubebuilder:validation:Maximum="
	findings, _ := importThing(t, gotest.New(t), "", below+"9\nLoose Size 'json:\"loose\"'\n"+below+"3\nTight Size 'json:\"tight\"'",
		"// +kubebuilder:validation:Maximum=5\ntype Size int32")
	if want := "old/types.go:14:1: warning: the generated CRD adds exclusiveMaximum: true here [import-difference]\n"; findings != want {
		t.Errorf("got %s, want %s", findings, want)
	}
}

func TestANamedPointerKeepsTheSchemaOfItsTarget(t *testing.T) {
	t.Parallel()
	m := gotest.New(t)
	_, crd := importThing(t, m, "", "Once Once 'json:\"once\"'\nTwice Twice 'json:\"twice\"'", `
type Once *Part
type Twice **Part
type Part struct { Size int32 'json:"size"' }`)
	if strings.Count(crd, "size:") != 2 || strings.Contains(crd, "preserve-unknown") {
		t.Errorf("want the field size twice:\n%s", crd)
	}
	m.Go("vet", "./out/...")
}

func TestAMoveKeepsTheInstalledSchema(t *testing.T) {
	t.Parallel()
	const name = "config/crd/bases/thing.yaml"
	const spec = `{type: object, required: [part, raw], properties: {type: {type: string}, raw: {type: string, format: byte},
  part: {type: object, properties: {name: {type: string}}}}}`
	m := gotest.New(t)
	m.Write("api/v1/types.go", append(thing("// +groupName=demo.example.com\npackage v1\nimport \"encoding/json\"\n", `Spec Spec 'json:"spec"'`), strings.ReplaceAll(`
type Spec struct {
	Type string 'json:"type"'
	Raw json.RawMessage 'json:"raw"'
	Part PartRef 'json:"part"'
}
type PartRef *Part
type Part struct { Name string 'json:"name,omitempty"' }`, "'", "`")...))
	m.Write(name, []byte(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.demo.example.com},
  spec: {group: demo.example.com, scope: Namespaced, names: {kind: Thing, plural: things}, versions: [{name: v1, served: true, storage: true,
  schema: {openAPIV3Schema: {type: object, required: [metadata, spec], properties: {spec: `+spec+`}}}}]}}`))
	specOf := func() string {
		var crd apiextensionsv1.CustomResourceDefinition
		must(0, yaml.Unmarshal(must(os.ReadFile(filepath.Join(m.Dir, name))), &crd))
		return string(must(yaml.Marshal(crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"])))
	}
	before := specOf()
	changes, findings := importGo(t, m.Dir, gen.ImportGoOptions{Packages: []string{"./api/..."}, InPlace: true})
	if after := specOf(); !slices.Contains(changes.Updated, name) || after != before || strings.Contains(findings, "import-difference") {
		t.Errorf("changed %v after\n%s\ngot\n%s\nwant\n%s", changes.Updated, findings, after, before)
	}
}

func TestRawJSONIsReportedUnlessAMarkerAsksForIt(t *testing.T) {
	t.Parallel()
	findings, crd := importThing(t, gotest.New(t), "import \"encoding/json\"\n", `Plain json.RawMessage 'json:"plain"'
// +kubebuilder:validation:Schemaless
// +kubebuilder:pruning:PreserveUnknownFields
Marked json.RawMessage 'json:"marked"'`, "")
	if strings.Count(findings, "\n") != 1 || !strings.Contains(findings, "Thing.Plain has the type json.RawMessage") || strings.Count(crd, "preserve-unknown") != 2 {
		t.Errorf("got %s%s", findings, crd)
	}
}

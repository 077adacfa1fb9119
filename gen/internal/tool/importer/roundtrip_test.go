package importer_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/format"
	cueload "cuelang.org/go/cue/load"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"apigen.dev/apigen/gen"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

var seeds = flag.Uint64("seeds", 40, "how many random CRDs to import")

// thing returns the CRD of the kind Thing, with the given schema of its spec.
func thing(spec string) string {
	return `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "things.example.com"},
"spec": {"group": "example.com", "scope": "Namespaced", "names": {"kind": "Thing", "plural": "things"},
"versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": ` + spec + `}}}}]}}`
}

func importText(t testing.TB, dir, text string) gen.Findings {
	t.Helper()
	_, findings, err := gen.ImportCRDs(dir, gen.ImportCRDsOptions{Paths: []string{"-"}, Stdin: strings.NewReader(text)})
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func parseCRD(t *testing.T, data []byte) *apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(data, &crd); err != nil {
		t.Fatal(err)
	}
	return &crd
}

func generatedCRD(t *testing.T, dir string) *apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	output, findings, err := gen.Generate(dir)
	if err != nil || findings.Failed() {
		t.Fatal(err, findings)
	}
	files := output.Files()
	return parseCRD(t, files[slices.IndexFunc(files, func(f gen.File) bool { return strings.HasPrefix(f.Path, "out/crd/") })].Data)
}

// checkWithCUE does what "cue fmt --check" and "cue vet" do.
// It returns the latter's errors.
func checkWithCUE(t *testing.T, dir string) string {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(dir, "api/v1/*.cue"))
	for _, name := range names {
		data, _ := os.ReadFile(name)
		if formatted, err := format.Source(data); err != nil || !bytes.Equal(formatted, data) {
			t.Errorf("%s is not formatted (%v):\n%s", name, err, data)
		}
	}
	instance := cueload.Instances([]string{"./api/v1"}, &cueload.Config{Dir: dir})[0]
	return errors.Details(cuecontext.New().BuildInstance(instance).Validate(), nil)
}

func TestRandomSchemasComeBack(t *testing.T) {
	refused := uint64(0)
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := &randomizer{Rand: rand.New(rand.NewPCG(seed, 1)), wild: seed%4 == 3}
			spec := schema{Type: "object", Properties: map[string]schema{}}
			for range 6 {
				spec.Properties[pick(r, fieldNames...)] = r.schema(3)
			}
			dir, text := t.TempDir(), thing(string(model.ValueOf(spec)))
			findings := importText(t, dir, text)
			if findings.Failed() && findings[0].Rule == "crd-refused" {
				refused++
				t.Skip(findings[0])
			}
			for _, f := range findings {
				if f.Severity == gen.Error || f.Rule == "import-difference" && !r.wild {
					t.Fatal(f)
				}
			}
			// CUE holds a definition against its own matchN, which random branches need not pass.
			if vetted := checkWithCUE(t, dir); vetted != "" && !strings.Contains(vetted, "matchN") {
				t.Errorf("cue vet: %.600s", vetted)
			}
			compareVerdicts(t, r, &spec, parseCRD(t, []byte(text)), generatedCRD(t, dir))
		})
	}
	if refused > *seeds/4 {
		t.Errorf("the server refuses %d of the %d random CRDs, so they test little", refused, *seeds)
	}
}

// compareVerdicts does not rely on the importer's own comparison.
func compareVerdicts(t *testing.T, r *randomizer, spec *schema, crds ...*apiextensionsv1.CustomResourceDefinition) {
	var servers []*admit.Server
	for _, crd := range crds {
		server, err := admit.New(crd, "v1", release.Newest)
		if err != nil {
			t.Fatal(err)
		}
		servers = append(servers, server)
	}
	for range 60 {
		object := admit.Object{"apiVersion": "example.com/v1", "kind": "Thing", "metadata": map[string]any{"name": "a"}, "spec": r.value(spec)}
		was, before := servers[0].Create(runtime.DeepCopyJSON(object))
		now, after := servers[1].Create(runtime.DeepCopyJSON(object))
		if (len(before) == 0) != (len(after) == 0) || len(before) == 0 && model.ValueOf(was) != model.ValueOf(now) {
			t.Fatalf("%s\nwas %s %v\nis  %s %v", model.ValueOf(object["spec"]), model.ValueOf(was), before, model.ValueOf(now), after)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(`{"type": "string", "enum": ["a", "b"], "default": "a", "description": "A."}`)
	f.Add(`{"type": "object", "properties": {"a": {"type": "integer", "minimum": 1}}, "oneOf": [{"required": ["a"]}, {"not": {}}]}`)
	f.Add(`{"type": "array", "items": {"x-kubernetes-int-or-string": true, "pattern": "^a"}, "x-kubernetes-validations": [{"rule": "true"}]}`)
	f.Add(`{"$ref": "#/x", "items": [{}], "enum": [null]}`)
	f.Fuzz(func(t *testing.T, spec string) {
		dir := t.TempDir()
		findings := importText(t, dir, thing(spec))
		if written, _ := os.ReadDir(dir); findings.Failed() != (len(written) == 0) {
			t.Fatalf("wrote %v after %v", written, findings)
		}
		if !findings.Failed() {
			generatedCRD(t, dir)
		}
	})
}

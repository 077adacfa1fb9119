package soak_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/emit/openapi"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// A subject is the output of one schema, read back as its users would read it.
type subject struct {
	seed   uint64
	key    string
	crd    *apiextensionsv1.CustomResourceDefinition
	oracle gotest.Oracle
	ask    func([]probe.Question) []probe.Answer
	// documents has the kind's schema in OpenAPI and in Swagger.
	documents [2]*openapi3.Schema
	// comparesNull says that apigen has warned of a rule which older servers get wrong.
	comparesNull bool
}

// generate takes the steps of gen.Generate, but puts the Go into a module that schemas share. It
// returns nil if apigen refuses the schema.
func generate(t *testing.T, module *gotest.Module, seed uint64, archive string) *subject {
	name := fmt.Sprint("seed", seed)
	refused := func(findings diag.List) bool {
		for _, f := range findings {
			if (diag.List{f}).Failed() {
				t.Logf("seed %d is refused: %v\n%s", seed, f, lineOf(archive, f.Pos))
				return true
			}
		}
		return false
	}
	api, findings := loadtest.Load(t, archive)
	if refused(findings) {
		return nil
	}
	rules, findings := rule.Compile(api)
	if refused(findings) {
		return nil
	}
	warned := slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Rule == "immutable-spelling" })
	comparesNull := slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Rule == "cel-null" })
	crds, findings := crd.Emit(api, rules)
	if refused(findings) {
		return nil
	}
	documents, findings := openapi.Emit(api, rules)
	if refused(findings) || refused(module.TryAdd(name, api, rules)) {
		return nil
	}
	s := &subject{seed: seed, key: probe.Key(name, "demo.example.com/v1", "Thing"), oracle: gotest.Oracle{Warned: warned}, comparesNull: comparesNull}
	if err := s.read(api, crds[len(crds)-1], documents); err != nil {
		t.Fatalf("seed %d: %v\n%s", seed, err, archive)
	}
	return s
}

func lineOf(archive string, pos diag.Pos) string {
	_, source, _ := strings.Cut(archive, "thing.cue --")
	lines := strings.Split(source, "\n")
	return strings.TrimSpace(lines[min(pos.Line, len(lines)-1)])
}

// read takes the last kind. Those before Thing are definitions that embed a resource.
func (s *subject) read(api *model.API, crdFile fileset.File, documents []fileset.File) (err error) {
	if err := yaml.Unmarshal(crdFile.Data, &s.crd); err != nil {
		return err
	}
	s.oracle.Kind = api.Resources[len(api.Resources)-1].Storage().Def.Type
	if s.oracle.Server, err = admit.New(s.crd, "v1", api.Settings.Kubernetes); err != nil {
		return err
	}
	v3, err := openapi3.NewLoader().LoadFromData(documents[0].Data)
	if err != nil {
		return err
	}
	var swagger openapi2.T
	// kin-openapi's converter misses x-nullable in the values of a map.
	text := strings.ReplaceAll(string(documents[1].Data), `"x-nullable":`, `"nullable": true, "x-nullable":`)
	if err := json.Unmarshal([]byte(text), &swagger); err != nil {
		return err
	}
	swagger.Paths = nil // most of the work, and of no use here
	v2, err := openapi2conv.ToV3(&swagger)
	if err != nil {
		return err
	}
	for i, document := range []*openapi3.T{v3, v2} {
		s.documents[i] = document.Components.Schemas["DemoV1Thing"].Value
	}
	return nil
}

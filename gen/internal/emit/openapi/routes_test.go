package openapi

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apiextensions-apiserver/pkg/controller/openapi/builder"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

const servedKinds = `
-- api/v1/kinds.cue --
package v1

import "apigen.dev/api"

apigen: api.#Package & {
	group: "my-demo.x-k8s.io"
	resources: Pool: subresources: scale: {specReplicasPath: ".spec.size", statusReplicasPath: ".status.size"}
	resources: Zone: {scope: "Cluster", selectableFields: [".region"]}
	resources: Hidden: served: false
}
#Pool: {api.#Resource, spec!: size!: int32, status?: size?: int32}
#Zone: {api.#Resource, region?: string}
#Hidden: api.#Resource
`

func TestRoutesAreTheServers(t *testing.T) {
	api := loadtest.API(t, servedKinds)
	want := map[string]string{}
	ours := documents(t, api)
	for _, r := range api.Resources {
		if !r.Storage().Served {
			continue
		}
		published, err := builder.BuildOpenAPIV3(crd.Unchecked(r, nil), "v1", builder.Options{IncludeSelectableFields: true})
		check(t, err)
		doc, err := openapi3.NewLoader().LoadFromData([]byte(model.ValueOf(published)))
		check(t, err)
		maps.Copy(want, operations(doc))

		for _, key := range []string{"x-kubernetes-group-version-kind", "x-kubernetes-selectable-fields"} {
			got := ours["openapi.json"].Components.Schemas["MyDemoV1"+r.Kind].Value.Extensions[key]
			if diff := cmp.Diff(doc.Components.Schemas["io.x-k8s.my-demo.v1."+r.Kind].Value.Extensions[key], got); diff != "" {
				t.Errorf("%s of %s (-server +ours):\n%s", key, r.Kind, diff)
			}
		}
	}
	for name, doc := range ours {
		if diff := cmp.Diff(want, operations(doc)); diff != "" {
			t.Errorf("%s (-server +ours):\n%s", name, diff)
		}
	}
}

// operations describes each operation in a line.
func operations(doc *openapi3.T) map[string]string {
	lines := map[string]string{}
	for path, item := range doc.Paths.Map() {
		for method, op := range item.Operations() {
			parameters := slices.Concat(item.Parameters, op.Parameters)
			// The server reads delete options for a collection too, but does not publish them.
			if one := doc.Paths.Value(path + "/{name}"); method == "DELETE" && one != nil && op.RequestBody == nil {
				parameters = append(parameters, one.Delete.Parameters...)
			}
			var described []string
			for _, p := range parameters {
				described = append(described, fmt.Sprint(p.Value.In, ":", p.Value.Name, p.Value.Schema.Value.Type.Slice()))
			}
			slices.Sort(described)
			lines[method+" "+path] = fmt.Sprint(op.OperationID, op.Tags, op.Extensions["x-kubernetes-action"],
				op.Extensions["x-kubernetes-group-version-kind"], strings.Join(described, " "))
		}
	}
	return lines
}

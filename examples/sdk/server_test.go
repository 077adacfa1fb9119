package sdk

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"apigen.dev/apigen/examples/testcluster"
)

const backupCRD = out + "/crd/backup.example.com_backups.yaml"

// serve starts an API server with the examples' CRDs, and returns the URL of a proxy on loopback that
// adds the credentials, as "kubectl proxy" does.
func serve(t *testing.T) string {
	t.Helper()
	log.SetLogger(logr.Discard()) // without one, envtest complains after 30 seconds
	cluster := testcluster.Start(t)
	cluster.Install(t, testcluster.ReadCRDs(t, out+"/crd")...)
	target, err := url.Parse(cluster.Config.Host)
	check(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, err = rest.TransportFor(cluster.Config)
	check(t, err)
	server := httptest.NewServer(proxy)
	t.Cleanup(server.Close)
	return server.URL
}

func TestDocumentsAgreeWithTheServer(t *testing.T) {
	server := serve(t)
	v3, err := openapi3.NewLoader().LoadFromFile(out + "/openapi/openapi.json")
	check(t, err)
	data, err := os.ReadFile(out + "/openapi/swagger.json")
	check(t, err)
	var swagger openapi2.T
	check(t, json.Unmarshal(data, &swagger))
	v2, err := openapi2conv.ToV3(&swagger)
	check(t, err)

	published := map[string]*openapi3.PathItem{}
	for _, crd := range testcluster.ReadCRDs(t, out+"/crd") {
		for _, version := range crd.Spec.Versions {
			if version.Served {
				maps.Copy(published, fetch(t, server, crd.Spec.Group+"/"+version.Name, crd.Spec.Names.Plural).Paths.Map())
			}
		}
	}
	for name, doc := range map[string]*openapi3.T{"openapi.json": v3, "swagger.json": v2} {
		t.Run(name, func(t *testing.T) {
			same(t, "paths", slices.Sorted(maps.Keys(published)), slices.Sorted(maps.Keys(doc.Paths.Map())))
			for path, item := range published {
				comparePaths(t, path, item, doc.Paths.Value(path))
			}
		})
	}
}

// fetch waits for the server's own document, which follows a new CRD with some delay.
func fetch(t *testing.T, server, apiVersion, plural string) *openapi3.T {
	t.Helper()
	location, err := url.Parse(server + "/openapi/v3/apis/" + apiVersion)
	check(t, err)
	for range 300 {
		data, err := openapi3.ReadFromHTTP(http.DefaultClient)(nil, location)
		if err == nil && strings.Contains(string(data), "/"+plural+`"`) {
			doc, err := openapi3.NewLoader().LoadFromData(data)
			check(t, err)
			return doc
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatalf("the server does not publish %s in %s", plural, apiVersion)
	return nil
}

func comparePaths(t *testing.T, path string, theirs, ours *openapi3.PathItem) {
	same(t, path, slices.Sorted(maps.Keys(theirs.Operations())), slices.Sorted(maps.Keys(ours.Operations())))
	for method, want := range theirs.Operations() {
		got, at := ours.GetOperation(method), method+" "+path
		same(t, at, want.OperationID, got.OperationID)
		// A newer server than this one may have more parameters.
		for _, p := range slices.Concat(theirs.Parameters, want.Parameters) {
			own := slices.Concat(ours.Parameters, got.Parameters).GetByInAndName(p.Value.In, p.Value.Name)
			if own == nil {
				t.Fatalf("%s lacks the parameter %s", at, p.Value.Name)
			}
			same(t, at+" "+p.Value.Name, p.Value.Schema.Value.Type, own.Schema.Value.Type)
		}
		for code := range want.Responses.Map() {
			if code != "401" && got.Responses.Value(code) == nil {
				t.Errorf("%s lacks the response %s", at, code)
			}
		}
		if method == http.MethodGet {
			body := func(op *openapi3.Operation) *openapi3.Schema {
				return op.Responses.Status(http.StatusOK).Value.Content.Get("application/json").Schema.Value
			}
			compareSchemas(t, at+" ", body(want), body(got))
		}
	}
}

// compareSchemas follows the server's schema, which is finite where ours is recursive.
func compareSchemas(t *testing.T, at string, theirs, ours *openapi3.Schema) {
	theirs, ours = referred(theirs), referred(ours)
	if strings.HasSuffix(at, ".apiVersion") || strings.HasSuffix(at, ".kind") || theirs.Extensions["x-kubernetes-int-or-string"] != nil {
		same(t, at, theirs.Extensions["x-kubernetes-int-or-string"], ours.Extensions["x-kubernetes-int-or-string"])
		return
	}
	keywords := func(s *openapi3.Schema) []any {
		return []any{s.Type, s.Enum, s.Min, s.Max, s.MinLength, s.MaxLength, s.MinItems, s.MaxItems, s.MaxProps, hasPattern(s)}
	}
	same(t, at, keywords(theirs), keywords(ours))
	if !strings.Contains(at, ".metadata") {
		for _, name := range []string{"x-kubernetes-validations", "x-kubernetes-list-type", "x-kubernetes-list-map-keys"} {
			same(t, at+" "+name, theirs.Extensions[name], ours.Extensions[name])
		}
	}
	for _, name := range ours.Required {
		if !slices.Contains(theirs.Required, name) && name != "apiVersion" && name != "kind" {
			t.Errorf("%s: the server does not require %s", at, name)
		}
	}
	for name, child := range theirs.Properties {
		if ours.Properties[name] == nil {
			t.Fatalf("%s lacks %s", at, name)
		}
		if slices.Contains(theirs.Required, name) && child.Value.Default == nil && !slices.Contains(ours.Required, name) {
			t.Errorf("%s: the server requires %s", at, name)
		}
		compareSchemas(t, at+"."+name, child.Value, ours.Properties[name].Value)
	}
	if theirs.Items != nil {
		compareSchemas(t, at+"[]", theirs.Items.Value, ours.Items.Value)
	}
	if values := theirs.AdditionalProperties.Schema; values != nil && ours.AdditionalProperties.Schema != nil {
		compareSchemas(t, at+"{}", values.Value, ours.AdditionalProperties.Schema.Value)
	}
}

// hasPattern also finds that of a time, which stands below "not".
func hasPattern(s *openapi3.Schema) bool {
	if s.Format == "date-time" && s.Not != nil && s.Not.Value.Not != nil {
		s = s.Not.Value.Not.Value
	}
	return s.Pattern != ""
}

// referred looks through the allOf that lets notes stand beside a reference.
func referred(s *openapi3.Schema) *openapi3.Schema {
	if len(s.AllOf) > 0 && s.AllOf[0].Ref != "" {
		return s.AllOf[0].Value
	}
	return s
}

func same[T any](t *testing.T, at string, theirs, ours T) {
	t.Helper()
	if want, got := marshal(t, theirs), marshal(t, ours); got != want {
		t.Fatalf("%s:\nserver %s\nours   %s", at, want, got)
	}
}

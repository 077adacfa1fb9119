package openapi

import (
	"net/http"

	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"apigen.dev/apigen/gen/internal/model"
)

// openAPIDocument returns the document in OpenAPI 3.0:
//
//	"/apis/backup.example.com/v1/namespaces/{namespace}/backups/{name}": {
//	  "get": {
//	    "operationId": "readBackupExampleComV1NamespacedBackup",
//	    "parameters": [{"$ref": "#/components/parameters/readResourceVersion"}],
//	    "responses": {"200": {…}, "default": {"$ref": "#/components/responses/Failure"}}
func openAPIDocument(p *printer, info *spec.Info, r *routes) *spec3.OpenAPI {
	w := v3Writer{p, r, map[*parameter]*spec3.Parameter{}, &spec3.Response{Refable: refTo("#/components/responses/" + failureKey)}}
	components := &spec3.Components{
		Schemas:    map[string]*spec.Schema{schemasGoHere: {}},
		Parameters: map[string]*spec3.Parameter{},
		Responses:  map[string]*spec3.Response{failureKey: w.response(failureDoc, r.status)},
		SecuritySchemes: spec3.SecuritySchemes{
			tokenKey: {SecuritySchemeProps: spec3.SecuritySchemeProps{Type: "http", Scheme: "bearer", Description: tokenDoc}},
		},
	}
	for _, param := range r.parameters {
		w.refs[param] = &spec3.Parameter{Refable: refTo("#/components/parameters/" + param.key)}
		components.Parameters[param.key] = &spec3.Parameter{ParameterProps: spec3.ParameterProps{
			Name: param.name, In: param.in, Description: param.doc, Required: param.in == "path",
			Schema: new(spec.Schema).Typed(param.typ, param.format),
		}}
	}
	paths := map[string]*spec3.Path{}
	for _, path := range r.paths {
		paths[path.text] = w.path(path)
	}
	return &spec3.OpenAPI{
		Version: "3.0.3", Info: info, Paths: &spec3.Paths{Paths: paths}, Components: components,
		SecurityRequirement: optionalToken(),
	}
}

type v3Writer struct {
	printer *printer
	routes  *routes
	refs    map[*parameter]*spec3.Parameter
	failure *spec3.Response
}

func refTo(pointer string) spec.Refable { return spec.Refable{Ref: spec.MustCreateRef(pointer)} }

func (w v3Writer) path(path path) *spec3.Path {
	byMethod := map[string]*spec3.Operation{}
	for _, o := range path.operations {
		byMethod[o.method] = w.operation(o)
	}
	return &spec3.Path{PathProps: spec3.PathProps{
		Parameters: lookUp(w.refs, path.parameters),
		Get:        byMethod[http.MethodGet], Post: byMethod[http.MethodPost], Put: byMethod[http.MethodPut],
		Patch: byMethod[http.MethodPatch], Delete: byMethod[http.MethodDelete],
	}}
}

func lookUp[T any](refs map[*parameter]T, parameters []*parameter) (list []T) {
	for _, p := range parameters {
		list = append(list, refs[p])
	}
	return list
}

func (w v3Writer) operation(o operation) *spec3.Operation {
	responses := map[int]*spec3.Response{}
	for _, code := range o.codes {
		responses[code] = w.response(http.StatusText(code), o.back)
	}
	return &spec3.Operation{VendorExtensible: w.printer.extensions(o), OperationProps: spec3.OperationProps{
		OperationId: o.id, Tags: []string{o.tag}, Summary: o.summary, Deprecated: o.kind.Deprecated,
		Parameters:  lookUp(w.refs, o.options),
		RequestBody: w.request(o),
		Responses:   &spec3.Responses{ResponsesProps: spec3.ResponsesProps{Default: w.failure, StatusCodeResponses: responses}},
	}}
}

func (w v3Writer) request(o operation) *spec3.RequestBody {
	var content map[string]*spec3.MediaType
	switch {
	case o.body == nil:
		return nil
	case o.method == http.MethodPatch:
		content = map[string]*spec3.MediaType{
			mergePatch: w.media(w.routes.patch), applyPatch: w.media(w.routes.patch), jsonPatch: w.media(w.routes.jsonPatch),
		}
	default:
		content = map[string]*spec3.MediaType{plainJSON: w.media(o.body)}
	}
	return &spec3.RequestBody{RequestBodyProps: spec3.RequestBodyProps{Content: content, Required: o.method != http.MethodDelete}}
}

func (w v3Writer) response(doc string, t *model.Type) *spec3.Response {
	return &spec3.Response{ResponseProps: spec3.ResponseProps{Description: doc, Content: map[string]*spec3.MediaType{plainJSON: w.media(t)}}}
}

func (w v3Writer) media(t *model.Type) *spec3.MediaType {
	return &spec3.MediaType{MediaTypeProps: spec3.MediaTypeProps{Schema: w.printer.body(t)}}
}

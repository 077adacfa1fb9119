package openapi

import (
	"net/http"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"apigen.dev/apigen/gen/internal/model"
)

// swaggerDocument returns the document in Swagger 2.0. It has the paths and operations of
// openAPIDocument, with each request body as a parameter.
func swaggerDocument(p *printer, info *spec.Info, r *routes) *spec.Swagger {
	w := v2Writer{p, map[*parameter]spec.Parameter{}, &spec.Response{Refable: refTo("#/responses/" + failureKey)}}
	doc := spec.SwaggerProps{
		Swagger: "2.0", Info: info, Schemes: []string{"https"},
		Consumes: []string{plainJSON}, Produces: []string{plainJSON},
		Definitions: spec.Definitions{schemasGoHere: {}},
		Paths:       &spec.Paths{Paths: map[string]spec.PathItem{}},
		Parameters:  map[string]spec.Parameter{},
		Responses:   map[string]spec.Response{failureKey: w.response(failureDoc, r.status)},
		Security:    optionalToken(),
		SecurityDefinitions: spec.SecurityDefinitions{
			tokenKey: {SecuritySchemeProps: spec.SecuritySchemeProps{Type: "apiKey", In: "header", Name: "Authorization", Description: tokenDoc}},
		},
	}
	for _, param := range r.parameters {
		w.refs[param] = spec.Parameter{Refable: refTo("#/parameters/" + param.key)}
		doc.Parameters[param.key] = spec.Parameter{
			ParamProps:   spec.ParamProps{Name: param.name, In: param.in, Description: param.doc, Required: param.in == "path"},
			SimpleSchema: spec.SimpleSchema{Type: param.typ, Format: param.format},
		}
	}
	for _, path := range r.paths {
		doc.Paths.Paths[path.text] = w.path(path)
	}
	return &spec.Swagger{SwaggerProps: doc}
}

type v2Writer struct {
	printer *printer
	refs    map[*parameter]spec.Parameter
	failure *spec.Response
}

func (w v2Writer) path(path path) spec.PathItem {
	byMethod := map[string]*spec.Operation{}
	for _, o := range path.operations {
		byMethod[o.method] = w.operation(o)
	}
	return spec.PathItem{PathItemProps: spec.PathItemProps{
		Parameters: lookUp(w.refs, path.parameters),
		Get:        byMethod[http.MethodGet], Post: byMethod[http.MethodPost], Put: byMethod[http.MethodPut],
		Patch: byMethod[http.MethodPatch], Delete: byMethod[http.MethodDelete],
	}}
}

func (w v2Writer) operation(o operation) *spec.Operation {
	responses := map[int]spec.Response{}
	for _, code := range o.codes {
		responses[code] = w.response(http.StatusText(code), o.back)
	}
	op := spec.OperationProps{
		ID: o.id, Tags: []string{o.tag}, Summary: o.summary, Deprecated: o.kind.Deprecated,
		Parameters: lookUp(w.refs, o.options),
		Responses:  &spec.Responses{ResponsesProps: spec.ResponsesProps{Default: w.failure, StatusCodeResponses: responses}},
	}
	if o.body != nil {
		op.Parameters = append(op.Parameters, spec.Parameter{ParamProps: spec.ParamProps{
			Name: "body", In: "body", Required: o.method != http.MethodDelete, Schema: w.printer.body(o.body),
		}})
	}
	if o.method == http.MethodPatch {
		op.Consumes = []string{mergePatch, jsonPatch, applyPatch}
	}
	return &spec.Operation{VendorExtensible: w.printer.extensions(o), OperationProps: op}
}

func (w v2Writer) response(doc string, t *model.Type) spec.Response {
	return spec.Response{ResponseProps: spec.ResponseProps{Description: doc, Schema: w.printer.body(t)}}
}

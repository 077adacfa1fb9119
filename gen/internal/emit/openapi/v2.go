package openapi

import "net/http"

// A swaggerDocument is in Swagger 2.0. It has the paths and operations of an openAPIDocument, with each
// request body as a parameter.
type swaggerDocument struct {
	Consumes            []string                  `json:"consumes"`
	Produces            []string                  `json:"produces"`
	Schemes             []string                  `json:"schemes"`
	Swagger             string                    `json:"swagger"`
	Info                info                      `json:"info"`
	Paths               map[string]pathItem       `json:"paths"`
	Definitions         map[string]schema         `json:"definitions"`
	Parameters          map[string]*parameterItem `json:"parameters"`
	Responses           map[string]response       `json:"responses"`
	SecurityDefinitions map[string]securityScheme `json:"securityDefinitions"`
	Security            []map[string][]string     `json:"security"`
}

func (p *printer) swaggerDocument(about info, r *routes) *swaggerDocument {
	return &swaggerDocument{
		Swagger: "2.0", Info: about, Schemes: []string{"https"},
		Consumes: []string{plainJSON}, Produces: []string{plainJSON},
		Definitions:         map[string]schema{schemasGoHere: {}},
		Parameters:          p.parameters(r),
		Responses:           map[string]response{failureKey: p.response(failureDoc, r.status)},
		SecurityDefinitions: map[string]securityScheme{tokenKey: {Type: "apiKey", In: "header", Name: "Authorization", Description: tokenDoc}},
		Security:            optionalToken(),
		Paths: p.paths(r, func(item *operationItem, o operation) {
			item.Parameters = append(item.Parameters, &parameterItem{Name: "body", In: "body", Required: o.method != http.MethodDelete, Schema: p.body(o.body)})
			if o.method == http.MethodPatch {
				item.Consumes = []string{mergePatch, jsonPatch, applyPatch}
			}
		}),
	}
}

package openapi

import "net/http"

// An openAPIDocument is in OpenAPI 3.0:
//
//	"/apis/backup.example.com/v1/namespaces/{namespace}/backups/{name}": {
//	  "get": {
//	    "operationId": "readBackupExampleComV1NamespacedBackup",
//	    "parameters": [{"$ref": "#/components/parameters/readResourceVersion"}],
//	    "responses": {"200": {…}, "default": {"$ref": "#/components/responses/Failure"}}
type openAPIDocument struct {
	OpenAPI    string                `json:"openapi"`
	Info       info                  `json:"info"`
	Paths      map[string]pathItem   `json:"paths"`
	Components components            `json:"components"`
	Security   []map[string][]string `json:"security"`
}

type components struct {
	Schemas         map[string]schema         `json:"schemas"`
	SecuritySchemes map[string]securityScheme `json:"securitySchemes"`
	Responses       map[string]response       `json:"responses"`
	Parameters      map[string]*parameterItem `json:"parameters"`
}

func (p *printer) openAPIDocument(about info, r *routes) *openAPIDocument {
	return &openAPIDocument{
		OpenAPI: "3.0.3", Info: about, Security: optionalToken(),
		Components: components{
			Schemas:         map[string]schema{schemasGoHere: {}},
			Parameters:      p.parameters(r),
			Responses:       map[string]response{failureKey: p.response(failureDoc, r.status)},
			SecuritySchemes: map[string]securityScheme{tokenKey: {Type: "http", Scheme: "bearer", Description: tokenDoc}},
		},
		Paths: p.paths(r, func(item *operationItem, o operation) {
			item.RequestBody = &requestBody{Required: o.method != http.MethodDelete}
			if o.method == http.MethodPatch {
				item.RequestBody.Content = map[string]media{mergePatch: {p.body(r.patch)}, applyPatch: {p.body(r.patch)}, jsonPatch: {p.body(r.jsonPatch)}}
			} else {
				item.RequestBody.Content = map[string]media{plainJSON: {p.body(o.body)}}
			}
		}),
	}
}

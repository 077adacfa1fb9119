package openapi

import (
	"net/http"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/model"
)

// This file has what the two documents spell alike, or nearly so.

type schema = apischema.Schema

type info struct {
	Title   string `json:"title"`
	Version string `json:"version"`
}

type securityScheme struct {
	Type        string `json:"type"`
	Description string `json:"description"`
	Scheme      string `json:"scheme,omitzero"`
	Name        string `json:"name,omitzero"`
	In          string `json:"in,omitzero"`
}

type pathItem struct {
	Get        *operationItem   `json:"get,omitzero"`
	Put        *operationItem   `json:"put,omitzero"`
	Post       *operationItem   `json:"post,omitzero"`
	Delete     *operationItem   `json:"delete,omitzero"`
	Patch      *operationItem   `json:"patch,omitzero"`
	Parameters []*parameterItem `json:"parameters"`
}

type operationItem struct {
	Consumes    []string                 `json:"consumes,omitzero"`
	Tags        []string                 `json:"tags"`
	Summary     string                   `json:"summary"`
	ID          string                   `json:"operationId"`
	Parameters  []*parameterItem         `json:"parameters"`
	RequestBody *requestBody             `json:"requestBody,omitzero"`
	Responses   responses                `json:"responses"`
	Deprecated  bool                     `json:"deprecated,omitzero"`
	Action      string                   `json:"x-kubernetes-action"`
	Kind        *metav1.GroupVersionKind `json:"x-kubernetes-group-version-kind"`
	// As a second media type of the response, the events would change what a generated list method returns.
	Events []*schema `json:"x-watch-events,omitzero"`
}

// A parameterItem has a Type and a Format in Swagger, but for the body.
type parameterItem struct {
	Ref         string  `json:"$ref,omitzero"`
	Name        string  `json:"name,omitzero"`
	In          string  `json:"in,omitzero"`
	Description string  `json:"description,omitzero"`
	Required    bool    `json:"required,omitzero"`
	Type        string  `json:"type,omitzero"`
	Format      string  `json:"format,omitzero"`
	Schema      *schema `json:"schema,omitzero"`
}

type requestBody struct {
	Content  map[string]media `json:"content"`
	Required bool             `json:"required,omitzero"`
}

type media struct {
	Schema *schema `json:"schema"`
}

type responses struct {
	Default response            `json:"default"`
	ByCode  map[string]response `json:",embed"`
}

// A response has a Schema in Swagger, and Content in OpenAPI.
type response struct {
	Ref         string           `json:"$ref,omitzero"`
	Description string           `json:"description,omitzero"`
	Schema      *schema          `json:"schema,omitzero"`
	Content     map[string]media `json:"content,omitzero"`
}

// The texts and media types that both documents have.
const (
	failureKey = "Failure"
	failureDoc = "The request failed."
	tokenKey   = "BearerToken"
	tokenDoc   = "A token that the cluster accepts. A client with a certificate needs none."

	plainJSON  = "application/json"
	mergePatch = "application/merge-patch+json"
	jsonPatch  = "application/json-patch+json"
	applyPatch = "application/apply-patch+yaml"
)

// optionalToken is a list of alternatives, one of which asks for nothing.
func optionalToken() []map[string][]string { return []map[string][]string{{tokenKey: {}}, {}} }

// shared returns the pointer to a section of things that are listed once.
func (p *printer) shared(section string) string {
	if p.swagger {
		return "#/" + section + "/"
	}
	return "#/components/" + section + "/"
}

func (p *printer) parameters(r *routes) map[string]*parameterItem {
	items := map[string]*parameterItem{}
	for _, param := range r.parameters {
		item := &parameterItem{Name: param.name, In: param.in, Description: param.doc, Required: param.in == "path"}
		if p.swagger {
			item.Type, item.Format = param.typ, param.format
		} else {
			item.Schema = &schema{Type: apischema.TypeNames{param.typ}, Format: param.format}
		}
		items[param.key] = item
	}
	return items
}

// paths leaves it to addBody to give an operation its request body.
func (p *printer) paths(r *routes, addBody func(*operationItem, operation)) map[string]pathItem {
	refs := map[*parameter]*parameterItem{}
	for _, param := range r.parameters {
		refs[param] = &parameterItem{Ref: p.shared("parameters") + param.key}
	}
	lookUp := func(parameters []*parameter) (list []*parameterItem) {
		for _, param := range parameters {
			list = append(list, refs[param])
		}
		return list
	}
	items := map[string]pathItem{}
	for _, path := range r.paths {
		byMethod := map[string]*operationItem{}
		for _, o := range path.operations {
			item := p.operation(o)
			item.Parameters, byMethod[o.method] = lookUp(o.options), item
			if o.body != nil {
				addBody(item, o)
			}
		}
		items[path.text] = pathItem{
			byMethod[http.MethodGet], byMethod[http.MethodPut], byMethod[http.MethodPost],
			byMethod[http.MethodDelete], byMethod[http.MethodPatch], lookUp(path.parameters),
		}
	}
	return items
}

func (p *printer) operation(o operation) *operationItem {
	item := &operationItem{
		Tags: []string{o.tag}, Summary: o.summary, ID: o.id, Deprecated: o.kind.Deprecated,
		Responses: responses{response{Ref: p.shared("responses") + failureKey}, map[string]response{}},
		Action:    o.action, Kind: o.kind.gvk(o.kind.Resource.Kind),
	}
	for _, code := range o.codes {
		item.Responses.ByCode[strconv.Itoa(code)] = p.response(http.StatusText(code), o.back)
	}
	for _, t := range o.events {
		item.Events = append(item.Events, p.body(t))
	}
	return item
}

func (p *printer) response(doc string, t *model.Type) response {
	if p.swagger {
		return response{Description: doc, Schema: p.body(t)}
	}
	return response{Description: doc, Content: map[string]media{plainJSON: {p.body(t)}}}
}

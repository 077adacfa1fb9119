package openapi

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// routes are all that the server serves for the kinds, in terms that both documents have.
type routes struct {
	bodies
	paths []path
	// parameters are listed once and referred to, as their descriptions are long.
	parameters []*parameter
}

type path struct {
	text       string
	parameters []*parameter
	operations []operation
}

type parameter struct {
	// key is unique in the document.
	key, name, in, doc string
	typ, format        string
}

// A verb is one thing that a client can do at a path.
type verb struct {
	// name starts the operation's id, and action is what Kubernetes' x-kubernetes-action calls it.
	name, action, method string
	summary              string
	options              []*parameter
	codes                []int
}

type operation struct {
	verb
	id, tag    string
	kind       servedKind
	body, back *model.Type
	// events are what it streams under watch=true.
	events []*model.Type
}

// A router holds what the routes of all kinds share.
type router struct {
	routes
	ids                                                        apischema.Scope
	pretty, namespace, name                                    *parameter
	list, create, deleteAll, read, replace, patch, deleteNamed verb
}

func routesOf(c *catalog) *routes {
	r := &router{routes: routes{bodies: bodiesOf(c)}, ids: apischema.Scope{}}
	r.pretty = r.declare(parameter{key: "pretty", name: "pretty", in: "query", typ: "string", doc: `If "true", the response is indented.`})
	r.name = r.declare(parameter{key: "name", name: "name", in: "path", typ: "string", doc: "The name of the object."})
	if slices.ContainsFunc(c.kinds, func(k servedKind) bool { return k.Resource.Namespaced }) {
		r.namespace = r.declare(parameter{key: "namespace", name: "namespace", in: "path", typ: "string", doc: "The namespace of the objects."})
	}
	listOptions := r.options("list", fieldsOf[metav1.ListOptions](c.types))
	deleteOptions := r.options("delete", fieldsOf[metav1.DeleteOptions](c.types))
	const ok, created, accepted = http.StatusOK, http.StatusCreated, http.StatusAccepted
	r.list = verb{"list", "list", http.MethodGet, "List %s objects", listOptions, []int{ok}}
	r.create = verb{"create", "post", http.MethodPost, "Create one %s", r.options("create", fieldsOf[metav1.CreateOptions](c.types)), []int{ok, created, accepted}}
	r.deleteAll = verb{"delete", "deletecollection", http.MethodDelete, "Delete %s objects", slices.Concat(listOptions, deleteOptions), []int{ok}}
	r.read = verb{"read", "get", http.MethodGet, "Read one %s", r.options("read", fieldsOf[metav1.GetOptions](c.types)), []int{ok}}
	r.replace = verb{"replace", "put", http.MethodPut, "Replace one %s", r.options("replace", fieldsOf[metav1.UpdateOptions](c.types)), []int{ok, created}}
	// Server-side apply creates an object that is not there.
	r.patch = verb{"patch", "patch", http.MethodPatch, "Patch one %s", r.options("patch", fieldsOf[metav1.PatchOptions](c.types)), []int{ok, created}}
	r.deleteNamed = verb{"delete", "delete", http.MethodDelete, "Delete one %s", deleteOptions, []int{ok, accepted}}
	events := eventsOf(c)
	for _, k := range c.kinds {
		r.addKind(k, events.of(k))
	}
	return &r.routes
}

func (r *router) declare(p parameter) *parameter {
	r.parameters = append(r.parameters, &p)
	return &p
}

// options returns the query parameters that the server decodes into the fields of an options type.
func (r *router) options(prefix string, fields []*model.Field) (options []*parameter) {
	for _, f := range fields {
		p := parameter{key: prefix + goname.Suffix(f.Name), name: f.Name, in: "query", doc: f.Type.Doc, typ: "string"}
		switch s := f.Type.Shape.(type) {
		case *model.Struct:
			continue
		case model.Bool:
			p.typ = "boolean"
		case model.Integer:
			p.typ, p.format = "integer", s.Go
		}
		if f.Name != "apiVersion" && f.Name != "kind" {
			options = append(options, r.declare(p))
		}
	}
	return options
}

func (r *router) addKind(k servedKind, events []*model.Type) {
	list := func(scope, suffix string) operation {
		o := r.operation(k, r.list, scope, suffix, nil, k.list)
		o.events = events
		return o
	}
	root := "/apis/" + k.Def.Package.APIVersion()
	scope, shared := "", []*parameter{r.pretty}
	if k.Resource.Namespaced {
		r.addPath(root+"/"+k.Resource.Plural, shared, list("", "ForAllNamespaces"))
		root, scope, shared = root+"/namespaces/{namespace}", "Namespaced", []*parameter{r.namespace, r.pretty}
	}
	root += "/" + k.Resource.Plural
	r.addPath(root, shared,
		list(scope, ""),
		r.operation(k, r.create, scope, "", k.object, k.object),
		r.operation(k, r.deleteAll, "Collection"+scope, "", r.deleteOptions, k.list))

	root, shared = root+"/{name}", slices.Insert(slices.Clone(shared), len(shared)-1, r.name)
	access := func(subresource string, t *model.Type) []operation {
		return []operation{
			r.operation(k, r.read, scope, subresource, nil, t),
			r.operation(k, r.replace, scope, subresource, t, t),
			r.operation(k, r.patch, scope, subresource, r.anyPatch, t),
		}
	}
	r.addPath(root, shared, append(access("", k.object), r.operation(k, r.deleteNamed, scope, "", r.deleteOptions, r.deleteResult))...)
	if k.Status {
		r.addPath(root+"/status", shared, access("Status", k.object)...)
	}
	if k.Scale != nil {
		r.addPath(root+"/scale", shared, access("Scale", r.scale)...)
	}
}

func (r *router) addPath(text string, parameters []*parameter, operations ...operation) {
	r.paths = append(r.paths, path{text, parameters, operations})
}

// operation has the id and tag that the server publishes, so an SDK's methods are called the same
// whichever document it came from: "createBackupExampleComV1NamespacedBackup".
func (r *router) operation(k servedKind, v verb, scope, suffix string, body, back *model.Type) operation {
	group, version := camel(strings.TrimSuffix(k.Resource.Group, ".k8s.io")), camel(k.Version())
	v.summary = fmt.Sprintf(v.summary, k.Resource.Kind) + map[string]string{
		"ForAllNamespaces": " in all namespaces", "Status": "'s status", "Scale": "'s scale",
	}[suffix]
	return operation{
		verb: v, kind: k, body: body, back: back,
		id:  r.ids.Claim(v.name + group + version + scope + k.Resource.Kind + suffix),
		tag: strings.ToLower(group[:1]) + group[1:] + "_" + k.Version(),
	}
}

// camel joins the labels of a DNS name, each with a capital.
func camel(name string) string {
	var joined strings.Builder
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return joined.String()
}

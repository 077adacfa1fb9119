package cuetext

import (
	"encoding/base64"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/format"
	"github.com/gobuffalo/flect"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// A Group is the head of a package's settings. Each is printed unless it is empty.
type Group struct {
	Name, Version, GoDir string
	Go                   model.GoPackage
}

// A Kind stands for the settings of one version of a CRD. Those that hold for all versions are printed
// with the stored one. Of the version's schema, only the presence of a status field is read.
type Kind struct {
	CRD     *apiextensionsv1.CustomResourceDefinition
	Version *apiextensionsv1.CustomResourceDefinitionVersion
	// NoCRD leaves the version out of the CRD.
	NoCRD bool
}

// Name returns the name of the kind's definition.
func (k Kind) Name() string { return defName(k.CRD.Spec.Names.Kind) }

// defName makes a Go name of a kind that starts in lower case or has a hyphen.
func defName(kind string) string {
	if token.IsIdentifier(kind) && token.IsExported(kind) {
		return kind
	}
	return goname.Exported(kind)
}

// entries are the fields of a struct of settings.
type entries []string

func (e *entries) add(name, value string) { *e = append(*e, name+": "+value) }

// text adds a string unless it is empty or what apigen would assume.
func (e *entries) text(name, value string, assumed ...string) {
	if value != "" && !slices.Contains(assumed, value) {
		e.add(name, Quote(value))
	}
}

func (e *entries) optional(name string, value *string) {
	if value != nil {
		e.text(name, *value)
	}
}

func (e *entries) list(name string, values []string) {
	var quoted []string
	for _, value := range values {
		quoted = append(quoted, Quote(value))
	}
	if quoted != nil {
		e.add(name, fitted("[", quoted, "]"))
	}
}

func (e *entries) table(name string, values map[string]string) {
	var inner entries
	for _, key := range slices.Sorted(maps.Keys(values)) {
		inner.add(label(key), Quote(values[key]))
	}
	e.nest(name, inner)
}

func (e *entries) nest(name string, inner entries) {
	if len(inner) == 1 {
		e.add(name, inner[0])
	} else if len(inner) > 1 {
		e.add(name, stacked("{", inner, "}"))
	}
}

// group prints
//
//	apigen: api.#Package & {group: "example.com"}
func (p *printer) group(g *Group) string {
	var e entries
	e.text("group", g.Name)
	e.text("version", g.Version, p.Name)
	e.text("goDir", g.GoDir)
	if layout := g.Go.Layout; layout.Kubebuilder {
		if e.text("goLayout", "kubebuilder"); !slices.Equal(layout.Pointers, model.UsualPointers) {
			e.add("goPointers", Literal([]byte(model.ValueOf(layout.Pointers))))
		}
		if layout.OmitAlways {
			e.text("goOmit", "always")
		}
	}
	if e.list("goMarkers", g.Go.Markers); g.Go.BindingsOnly {
		e.add("bindingsOnly", "true")
	}
	return "apigen: " + p.builtin(Vocabulary, "#Package") + " & " + fitted("{", e, "}")
}

// kindSettings prints what differs from apigen's assumptions, if anything does:
//
//	apigen: resources: Backup: {
//		scope: "Cluster"
//		columns: [{name: "Every", jsonPath: ".spec.interval", type: "string"}]
//	}
func kindSettings(k Kind) string {
	var e, all entries
	if k.Version.Storage {
		e.resource(k.CRD)
	}
	e.version(k)
	all.nest("apigen: resources: "+label(k.Name()), e)
	return strings.Join(all, "")
}

func (e *entries) resource(crd *apiextensionsv1.CustomResourceDefinition) {
	names := crd.Spec.Names
	e.text("kind", names.Kind, defName(names.Kind))
	e.text("plural", names.Plural, strings.ToLower(flect.Pluralize(names.Kind)))
	e.text("singular", names.Singular, strings.ToLower(names.Kind))
	e.text("listKind", names.ListKind, names.Kind+"List")
	e.text("scope", string(crd.Spec.Scope), string(apiextensionsv1.NamespaceScoped))
	e.list("shortNames", names.ShortNames)
	e.list("categories", names.Categories)
	e.table("labels", crd.Labels)
	e.table("annotations", crd.Annotations)
	if c := crd.Spec.Conversion; c != nil && c.Webhook != nil && c.Webhook.ClientConfig != nil {
		conversion := entries{`strategy: "Webhook"`}
		conversion.nest("webhook", webhook(c.Webhook))
		e.nest("conversion", conversion)
	} else if len(crd.Spec.Versions) > 1 {
		e.add("conversion", `strategy: "None"`)
	}
}

func webhook(w *apiextensionsv1.WebhookConversion) (e entries) {
	e.optional("url", w.ClientConfig.URL)
	if s := w.ClientConfig.Service; s != nil {
		var service entries
		service.text("namespace", s.Namespace)
		service.text("name", s.Name)
		service.optional("path", s.Path)
		if s.Port != nil {
			service.add("port", strconv.Itoa(int(*s.Port)))
		}
		e.nest("service", service)
	}
	e.text("caBundle", base64.StdEncoding.EncodeToString(w.ClientConfig.CABundle))
	if !slices.Equal(w.ConversionReviewVersions, []string{"v1"}) {
		e.list("reviewVersions", w.ConversionReviewVersions)
	}
	return e
}

func (e *entries) version(k Kind) {
	v := k.Version
	if k.NoCRD {
		e.add("crd", "false")
	}
	if !v.Served {
		e.add("served", "false")
	}
	if v.Storage && len(k.CRD.Spec.Versions) > 1 {
		e.add("storage", "true")
	}
	if v.Deprecated && v.DeprecationWarning != nil && *v.DeprecationWarning != "" {
		e.optional("deprecated", v.DeprecationWarning)
	} else if v.Deprecated {
		e.add("deprecated", "true")
	}
	e.nest("subresources", subresources(v))
	var selectable, columns []string
	for _, f := range v.SelectableFields {
		selectable = append(selectable, f.JSONPath)
	}
	e.list("selectableFields", selectable)
	for _, c := range v.AdditionalPrinterColumns {
		columns = append(columns, column(c))
	}
	if columns != nil {
		e.add("columns", fitted("[", columns, "]"))
	}
}

func subresources(v *apiextensionsv1.CustomResourceDefinitionVersion) (e entries) {
	var given apiextensionsv1.CustomResourceSubresources
	if v.Subresources != nil {
		given = *v.Subresources
	}
	assumed := false
	if v.Schema != nil && v.Schema.OpenAPIV3Schema != nil {
		_, assumed = v.Schema.OpenAPIV3Schema.Properties["status"]
	}
	if served := given.Status != nil; served != assumed {
		e.add("status", strconv.FormatBool(served))
	}
	if s := given.Scale; s != nil {
		var scale entries
		scale.text("specReplicasPath", s.SpecReplicasPath)
		scale.text("statusReplicasPath", s.StatusReplicasPath)
		scale.optional("labelSelectorPath", s.LabelSelectorPath)
		e.nest("scale", scale)
	}
	return e
}

func column(c apiextensionsv1.CustomResourceColumnDefinition) string {
	var e entries
	e.text("name", c.Name)
	e.text("jsonPath", c.JSONPath)
	e.text("type", c.Type)
	e.text("format", c.Format)
	e.text("description", c.Description)
	if c.Priority != 0 {
		e.add("priority", strconv.Itoa(int(c.Priority)))
	}
	return fitted("{", e, "}")
}

// Settings formats lines of apigen.cue.
func Settings(lines []string) []byte {
	text := []byte(strings.Join(lines, "\n") + "\n")
	if formatted, err := format.Source(text); err == nil {
		return formatted
	}
	return text // the loader says why
}

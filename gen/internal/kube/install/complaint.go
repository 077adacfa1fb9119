package install

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A translator turns the server's complaints about one CRD into findings in the CUE.
type translator struct {
	*project
	resource *model.Resource
	findings diag.List
	// blamed are the positions that have a finding on cost.
	blamed map[diag.Pos]bool
}

func (tr *translator) translate(err *field.Error) {
	// The server moves what all versions have in common up into spec.
	k, path := tr.resource.Storage(), strings.TrimPrefix(err.Field, "spec")
	if i, rest, ok := cutIndex(path, ".versions"); ok {
		k, path = tr.resource.Versions[i], rest
	}
	for _, prefix := range []string{".validation.openAPIV3Schema", ".schema.openAPIV3Schema"} {
		if rest, ok := strings.CutPrefix(path, prefix); ok {
			at, keyword := (&place{t: k.Def.Type}).follow(rest)
			tr.inSchema(at, keyword, err)
			return
		}
	}
	tr.inSettings(k, path, err)
}

func (tr *translator) inSettings(k *model.Kind, path string, err *field.Error) {
	r := tr.resource
	if i, _, ok := cutIndex(path, ".additionalPrinterColumns"); ok {
		tr.findings.Errorf(k.Columns[i].Path.Pos, "crd-column", "the API server refuses the %s of the column %q: %s", lastName(path), k.Columns[i].Name, body(err))
		return
	}
	if i, _, ok := cutIndex(path, ".selectableFields"); ok {
		tr.findings.Errorf(k.SelectableFields[i].Pos, "crd-selectable-field", "the API server refuses this selectable field: %s", body(err))
		return
	}
	switch {
	case path == ".selectableFields":
		tr.findings.Errorf(k.SelectableFields[len(k.SelectableFields)-1].Pos, "crd-selectable-field", "%s has too many selectable fields: %s", r.Kind, err.Detail)
	case strings.HasPrefix(path, ".subresources.scale"):
		paths := map[string]model.JSONPath{
			"specReplicasPath": k.Scale.SpecReplicas, "statusReplicasPath": k.Scale.StatusReplicas, "labelSelectorPath": k.Scale.LabelSelector,
		}
		tr.findings.Errorf(cmp.Or(paths[lastName(path)].Pos, k.Pos), "crd-scale", "the API server refuses the scale subresource's %s: %s", lastName(path), body(err))
	case strings.HasPrefix(path, ".conversion"):
		tr.findings.Errorf(r.Pos, "crd-conversion", "the API server refuses the conversion settings of %s, at %s: %s", r.Kind, lastName(path), body(err))
	case strings.Contains(path, "api-approved.kubernetes.io"):
		tr.findings.Errorf(r.Pos, "crd-protected-group", "the group %s belongs to the Kubernetes project; use a domain of your own, or give %s the annotation "+
			`"api-approved.kubernetes.io" with the URL of its approval, or with a reason that starts with "unapproved"`, r.Group, r.Kind)
	case path == ".version", strings.HasPrefix(path, "status."):
		// Copies of other fields, which have a complaint of their own.
	case path == ".name":
		tr.findings.Errorf(k.Def.Package.Pos, "crd-name", "the API server refuses the name of this version: %s", body(err))
	case path == "metadata.name", path == ".group", strings.HasPrefix(path, ".names"):
		// The CRD's name is the plural and the group, so only its length can be a fault of its own.
		if path != "metadata.name" || len(r.Name()) > validation.DNS1123SubdomainMaxLength {
			tr.findings.Errorf(r.Pos, "crd-name", "the API server refuses the %s of %s: %s", lastName(path), r.Kind, body(err))
		}
	default:
		tr.findings.Errorf(k.Pos, "crd-refused", "the API server refuses the %s of %s: %s", lastName(path), r.Kind, body(err))
	}
}

func (tr *translator) inSchema(at *place, keyword string, err *field.Error) {
	switch {
	case strings.HasPrefix(keyword, ".default") && plainWords(err) == "":
		within := strings.TrimPrefix(strings.TrimPrefix(keyword, ".default"), ".")
		if within != "" {
			within = " at " + within
		}
		tr.report(tr.position(at, at.t.DefaultPos), "crd-default", at, "the API server refuses the default"+within+": "+body(err)+"; change the default or the constraint")
	case strings.Contains(err.Detail, "x-kubernetes-list-type=set") && at.parent != nil:
		// The items' type may serve other lists well.
		tr.report(tr.position(at.parent), "crd-schema", at, cmp.Or(plainWords(err), "the API server refuses its items: "+body(err)))
	default:
		what := cmp.Or(strings.TrimPrefix(keyword, "."), "schema")
		tr.report(tr.position(at), "crd-schema", at, cmp.Or(plainWords(err), "the API server refuses its "+what+": "+body(err)))
	}
}

// report says each thing once at a position, however many paths lead there.
func (tr *translator) report(pos diag.Pos, rule string, at *place, message string) {
	if !slices.ContainsFunc(tr.findings, func(f diag.Finding) bool { return f.Pos == pos && strings.HasSuffix(f.Message, message) }) {
		tr.findings.Errorf(pos, rule, "%s: %s", at, message)
	}
}

// plainWords returns our words for a complaint that speaks of the CRD's keywords, not of the CUE.
func plainWords(err *field.Error) string {
	for _, known := range [][2]string{
		{"fields are allowed at the root of the schema", "a kind with the status subresource cannot have a union, a default, a map type or a limit on its fields at the top; " +
			"move that into spec, or write it as a @cel rule"},
		{"must be atomic as item of a list", "the items of a set are compared as a whole; give a struct or map @mapType(atomic) and a list @listType(atomic), or use @listType(map, key)"},
		{"must have a default or be a required property", "a key of a map list must always be there; make it required with ! or give it a default"},
		{"so it cannot be nullable", "a key of a map list cannot be null; remove | null"},
		{"cannot be nullable when x-kubernetes-list-type", "the items of a set or map list cannot be null; remove | null"},
		{"must be a scalar type if parent array", "a key of a map list must be a string, a number or a boolean; choose another key"},
		{"must be object if parent array", "@listType(map) needs items that are structs; use @listType(set) for single values"},
		{"anything other than name and generateName", "of a kind's metadata, a CRD can constrain only name and generateName; remove the rest"},
		{"must not be specified in a nested context", "a union or matchN cannot constrain a field named metadata; write that as a @cel rule"},
		{"because it is defined in", "a union or matchN constrains a field or item that the type does not declare; declare it"},
	} {
		if strings.Contains(err.Detail, known[0]) {
			return known[1]
		}
	}
	return ""
}

// body is the complaint without its path, and without a value that is too large to help.
func body(err *field.Error) string {
	const longest = 300
	text := err.ErrorBody()
	if len(text) > longest && err.Detail != "" {
		text = err.Detail
	}
	text, _, _ = strings.Cut(text, "\n")
	return strings.ReplaceAll(text, ":  in body ", ": ")
}

func lastName(path string) string {
	if strings.HasSuffix(path, "]") {
		path = path[:strings.LastIndex(path, "[")]
	}
	return path[strings.LastIndex(path, ".")+1:]
}

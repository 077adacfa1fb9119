// Package jsonschema prints JSON Schemas (draft 7) for editors and for kubeconform.
//
// Each kind has a file where kubeconform looks for it, and all.json picks among the kinds by
// apiVersion and kind. No file refers to another. They judge a manifest as "kubectl apply" does: an
// unknown field is an error, and an optional field may be null.
//
// Structs are definitions, which keeps a file as small as the model and lets it be recursive. All
// else is written in place, where an editor finds its docs. A definition is marshalled once, however
// many files have it.
package jsonschema

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// Emit returns the schemas of the kinds that are served. No keyword carries a CEL rule.
func Emit(api *model.API, _ *rule.Set) ([]fileset.File, diag.List) {
	p := newPrinter()
	var files []fileset.File
	all := &schema{Description: "Any manifest. Those of other APIs pass unchecked."}
	var roots []*definition
	for _, r := range api.Resources {
		for _, k := range r.Versions {
			if !k.Served {
				continue
			}
			root, s := p.root(k)
			path := fmt.Sprintf("%s/%s_%s.json", r.Group, strings.ToLower(r.Kind), k.Version())
			files = append(files, file(path, api.Settings, s, root.uses))
			all.AllOf, roots = append(all.AllOf, choose(k, root)), append(roots, root)
		}
	}
	if len(roots) > 0 {
		files = append(files, file("all.json", api.Settings, all, roots))
	}
	return files, p.Findings.Sorted()
}

// choose applies a kind's schema to the manifests that name it.
func choose(k *model.Kind, root *definition) *schema {
	// Not an enum: while completing, yaml-language-server lets "v1" pass for "v1alpha1".
	exactly := func(text string) *schema {
		return &schema{Type: apischema.TypeNames{"string"}, Text: apischema.Text{Pattern: "^" + regexp.QuoteMeta(text) + "$"}}
	}
	names := apischema.Typed("object")
	names.Required = []string{"apiVersion", "kind"}
	names.Properties = map[string]*schema{"apiVersion": exactly(k.Def.Package.APIVersion()), "kind": exactly(k.Resource.Kind)}
	return &schema{If: names, Then: root.ref()}
}

// file returns a schema followed by all the definitions that it needs.
func file(path string, settings model.Settings, root *schema, uses []*definition) fileset.File {
	needed := map[string][]byte{}
	for uses = slices.Clone(uses); len(uses) > 0; uses = uses[1:] {
		if d := uses[0]; needed[d.name] == nil {
			needed[d.name] = d.text
			uses = append(uses, d.uses...)
		}
	}
	members := bytes.TrimSuffix(apischema.Marshal(root, 0)[1:], []byte("\n}"))
	parts := [][]byte{fmt.Appendf(nil, "{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",%s,\n  \"definitions\": {", members)}
	parts = append(append(parts, apischema.Members(needed, definitionDepth)...), []byte("\n  }\n}"))
	return fileset.File{Path: path, Data: apischema.Marked("$comment", settings.Header, parts...)}
}

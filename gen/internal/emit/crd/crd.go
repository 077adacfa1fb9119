// Package crd builds and prints the CustomResourceDefinitions, and refuses those that would not
// install. It knows the sizes that kubectl and etcd allow; package install judges all else.
//
// The YAML is printed by hand, for three reasons. The fastest of sigs.k8s.io/yaml and go.yaml.in/yaml
// v2 and v3 takes 0.34 s of processor time over prometheus-operator's 4.5 MB of CRDs, and this takes
// 0.06 s. The libraries leave "=" and "<<" bare, which YAML 1.1 reads as its value and merge keys. And
// the tree that is printed knows the size of each part, which the limits and "fit" need.
package crd

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/install"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

type (
	definition = apiextensionsv1.CustomResourceDefinition
	props      = apiextensionsv1.JSONSchemaProps
)

// A CRD is the definition of one resource.
type CRD struct {
	Resource *model.Resource
	// Object shares parts of its schemas with itself, so DeepCopy it before a change.
	Object *apiextensionsv1.CustomResourceDefinition
	// File is Object in YAML.
	File fileset.File
}

// Emit returns one file for each resource that has a CRD, or none if a cluster would refuse any.
func Emit(api *model.API, rules *rule.Set) ([]fileset.File, diag.List) {
	with := *api
	with.Resources = slices.DeleteFunc(slices.Clone(api.Resources), func(r *model.Resource) bool { return r.NoCRD })
	crds, findings := buildAll(&with, rules, false)
	var files []fileset.File
	for _, c := range crds {
		files = append(files, c.File)
	}
	return files, findings
}

// Build returns the CRDs in the order of api.Resources, or none if a cluster would refuse any.
func Build(api *model.API, rules *rule.Set) ([]CRD, diag.List) { return buildAll(api, rules, true) }

// buildAll lets go of each Object unless it is wanted, since one takes several times the memory of its file.
func buildAll(api *model.API, rules *rule.Set, withObjects bool) ([]CRD, diag.List) {
	p := &project{api.Settings, rules}
	crds := make([]CRD, len(api.Resources))
	sizes := make([]diag.List, len(api.Resources))
	refusals := install.Check(api, rules, func(i int) *definition {
		crds[i], sizes[i] = p.build(api.Resources[i])
		object := crds[i].Object
		if !withObjects {
			crds[i].Object = nil
		}
		return object
	})
	findings := append(slices.Concat(sizes...), refusals...).Sorted()
	if findings.Failed() {
		return nil, findings
	}
	return crds, findings
}

// A project is what the work on all CRDs shares. It is read-only.
type project struct {
	settings model.Settings
	rules    *rule.Set
}

// build returns the zero CRD for one that is too large, over which the server's code would take long.
func (p *project) build(r *model.Resource) (CRD, diag.List) {
	d := p.draft(r)
	findings := p.checkSize(r, d)
	if findings.Failed() {
		return CRD{}, findings
	}
	file := fileset.File{Path: r.FileName(), Data: printYAML(p.settings.Header, d.document)}
	return CRD{r, d.object, file}, findings
}

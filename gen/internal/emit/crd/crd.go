// Package crd builds the CustomResourceDefinitions, and refuses those that would not install.
//
// The API server's own validation judges each one, set up as the project's oldest cluster. Its
// complaints name a path in the CRD; this package follows that path through the model to the line
// of CUE that caused it. What that code cannot know is checked here: what older servers lack, and
// the sizes that kubectl and etcd allow.
//
// The YAML is printed by hand. A library takes longer over it than all the rest of generation, and
// none quotes what either YAML 1.1 or 1.2 would misread.
package crd

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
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

// Emit returns one file for each resource, or none if a cluster would refuse any.
func Emit(api *model.API, rules *rule.Set) ([]fileset.File, diag.List) {
	crds, findings := Build(api, rules)
	var files []fileset.File
	for _, c := range crds {
		files = append(files, c.File)
	}
	return files, findings
}

// Build returns the CRDs in the order of api.Resources, or none if a cluster would refuse any.
func Build(api *model.API, rules *rule.Set) ([]CRD, diag.List) {
	p := newProject(api, rules)
	crds := make([]CRD, len(api.Resources))
	lists := make([]diag.List, len(api.Resources))
	p.cluster.impersonate(func() {
		parallel.HeaviestFirst(len(crds),
			func(i int) int { return p.effort(api.Resources[i]) },
			func(i int) { crds[i], lists[i] = p.build(api.Resources[i]) })
	})
	findings := slices.Concat(lists...).Sorted()
	if findings.Failed() {
		return nil, findings
	}
	return crds, findings
}

// A project is what the work on all CRDs shares. It is read-only.
type project struct {
	settings model.Settings
	rules    *rule.Set
	cluster  cluster
	// files are the author's. A finding is of no use in any other.
	files map[string]bool
}

func newProject(api *model.API, rules *rule.Set) *project {
	p := &project{api.Settings, rules, clusterOf(api.Settings.Kubernetes), map[string]bool{}}
	for _, pkg := range api.Packages {
		p.files[pkg.Pos.File] = true
		for _, def := range pkg.Defs {
			p.files[def.Pos.File] = true
		}
	}
	return p
}

// effort guesses how long the server's code takes over r, where a rule costs as much as many fields.
func (p *project) effort(r *model.Resource) (effort int) {
	const perRule = 30
	for _, k := range r.Versions {
		model.Walk(func(t *model.Type) { effort += 1 + perRule*len(p.rules.For(t)) }, k.Def.Type)
	}
	return effort
}

func (p *project) build(r *model.Resource) (CRD, diag.List) {
	d := p.draft(r)
	findings := p.checkSize(r, d)
	if findings.Failed() {
		return CRD{}, findings // the server's code would take long over it
	}
	findings = append(findings, p.checkSupport(r)...)
	findings = append(findings, p.askServer(r, d.object)...)
	file := fileset.File{Path: r.Group + "_" + r.Plural + ".yaml", Data: printYAML(p.settings.Header, d.document)}
	return CRD{r, d.object, file}, findings
}

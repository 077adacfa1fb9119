// Package install judges whether a CRD installs on the project's oldest cluster, and works there.
//
// The API server's own validation judges it, set up as that cluster. Its complaints name a path in
// the CRD; this package follows that path through the model to the line of CUE that caused it. What
// that code cannot know is checked here: what older servers lack, and what clients mishandle.
package install

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
	"apigen.dev/apigen/gen/internal/parallel"
)

type definition = apiextensionsv1.CustomResourceDefinition

// Check judges the CRD of each resource of api. It calls define once for each, side by side, and
// passes over those for which it returns nil. It does not change a CRD.
func Check(api *model.API, rules *rule.Set, define func(resource int) *apiextensionsv1.CustomResourceDefinition) diag.List {
	p := newProject(api, rules)
	lists := make([]diag.List, len(api.Resources))
	impersonate(p.cluster, func() {
		parallel.HeaviestFirst(len(lists), func(i int) int { return p.effort(api.Resources[i]) }, func(i int) {
			if r, crd := api.Resources[i], define(i); crd != nil {
				lists[i] = append(p.checkSupport(r), p.askServer(r, crd)...)
			}
		})
	})
	return slices.Concat(lists...)
}

// A project is what the work on all CRDs shares. It is read-only.
type project struct {
	rules   *rule.Set
	cluster release.Release
	// files are the author's. A finding is of no use in any other.
	files map[string]bool
}

func newProject(api *model.API, rules *rule.Set) *project {
	p := &project{rules, api.Settings.Kubernetes, map[string]bool{}}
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

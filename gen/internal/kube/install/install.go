// Package install judges whether a CRD installs on the project's oldest cluster, and works there.
//
// The API server's own validation judges all but the rules. Its complaints name a path in the CRD;
// this package follows that path through the model to the line of CUE that caused it. Package rule
// has compiled the rules, so what is left of them is their cost, as that cluster estimates it. Also
// checked here is what the server's code cannot know: what older servers lack, and clients mishandle.
package install

import (
	"slices"
	"sync"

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
	parallel.HeaviestFirst(len(lists), func(i int) int { return effort(api.Resources[i]) }, func(i int) {
		if r, crd := api.Resources[i], define(i); crd != nil {
			lists[i] = slices.Concat(p.checkSupport(r), p.checkUsable(r), p.askServer(r, crd))
		}
	})
	return slices.Concat(lists...)
}

// A project is what the work on all CRDs shares. It is safe for concurrent use.
type project struct {
	rules   *rule.Set
	cluster release.Release
	// files are the author's. A finding is of no use in any other.
	files map[string]bool
	// prices and defaults remember the work on a rule and on a default, wherever they stand.
	prices, defaults sync.Map
	// sound has each fieldSchema in which the server's code has found no fault.
	sound sync.Map
}

func newProject(api *model.API, rules *rule.Set) *project {
	p := &project{rules: rules, cluster: api.Settings.Kubernetes, files: map[string]bool{}}
	for _, pkg := range api.Generated().Packages {
		p.files[pkg.Pos.File] = true
		for _, def := range pkg.Defs {
			p.files[def.Pos.File] = true
		}
	}
	return p
}

// effort guesses how long the server's code takes over r.
func effort(r *model.Resource) (types int) {
	for _, k := range r.Versions {
		model.Walk(func(*model.Type) { types++ }, k.Def.Type)
	}
	return types
}

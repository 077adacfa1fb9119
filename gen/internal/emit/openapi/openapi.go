// Package openapi prints the API documents: openapi.json (OpenAPI 3.0) and swagger.json (2.0).
//
// They have two readers. A validator must refuse nothing that the API server accepts, which package
// apischema sees to. An SDK generator must make usable types of them without a patch, and that is
// the work here: a catalog names the types, a printer writes them in the forms that generators
// read alike, and the routes are those that the server has for a CRD. Both documents come from the
// same catalog and routes.
package openapi

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
)

// Emit returns both documents, or nothing for an API that serves no kind.
func Emit(api *model.API, rules *rule.Set) ([]fileset.File, diag.List) {
	c := newCatalog(api)
	if len(c.kinds) == 0 {
		return nil, nil
	}
	routes, about := routesOf(c), infoOf(api.Settings.OpenAPI, c.kinds)
	if api.Settings.OpenAPI.Unions == "oneOf" {
		c.nameMembers()
	}
	c.nameConstants()
	v3, v2 := newPrinter(c, rules, api.Settings, false), newPrinter(c, rules, api.Settings, true)
	files := parallel.Map([]*printer{v3, v2}, func(p *printer) fileset.File {
		if p.swagger {
			return p.finish("swagger.json", api.Settings.Header, apischema.Marshal(p.swaggerDocument(about, routes), 0), 2)
		}
		return p.finish("openapi.json", api.Settings.Header, apischema.Marshal(p.openAPIDocument(about, routes), 0), 3)
	})
	return files, v3.Findings.Sorted()
}

// infoOf defaults the title to the groups, and the version to the one that Kubernetes prefers.
func infoOf(settings model.APIOutput, kinds []servedKind) info {
	var groups, versions []string
	for _, k := range kinds {
		groups, versions = append(groups, k.Resource.Group), append(versions, k.Version())
	}
	return info{
		Title:   cmp.Or(settings.Title, strings.Join(slices.Compact(groups), ", ")),
		Version: cmp.Or(settings.Version, slices.MaxFunc(versions, version.CompareKubeAwareVersionStrings)),
	}
}

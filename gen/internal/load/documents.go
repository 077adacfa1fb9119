package load

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// withDocuments adds the packages of the documents, which need no apigen field, to those to generate from.
func (l *loader) withDocuments(roots []*source.Package) []*source.Package {
	for i := range l.settings.Documents {
		d, at := &l.settings.Documents[i], strconv.Itoa(i)
		d.Name = strings.TrimPrefix(d.Definition, "#")
		if d.Schema != "" {
			d.Schema = l.outputDir(d.Schema, "documents", at, "schema")
		}
		var packages []*source.Package
		dir := filepath.Join(l.root, d.Package)
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			packages = l.module.PackagesIn(dir, true)
		}
		switch n := slices.IndexFunc(packages, func(p *source.Package) bool { return p.Broken || p.Lookup("#"+d.Name) != nil }); {
		case packages == nil:
			l.found.Errorf(l.settings.pos("documents", at, "package"), "bad-setting", `%s has no CUE package; name a folder such as "./config"`, d.Package)
		case n < 0:
			l.found.Errorf(l.settings.pos("documents", at, "definition"), "bad-setting", "the package in %s does not define #%s; correct the name", d.Package, d.Name)
		default:
			if d.Path = packages[n].Path; !slices.Contains(roots, packages[n]) {
				roots = append(roots, packages[n])
			}
		}
	}
	return roots
}

// checkDocuments refuses, and drops, each document that is no plain struct or is named twice.
func (l *loader) checkDocuments(api *model.API) {
	var kept []model.Document
	for i, d := range api.Settings.Documents {
		var def *model.Def
		for _, pkg := range api.Packages {
			def = cmp.Or(def, d.Def(pkg))
		}
		if problem := documentProblem(def); problem != "" && d.Path != "" {
			l.found.Errorf(l.documentPos(i), "bad-setting", "#%s cannot be a document: %s", d.Name, problem)
		} else if slices.ContainsFunc(kept, func(other model.Document) bool { return other.Path == d.Path && other.Name == d.Name }) {
			l.found.Errorf(l.documentPos(i), "bad-setting", "#%s is listed twice; remove one entry", d.Name)
		} else if problem == "" {
			kept = append(kept, d)
		}
	}
	api.Settings.Documents = kept
}

func (l *loader) documentPos(i int) diag.Pos {
	return l.settings.pos("documents", strconv.Itoa(i), "definition")
}

func documentProblem(def *model.Def) string {
	if def == nil {
		return "it has no type of its own; name a struct"
	}
	switch s, isStruct := def.Type.Shape.(*model.Struct); {
	case !isStruct || def.Type.Opaque():
		return "it is no struct with fields; name one that is"
	case s.Resource:
		return "it is a kind, which has a schema and a parser already; remove the entry"
	}
	return ""
}

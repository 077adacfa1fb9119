package gen

import (
	"bytes"
	"go/version"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// emitGo is golang.Emit, except that a go.mod is only a start. "go mod tidy" completes it, and its author
// may edit it, so it only gains what it lacks.
func (p *project) emitGo(api *model.API, rules *rule.Set) ([]fileset.File, diag.List) {
	files, findings := golang.Emit(api, rules)
	at := slices.IndexFunc(files, func(f fileset.File) bool { return f.Path == "go.mod" })
	if at < 0 {
		return files, append(findings, checkGoLine(p.root, api.Settings.Go.Dir)...)
	}
	switch existing := readSource(filepath.Join(p.root, api.Settings.Go.Dir, "go.mod")); {
	case bytes.Contains(existing, []byte(fileset.Mark)):
		files[at].Data = completeGoMod(existing, files[at].Data)
	case modfile.ModulePath(existing) == api.Settings.Go.Module: // it is the author's
		files = slices.Delete(files, at, at+1)
	}
	return files, findings
}

// checkGoLine warns if the module around dir asks for a language that the generated code is too new for.
func checkGoLine(root, dir string) (findings diag.List) {
	module, found := source.Nearest(filepath.Join(root, dir), "go.mod")
	name := filepath.Join(module, "go.mod")
	file, err := modfile.ParseLax(name, readSource(name), nil)
	if !found || err != nil || file.Go != nil && version.Compare("go"+file.Go.Version, "go"+golang.OldestGo) >= 0 {
		return nil // the go command says what is wrong with a broken one
	}
	pos := diag.Pos{File: filepath.ToSlash(name)}
	if file.Go != nil {
		pos.Line = file.Go.Syntax.Start.Line
	}
	findings.Warnf(pos, "old-go", `the generated Go needs Go %s, and does not compile under an older go line; run "go get go@%[1]s.0"`, golang.OldestGo)
	return findings
}

// untouchedGoMod matches a go.mod as the Go emitter prints it, under any settings.
var untouchedGoMod = regexp.MustCompile(`\A(//.*\n|\n)*module \S+\n\ngo ` + either(golang.OldestGo, golang.BindingsGo) + `\.0\n\n` +
	`require (\(\n)?(\t?k8s\.io/\S+ ` + either(golang.OldestModules, golang.BindingsModules) + `\n)+(\)\n)?\z`)

func either(a, b string) string { return "(" + regexp.QuoteMeta(a) + "|" + regexp.QuoteMeta(b) + ")" }

// isEditedGoMod reports whether a generated file has something that generating cannot bring back.
func isEditedGoMod(f fileset.File) bool {
	return path.Base(f.Path) == "go.mod" && !untouchedGoMod.Match(bytes.ReplaceAll(f.Data, []byte("\r\n"), []byte("\n")))
}

// completeGoMod takes from fresh the module's path, and the modules that only it requires, as after
// go.client is switched on. All are Kubernetes', which must share one version, so they get that of
// apimachinery.
func completeGoMod(existing, fresh []byte) []byte {
	file, err := modfile.Parse("go.mod", existing, nil)
	wanted, freshErr := modfile.Parse("go.mod", fresh, nil)
	if err != nil || freshErr != nil {
		return existing // the go command says what is wrong with it
	}
	versions := map[string]string{}
	for _, r := range file.Require {
		versions[r.Mod.Path] = r.Mod.Version
	}
	missing := slices.DeleteFunc(wanted.Require, func(r *modfile.Require) bool { return versions[r.Mod.Path] != "" })
	if len(missing) == 0 && modfile.ModulePath(existing) == wanted.Module.Mod.Path {
		return existing
	}
	_ = file.AddModuleStmt(wanted.Module.Mod.Path) // it has no way to fail
	for _, r := range missing {
		version := r.Mod.Version
		if chosen := versions["k8s.io/apimachinery"]; semver.Compare(chosen, version) > 0 {
			version = chosen
		}
		file.AddNewRequire(r.Mod.Path, version, false)
	}
	file.SortBlocks()
	return modfile.Format(file.Syntax)
}

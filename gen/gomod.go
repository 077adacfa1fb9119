package gen

import (
	"bytes"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// emitGo is golang.Emit, except that a go.mod is only a start. "go mod tidy" completes it, so one that
// declares the right module only gains what it lacks.
func (p *project) emitGo(api *model.API, rules *rule.Set) ([]fileset.File, diag.List) {
	files, findings := golang.Emit(api, rules)
	at := slices.IndexFunc(files, func(f fileset.File) bool { return f.Path == "go.mod" })
	if at < 0 {
		return files, findings
	}
	switch existing := readSource(filepath.Join(p.root, api.Settings.Go.Dir, "go.mod")); {
	case modfile.ModulePath(existing) != api.Settings.Go.Module:
	case bytes.Contains(existing, []byte(fileset.Mark)):
		files[at].Data = withRequirements(existing, files[at].Data)
	default: // it is the author's
		files = slices.Delete(files, at, at+1)
	}
	return files, findings
}

// withRequirements adds the modules that only fresh requires, as after go.client is switched on. All are
// Kubernetes', which must share one version, so they get that of apimachinery.
func withRequirements(existing, fresh []byte) []byte {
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
	if len(missing) == 0 {
		return existing
	}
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

package gen

import (
	"bytes"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/golang"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/rule"
)

// emitGo is golang.Emit, except that a go.mod is only a start. "go mod tidy" completes it, so one that
// declares the right module stays as it is.
func (p *project) emitGo(api *model.API, rules *rule.Set) ([]fileset.File, diag.List) {
	files, findings := golang.Emit(api, rules)
	at := slices.IndexFunc(files, func(f fileset.File) bool { return f.Path == "go.mod" })
	if at < 0 {
		return files, findings
	}
	switch existing := readSource(filepath.Join(p.root, api.Settings.Go.Dir, "go.mod")); {
	case modfile.ModulePath(existing) != api.Settings.Go.Module:
	case bytes.Contains(existing, []byte(fileset.Mark)):
		files[at].Data = existing
	default: // it is the author's
		files = slices.Delete(files, at, at+1)
	}
	return files, findings
}

package load

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"cuelang.org/go/cue"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
	"apigen.dev/apigen/schema"
)

// settings is apigen.cue as it is written.
type settings struct {
	model.Settings
	Conversion *conversion `json:"conversion"`
	ByChannel  map[string]struct {
		Gates []string `json:"gates"`
	} `json:"channels"`
	value cue.Value
}

type conversion struct {
	Strategy string         `json:"strategy"`
	Webhook  *model.Webhook `json:"webhook"`
	// Accept is only in apigen.cue.
	Accept []model.Accepted `json:"accept"`
}

func (s *settings) pos(steps ...string) diag.Pos {
	pos, _ := constant.Position(s.value, steps...)
	return cmp.Or(pos, diag.Pos{File: SettingsFile})
}

func (l *loader) readSettings() bool {
	var decls []*source.Decl
	if file := filepath.Join(l.root, SettingsFile); source.Exists(file) {
		p := l.module.File(file)
		if p == nil || p.Broken {
			return false
		}
		for _, other := range p.Others {
			l.found.Errorf(source.Pos(other.Pos()), "bad-setting", "%s holds only settings, such as kubernetes: \"1.32\"; remove this", SettingsFile)
		}
		decls = slices.DeleteFunc(slices.Clone(p.Decls), func(d *source.Decl) bool { return source.IsHidden(d.Fields[0].Label) })
	}
	s := &l.settings
	var ok bool
	s.value, ok = constant.Decode(l.constants, decls, l.schema("settings.cue", "#Settings"), s)
	if s.Kubernetes = l.oldestCluster(); !ok {
		return false
	}
	l.placeOutputs()
	for _, name := range slices.Sorted(maps.Keys(s.ByChannel)) {
		s.Channels = append(s.Channels, model.Channel{Name: name, Gates: s.ByChannel[name].Gates})
	}
	if c := s.Conversion; c != nil && len(c.Accept) > 0 {
		// Versions that need no conversion can have warnings too.
		if s.ConversionAccept = c.Accept; c.Webhook == nil && c.Strategy != "None" {
			s.Conversion = nil
		}
	}
	s.Lint.Pos = s.pos("lint", "disable")
	for i := range s.Breaking.Accept {
		s.Breaking.Accept[i].Pos = s.pos("breaking", "accept", strconv.Itoa(i))
	}
	if s.Go.Module != "" && module.CheckImportPath(s.Go.Module) != nil {
		l.found.Errorf(s.pos("go", "module"), "bad-setting", "go.module cannot be %q; write a module path such as example.com/backup/api", s.Go.Module)
	}
	return !l.found.Failed()
}

func (l *loader) oldestCluster() release.Release {
	text, err := l.settings.value.LookupPath(cue.ParsePath("kubernetes")).String()
	if err != nil {
		return release.Default // it is not set, or its type has been reported
	}
	r, pos := release.Of(text), l.settings.pos("kubernetes")
	if r < release.Oldest || r.String() != text {
		l.found.Errorf(pos, "bad-setting", "kubernetes cannot be %q; it must be a minor release from %q on, such as %q", text, release.Oldest, release.Default)
	} else if r > release.Newest {
		l.found.Warnf(pos, "newer-kubernetes", "this apigen knows Kubernetes up to %s, and takes %s as that; "+
			"for what came later, such as new CEL functions, upgrade apigen", release.Newest, r)
	}
	return min(r, release.Newest)
}

// schema returns a definition from one of apigen's own CUE files.
func (l *loader) schema(file, definition string) cue.Value {
	text, _ := schema.FS.ReadFile(file) // it is embedded
	return l.constants.Compile(string(text)).LookupPath(cue.ParsePath(definition))
}

func (l *loader) placeOutputs() {
	s := &l.settings
	s.Out = l.outputDir(s.Out, "out")
	if s.CRD.HelmDir != "" {
		s.CRD.HelmDir = l.outputDir(s.CRD.HelmDir, "crd", "helmDir")
	}
	outputs := map[string]*model.Output{"crd": &s.CRD.Output, "go": &s.Go.Output, "openapi": &s.OpenAPI.Output, "jsonschema": &s.JSONSchema, "docs": &s.Docs}
	for name, output := range outputs {
		if output.Dir == "" {
			output.Dir = path.Join(s.Out, name)
		} else {
			output.Dir = l.outputDir(output.Dir, name, "dir")
		}
	}
}

func (l *loader) outputDir(dir string, setting ...string) string {
	if path.IsAbs(dir) || filepath.IsAbs(dir) {
		l.found.Errorf(l.settings.pos(setting...), "bad-setting", "the folder %s is absolute, so the project would work on one machine only; give it relative to %s", dir, SettingsFile)
	}
	return path.Clean(dir)
}

// findImportPath takes the import path of the Go output from the enclosing go.mod. Without one, the
// output becomes a module of its own.
func (l *loader) findImportPath(api *model.API) error {
	out := &api.Settings.Go
	dir := filepath.Join(l.root, filepath.FromSlash(out.Dir))
	if out.Module == "" {
		start := dir
		if isGenerated(filepath.Join(dir, "go.mod")) {
			start = filepath.Dir(dir)
		}
		if moduleDir, found := source.Nearest(start, "go.mod"); found {
			return importPathIn(moduleDir, dir, out)
		}
		out.Module = path.Join(l.module.Path, "go")
	}
	out.ImportPath = out.Module
	return nil
}

func importPathIn(moduleDir, dir string, out *model.GoOutput) error {
	file := filepath.Join(moduleDir, "go.mod")
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	rel, _ := filepath.Rel(moduleDir, dir) // both are absolute
	out.ImportPath = path.Join(modfile.ModulePath(text), filepath.ToSlash(rel))
	if out.Enabled && (modfile.ModulePath(text) == "" || module.CheckImportPath(out.ImportPath) != nil) {
		return fmt.Errorf("%s gives the Go output no valid import path (%q); correct its module line or go.dir, or set go.module in %s", file, out.ImportPath, SettingsFile)
	}
	return nil
}

func isGenerated(file string) bool {
	text, _ := os.ReadFile(file) // a file that is missing is not ours
	return bytes.Contains(text, []byte(fileset.Mark))
}

// checkGates holds the gates in the schema against those of the channels.
func (l *loader) checkGates(api *model.API) {
	var enabled []string
	for _, c := range api.Settings.Channels {
		enabled = append(enabled, c.Gates...)
	}
	used := map[string]bool{}
	check := func(pos diag.Pos, gate string) {
		if used[gate] = true; gate != "" && !slices.Contains(enabled, gate) {
			l.found.Errorf(pos, "unknown-gate", "no channel enables the gate %s%s", gate,
				cmp.Or(diag.Suggest(gate, enabled), fmt.Sprintf("; in %s write channels: {standard: gates: [], experimental: gates: [%q]}", SettingsFile, gate)))
		}
	}
	model.WalkDefs(func(t *model.Type) {
		for _, r := range t.Constraints.Rules {
			check(r.Pos, r.Gate)
		}
		if s, isStruct := t.Shape.(*model.Struct); isStruct {
			for _, f := range s.Fields {
				check(f.Pos, f.Gate)
			}
		}
	}, api.Packages...)
	for _, gate := range enabled {
		if !used[gate] {
			l.found.Warnf(l.settings.pos("channels"), "unknown-gate", "no field or rule has the gate %s; remove it from the channels", gate)
		}
	}
}

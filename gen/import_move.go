package gen

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/crdsrc"
	"apigen.dev/apigen/gen/internal/tool/importer/inplace"
)

// move is an import in place.
func (g *goImport) move() (Changes, Findings, error) {
	if err := g.startMove(); err != nil {
		return Changes{}, nil, err
	}
	started := time.Now()
	if err := g.settle(); err != nil || g.found.Failed() {
		return Changes{}, publish("", g.found), err
	}
	plan, found, err := g.checkedPlan()
	if err != nil || found.Failed() {
		return Changes{}, publish(g.root, slices.DeleteFunc(found, func(f diag.Finding) bool { return f.Severity != diag.Error })), err
	}
	if err := plan.CheckUntouched(started); err != nil {
		return Changes{}, nil, err
	}
	report := g.moveReport(found)
	if !g.DryRun {
		g.Progress("writing")
		if err := plan.Apply(g.root); err != nil {
			return Changes{}, nil, err
		}
	}
	changes := Changes{Root: g.root}
	for _, c := range plan {
		list := &changes.Updated
		if c.Old == nil {
			list = &changes.Created
		} else if c.New == nil {
			list = &changes.Removed
		}
		*list = append(*list, rebase(c.Path, "", g.root))
	}
	return changes, report, nil
}

// startMove finds the repository and the module, and undoes a move that was killed.
func (g *goImport) startMove() (err error) {
	// The go command resolves links, and its paths are compared with these.
	if g.root, err = filepath.EvalSymlinks(g.root); err == nil {
		g.request.Dir, err = filepath.EvalSymlinks(g.request.Dir)
	}
	if err != nil {
		return err
	}
	repository, _ := source.Nearest(g.root, ".git")
	g.request.Root, g.request.Repository, g.request.InPlace, g.request.Stays = g.root, cmp.Or(repository, g.root), true, map[string]string{}
	g.enterModule()
	if g.DryRun && exists(filepath.Join(g.root, inplace.Journal)) {
		return fmt.Errorf("a move in %s was interrupted; run it without --dry-run, which first undoes that", g.root)
	}
	undone, err := inplace.Recover(g.root, g.request.Repository)
	if undone {
		g.Progress("the files of an interrupted move are back as they were")
	}
	return err
}

// enterModule lets folders be named that lie in a module of their own, as an API often does.
func (g *goImport) enterModule() {
	var patterns []string
	var module string
	for _, pattern := range g.Packages {
		dir := filepath.Join(g.request.Dir, pattern)
		inner, _ := source.Nearest(dir, "go.mod")
		if !strings.HasPrefix(pattern, "./") || len(inner) <= len(g.request.Dir) || module != "" && module != inner {
			return
		}
		module, patterns = inner, append(patterns, "./"+rebase(dir, "", inner))
	}
	g.request.Dir, g.request.Patterns = module, patterns
}

// prepareMove cuts the Go packages, and gives the draft what is left of them and its settings.
func (g *goImport) prepareMove(draft *importer.Draft) error {
	g.goFiles, draft.Files = map[string][]byte{}, slices.Clone(draft.Files)
	draft.Settings = inplace.Settings(g.root, g.result, g.before.api)
	// The trial needs the import path, and the module's own file may lie above the project.
	draft.Beside = []fileset.File{{Path: path.Join(rebase(g.result.GoDir, "", g.root), "go.mod"), Data: []byte("module " + g.result.GoPath + "\n")}}
	for _, m := range g.result.Moved {
		cut, err := inplace.CutPackage(m)
		if err != nil {
			return err
		}
		cut.KeepComments(draft.Files, rebase(m.Dir, "", g.root))
		maps.Copy(g.goFiles, cut.Files)
	}
	beside := maps.Clone(g.goFiles)
	for _, p := range g.request.Existing {
		for _, pos := range p.Own.Names {
			beside[filepath.Join(g.root, pos.File)] = readSource(filepath.Join(g.root, pos.File))
		}
	}
	for name, data := range beside {
		if data != nil {
			draft.Beside = append(draft.Beside, fileset.File{Path: rebase(name, "", g.root), Data: data})
		}
	}
	return nil
}

// keepMismatches leaves in Go each type that would be generated otherwise, and reports whether there was one.
func (g *goImport) keepMismatches() bool {
	before := len(g.request.Stays)
	for _, m := range g.mismatches() {
		g.request.Stays[m.Path+"."+m.Name] = "a generated one would have " + m.How
	}
	return len(g.request.Stays) > before
}

// checkedPlan makes the quick checks before the slow ones.
func (g *goImport) checkedPlan() (inplace.Plan, diag.List, error) {
	found := trialFindings(g.root, g.Force, g.before, g.trial)
	if found.Failed() {
		return nil, found, nil
	}
	// A CRD that the server refuses has given no verdicts.
	installable := slices.DeleteFunc(slices.Clone(g.result.Originals), func(o importer.Original) bool {
		return importer.Changed([]importer.Original{o}, g.trial.api, g.trial.rules) == nil || crdsrc.IsRefused(o.CRD)
	})
	if changed := importer.Changed(installable, g.trial.api, g.trial.rules); changed != nil {
		return nil, changed, nil
	}
	plan, obstacles, err := g.plan()
	if err == nil && obstacles == nil && !g.Force {
		obstacles, err = plan.Uncommitted(g.request.Repository)
	}
	if err != nil || obstacles.Failed() {
		return nil, obstacles, err
	}
	checked, err := plan.Check(g.result.ModuleDir, g.result.Moved, g.Progress)
	if err == nil && !checked.Failed() && !g.Force {
		obstacles, err = plan.Uncommitted(g.request.Repository) // go.mod may have joined
	}
	return plan, slices.Concat(found, checked, obstacles), err
}

// plan has an error for each file of the author's that is in the way of an output.
func (g *goImport) plan() (plan inplace.Plan, found diag.List, err error) {
	put := func(name string, data []byte) { err = cmp.Or(err, plan.Put(name, data)) }
	for name, data := range g.goFiles {
		put(name, data)
	}
	module := moduleRoot(g.root)
	seed, replaced := scaffolding(g.root, slices.Concat(g.trial.settings, g.trial.draft.Files))
	if !exists(filepath.Join(module, seed.Path)) {
		replaced = append(replaced, seed)
	}
	for _, f := range replaced {
		put(filepath.Join(module, f.Path), f.Data)
	}
	folders, found := g.trial.placeCRDs(g.trial.folders)
	set, more := fileset.New(g.root, g.trial.api.Settings.Out, folders)
	found = append(found, more...)
	installed := slices.Collect(maps.Values(g.result.CRDFiles))
	for _, f := range append(set.Files(), set.List()) {
		name := filepath.Join(g.root, f.Path)
		old, isGo := g.goFiles[name]
		if !isGo {
			old, _ = os.ReadFile(name) // put reports one that cannot be read
		}
		if old != nil && !bytes.Contains(old, []byte(fileset.Mark)) && !slices.Contains(installed, name) {
			found.Errorf(diag.Pos{File: name}, "foreign-file", "an output has this path, but apigen did not write the file; move or delete it")
		} else if path.Base(f.Path) != "go.mod" {
			put(name, f.Data)
		}
	}
	return plan, found, err
}

// moveReport says what differs, and what is left to do.
func (g *goImport) moveReport(found diag.List) Findings {
	t := g.trial
	inGo := slices.Concat(g.found, importer.Compare(g.result.Originals, t.api, t.rules))
	for i, f := range inGo {
		if _, edited := g.goFiles[filepath.FromSlash(f.Pos.File)]; edited && !g.DryRun {
			inGo[i].Pos = diag.Pos{File: f.Pos.File} // its lines have moved
			if g.goFiles[filepath.FromSlash(f.Pos.File)] == nil {
				inGo[i].Pos.File = path.Dir(f.Pos.File)
			}
		}
	}
	if !t.api.Settings.Go.Markers {
		found.Warnf(diag.Pos{File: load.SettingsFile}, "import-markers", "the generated Go has no kubebuilder markers, so another API that holds these types gets none of their constraints from controller-gen; to keep them, set go: markers: true")
	}
	if copies := g.result.Copies; copies != nil {
		found.Warnf(diag.Pos{File: copies[0]}, "import-crd-copy", "this has a copy of a CRD that apigen will not update (files with one: %d); make those from the generated CRDs", len(copies))
	}
	return publish(g.root, inplace.Shorten(slices.Concat(found, inGo, g.settingsFindings(), inplace.Leftovers(g.request.Repository, g.result.Moved), importer.Hints(t.api, t.draft.Files))))
}

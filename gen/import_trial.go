package gen

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/model/release"
	"apigen.dev/apigen/gen/internal/parallel"
	"apigen.dev/apigen/gen/internal/tool/importer"
)

// A trial is a draft as it fared in a copy of the project.
type trial struct {
	*project
	draft importer.Draft
	// folders are the outputs.
	folders []fileset.Folder
	// settings is apigen.cue, if the import has to add to it.
	settings []fileset.File
	// findings are the errors, and what had to be mended.
	findings diag.List
}

// inCopy runs a trial in a temporary copy of the project.
func inCopy(root string, run func(copied string) (*trial, error)) (_ *trial, err error) {
	scratch, err := os.MkdirTemp("", "apigen-import-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	copied, err := copyProject(root, scratch)
	if err != nil {
		return nil, err
	}
	return run(copied)
}

func tryDraft(root string, draft importer.Draft) (*trial, error) {
	return inCopy(root, func(copied string) (*trial, error) { return tryClusters(root, copied, draft) })
}

// tryClusters goes on to newer clusters if the draft fails and the project has named none.
func tryClusters(root, copied string, draft importer.Draft) (*trial, error) {
	first, err := try(copied, draft, settingsWith(root, draft.Settings))
	if err != nil || !first.findings.Failed() || first.api == nil || exists(filepath.Join(root, load.SettingsFile)) {
		return first, err
	}
	best := first
	for kubernetes := release.Newest; kubernetes > release.Default; kubernetes-- {
		cluster := []string{"// The oldest cluster on which the CRDs have to install.", `kubernetes: "` + kubernetes.String() + `"`, ""}
		next, err := try(copied, draft, settingsWith(root, append(cluster, draft.Settings...)))
		if err != nil || next.findings.Failed() {
			return best, err
		}
		best = next
		best.findings.Warnf(diag.Pos{File: load.SettingsFile, Line: 2, Col: 1}, "import-cluster", "the CRDs install only on Kubernetes %s or later, so that is the project's oldest cluster", kubernetes)
	}
	return best, nil
}

// copyProject copies the CUE of the module around root into scratch, and returns the copy of root.
func copyProject(root, scratch string) (string, error) {
	module := moduleRoot(root)
	// Even empty settings keep the search for the root inside the copy.
	files := []fileset.File{{Path: rebase(load.SettingsFile, root, module)}}
	walkSources(module, func(name string, entry fs.DirEntry) error {
		if !entry.IsDir() && filepath.Ext(name) == ".cue" {
			files = append(files, fileset.File{Path: rebase(name, "", module), Data: readSource(name)})
		}
		return nil
	})
	return filepath.Join(scratch, rebase(".", root, module)), writeScratch(scratch, files)
}

func writeScratch(dir string, files []fileset.File) error {
	for _, f := range files {
		name := filepath.Join(dir, f.Path)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(name, f.Data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// try generates from the draft, and mends it for as long as that helps.
func try(root string, draft importer.Draft, settings []fileset.File) (*trial, error) {
	t := &trial{draft: draft, settings: settings}
	for {
		if err := writeScratch(root, slices.Concat(t.draft.Files, t.draft.Beside, settings)); err != nil {
			return nil, err
		}
		p, found, err := open(root)
		if err != nil {
			return nil, err
		}
		if t.project = p; !found.Failed() {
			found = append(found, t.emit()...)
		}
		mended, notes := t.draft.Mend(found)
		if t.findings = append(t.findings, notes...); notes == nil {
			t.findings = append(t.findings, t.draft.Explain(found)...)
			return t, nil
		}
		t.draft = mended
	}
}

// emit runs the emitters, and returns their findings.
func (t *trial) emit() diag.List {
	jobs, findings := t.jobs()
	reports := make([]diag.List, len(jobs))
	t.folders = make([]fileset.Folder, len(jobs))
	parallel.Each(len(jobs), func(i int) { t.folders[i], reports[i] = jobs[i].run() })
	return append(slices.Concat(reports...), findings...)
}

package gen

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/manifest"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/crdsrc"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// ImportCRDsOptions say what [ImportCRDs] reads, and what it may overwrite.
type ImportCRDsOptions struct {
	// Paths are files and folders, relative to the working directory. "-" stands for Stdin.
	Paths []string
	Stdin io.Reader
	// Force allows it to overwrite files.
	Force bool
}

// ImportCRDs writes CUE that generates the given CustomResourceDefinitions, below the folder api of the
// project that dir lies in. It first generates from that CUE, and warns of each difference from the
// originals. It writes nothing if there is an error or the findings have failed.
func ImportCRDs(dir string, options ImportCRDsOptions) (_ Changes, _ Findings, err error) {
	defer catch(&err)
	root, err := findRoot(dir)
	if err != nil {
		return Changes{}, nil, err
	}
	sources, err := manifest.Sources(options.Paths, options.Stdin)
	if err != nil {
		return Changes{}, nil, err
	}
	originals, found, err := crdsrc.Read(sources)
	if err != nil || found.Failed() {
		return Changes{}, publish("", found), err
	}
	changes, findings, err := importInto(root, options.Force, func(existing importer.Existing) (importer.Draft, error) {
		return crdsrc.Draft(originals, existing)
	})
	return changes, append(publish("", found), findings...), err
}

// importInto tries the CUE that plan drafts in a copy of the project at root, and writes it if it
// generates there and changes no other CRD.
func importInto(root string, force bool, plan func(importer.Existing) (importer.Draft, error)) (Changes, Findings, error) {
	before := openIfAny(root)
	existing := importer.Existing{Root: root, API: before.api}
	draft, err := plan(existing)
	if err == nil {
		err = draft.CheckPaths(existing)
	}
	if err != nil {
		return Changes{}, nil, err
	}
	trial, err := tryDraft(root, draft)
	if err != nil {
		return Changes{}, nil, err
	}
	return finishImport(root, force, before, trial)
}

// openIfAny returns a project without an API if there is none, or if it does not load. That may be one
// which this import mends. If not, the trial will say so.
func openIfAny(root string) *project {
	if isProject(root) {
		if p, _, err := open(root); err == nil {
			return p
		}
	}
	return &project{root: root}
}

// trialFindings adds to those of a trial what it would do to the project.
func trialFindings(root string, force bool, before *project, trial *trial) diag.List {
	// What else went wrong may only follow from the files in the way.
	if clashes := overwritten(root, trial.draft.Files); clashes != nil && !force {
		return clashes
	}
	if trial.findings.Failed() || before.api == nil {
		return trial.findings
	}
	return append(trial.findings, importer.Bystanders(trial.draft, before.api, before.rules, trial.api, trial.rules)...)
}

// finishImport writes the draft of a trial, unless that has failed.
func finishImport(root string, force bool, before *project, trial *trial) (Changes, Findings, error) {
	draft, inProject := trial.draft, trialFindings(root, force, before, trial)
	if inProject.Failed() {
		return Changes{}, publish(root, inProject), nil
	}
	differences := importer.Compare(draft.Originals, trial.api, trial.rules)
	findings := publish("", differences)
	if findings.Failed() {
		return Changes{}, findings, nil
	}
	findings = append(findings, publish(root, slices.Concat(inProject, importer.Hints(trial.api, draft.Files)))...)
	var pins []fileset.File
	if trial.api.Settings.Go.Enabled {
		pins = requireApimachinery(root)
	}
	changes, err := scaffold(root, nil, slices.Concat(trial.settings, draft.Files, pins)...)
	return changes, findings, err
}

// overwritten has an error for each of the files that exists with other content.
func overwritten(root string, files []fileset.File) (findings diag.List) {
	for _, f := range files {
		if name := filepath.Join(root, f.Path); exists(name) && !bytes.Equal(readSource(name), f.Data) {
			findings.Errorf(diag.Pos{File: f.Path}, "import-overwrite", "the import would overwrite this file; move it away, or pass --force")
		}
	}
	return findings
}

// settingsWith returns the project's apigen.cue with more lines, or nothing if there are none.
func settingsWith(root string, lines []string) []fileset.File {
	if lines == nil {
		return nil
	}
	existing := readSource(filepath.Join(root, load.SettingsFile))
	if len(existing) > 0 {
		existing = append(existing, '\n')
	}
	return []fileset.File{{Path: load.SettingsFile, Data: append(existing, cuetext.Settings(lines)...)}}
}

package gen

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/gosrc"
)

// ImportGoOptions say what [ImportGo] reads, and what it may overwrite.
type ImportGoOptions struct {
	// Packages are patterns as the go command takes them, such as "./api/..." or an import path.
	Packages []string
	// Bind makes the CUE refer to the existing Go types, so that none is generated. Kubernetes' own
	// packages then replace apigen's bindings in this project.
	Bind bool
	// Force allows it to overwrite files.
	Force bool
}

// ImportGo writes CUE for Go types with kubebuilder markers, below the folder api of the project that
// dir lies in. It runs the go command in dir. It first generates from the CUE, and warns of all that the
// CRDs and the generated Go will not keep. It writes nothing if there is an error or the findings have failed.
func ImportGo(dir string, options ImportGoOptions) (_ Changes, _ Findings, err error) {
	defer catch(&err)
	root, err := findRoot(dir)
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return Changes{}, nil, err
	}
	request := gosrc.Options{Root: root, Dir: dir, Patterns: options.Packages, Bind: options.Bind}
	if isProject(root) {
		if p, _, err := open(root); err == nil && p.api != nil {
			request.Existing = p.api.Packages
		}
	}
	changes, findings, retry, err := importGo(request, options.Force)
	if retry {
		// controller-gen also puts those rules where the server refuses them. Their lack will be reported.
		request.NoUpstreamRules = true
		changes, findings, _, err = importGo(request, options.Force)
	}
	return changes, findings, err
}

// importGo asks for a retry where the rules of Kubernetes' own types may have made it fail.
func importGo(request gosrc.Options, force bool) (_ Changes, _ Findings, retry bool, _ error) {
	result, found, err := gosrc.Convert(request)
	if err != nil || found.Failed() {
		return Changes{}, publish("", found), false, err
	}
	if len(result.Files) == 0 {
		return Changes{}, nil, false, fmt.Errorf("%s has no exported type that JSON can hold", strings.Join(request.Patterns, " "))
	}
	var changes Changes
	var findings Findings
	if result.Originals != nil {
		changes, findings, err = importInto(request.Root, force, func(importer.Existing) (importer.Draft, error) { return result.Draft, nil })
	} else {
		changes, findings, err = importTypes(request.Root, force, result.Draft)
	}
	// A difference whose cause has been named at its line is no news.
	explained := publish("", found)
	findings = slices.DeleteFunc(findings, func(f Finding) bool {
		return f.Rule == "import-difference" && slices.ContainsFunc(explained, func(cause Finding) bool {
			return cause.File == f.File && cause.Line == f.Line && (cause.Rule == f.Rule || cause.Rule == "import-recursion")
		})
	})
	return changes, append(explained, findings...), result.RestatesRules && findings.Failed(), err
}

// importTypes writes types from which nothing generates until a kind uses them. So the trial names
// their folders as its sources.
func importTypes(root string, force bool, draft importer.Draft) (Changes, Findings, error) {
	if clashes := overwritten(root, draft.Files); clashes != nil && !force {
		return Changes{}, publish(root, clashes), nil
	}
	var sources []string
	for _, f := range draft.Files {
		if dir := strconv.Quote(path.Dir(f.Path)); strings.HasPrefix(f.Path, importer.Dir+"/") && !slices.Contains(sources, dir) {
			sources = append(sources, dir)
		}
	}
	var findings Findings
	if sources != nil {
		settings := []fileset.File{{Path: load.SettingsFile, Data: []byte("sources: [" + strings.Join(sources, ", ") + "]")}}
		trial, err := inCopy(root, func(copied string) (*trial, error) { return try(copied, draft, settings) })
		if err != nil {
			return Changes{}, nil, err
		}
		if draft, findings = trial.draft, publish(root, trial.findings); findings.Failed() {
			return Changes{}, findings, nil
		}
	}
	changes, err := scaffold(root, nil, draft.Files...)
	return changes, findings, err
}

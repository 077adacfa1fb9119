package gen

import (
	"fmt"
	"path/filepath"
	"strings"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/importer"
	"apigen.dev/apigen/gen/internal/importer/gosrc"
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
// generated Go will not keep. It writes nothing if there is an error or the findings have failed.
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
	result, found, err := gosrc.Convert(request)
	if err != nil || found.Failed() {
		return Changes{}, publish("", found), err
	}
	if len(result.Files) == 0 {
		return Changes{}, nil, fmt.Errorf("%s has no exported type that JSON can hold", strings.Join(options.Packages, " "))
	}
	var changes Changes
	var findings Findings
	if result.Kinds {
		changes, findings, err = importInto(root, options.Force, func(importer.Existing) (importer.Draft, error) {
			return importer.Draft{Files: result.Files}, nil
		})
	} else {
		changes, findings, err = writeUntried(root, options.Force, result.Files)
	}
	return changes, append(publish("", found), findings...), err
}

// writeUntried writes types from which nothing generates until a kind uses them.
func writeUntried(root string, force bool, files []fileset.File) (Changes, Findings, error) {
	if clashes := overwritten(root, files); clashes != nil && !force {
		return Changes{}, publish(root, clashes), nil
	}
	changes, err := scaffold(root, nil, files...)
	return changes, nil, err
}

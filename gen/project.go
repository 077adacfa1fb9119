package gen

import (
	"fmt"
	"os"
	"path/filepath"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
)

// A project is what every command starts from.
type project struct {
	// root is absolute.
	root string
	// api and rules are nil after errors that stop all. After others they are usable, so that later
	// stages can add their findings.
	api   *model.API
	rules *rule.Set
}

// open loads the project that dir lies in, and compiles its rules. Most of loading keeps only one processor
// busy, so the others set up CEL, and run the steps that are given.
func open(dir string, steps ...func()) (*project, diag.List, error) {
	root, err := findRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	var api *model.API
	var findings diag.List
	parallel.Do(append([]func(){func() { api, findings, err = load.Project(root) }, rule.Prepare}, steps...)...)
	if err != nil {
		return nil, nil, err
	}
	if api == nil {
		return &project{root: root}, findings, nil
	}
	// Later stages expand references, so they must not meet a type that is too large for it.
	size := structural.CheckSize(api)
	if findings = append(findings, size...); size.Failed() {
		return &project{root: root}, findings, nil
	}
	rules, more := rule.Compile(api)
	return &project{root, api, rules}, append(findings, more...), nil
}

func findRoot(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	// A misspelt folder must not pass for a subfolder of the project around it.
	if info, err := os.Stat(dir); err != nil {
		return "", err
	} else if !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder", dir)
	}
	return load.FindRoot(dir), nil
}

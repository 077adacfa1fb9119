package main

import (
	"os"
	"path/filepath"
)

// An api is a published package of Kubernetes types in Go.
type api struct {
	name, module, version, pkg string
}

var (
	gateway    = api{"gateway-api", "sigs.k8s.io/gateway-api", "v1.6.3", "apis/v1"}
	prometheus = api{"prometheus-operator", "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring", "v0.95.2", "v1"}
)

func (a api) importPath() string { return a.module + "/" + a.pkg }

// project returns the folder of a Go module that requires a, and holds it as CUE. The module starts as
// a copy of this one, so that it has the same versions of Kubernetes' libraries.
func (l *lab) project(a api) (string, error) {
	if dir, done := l.imported[a.name]; done {
		return dir, nil
	}
	dir := filepath.Join(l.dir, a.name)
	for _, name := range []string{"go.mod", "go.sum"} {
		if err := copyFile(filepath.Join(dir, name), name); err != nil {
			return "", err
		}
	}
	for _, args := range [][]string{
		{"go", "mod", "edit", "-module", "example.com/imported"},
		{"go", "get", a.importPath() + "@" + a.version},
		{l.program("apigen"), "import", "go", a.importPath()},
	} {
		if _, err := execute(dir, args...); err != nil {
			return "", err
		}
	}
	l.imported[a.name] = dir
	return dir, nil
}

func (l *lab) compareGenerators() error {
	for _, a := range []api{gateway, prometheus} {
		dir, err := l.project(a)
		if err != nil {
			return err
		}
		printHeading("Generating " + a.name + " " + a.version)
		// These two show the floor: what is left without the collector, and what passes before any work.
		uncollected := l.generate("that, with GOGC=off", dir)
		uncollected.args = append([]string{"env", "GOGC=off"}, uncollected.args...)
		start := contestant{name: "apigen version", dir: dir, args: []string{l.program("apigen"), "version"}}
		medians, err := race(l.rounds, l.generate("apigen generate", dir), uncollected, start, l.controllerGen(a, dir), l.openAPIGen(a, dir))
		if err != nil {
			return err
		}
		own, controllerGen, openAPIGen := medians[0], medians[3], medians[4]
		printRatio("speed against controller-gen", controllerGen.seconds/own.seconds, "4x or more")
		printRatio("that, with GOGC=off", controllerGen.seconds/medians[1].seconds, "none")
		printRatio("memory against controller-gen", own.mebibytes/controllerGen.mebibytes, "1x or less")
		printRatio("speed against both", (controllerGen.seconds+openAPIGen.seconds)/own.seconds, "8x or more")
	}
	return nil
}

func (l *lab) generate(name, dir string) contestant {
	return contestant{name: name, dir: dir, args: []string{l.program("apigen"), "generate"}, output: "out"}
}

func (l *lab) controllerGen(a api, dir string) contestant {
	const output = "_controller-gen"
	args := []string{l.program("controller-gen"), "object", "crd", "paths=" + a.importPath(), "output:dir=" + output}
	return contestant{name: "controller-gen object crd", dir: dir, args: args, output: output}
}

func (l *lab) openAPIGen(a api, dir string) contestant {
	const output = "_openapi-gen"
	args := []string{
		l.program("openapi-gen"), "--output-dir", output, "--output-pkg", "example.com/imported/openapi", "--output-file", "openapi.go",
		"--report-filename", "violations.txt", a.importPath(), "k8s.io/apimachinery/pkg/apis/meta/v1",
	}
	return contestant{name: "openapi-gen, with meta/v1", dir: dir, args: args, output: output}
}

func copyFile(to, from string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return writeFile(to, data)
}

func writeFiles(dir string, files map[string][]byte) error {
	for name, data := range files {
		if err := writeFile(filepath.Join(dir, name), data); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}

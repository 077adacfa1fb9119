// Package gotest compiles and runs generated Go in tests.
//
// Many APIs go into one scratch module, where they share the copied packages, so that a test pays
// for one build. The module has the project's own requirements, and needs no network.
package gotest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	_ "embed"

	"golang.org/x/mod/modfile"

	"apigen.dev/apigen/gen/internal/golang"
	"apigen.dev/apigen/gen/internal/golang/gotest/probe"
	"apigen.dev/apigen/gen/internal/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/rule"
)

// ImportPath is that of a Module. The package demo/v1 of the API "a" is at ImportPath+"/a/demo/v1".
const ImportPath = "scratch.example/out"

//go:embed probe/probe.go
var probeSource []byte

// A Module is a scratch Go module. It is not safe for concurrent use.
type Module struct {
	t   testing.TB
	Dir string

	imports, kinds bytes.Buffer
	count          int
}

// New returns an empty module, which is removed after the test.
func New(t testing.TB) *Module {
	t.Helper()
	m := &Module{t: t, Dir: t.TempDir()}
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	m.must(err)
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	file, err := modfile.Parse("go.mod", m.read(filepath.Join(root, "go.mod")), nil)
	m.must(err)
	m.must(file.AddModuleStmt(ImportPath))
	m.Write("go.mod", modfile.Format(file.Syntax))
	m.Write("go.sum", m.read(filepath.Join(root, "go.sum")))
	return m
}

// Add generates an API into the folder name. It changes the API's import path and folders to that end.
func (m *Module) Add(name string, api *model.API, rules *rule.Set) {
	m.t.Helper()
	api.Settings.Go.ImportPath, api.Settings.Go.Module = ImportPath, ""
	for _, pkg := range api.Packages {
		pkg.GoDir = path.Join(name, pkg.GoDir)
	}
	files, findings := golang.Emit(api, rules)
	if findings.Failed() {
		m.t.Fatalf("%s: %v", name, findings)
	}
	for _, file := range files {
		m.Write(file.Path, file.Data)
	}
	for _, pkg := range api.Packages {
		for _, kind := range pkg.Kinds {
			if !gotype.IsAlias(kind.Def) {
				m.count++
				fmt.Fprintf(&m.imports, "p%d %q\n", m.count, path.Join(ImportPath, pkg.GoDir))
				fmt.Fprintf(&m.kinds, "%q: probe.Of(p%d.Parse%s),\n", probe.Key(name, pkg.APIVersion(), kind.Resource.Kind), m.count, kind.Def.GoName)
			}
		}
	}
}

// Write adds a file.
func (m *Module) Write(name string, data []byte) {
	m.t.Helper()
	name = filepath.Join(m.Dir, filepath.FromSlash(name))
	m.must(os.MkdirAll(filepath.Dir(name), 0o750))
	m.must(os.WriteFile(name, data, 0o600))
}

// Go runs the go command in the module, as in m.Go("vet", "./..."), and returns what it prints.
func (m *Module) Go(args ...string) string {
	m.t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = m.Dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false")
	out, err := cmd.CombinedOutput()
	if err != nil {
		m.t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// Ask puts each question to the generated code, in one run of one program.
func (m *Module) Ask(questions []probe.Question) []probe.Answer {
	m.t.Helper()
	m.Write("probe/probe.go", probeSource)
	m.Write("ask/main.go", fmt.Appendf(nil, "package main\n\nimport (\n%q\n%s)\n\nfunc main() {\nprobe.Main(probe.Kinds{\n%s})\n}\n",
		ImportPath+"/probe", &m.imports, &m.kinds))
	data, err := json.Marshal(questions)
	m.must(err)
	m.Write("questions.json", data)
	m.Go("run", "./ask", "questions.json", "answers.json")
	var answers []probe.Answer
	m.must(json.Unmarshal(m.read(filepath.Join(m.Dir, "answers.json")), &answers))
	return answers
}

func (m *Module) read(name string) []byte {
	m.t.Helper()
	data, err := os.ReadFile(name)
	m.must(err)
	return data
}

func (m *Module) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

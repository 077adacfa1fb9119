// Package gotest compiles and runs generated Go in tests.
//
// Many APIs go into one scratch module, where they share the copied packages, so that a test pays
// for one build. The module has the project's own requirements, and needs no network.
package gotest

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	_ "embed"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/mod/modfile"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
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
	// users are the files that share the copied packages. last is their newest API, until those are written.
	users []fileset.File
	last  *model.API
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
	if findings := m.TryAdd(name, api, rules); findings.Failed() {
		m.t.Fatalf("%s: %v", name, findings)
	}
}

// TryAdd is like Add, but adds nothing if the findings that it returns have failed.
func (m *Module) TryAdd(name string, api *model.API, rules *rule.Set) diag.List {
	m.t.Helper()
	api.Settings.Go.ImportPath, api.Settings.Go.Module = ImportPath, ""
	for _, pkg := range api.Packages {
		pkg.GoDir = path.Join(name, pkg.GoDir)
	}
	files, findings := golang.Emit(api, rules)
	if findings.Failed() {
		return findings
	}
	for _, file := range files {
		if !isHelper(file) {
			m.writeGenerated(file)
			m.users = append(m.users, file)
		}
	}
	m.last = api
	for _, pkg := range api.Packages {
		for _, kind := range pkg.Kinds {
			if !gotype.IsAlias(kind.Def) {
				m.count++
				fmt.Fprintf(&m.imports, "p%d %q\n", m.count, path.Join(ImportPath, pkg.GoDir))
				fmt.Fprintf(&m.kinds, "%q: probe.Of(p%d.Parse%s),\n", probe.Key(name, pkg.APIVersion(), kind.Resource.Kind), m.count, kind.Def.GoName)
			}
		}
	}
	return findings
}

func isHelper(file fileset.File) bool { return strings.HasPrefix(file.Path, "internal/") }

// writeHelpers copies what any of the APIs needs.
func (m *Module) writeHelpers() {
	if m.last == nil {
		return
	}
	for _, file := range golang.Helpers(m.last, m.users) {
		if isHelper(file) {
			m.writeGenerated(file)
		}
	}
	m.last = nil
}

// writeGenerated holds each file against gofmt, whose layout apigen mostly finds without it.
func (m *Module) writeGenerated(file fileset.File) {
	m.t.Helper()
	m.Write(file.Path, file.Data)
	if formatted, err := format.Source(file.Data); err == nil && !bytes.Equal(formatted, file.Data) {
		m.t.Errorf("gofmt would change %s:\n%s", file.Path, cmp.Diff(string(file.Data), string(formatted)))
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
	m.writeHelpers()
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
	return m.Start()(questions)
}

// Start builds a program with the given flags, and returns a function that asks it, which is safe
// for concurrent use. The program runs until the test ends.
func (m *Module) Start(buildFlags ...string) (ask func([]probe.Question) []probe.Answer) {
	m.t.Helper()
	m.Write("probe/probe.go", probeSource)
	m.Write("ask/main.go", fmt.Appendf(nil, "package main\n\nimport (\n%q\n%s)\n\nfunc main() {\nprobe.Main(probe.Kinds{\n%s})\n}\n",
		ImportPath+"/probe", &m.imports, &m.kinds))
	program := filepath.Join(m.t.TempDir(), "ask.exe")
	m.Go(slices.Concat([]string{"build", "-ldflags=-s -w", "-o", program}, buildFlags, []string{"./ask"})...)

	cmd := exec.Command(program)
	cmd.Dir, cmd.Stderr = m.Dir, os.Stderr
	stdin, err := cmd.StdinPipe()
	m.must(err)
	stdout, err := cmd.StdoutPipe()
	m.must(err)
	m.must(cmd.Start())
	m.t.Cleanup(func() { m.must(errors.Join(stdin.Close(), cmd.Wait())) })
	var turn sync.Mutex
	out, in := gob.NewEncoder(stdin), gob.NewDecoder(stdout)
	return func(questions []probe.Question) (answers []probe.Answer) {
		turn.Lock()
		defer turn.Unlock()
		m.must(out.Encode(questions))
		m.must(in.Decode(&answers))
		return answers
	}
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

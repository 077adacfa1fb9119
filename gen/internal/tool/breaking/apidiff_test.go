package breaking

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// goTemplates are declarations, of which the kind uses #A.
var goTemplates = []template{
	`#A: {a«?¦!»: «string¦string & strings.MaxRunes(3)¦api.#GoDuration¦#B¦int32¦int64¦[...string]¦[...#B]¦api.#Time¦_¦string | *"x"¦string | null» «¦@go(A)¦@go(First)»
		«¦b?: bool¦b?: [string]: int32¦b: [...string] | *[]¦b?: bytes¦A?: bool¦b!: api.#Quantity¦b!: api.#Condition¦...»}
	#B: «string¦=~"^x"¦api.#SemVer¦int32¦api.#Time¦[...string]¦{c?: bool}¦{c?: [...bool]}»`,

	`#A: {a?: «#B¦#C¦"x" | "y"¦"x" | "y" | "z"¦#B & "x"», b?: «"x" | "y"¦"X" | "x" | "y"¦string¦1 | 2»}
	#B: «"x" | "y"¦"y" | "x"¦"x" | "y" | "z"¦"X" | "x" | "y"¦string¦#C» «¦¦@go(Other)»
	#C: «"x" | "y"¦"x"¦string¦"x" | "y" | "z"»
	«¦#D: #B¦#D: #C¦#D: string¦#BX: bool¦#BValues: bool»`,

	`#A: {a!: «#B¦#C¦{n?: int32}¦{n?: int32, m?: bool}¦#B & {n?: >0}» «¦¦@omit(n)¦@optional(n)»}
	#B: «{n?: int32}¦{n!: int32}¦#C¦{#C}¦{#C, m?: bool}¦{#C, @go(embed=true)}¦{n?: int32, m: bool | *true}»
	#C: {n?: int32 «¦¦, o?: [...string]¦, o?: string¦, o: string | *"x"»}
	«¦#D: {api.#Resource, b?: #B}¦#D: {b?: #B}¦#D: {api.#Resource}¦#D: [...#B]¦#D: [string]: #B¦#D: [...#C]»`,
}

func TestSafeChangesKeepTheGoAPI(t *testing.T) {
	c := newChecker(t)
	r := rand.New(rand.NewPCG(6, 6))
	var safe, broken int
	for i := range *rounds * len(goTemplates) {
		decls := goTemplates[i%len(goTemplates)].editions(r)
		before, oldRules := loadThing(t, "a?: #A", decls[oldSide])
		after, newRules := loadThing(t, "a?: #A", decls[newSide])
		if before == nil || after == nil {
			continue
		}
		findings, _ := Compare(before, after)
		if slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule.Severity == diag.Error && f.Rule.Hurts == GoCallers }) {
			broken++
			continue
		}
		safe++
		for _, change := range apidiff.Changes(c.generate(before, oldRules), c.generate(after, newRules)).Changes {
			if !change.Compatible {
				t.Errorf("%s\n\n%s\n\nis called safe, but: %s", decls[oldSide], decls[newSide], change.Message)
			}
		}
	}
	if t.Logf("%d safe changes, %d others", safe, broken); safe == 0 || broken == 0 {
		t.Error("the test proves nothing")
	}
}

// A checker type-checks generated packages in memory.
type checker struct {
	t    *testing.T
	fset *token.FileSet
	// compiled reads libraries, and copied has the packages that are the same for every API.
	compiled types.Importer
	copied   map[string]*types.Package
	prefix   string
	files    []fileset.File
}

func newChecker(t *testing.T) *checker {
	exports := map[string]string{}
	lookUp := func(importPath string) (io.ReadCloser, error) {
		if exports[importPath] == "" {
			list, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-f", "{{.ImportPath}}\t{{.Export}}", importPath, gotype.MetaV1).Output()
			if err != nil {
				return nil, err
			}
			for line := range strings.SplitSeq(string(list), "\n") {
				pkg, file, _ := strings.Cut(line, "\t")
				exports[pkg] = file
			}
		}
		return os.Open(exports[importPath])
	}
	fset := token.NewFileSet()
	return &checker{t: t, fset: fset, compiled: importer.ForCompiler(fset, "gc", lookUp), copied: map[string]*types.Package{}}
}

func (c *checker) generate(api *model.API, rules *rule.Set) *types.Package {
	api.Settings.Go.ImportPath, c.prefix = "example.com/apis", "example.com/apis/"
	var findings diag.List
	if c.files, findings = golang.Emit(api, rules); findings.Failed() {
		c.t.Fatal(findings)
	}
	pkg, err := c.check("demo/v1")
	if err != nil {
		c.t.Fatal(err)
	}
	return pkg
}

func (c *checker) check(dir string) (*types.Package, error) {
	var files []*ast.File
	for _, f := range c.files {
		if path.Dir(f.Path) == dir && path.Ext(f.Path) == ".go" {
			file, err := parser.ParseFile(c.fset, f.Path, f.Data, parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
	}
	return (&types.Config{Importer: c, IgnoreFuncBodies: true}).Check(c.prefix+dir, c.fset, files, nil)
}

func (c *checker) Import(importPath string) (_ *types.Package, err error) {
	dir, generated := strings.CutPrefix(importPath, c.prefix)
	if !generated {
		return c.compiled.Import(importPath)
	}
	// A helper package has only the files that the API needs.
	key := dir
	for _, f := range c.files {
		if strings.HasPrefix(f.Path, "internal/") || path.Dir(f.Path) == dir {
			key += fmt.Sprint(" ", f.Path, len(f.Data))
		}
	}
	if c.copied[key] == nil {
		c.copied[key], err = c.check(dir)
	}
	return c.copied[key], err
}

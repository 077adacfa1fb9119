package inplace

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/tool/importer/gosrc"
)

// mostErrors keeps one cause from filling the screen.
const mostErrors = 20

// A checker asks the go command about the module as the plan would leave it.
type checker struct {
	plan            *Plan
	module, scratch string
	moved           []string
	progress        func(string)
	// flags are the go command's for the module after the move.
	flags []string
	found diag.List
}

// Check has an error for each package of the module that would stop compiling, tests included, and for
// each incompatible change to a moved one. It adds go.mod and go.sum to the plan if they lack something.
func (p *Plan) Check(module string, moved []gosrc.Moved, progress func(string)) (_ diag.List, err error) {
	c := &checker{plan: p, module: module, progress: progress}
	for _, m := range moved {
		c.moved = append(c.moved, m.Path)
	}
	if c.scratch, err = os.MkdirTemp("", "apigen-move-"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(c.scratch)) }()
	for _, step := range []func() error{c.writeOverlay, c.completeModule, c.compile, c.compareAPI} {
		if err := step(); err != nil || c.found.Failed() {
			return firstErrors(c.found), err
		}
	}
	return c.found, nil
}

// firstErrors leaves out the warnings, so that no number of them can crowd out the errors.
func firstErrors(found diag.List) diag.List {
	found = slices.DeleteFunc(found, func(f diag.Finding) bool { return f.Severity != diag.Error })
	return found[:min(len(found), mostErrors)]
}

func (c *checker) writeOverlay() error {
	replace := map[string]string{}
	for i, change := range *c.plan {
		if base := filepath.Base(change.Path); filepath.Ext(base) != ".go" && base != "go.mod" && base != "go.sum" {
			continue
		}
		if replace[change.Path] = ""; change.New != nil {
			replace[change.Path] = filepath.Join(c.scratch, strconv.Itoa(i), filepath.Base(change.Path))
			if err := cmp.Or(os.MkdirAll(filepath.Dir(replace[change.Path]), 0o700), os.WriteFile(replace[change.Path], change.New, 0o600)); err != nil {
				return err
			}
		}
	}
	data, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	name := filepath.Join(c.scratch, "overlay.json")
	c.flags = []string{"-overlay=" + name}
	return cmp.Or(err, os.WriteFile(name, data, 0o600))
}

// list resolves the imports of the moved packages, and returns what the go command says if it cannot.
func (c *checker) list(env []string, flags ...string) string {
	cmd := exec.Command("go", slices.Concat([]string{"list", "-deps", "-f="}, c.flags, flags, c.moved)...)
	cmd.Dir, cmd.Env = c.module, append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		return cmp.Or(strings.Join(strings.Fields(string(out)), " "), err.Error())
	}
	return ""
}

// completeModule requires what the parts of apimachinery need that only the generated code imports.
func (c *checker) completeModule() error {
	if c.list(nil) == "" {
		return nil
	}
	c.progress("adding to go.mod what the generated code needs")
	names := []string{"go.mod", "go.sum"}
	for _, name := range names {
		data, err := read(filepath.Join(c.module, name))
		if err = cmp.Or(err, os.WriteFile(filepath.Join(c.scratch, name), data, 0o600)); err != nil {
			return err
		}
	}
	if refusal := c.list([]string{"GOWORK=off"}, "-mod=mod", "-modfile="+filepath.Join(c.scratch, "go.mod")); refusal != "" {
		c.found.Errorf(diag.Pos{}, "import-build", "after the move, the go command would say: %.1000s", refusal)
		return nil
	}
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(c.scratch, name))
		if err = cmp.Or(err, c.plan.Put(filepath.Join(c.module, name), data)); err != nil {
			return err
		}
	}
	err := c.writeOverlay()
	if vendored := filepath.Join(c.module, "vendor", "modules.txt"); isFolder(filepath.Dir(vendored)) {
		c.flags = append(c.flags, "-mod=readonly")
		c.found.Warnf(diag.Pos{File: vendored}, "import-vendor", `the generated code needs packages that vendor lacks; run "go mod vendor"`)
	}
	return err
}

const graph = packages.NeedName | packages.NeedImports | packages.NeedDeps

// users returns the packages of the module that are moved or import one that is, even through others or in a test.
func (c *checker) users() ([]string, error) {
	all, err := packages.Load(&packages.Config{Dir: c.module, Mode: graph | packages.NeedForTest, Tests: true}, "./...")
	users, uses := slices.Clone(c.moved), map[*packages.Package]bool{}
	for pkg := range packages.Postorder(all) {
		uses[pkg] = slices.Contains(c.moved, pkg.PkgPath)
		for _, imported := range pkg.Imports {
			uses[pkg] = uses[pkg] || uses[imported]
		}
	}
	for _, pkg := range all {
		if path := cmp.Or(pkg.ForTest, pkg.PkgPath); uses[pkg] && !strings.HasSuffix(pkg.ID, ".test") && !slices.Contains(users, path) {
			users = append(users, path)
		}
	}
	return users, err
}

// broken compiles packages with their tests, and returns those that fail.
func (c *checker) broken(paths, flags []string) (failed []*packages.Package, _ error) {
	all, err := packages.Load(&packages.Config{Dir: c.module, Mode: graph | packages.NeedExportFile, Tests: true, BuildFlags: flags}, paths...)
	for pkg := range packages.Postorder(all) {
		if pkg.Errors != nil {
			failed = append(failed, pkg)
		}
	}
	return failed, err
}

var compilerLine = regexp.MustCompile(`(?m)^(?:.*[/\\])?([^/\\]+\.go):\d+(?::\d+)?: (.*)$`)

func (c *checker) compile() error {
	users, err := c.users()
	if err != nil {
		return err
	}
	c.progress(fmt.Sprintf("compiling the result, with all that uses it and their tests (packages: %d)", len(users)))
	after, err := c.broken(users, c.flags)
	if err != nil || after == nil {
		return err
	}
	before, err := c.broken(users, nil)
	for _, pkg := range after {
		if slices.ContainsFunc(before, func(old *packages.Package) bool { return old.ID == pkg.ID }) {
			c.found.Warnf(diag.Pos{}, "import-build", "%s does not compile, with or without the move, so it could not be checked", pkg.ID)
			continue
		}
		for _, e := range pkg.Errors {
			c.reportError(pkg, e)
		}
	}
	c.found = c.found.Sorted()
	return err
}

func (c *checker) reportError(pkg *packages.Package, e packages.Error) {
	advice := ""
	if strings.Contains(e.Msg, "requires go1.") {
		advice = "; generated code needs the line \"go 1.24\" or later in go.mod"
	}
	lines := compilerLine.FindAllStringSubmatch(e.Msg, -1)
	if lines == nil {
		lines = [][]string{{"", "a file", strings.Join(strings.Fields(e.Msg), " ")}}
	}
	for _, m := range lines {
		c.found.Errorf(diag.Pos{}, "import-build", "after the move, %s of %s would not compile: %s%s", m[1], pkg.PkgPath, m[2], advice)
	}
}

func (c *checker) exported(flags []string) (map[string]*types.Package, error) {
	all, err := packages.Load(&packages.Config{Dir: c.module, Mode: packages.NeedName | packages.NeedTypes, BuildFlags: flags}, c.moved...)
	byPath := map[string]*types.Package{}
	for _, pkg := range all {
		if byPath[pkg.PkgPath] = pkg.Types; pkg.Errors != nil {
			err = cmp.Or(err, error(pkg.Errors[0]))
		}
	}
	return byPath, err
}

func (c *checker) compareAPI() error {
	c.progress("comparing the Go API")
	before, err := c.exported(nil)
	after, afterErr := c.exported(c.flags)
	if err = cmp.Or(err, afterErr); err != nil {
		return err
	}
	for _, path := range c.moved {
		hidePromotedCopies(before[path], after[path])
		for _, change := range apidiff.Changes(before[path], after[path]).Changes {
			if !change.Compatible {
				c.found.Errorf(diag.Pos{}, "import-go-api", "the move would break callers of %s: %s", path, change.Message)
			}
		}
	}
	return nil
}

// hidePromotedCopies gives a deep copy to each struct that shows that of a type which it embeds, as
// before controller-gen has run. To get one of its own is no break.
func hidePromotedCopies(pkg, after *types.Package) {
	for _, name := range pkg.Scope().Names() {
		obj, isType := pkg.Scope().Lookup(name).(*types.TypeName)
		named, isNamed := pkg.Scope().Lookup(name).Type().(*types.Named)
		if !isType || !isNamed || obj.IsAlias() || after.Scope().Lookup(name) == nil {
			continue
		}
		self := func() *types.Var { return types.NewParam(token.NoPos, pkg, "", types.NewPointer(named)) }
		for method, signature := range map[string]*types.Signature{
			"DeepCopy":     types.NewSignatureType(self(), nil, nil, nil, types.NewTuple(self()), false),
			"DeepCopyInto": types.NewSignatureType(self(), nil, nil, types.NewTuple(self()), nil, false),
		} {
			if depthOf(named, method) > 1 && depthOf(after.Scope().Lookup(name).Type(), method) == 1 {
				named.AddMethod(types.NewFunc(token.NoPos, pkg, method, signature))
			}
		}
	}
}

// depthOf is 1 for a type's own method, more for a promoted one, and 0 for none.
func depthOf(t types.Type, method string) int {
	if found, path, _ := types.LookupFieldOrMethod(t, true, nil, method); found != nil {
		return len(path)
	}
	return 0
}

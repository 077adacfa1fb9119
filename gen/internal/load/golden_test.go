package load_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

var update = flag.Bool("update", false, "rewrite the want sections")

// TestGolden loads each archive, and compares its findings, or else its model, with the section
// "want". The sections "spec" and "decls" stand for the project of loadtest.Thing.
func TestGolden(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			api, found := loadtest.Load(t, project(archive))
			var got strings.Builder
			for _, f := range found {
				fmt.Fprintln(&got, f)
			}
			if refused := strings.HasPrefix(filepath.Base(file), "refuse-"); refused != found.Failed() {
				t.Fatalf("findings:\n%s", &got)
			} else if !refused {
				outline(&got, api)
			}
			want := &archive.Files[len(archive.Files)-1]
			if *update {
				want.Data = []byte(got.String())
				if err := os.WriteFile(file, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), got.String()); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func project(archive *txtar.Archive) string {
	text := string(txtar.Format(archive))
	section := func(name string) string {
		if i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name }); i >= 0 {
			return strings.TrimSpace(string(archive.Files[i].Data))
		}
		return ""
	}
	if spec := section("spec"); spec != "" {
		return text + loadtest.Thing(spec, section("decls"))
	}
	return text
}

func outline(w *strings.Builder, api *model.API) {
	for _, r := range api.Resources {
		for _, k := range r.Versions {
			if r.Kind != "Thing" {
				fmt.Fprintf(w, "kind %s %s list=%s namespaced=%t storage=%t status=%t deprecated=%t\n", r.Name(), k.Version(), k.ListGoName, r.Namespaced, k.Storage, k.Status, k.Deprecated)
			}
			for _, c := range k.Columns {
				fmt.Fprintf(w, "\tcolumn %s %s\n", c.Name, c.Type)
			}
		}
	}
	for _, p := range api.Packages {
		for _, d := range p.Defs {
			if d.Name != "Thing" {
				outlineDef(w, d)
			}
		}
	}
}

func outlineDef(w *strings.Builder, d *model.Def) {
	fmt.Fprintf(w, "%s.%s ", d.Package.GoDir, d.GoName)
	switch {
	case d.Alias != nil:
		fmt.Fprintf(w, "= %s ", d.Alias.GoName)
	case d.Binding != nil:
		fmt.Fprintf(w, "= {%s %s %t} ", d.Binding.Path, d.Binding.Name, d.Binding.Transparent)
	}
	outlineType(w, d.Type, "\t", d.Alias == nil)
	for _, c := range d.Constants {
		fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("const %s = %s %s", c.GoName, c.Value, c.Doc)))
	}
}

// outlineType prints what a type adds to its definition, or all of it if it declares that.
func outlineType(w *strings.Builder, t *model.Type, indent string, declares bool) {
	node := structural.Node(t)
	node.Description, node.Required = "", nil
	if t.Def != nil && !declares {
		fmt.Fprintf(w, "%s ", t.Def.GoName)
	}
	if t.Def != nil && t.Def.Package.Builtin {
		node.Pattern = ""
	}
	if declares || t.Def == nil || t.Narrowed() || t.Default != "" || t.Nullable {
		w.WriteString(strings.NewReplacer(`"`, "", "x-kubernetes-", "").Replace(string(model.ValueOf(node))))
	}
	outlineRules(w, t)
	w.WriteString("\n")
	if t.Def != nil && !declares && t.Shape == t.Def.Type.Shape {
		return
	}
	s, isStruct := t.Shape.(*model.Struct)
	if !isStruct {
		for child := range t.Children() {
			w.WriteString(indent + "- ")
			outlineType(w, child, indent+"\t", false)
		}
		return
	}
	for _, f := range s.Fields {
		fmt.Fprintf(w, "%s%s%s %v: ", indent, f.Name, map[bool]string{true: "!"}[f.Required], goField(f))
		outlineType(w, f.Type, indent+"\t", false)
	}
	for _, f := range s.Omitted {
		fmt.Fprintf(w, "%somitted %s\n", indent, f.Name)
	}
}

func goField(f *model.Field) string {
	text := strings.TrimSpace(map[bool]string{true: "*"}[f.Go.Pointer] + f.Go.Name + " " + string(f.Go.Omit))
	if f.Go.Embed != nil {
		text += " in " + f.Go.Embed.GoName
	}
	if f.Immutable {
		text += " immutable"
	}
	return "(" + text + ")"
}

func outlineRules(w *strings.Builder, t *model.Type) {
	if doc := t.OwnDoc(); doc != "" {
		fmt.Fprintf(w, " doc %q", doc)
	}
	switch r := t.Constraints.Range.(type) {
	case *model.ValueRange:
		end := func(b *model.Bound) string {
			switch {
			case b == nil:
				return ""
			case b.Exclusive:
				return "(" + b.Spelling + ")"
			}
			return b.Spelling
		}
		fmt.Fprintf(w, " range %s..%s", end(r.Min), end(r.Max))
	case *model.VersionRange:
		fmt.Fprintf(w, " range %s", r.Text)
	}
	for _, r := range t.Constraints.Rules {
		fmt.Fprintf(w, " rule %q %q", r.Expr, r.Message)
	}
	for _, c := range t.Constraints.Comparisons {
		fmt.Fprintf(w, " compare %v %s %v", c.Left, c.Op, c.Right)
	}
	for _, c := range t.Constraints.Conditionals {
		fmt.Fprintf(w, " if %s then required %v, %d fields, %d logic;", c.Text, c.Then.Required, len(c.Then.Fields), len(c.Then.Logic))
	}
}

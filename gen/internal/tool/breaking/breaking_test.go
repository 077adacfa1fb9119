package breaking

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/model/subset"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

var (
	update = flag.Bool("update", false, "rewrite the findings in testdata")
	rounds = flag.Int("rounds", 30, "how many changes the property tests make to each template")
)

// The two editions.
const (
	oldSide = iota
	newSide
)

// edit returns one side of a text in which lines of the old alone start with "-", and those of the
// new alone with "+".
func edit(text string, side int) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if line[0] != "+-"[side] {
			kept.WriteString(strings.TrimLeft(line, "+-"))
		}
	}
	return kept.String()
}

// thing returns a package with the kind Thing, which has the given fields in its spec.
func thing(spec, decls string) string {
	return string(txtar.Parse([]byte(loadtest.Thing(spec, decls))).Files[0].Data)
}

// project returns one side of a case. The parts "spec" and "decls" stand for a file made by thing.
func project(archive *txtar.Archive, side int) map[string]string {
	files := map[string]string{}
	for _, f := range archive.Files {
		if text := edit(string(f.Data), side); text != "" && f.Name != "want" {
			files[f.Name] = text
		}
	}
	if spec, ok := files["spec"]; ok {
		files["api/v1/api.cue"] = thing(spec, files["decls"])
	}
	delete(files, "spec")
	delete(files, "decls")
	return files
}

func pack(files map[string]string) (text string) {
	for name, data := range files {
		text += "-- " + name + " --\n" + data
	}
	return text
}

// Each case is named after the rule that it must set off, or else starts with "safe" or "shared".
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, r := range Rules {
		if !slices.Contains(paths, filepath.Join("testdata", r.ID+".txtar")) {
			t.Errorf("%s has no case", r.ID)
		}
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runCase(t, name, path)
		})
	}
}

func runCase(t *testing.T, name, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	old, now := project(archive, oldSide), project(archive, newSide)
	before := loadtest.API(t, pack(old))
	if findings, _ := Compare(before, loadtest.API(t, pack(old))); len(findings) > 0 {
		t.Errorf("the old edition differs from itself:\n%s", show(findings, old))
	}
	findings, _ := Compare(before, loadtest.API(t, pack(now)))
	got, want := show(findings, now), &archive.Files[len(archive.Files)-1].Data
	fired := slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule.ID == name || strings.HasPrefix(name, "shared") })
	if safe := strings.HasPrefix(name, "safe"); safe && len(findings) > 0 || !safe && !fired {
		t.Fatalf("the case is not what its name says:\n%s", got)
	}
	if *update {
		*want = []byte(got)
		if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got != string(*want) {
		t.Errorf("got:\n%swant:\n%s", got, *want)
	}
}

// show prints each finding above the line that it points at.
func show(findings []Finding, files map[string]string) (text string) {
	for _, f := range findings {
		message, _, _ := strings.Cut(f.Diag().Message, ". This ")
		source := f.Pos.File
		if lines := strings.Split(files[f.Pos.File], "\n"); f.Pos.Line > 0 && f.Pos.Line < len(lines) {
			source = strings.TrimSpace(lines[f.Pos.Line-1])
		}
		text += fmt.Sprintf("%s at %s\n\t%s\n\t> %s\n", f.Rule.ID, f.At, message, source)
	}
	return text
}

// Each level doubles the paths to the last, so a walk that follows paths never ends.
func TestDiamond(t *testing.T) {
	var decls string
	for i := range 40 {
		decls += fmt.Sprintf("#T%d: {a!: #T%d, b!: #T%[2]d}\n", i, i+1)
	}
	decls += "-#T40: {n?: int32}\n+#T40: {n?: int32 & >0}\n"
	spec := "top!: #T0\n+more!: bool\n"
	findings, _ := Compare(loadtest.Spec(t, edit(spec, oldSide), edit(decls, oldSide)), loadtest.Spec(t, edit(spec, newSide), edit(decls, newSide)))
	if len(findings) != 2 || findings[0].At != "demo/v1.Thing.spec.more" || findings[1].At != "demo/v1.T40.n" {
		t.Errorf("got:\n%s", show(findings, nil))
	}
}

func TestManualListsEveryRule(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/breaking.md")
	if err != nil {
		t.Fatal(err)
	}
	_, tables, _ := strings.Cut(string(page), "\n## Rules\n")
	var got, want []string
	for line := range strings.Lines(tables) {
		if cells := strings.Split(line, " | "); strings.HasPrefix(line, "| `") && len(cells) == 4 && strings.Contains(cells[3], "`") {
			got = append(got, strings.Join(cells[:3], " | "))
		}
	}
	for _, r := range Rules {
		hurts := strings.Join(r.Hurts.pick("objects", "clients", "Go"), ", ")
		want = append(want, fmt.Sprintf("| `%s` | %s | %s", r.ID, r.Severity, orNone(hurts)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the manual lacks %q, has %q too many, or is out of order", missing(want, got), missing(got, want))
	}
	if budget := fmt.Sprintf("%d million steps", subset.Budget/1_000_000); !strings.Contains(string(page), budget) {
		t.Errorf("the manual does not state the budget of %s", budget)
	}
}

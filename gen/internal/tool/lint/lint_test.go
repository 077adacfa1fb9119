package lint

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

var update = flag.Bool("update", false, "rewrite the findings in testdata")

// Each rule has a case, which runs with all the others switched off.
func TestRules(t *testing.T) {
	for _, id := range IDs() {
		t.Run(id, func(t *testing.T) {
			path := "testdata/" + id + ".txtar"
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			api := loadtest.API(t, string(txtar.Format(archive)))
			api.Settings.Lint.Disable = slices.DeleteFunc(IDs(), func(other string) bool { return other == id })
			var got string
			for _, f := range Check(api) {
				got += f.String() + "\n"
			}
			want := &archive.Files[len(archive.Files)-1].Data
			if *update {
				*want = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if got == "" || got != string(*want) {
				t.Errorf("got:\n%swant:\n%s", got, *want)
			}
		})
	}
}

func TestManualListsEveryRule(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/lint.md")
	if err != nil {
		t.Fatal(err)
	}
	var listed []string
	for line := range strings.Lines(string(page)) {
		if cells := strings.Split(line, " | "); strings.HasPrefix(line, "| `") && len(cells) == 4 && strings.HasPrefix(cells[2], "`") {
			listed = append(listed, strings.Trim(cells[0], "|` "))
		}
	}
	if !slices.Equal(listed, IDs()) {
		t.Errorf("the manual has examples for %q, want %q", listed, IDs())
	}
}

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"
	"github.com/spf13/cobra"
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestManualHasEveryFlag(t *testing.T) {
	rows := strings.Split(readPage(t, "../../docs/commands.md"), "\n")
	flags := regexp.MustCompile(`(?m)^ +(--[a-z-]+)`)
	for queue := []*cobra.Command{newRootCommand(&app{})}; len(queue) > 0; queue = append(queue[1:], queue[0].Commands()...) {
		command := strings.TrimPrefix(queue[0].CommandPath(), "apigen ")
		for _, flag := range flags.FindAllStringSubmatch(queue[0].Flags().FlagUsages(), -1) {
			if !slices.ContainsFunc(rows, func(row string) bool {
				return strings.HasPrefix(row, "| `--") && strings.Contains(row, "`"+flag[1]) && strings.Contains(row, "`"+command+"`")
			}) {
				t.Errorf("docs/commands.md has no row for %s %s", command, flag[1])
			}
		}
	}
}

func TestManualHasEverySetting(t *testing.T) {
	page := readPage(t, "../../docs/settings.md")
	file, err := parser.ParseFile("../../schema/settings.cue", nil)
	if err != nil {
		t.Fatal(err)
	}
	ast.Walk(file, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok {
			name, _, _ := ast.LabelName(field.Label)
			if name != "" && name[0] != '#' && !regexp.MustCompile("[`.]"+name+"[`.]").MatchString(page) {
				t.Errorf("docs/settings.md lacks %s, from %s", name, field.Pos())
			}
		}
		return true
	}, nil)
}

func TestLinksInTheManualResolve(t *testing.T) {
	var (
		code        = regexp.MustCompile("(?ms)^```.*?^```|`[^`\n]*`")
		link        = regexp.MustCompile(`]\(([^):#]*)(?:#([^)]*))?\)`)
		heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
		punctuation = regexp.MustCompile(`[^\w -]`)
	)
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		for _, to := range link.FindAllStringSubmatch(code.ReplaceAllString(readPage(t, page), ""), -1) {
			target, anchor := page, to[2]
			if to[1] != "" {
				target = filepath.Join(filepath.Dir(page), to[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(readPage(t, target), -1), func(h []string) bool {
				return strings.ToLower(strings.ReplaceAll(punctuation.ReplaceAllString(h[1], ""), " ", "-")) == anchor
			}) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}

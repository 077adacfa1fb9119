package inplace

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/gosrc"
)

var (
	script        = regexp.MustCompile(`^(GNUm|[Mm])akefile$|\.(mk|sh)$`)
	controllerGen = regexp.MustCompile(`(?i)controller[-_]gen`)
	pathsOption   = regexp.MustCompile(`paths="?([^\s"\\]+)`)
	generator     = regexp.MustCompile(`(^|\s)"?(crd|object)([:\s"]|$)|CRD_OPTIONS`)
)

// Leftovers warns of each line of a Makefile or script that has controller-gen write CRDs or a deep copy
// for the moved packages.
func Leftovers(repository string, moved []gosrc.Moved) (found diag.List) {
	importer.Walk(repository, func(name string) {
		if !script.MatchString(filepath.Base(name)) {
			return
		}
		text, _ := os.ReadFile(name) // one that cannot be read calls nothing
		lines := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
		for i := 0; i < len(lines); i++ {
			first, command := i, lines[i]
			for ; strings.HasSuffix(lines[i], `\`) && i+1 < len(lines); i++ {
				command += lines[i+1]
			}
			if command, _, _ = strings.Cut(command, "#"); controllerGen.MatchString(command) && generator.MatchString(command) && mayCover(command, filepath.Dir(name), moved) {
				found.Warnf(diag.Pos{File: name, Line: first + 1}, "import-makefile", `this has controller-gen read markers that are in the CUE; run "apigen generate" in place of its crd and object`)
			}
		}
	})
	return found
}

// mayCover reports whether a command has paths that are not known to miss all moved packages.
func mayCover(command, dir string, moved []gosrc.Moved) bool {
	return slices.ContainsFunc(pathsOption.FindAllStringSubmatch(command, -1), func(m []string) bool {
		if strings.ContainsAny(m[1], "${;") || !strings.HasPrefix(m[1], "./") || strings.Contains(command, "cd ") {
			return true
		}
		named := filepath.Join(dir, strings.TrimSuffix(m[1], "..."))
		return !isFolder(named) || slices.ContainsFunc(moved, func(p gosrc.Moved) bool { return strings.HasPrefix(p.Dir, named) })
	})
}

// Shorten keeps the first few findings of a rule that only advises, and counts the rest.
func Shorten(found diag.List) (short diag.List) {
	const shown = 3
	counts, last := map[string]int{}, map[string]int{}
	for _, f := range found.Sorted() {
		if counts[f.Rule]++; counts[f.Rule] <= shown || !strings.HasPrefix(f.Rule, "looks-like-") {
			last[f.Rule], short = len(short), append(short, f)
		}
	}
	for rule, count := range counts {
		if count > shown && strings.HasPrefix(rule, "looks-like-") {
			short[last[rule]].Message += fmt.Sprintf(" (and %d more hints like this)", count-shown)
		}
	}
	return short
}

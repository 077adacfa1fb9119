package main

import (
	"fmt"
	"path/filepath"
	"regexp"
)

func (l *lab) compareSizes() error {
	if err := l.compareTenfold(1_000, l.generateDefinitions); err != nil {
		return err
	}
	return l.compareTenfold(1_000, l.validateManifests)
}

// compareTenfold runs an input of the size few against one that is ten times as large.
func (l *lab) compareTenfold(few int, prepare func(int) (contestant, error)) error {
	small, err := prepare(few)
	if err != nil {
		return err
	}
	large, err := prepare(10 * few)
	if err != nil {
		return err
	}
	printHeading("Ten times the input")
	// These runs are long, and vary less.
	medians, err := race(min(l.rounds, 3), small, large)
	if err != nil {
		return err
	}
	printRatio("time", medians[1].seconds/medians[0].seconds, "12x or less")
	printRatio("memory", medians[1].mebibytes/medians[0].mebibytes, "12x or less")
	return nil
}

const scaleModule = "module example.com/scale\n\ngo 1.26\n"

const definitionsPerKind = 50

// generateDefinitions writes an API of n definitions, with one file for each kind.
func (l *lab) generateDefinitions(n int) (contestant, error) {
	dir := filepath.Join(l.dir, fmt.Sprint("definitions-", n))
	files := map[string][]byte{
		"go.mod":         []byte(scaleModule),
		"api/v1/api.cue": []byte("package v1\n\nimport \"apigen.dev/api\"\n\napigen: api.#Package & {group: \"scale.example.com\"}\n"),
	}
	for first := 0; first < n; first += definitionsPerKind {
		files[fmt.Sprintf("api/v1/kind%d.cue", first)] = kindFile(first)
	}
	return l.generate(fmt.Sprintf("generate, %d definitions", n), dir), writeFiles(dir, files)
}

// kindFile returns a kind whose definitions form a binary tree, numbered from first. One in ten has a
// rule of its own.
func kindFile(first int) []byte {
	text := fmt.Appendf(nil, kindText, first, first+1)
	for i := 1; i < definitionsPerKind; i++ {
		var more []byte
		for child := 2 * i; child <= 2*i+1 && child < definitionsPerKind; child++ {
			more = fmt.Appendf(more, "\t// A part below this one.\n\tpart%[1]d?: #Part%[1]d\n", first+child)
		}
		if i%10 == 1 {
			more = fmt.Appendf(more, "\t@cel(\"!has(self.low) || self.low <= self.high + %d\")\n", first+i)
		}
		text = fmt.Appendf(text, partText, first+i, more)
	}
	return text
}

const kindText = `package v1

import (
	"list"
	"strings"

	"apigen.dev/api"
)

// Kind%[1]d is a kind.
#Kind%[1]d: {
	api.#Resource
	spec!: #Part%[2]d
}
`

// partText has its number in its bounds, so that no work on one part serves another.
const partText = `
// Part%[1]d is a part.
#Part%[1]d: {
	// What it is called.
	name!: string & strings.MaxRunes(63) & =~"^[a-z][a-z0-9-]*$"
	// The least.
	low?: int32 & >=0 & <=%[1]d
	// The most.
	high: int32 & >=0 & <=%[1]d | *1
	// How it runs.
	mode?: "Fast" | "Safe"
	// Where it runs.
	hosts?: [...string & strings.MaxRunes(253)] & list.MaxItems(16)
%[2]s}
`

var routeName = regexp.MustCompile(`(?m)^  name: .*$`)

// validateManifests writes n copies of the real HTTPRoute, with a name and a file for each.
func (l *lab) validateManifests(n int) (contestant, error) {
	dir, err := l.project(gateway)
	if err != nil {
		return contestant{}, err
	}
	route, err := realRoute(dir)
	if err != nil {
		return contestant{}, err
	}
	folder := filepath.Join(l.dir, fmt.Sprint("manifests-", n))
	for i := range n {
		named := routeName.ReplaceAll(route, fmt.Appendf(nil, "$0-%d", i))
		if err := writeFile(filepath.Join(folder, fmt.Sprint(i, ".yaml")), named); err != nil {
			return contestant{}, err
		}
	}
	return contestant{name: fmt.Sprintf("validate, %d HTTPRoutes", n), dir: dir, args: []string{l.program("apigen"), "validate", folder}}, nil
}

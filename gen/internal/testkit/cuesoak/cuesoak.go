// Package cuesoak holds apigen against CUE's own evaluator, on random schemas.
//
// The schemas come from a grammar of CUE that knows nothing of the loader. Each place in an object is
// a slot with one value that every constraint on it admits, so a field can be restated in an "if", a
// union or a second definition without a contradiction. The constraints leave their boundaries in
// the slot, and objects are made from those.
//
// The evaluator and the API server's code, under the generated CRD, must then give one verdict. A
// difference counts as known only if it goes away with its cause: see Causes.
package cuesoak

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// dice are the only source of chance, so a seed stands for a schema and all its objects.
type dice struct{ *rand.Rand }

func (d dice) percent(n int) bool { return d.IntN(100) < n }

func (d dice) oneOf(options ...string) string { return pick(d, options) }

func pick[T any](d dice, options []T) T { return options[d.IntN(len(options))] }

// An option is one production of the grammar.
type option struct {
	weight int
	write  func() string
}

// choose writes one option. One that does not apply gives "", and another is drawn.
func (d dice) choose(options ...option) string {
	total := 0
	for _, o := range options {
		total += o.weight
	}
	for range 20 {
		n := d.IntN(total)
		for _, o := range options {
			if n -= o.weight; n < 0 {
				if text := o.write(); text != "" {
					return text
				}
				break
			}
		}
	}
	return options[0].write()
}

// fixed is an option that is always the same text.
func fixed(weight int, text string) option { return option{weight, func() string { return text }} }

// literal spells a value in JSON, which is also CUE.
func literal(v any) string {
	text, _ := json.Marshal(v) // the values are plain
	return string(text)
}

// group makes an expression safe as an operand of &.
func group(expr string) string {
	if strings.Contains(expr, " | ") {
		return "(" + expr + ")"
	}
	return expr
}

func braces(decls ...string) string { return "{\n" + strings.Join(decls, "\n") + "\n}" }

// A Case is a schema, with what it takes to make objects for it.
type Case struct {
	// Schema declares #Spec. It has a declaration on each line, and no imports.
	Schema string
	spec   *slot
	dice   dice
}

// New returns the case of a seed.
func New(seed uint64) Case {
	w := &writer{dice: dice{rand.New(rand.NewPCG(seed, 0))}}
	w.room = 2 + w.IntN(4)
	spec := &slot{kind: object}
	root := fmt.Sprintf("#Spec: %s", w.object(spec, nil))
	schema := strings.Join(append([]string{root}, w.top...), "\n") + "\n"
	return Case{withoutUnused(schema), spec, w.dice}
}

var (
	alias = regexp.MustCompile(`\b(A[0-9]+)=|let (L[0-9]+) =`)
	word  = regexp.MustCompile(`\w+`)
)

// withoutUnused takes out an alias and hides a "let" that nothing names, which CUE would not compile.
func withoutUnused(schema string) string {
	uses := map[string]int{}
	for _, name := range word.FindAllString(schema, -1) {
		uses[name]++
	}
	return alias.ReplaceAllStringFunc(schema, func(declared string) string {
		switch names := alias.FindStringSubmatch(declared); {
		case uses[names[1]] == 1:
			return ""
		case uses[names[2]] == 1:
			return "_" + names[2] + "?:"
		}
		return declared
	})
}

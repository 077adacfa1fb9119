// Package soak makes the random inputs of the differential test that docs/one-verdict.md describes.
//
// A schema is made as CUE text, so that it meets every stage that an author's does. It is built to
// be accepted: each type carries a value that fits it, from which defaults and narrowings are
// derived, and whatever a rule can read has a bound.
//
// Objects are made from the model. Random ones would fail a keyword and never reach a rule, so they
// are bred: each is an earlier object with one edit, and those that the server admits become parents.
package soak

import "math/rand/v2"

// dice are the only source of chance, so a seed stands for a schema and all its objects.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) percent(n int) bool { return d.IntN(100) < n }

func (d dice) oneOf(options ...string) string { return pick(d, options) }

// maybe returns text in n of 100 calls, and else "".
func (d dice) maybe(n int, text string) string {
	if d.percent(n) {
		return text
	}
	return ""
}

func pick[T any](d dice, options []T) T { return options[d.IntN(len(options))] }

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, v := range all {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

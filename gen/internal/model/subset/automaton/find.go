// Package automaton finds text that matches some patterns and fails others, or shows that there is
// none. One pattern admits all that another does exactly if no text matches the second and fails
// the first.
//
// Each pattern is compiled by regexp/syntax, as the API server's are, and made deterministic as far
// as it is explored. Their product is a graph whose paths are texts. Lengths are not part of its
// states: the sets of states that texts of length 0, 1, 2... reach soon repeat, which settles every
// length at once. Either step can take exponential time, so both draw on a Budget.
package automaton

import (
	"encoding/binary"
	"math"
	"slices"
)

// Unlimited is the MaxLength of a query that has none.
const Unlimited = math.MaxInt64

// longestText is the length above which a text is known to exist but is not spelt out.
const longestText = 1 << 16

// A Budget is a number of steps. A step is one visit to an instruction, a state or an edge.
type Budget int

// Spend takes steps from the budget, and reports whether it had them.
func (b *Budget) Spend(steps int) bool {
	*b -= Budget(steps)
	return *b >= 0
}

// A Query describes a text. Patterns are RE2 and not anchored, and lengths count runes.
type Query struct {
	Match, Fail          []string
	MinLength, MaxLength int64
}

// An Answer says whether there is a text as described.
type Answer int

// The answers. Unknown means that the budget ran out, or that a pattern is not RE2.
const (
	None Answer = iota
	Some
	Unknown
)

// Find returns up to count different texts as q describes them, shortest first.
func Find(q Query, count int, budget *Budget) ([]string, Answer) {
	if q.MinLength > q.MaxLength {
		return nil, None
	}
	// A part of the graph may hold a text, so some of the budget is kept for the search.
	reserve := *budget / 4
	*budget -= reserve
	g, err := explore(q, budget)
	*budget = max(*budget, 0) + reserve
	if err != nil {
		return nil, Unknown
	}
	texts, answer := g.search(q, count, budget)
	if answer == None && !g.complete {
		return nil, Unknown
	}
	return texts, answer
}

func (g *graph) search(q Query, count int, budget *Budget) (texts []string, answer Answer) {
	if !slices.Contains(g.wanted, true) {
		return nil, None
	}
	l := newLayers(g, budget)
	for length, lastHit := q.MinLength, q.MinLength; length <= q.MaxLength; length++ {
		states, ok := l.at(length)
		if !ok && answer == None {
			return nil, Unknown
		}
		if !ok || l.repeats() && length-lastHit > int64(len(l.sets)) {
			break
		}
		for _, state := range states {
			if !g.wanted[state] {
				continue
			}
			if length > longestText {
				return texts, Some
			}
			answer, lastHit = Some, length
			if texts = append(texts, l.spell(state, length)); len(texts) == count {
				return texts, Some
			}
		}
	}
	return texts, answer
}

// layers are the sets of states that the texts of each length reach.
type layers struct {
	graph  *graph
	budget *Budget
	sets   [][]int32
	index  map[string]int
	// loop is the set that follows the last one, or -1 while none has come twice.
	loop int
}

func newLayers(g *graph, budget *Budget) *layers {
	start := []int32{0}
	return &layers{g, budget, [][]int32{start}, map[string]int{keyOf(start): 0}, -1}
}

func (l *layers) repeats() bool { return l.loop >= 0 }

// at returns false if the budget runs out.
func (l *layers) at(length int64) ([]int32, bool) {
	for !l.repeats() && int64(len(l.sets)) <= length {
		if !l.grow() {
			return nil, false
		}
	}
	if loop := int64(l.loop); length >= int64(len(l.sets)) {
		length = loop + (length-loop)%(int64(len(l.sets))-loop)
	}
	return l.sets[length], true
}

func (l *layers) grow() bool {
	var next []int32
	for _, state := range l.sets[len(l.sets)-1] {
		for _, e := range l.graph.edges[state] {
			next = append(next, e.to)
		}
	}
	if !l.budget.Spend(len(next) + 1) {
		return false
	}
	slices.Sort(next)
	next = slices.Clone(slices.Compact(next))
	key := keyOf(next)
	if earlier, seen := l.index[key]; seen {
		l.loop = earlier
	} else {
		l.index[key] = len(l.sets)
		l.sets = append(l.sets, next)
	}
	return true
}

// spell walks back from a state that a text of the given length reaches.
func (l *layers) spell(state int32, length int64) string {
	text := make([]rune, length)
	for i := length - 1; i >= 0; i-- {
		states, _ := l.at(i)
		state, text[i] = l.graph.stepBack(states, state)
	}
	return string(text)
}

func keyOf(numbers []int32) string {
	key := make([]byte, 0, 2*len(numbers))
	for _, n := range numbers {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return string(key)
}

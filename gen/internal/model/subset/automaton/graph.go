package automaton

import (
	"regexp/syntax"
	"slices"
)

// A graph is the product of a query's automata. State 0 is the start.
type graph struct {
	// edges has one edge for each state that follows, with the plainest rune that leads there.
	edges [][]edge
	// wanted marks the states in which a text may end.
	wanted []bool
	// complete is false if the budget ran out, and some edges are missing.
	complete bool
}

type edge struct {
	to    int32
	label rune
}

func explore(q Query, budget *Budget) (*graph, error) {
	var programs []*syntax.Prog
	for _, pattern := range slices.Concat(q.Match, q.Fail) {
		program, err := compile(pattern)
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
	}
	p := product{matches: len(q.Match), letters: alphabet(programs, budget), index: map[string]int32{}}
	for _, program := range programs {
		p.parts = append(p.parts, newDFA(program, p.letters, budget))
	}
	p.state(make([]int32, len(programs)))
	for state := 0; state < len(p.tuples); state++ {
		if !budget.Spend(len(p.letters) * (len(programs) + 1)) {
			return &p.graph, nil
		}
		p.expand(state)
	}
	p.complete = true
	return &p.graph, nil
}

func compile(pattern string) (*syntax.Prog, error) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	return syntax.Compile(tree.Simplify())
}

// A product builds a graph. Each of its states is a tuple with one state of each part.
type product struct {
	graph
	parts []*dfa
	// matches is the number of parts, from the first, that must match. The rest must fail.
	matches int
	letters []rune
	tuples  [][]int32
	index   map[string]int32
}

func (p *product) state(tuple []int32) int32 {
	key := keyOf(tuple)
	if state, ok := p.index[key]; ok {
		return state
	}
	wanted := true
	for i, part := range p.parts {
		wanted = wanted && part.states[tuple[i]].accepts == (i < p.matches)
	}
	p.index[key] = int32(len(p.tuples))
	p.tuples = append(p.tuples, slices.Clone(tuple))
	p.edges, p.wanted = append(p.edges, nil), append(p.wanted, wanted)
	return p.index[key]
}

func (p *product) expand(state int) {
	next := make([]int32, len(p.parts))
	for letter, label := range p.letters {
		if !p.step(p.tuples[state], letter, next) {
			continue
		}
		to := p.state(next)
		if !slices.ContainsFunc(p.edges[state], func(e edge) bool { return e.to == to }) {
			p.edges[state] = append(p.edges[state], edge{to, label})
		}
	}
}

// step fills next, and returns false if no text that goes this way is wanted.
func (p *product) step(tuple []int32, letter int, next []int32) bool {
	for i, part := range p.parts {
		next[i] = part.step(tuple[i], letter)
		if s := part.states[next[i]]; i < p.matches && s.dead || i >= p.matches && s.matched {
			return false
		}
	}
	return true
}

// stepBack returns one of the given states that has an edge to the target, and its label.
func (g *graph) stepBack(states []int32, target int32) (int32, rune) {
	for _, state := range states {
		for _, e := range g.edges[state] {
			if e.to == target {
				return state, e.label
			}
		}
	}
	panic("automaton: a state has no predecessor in the layer before its own")
}

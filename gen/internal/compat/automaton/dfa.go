package automaton

import (
	"regexp/syntax"
	"slices"
)

// edgeOfText stands for the rune before the first and after the last, as in regexp/syntax.
const edgeOfText = -1

// A dfa is one pattern, made deterministic on demand. State 0 is the start.
type dfa struct {
	program *syntax.Prog
	letters []rune
	budget  *Budget
	// anchored means that a match can only begin at the start of the text.
	anchored bool
	// looksBack means that the pattern asks what the previous rune was, as \b does.
	looksBack bool
	states    []*state
	index     map[string]int32
}

type state struct {
	// threads are the instructions that wait for the next rune, before any empty step.
	threads []int32
	// previous is a rune of the same sort as the last one read.
	previous rune
	// matched holds whatever follows, accepts if nothing follows, and dead means that nothing can match.
	matched, accepts, dead bool
	next                   []int32
}

func newDFA(program *syntax.Prog, letters []rune, budget *Budget) *dfa {
	const lookBack = syntax.EmptyBeginLine | syntax.EmptyWordBoundary | syntax.EmptyNoWordBoundary
	d := &dfa{program: program, letters: letters, budget: budget, index: map[string]int32{}}
	d.anchored = program.StartCond()&syntax.EmptyBeginText != 0
	d.looksBack = slices.ContainsFunc(program.Inst, func(inst syntax.Inst) bool {
		return inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&lookBack != 0
	})
	d.intern(&state{previous: edgeOfText})
	return d
}

func (d *dfa) intern(s *state) int32 {
	key := "matched"
	if !s.matched {
		key = ":" + keyOf(append([]int32{s.previous + 1}, s.threads...))
	}
	if id, ok := d.index[key]; ok {
		return id
	}
	_, s.accepts = d.closure(s, edgeOfText)
	s.dead = d.anchored && !s.matched && len(s.threads) == 0 && s.previous != edgeOfText
	d.index[key] = int32(len(d.states))
	d.states = append(d.states, s)
	return d.index[key]
}

func (d *dfa) step(from int32, letter int) int32 {
	s := d.states[from]
	if s.next == nil {
		s.next = slices.Repeat([]int32{-1}, len(d.letters))
	}
	if s.next[letter] < 0 {
		s.next[letter] = d.intern(d.read(s, d.letters[letter]))
	}
	return s.next[letter]
}

func (d *dfa) read(s *state, r rune) *state {
	readers, matched := d.closure(s, r)
	if matched {
		return &state{matched: true}
	}
	next := &state{previous: ' '}
	if d.looksBack && r == '\n' {
		next.previous = '\n'
	} else if d.looksBack && syntax.IsWordChar(r) {
		next.previous = 'a'
	}
	for _, inst := range readers {
		if inst.MatchRune(r) {
			next.threads = append(next.threads, int32(inst.Out))
		}
	}
	slices.Sort(next.threads)
	next.threads = slices.Compact(next.threads)
	return next
}

// closure takes every empty step that is open between s and the rune r. It returns the instructions
// that read a rune, or else that the pattern has matched.
func (d *dfa) closure(s *state, r rune) (readers []*syntax.Inst, matched bool) {
	if s.matched {
		return nil, true
	}
	context := syntax.EmptyOpContext(s.previous, r)
	seen := map[int32]bool{}
	stack := append(slices.Clone(s.threads), int32(d.program.Start))
	for len(stack) > 0 {
		pc := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		d.budget.Spend(1) // the caller stops after this state
		switch inst := &d.program.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return nil, true
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			stack = append(stack, int32(inst.Out), int32(inst.Arg))
		case syntax.InstCapture, syntax.InstNop:
			stack = append(stack, int32(inst.Out))
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				stack = append(stack, int32(inst.Out))
			}
		default:
			readers = append(readers, inst)
		}
	}
	return readers, false
}

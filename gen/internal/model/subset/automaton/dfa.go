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
	// asks are the conditions, such as ^ and \b, that occur in the pattern.
	asks   syntax.EmptyOp
	states []*state
	index  map[string]int32
	// last is the latest closure. A state is read with all letters in a row, and most share one.
	last closure
}

// A closure is where a state's empty steps lead: to the instructions that read a rune, or a match.
type closure struct {
	from    *state
	context syntax.EmptyOp
	readers []*syntax.Inst
	matched bool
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
	d := &dfa{program: program, letters: letters, budget: budget, index: map[string]int32{}}
	d.anchored = program.StartCond()&syntax.EmptyBeginText != 0
	for _, inst := range program.Inst {
		if inst.Op == syntax.InstEmptyWidth {
			d.asks |= syntax.EmptyOp(inst.Arg)
		}
	}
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
	_, s.accepts = d.follow(s, syntax.EmptyOpContext(s.previous, edgeOfText))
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
	if context := syntax.EmptyOpContext(s.previous, r) & d.asks; d.last.from != s || d.last.context != context {
		readers, matched := d.follow(s, context)
		d.last = closure{s, context, readers, matched}
	}
	if d.last.matched {
		return &state{matched: true}
	}
	next := &state{previous: ' '}
	if d.asks&syntax.EmptyBeginLine != 0 && r == '\n' {
		next.previous = '\n'
	} else if d.asks&(syntax.EmptyWordBoundary|syntax.EmptyNoWordBoundary) != 0 && syntax.IsWordChar(r) {
		next.previous = 'a'
	}
	d.budget.Spend(len(d.last.readers))
	for _, inst := range d.last.readers {
		if inst.MatchRune(r) {
			next.threads = append(next.threads, int32(inst.Out))
		}
	}
	slices.Sort(next.threads)
	next.threads = slices.Compact(next.threads)
	return next
}

// follow takes every empty step from s that the context allows.
func (d *dfa) follow(s *state, context syntax.EmptyOp) (readers []*syntax.Inst, matched bool) {
	if s.matched {
		return nil, true
	}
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

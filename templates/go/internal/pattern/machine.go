package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// maxStates keeps a machine below about half a megabyte, whatever text it meets.
const maxStates = 512

// A machine is a deterministic automaton whose states are made as they are reached.
type machine struct {
	program *syntax.Prog
	start   *state

	mu     sync.Mutex
	states map[string]*state
}

// A state stands for all the places in the program that the text so far leads to.
type state struct {
	// waiting are the instructions that want a character.
	waiting []uint32
	// matched says that a match lies behind, and accepts that one does if the text ends here.
	matched, accepts bool
	next             [utf8.RuneSelf]atomic.Pointer[state]
}

// newMachine returns nil for a pattern that looks at lines or words.
func newMachine(source string) *machine {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil
	}
	for _, inst := range program.Inst {
		if inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&^(syntax.EmptyBeginText|syntax.EmptyEndText) != 0 {
			return nil
		}
	}
	m := &machine{program: program, states: map[string]*state{}}
	m.start = m.newState(nil, syntax.EmptyBeginText)
	return m
}

func (m *machine) run(s string) (matched, sure bool) {
	at := m.start
	for i := 0; i < len(s) && !at.matched; i++ {
		if s[i] >= utf8.RuneSelf {
			return false, false
		}
		next := at.next[s[i]].Load()
		if next == nil {
			if next = m.step(at, s[i]); next == nil {
				return false, false
			}
		}
		at = next
	}
	return at.accepts, true
}

// step works out where c leads, and returns nil once the machine is full.
func (m *machine) step(from *state, c byte) *state {
	var entered []uint32
	for _, pc := range from.waiting {
		if inst := &m.program.Inst[pc]; inst.MatchRune(rune(c)) {
			entered = append(entered, inst.Out)
		}
	}
	slices.Sort(entered)
	entered = slices.Compact(entered)
	var key []byte
	for _, pc := range entered {
		key = binary.AppendUvarint(key, uint64(pc))
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	to := m.states[string(key)]
	if to == nil {
		if len(m.states) == maxStates {
			return nil
		}
		to = m.newState(entered, 0)
		m.states[string(key)] = to
	}
	from.next[c].Store(to)
	return to
}

func (m *machine) newState(entered []uint32, context syntax.EmptyOp) *state {
	s := new(state)
	s.waiting, s.matched = m.follow(entered, context)
	_, s.accepts = m.follow(entered, context|syntax.EmptyEndText)
	return s
}

// follow takes every step that needs no character. It also starts afresh, as a match may begin anywhere.
func (m *machine) follow(entered []uint32, context syntax.EmptyOp) (waiting []uint32, matched bool) {
	seen := make([]bool, len(m.program.Inst))
	for todo := append(slices.Clone(entered), uint32(m.program.Start)); len(todo) > 0; {
		pc := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &m.program.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			matched = true
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				todo = append(todo, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			waiting = append(waiting, pc)
		case syntax.InstFail:
		}
	}
	return waiting, matched
}

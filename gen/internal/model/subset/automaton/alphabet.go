package automaton

import (
	"maps"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// plainest are the runes that read best in an example, best first.
const plainest = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:+ !\"#$%&'()*,;<=>?@[\\]^`{|}~é"

// alphabet returns one rune of each class that the programs cannot tell apart, plainest first.
func alphabet(programs []*syntax.Prog, budget *Budget) []rune {
	readers := distinctReaders(programs)
	var letters []rune
	seen := map[string]bool{}
	for _, r := range slices.Concat([]rune(plainest), boundaries(readers)) {
		if !utf8.ValidRune(r) || !budget.Spend(len(readers)) {
			continue
		}
		class := []byte{bit(r == '\n'), bit(syntax.IsWordChar(r))}
		for _, inst := range readers {
			class = append(class, bit(inst.MatchRune(r)))
		}
		if !seen[string(class)] {
			seen[string(class)] = true
			letters = append(letters, r)
		}
	}
	return letters
}

// distinctReaders returns the instructions that read a rune, without the copies that {n} makes.
func distinctReaders(programs []*syntax.Prog) []*syntax.Inst {
	readers := map[string]*syntax.Inst{}
	for _, program := range programs {
		for i := range program.Inst {
			if inst := &program.Inst[i]; len(inst.Rune) > 0 {
				readers[keyOf(append([]int32{int32(inst.Arg)}, inst.Rune...))] = inst
			}
		}
	}
	return slices.Collect(maps.Values(readers))
}

// boundaries returns each rune that may differ in class from the one before it.
func boundaries(readers []*syntax.Inst) []rune {
	const afterSurrogates = 0xE000
	starts := []rune{0, '\n', '\n' + 1, afterSurrogates}
	for _, inst := range readers {
		for _, r := range inst.Rune {
			starts = append(starts, r, r+1)
		}
		if first := inst.Rune[0]; len(inst.Rune) == 1 { // a single rune may ignore case
			for r := unicode.SimpleFold(first); r != first; r = unicode.SimpleFold(r) {
				starts = append(starts, r, r+1)
			}
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

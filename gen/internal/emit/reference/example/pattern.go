package example

import (
	"iter"
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"unicode"

	"apigen.dev/apigen/gen/internal/model"
)

// maxLength bounds a string that is made up.
const maxLength = 4096

// samples yields strings that match one of the patterns, and all of them one after another for
// patterns that are not anchored. The plainest come first, and then seeded random ones.
func samples(patterns []string, length model.Count) iter.Seq[string] {
	const attempts = 48
	return func(yield func(string) bool) {
		var trees []*syntax.Regexp
		for _, pattern := range patterns {
			if tree, err := syntax.Parse(pattern, syntax.Perl); err == nil {
				trees = append(trees, tree)
			}
		}
		for attempt := 0; attempt < attempts && trees != nil; attempt++ {
			var all string
			for _, tree := range trees {
				text := sample(tree, length, attempt)
				if all += text; !yield(text) {
					return
				}
			}
			if !yield(all) || attempt == 0 && (!yield(all+"example") || !yield("example"+all)) {
				return
			}
			if length.Min != nil && !yield(all+ofLength(*length.Min-int64(len(all)))) {
				return
			}
		}
	}
}

// sample aims at a length, since the shortest match is seldom readable or long enough.
func sample(tree *syntax.Regexp, length model.Count, attempt int) string {
	const plain = 4
	shortest := sampler{}
	shortest.write(tree)
	want := int64(len(shortest.out) + [plain]int{2, 6, 1, 0}[attempt%plain])
	if length.Min != nil {
		want = max(want, *length.Min-int64(attempt%plain))
	}
	if length.Max != nil {
		want = min(want, *length.Max)
	}
	s := sampler{spare: int(min(want, maxLength)) - len(shortest.out)}
	if attempt >= plain {
		s.random = rand.New(rand.NewPCG(uint64(attempt), 0))
	}
	s.write(tree)
	return string(s.out)
}

type sampler struct {
	out []rune
	// spare is how many characters repeats may add beyond their least.
	spare int
	// random is nil for the first alternative and the most readable character.
	random *rand.Rand
}

func (s *sampler) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if re.Flags&syntax.FoldCase != 0 {
				r = unicode.ToLower(r)
			}
			s.out = append(s.out, r)
		}
	case syntax.OpCharClass:
		s.character(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.character([]rune{' ', '~'})
	case syntax.OpAlternate:
		s.write(re.Sub[s.pick(len(re.Sub))])
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			s.write(sub)
		}
	case syntax.OpQuest:
		s.repeat(re.Sub[0], 0, 1)
	case syntax.OpStar:
		s.repeat(re.Sub[0], 0, -1)
	case syntax.OpPlus:
		s.repeat(re.Sub[0], 1, -1)
	case syntax.OpRepeat:
		s.repeat(re.Sub[0], re.Min, re.Max)
	}
}

func (s *sampler) pick(n int) int {
	if s.random == nil {
		return 0
	}
	return s.random.IntN(n)
}

// repeat takes a negative most as no limit.
func (s *sampler) repeat(re *syntax.Regexp, least, most int) {
	for range least {
		s.write(re)
	}
	if s.pick(3) == 2 {
		return // leaves the spare to a later repeat
	}
	for n := least; n != most && s.spare > 0; n++ {
		before, spare := len(s.out), s.spare
		s.write(re)
		s.spare = spare - max(1, len(s.out)-before)
	}
}

// character writes one from a class, which lists the first and last of each of its ranges.
func (s *sampler) character(class []rune) {
	at := len(s.out)
	wishes := []rune{rune("example"[at%7]), rune("EXAMPLE"[at%7]), rune("1234567890"[at%10])}
	if s.random != nil {
		wishes = nil
	}
	wishes = append(wishes, []rune("abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:")...)
	var allowed []rune
	for _, r := range wishes {
		for ends := range slices.Chunk(class, 2) {
			if ends[0] <= r && r <= ends[1] {
				allowed = append(allowed, r)
			}
		}
	}
	switch {
	case allowed != nil:
		s.out = append(s.out, allowed[s.pick(len(allowed))])
	case len(class) > 0:
		ends := class[2*s.pick(len(class)/2):]
		s.out = append(s.out, min(max(ends[0], '!'), ends[1]))
	}
}

// Package laws draws kinds in three versions, and holds their conversions against a plain model.
//
// The model has one value for each fact, such as a number of milliseconds, and a version is a way to
// write the facts down. It shares no code with apigen. The package is copied into a scratch module, where
// it draws the same kinds again from their seeds, so that one build serves any number of sequences.
package laws

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Versions are those of every chain, oldest first.
var Versions = [3]string{"v1alpha1", "v1beta1", "v1"}

// always is the set of all versions, with a bit for each.
const always = 7

type sort int

const (
	text sort = iota
	quantity
	instant
	// These change their type in the version fact.changed.
	seconds
	mebibytes
	zones
	address
	// mode renames its values in any version.
	mode
	keyedList
	plainList
	dictionary
)

// A fact is one thing that an object says.
type fact struct {
	sort sort
	// places are by version, with nil where one lacks the fact.
	places  [3]*place
	changed int
	// prom has the versions in which a duration is written as Prometheus does, and names the suffix of a mode's values.
	prom  [3]bool
	names [3]string
	// standard marks a text with a default.
	standard bool
	items    *scope
}

type place struct {
	box  *box
	name string
}

// A box is a struct. It is in the versions in which a fact lies in it, or in all if it is fixed.
type box struct {
	outer *box
	names [3]string
	fixed bool
}

// A scope is an object or an item. Its first box is where facts start out.
type scope struct {
	top   *box
	boxes []*box
	facts []*fact
}

// A Chain is a kind in three versions.
type Chain struct {
	Kind string
	// Storage is the version that is stored when the code is generated.
	Storage int
	root    *scope
	status  *box
	count   int
}

// Draw returns the chain of a seed.
func Draw(seed int) *Chain {
	r := rand.New(rand.NewPCG(uint64(seed), 13))
	c := &Chain{Kind: fmt.Sprintf("Chain%dx", seed), Storage: r.IntN(3)}
	top := &box{fixed: true}
	c.status = &box{outer: top, names: [3]string{"status", "status", "status"}, fixed: true}
	c.root = c.drawScope(r, top, &box{outer: top, names: [3]string{"spec", "spec", "spec"}, fixed: true}, 0, always)
	c.root.boxes = append(c.root.boxes, c.status)
	for range 2 {
		c.root.facts = append(c.root.facts, c.drawFact(r, []*box{c.status}, sort(r.IntN(int(address))), 2, always))
	}
	return c
}

func (c *Chain) name(prefix string) string {
	c.count++
	return fmt.Sprint(prefix, c.count)
}

func (c *Chain) drawScope(r *rand.Rand, top, first *box, depth, within int) *scope {
	s := &scope{top: top, boxes: []*box{first}}
	for range 2 - min(depth, 1) {
		b := &box{outer: s.boxes[r.IntN(len(s.boxes))]}
		for v := range b.names {
			if b.names[v] = c.name("box"); v > 0 && r.IntN(4) > 0 {
				b.names[v] = b.names[v-1]
			}
		}
		s.boxes = append(s.boxes, b)
	}
	for range []int{5, 2, 2}[depth] {
		sorts := []sort{text, text, quantity, instant, seconds, mebibytes, zones, mode, keyedList, plainList, dictionary}
		if depth == 2 {
			sorts = sorts[:8]
		}
		s.facts = append(s.facts, c.drawFact(r, s.boxes, sorts[r.IntN(len(sorts))], depth, within))
	}
	if depth == 0 && r.IntN(2) == 0 {
		at := &place{first, "addr"}
		s.facts = append(s.facts, &fact{sort: address, places: [3]*place{at, at, at}, changed: 1 + r.IntN(2)})
	}
	return s
}

func (c *Chain) drawFact(r *rand.Rand, boxes []*box, sort sort, depth, within int) *fact {
	f := &fact{sort: sort, changed: 1 + r.IntN(2), standard: sort == text && boxes[0] != c.status && r.IntN(3) == 0}
	if f.standard {
		boxes = boxes[:1]
	}
	at := place{boxes[r.IntN(len(boxes))], c.name("f")}
	has := within & []int{always, always, always, always, 1, 2, 3, 4, 5, 6}[r.IntN(10)]
	for v := range f.places {
		if r.IntN(3) == 0 {
			at.box = boxes[r.IntN(len(boxes))]
		}
		if r.IntN(3) == 0 {
			at.name = c.name("f")
		}
		if f.names[v] = c.name("x"); v > 0 && r.IntN(2) == 0 {
			f.names[v] = f.names[v-1]
		}
		if f.prom[v] = r.IntN(2) == 0; has&(1<<v) != 0 {
			f.places[v] = &place{at.box, at.name}
		}
	}
	if top := (&box{fixed: true}); sort == plainList {
		f.items = c.drawScope(r, top, top, 2, has)
	} else if sort >= keyedList {
		f.items = c.drawScope(r, top, top, depth+1, has)
	}
	return f
}

func (b *box) path(v int) []string {
	if b.outer == nil {
		return nil
	}
	return append(b.outer.path(v), b.names[v])
}

func (b *box) liesIn(outer *box) bool { return b != nil && (b == outer || b.outer.liesIn(outer)) }

func (s *scope) has(b *box, v int) bool {
	return b.fixed || slices.ContainsFunc(s.facts, func(f *fact) bool { return f.places[v] != nil && f.places[v].box.liesIn(b) })
}

// CUE returns the definition of the kind in one version.
func (c *Chain) CUE(v int) string {
	return fmt.Sprintf("#%s: {\napi.#Resource\n%s}\n", c.Kind, c.members(c.root, c.root.top, v))
}

func (c *Chain) members(s *scope, b *box, v int) (text string) {
	switch b {
	case c.status:
		text = "runs?: int32\n"
	case s.boxes[0]:
		text = "id!: string\n"
	}
	for _, inner := range s.boxes {
		if inner.outer != b || !s.has(inner, v) {
			continue
		}
		mark, was := "?", ""
		if inner == s.boxes[0] {
			mark = "!"
		}
		for before := range v {
			if s.has(inner, before) {
				if was = ""; inner.names[before] != inner.names[v] {
					was = fmt.Sprintf("@was(%s)", inner.names[before])
				}
			}
		}
		text += fmt.Sprintf("%s%s: {\n%s} %s\n", inner.names[v], mark, c.members(s, inner, v), was)
	}
	for _, f := range s.facts {
		if f.places[v] != nil && f.places[v].box == b {
			text += c.declare(f, v)
		}
	}
	return text
}

func (c *Chain) declare(f *fact, v int) string {
	later := v >= f.changed
	either := func(before, after string) string { return map[bool]string{false: before, true: after}[later] }
	typ := "string"
	switch f.sort {
	case quantity:
		typ = "api.#Quantity"
	case instant:
		typ = "api.#Time"
	case seconds:
		typ = either("int32 & >=0", map[bool]string{false: "api.#GoDuration", true: "api.#PromDuration"}[f.prom[v]])
	case mebibytes:
		typ = either("int32 & >=0", "api.#Quantity")
	case zones:
		typ = either("string", "[...string]")
	case mode:
		typ = fmt.Sprintf(`"A%s" | "B%[1]s" | "C"`, f.names[v])
	case keyedList:
		typ = fmt.Sprintf("[...{\n%s}] @listType(map, id)", c.members(f.items, f.items.top, v))
	case plainList:
		typ = fmt.Sprintf("[...{\n%s}]", c.members(f.items, f.items.top, v))
	case dictionary:
		typ = fmt.Sprintf("{[string]: {\n%s}}", c.members(f.items, f.items.top, v))
	case address:
		if later {
			return strings.ReplaceAll("host?: string @\nport?: string @\ntls?: bool @\n", "@", map[bool]string{true: "@was(addr, func=split" + c.Kind + ")"}[v == f.changed])
		}
	}
	if f.standard {
		return fmt.Sprintf("%s: string | *\"usual\" %s\n", f.places[v].name, f.was(v))
	}
	return fmt.Sprintf("%s?: %s %s\n", f.places[v].name, typ, f.was(v))
}

func (f *fact) was(v int) string {
	before := v - 1
	for before >= 0 && f.places[before] == nil {
		before--
	}
	if before < 0 {
		return ""
	}
	from, to := f.places[before], f.places[v]
	changes, option := before < f.changed && v >= f.changed, ""
	switch {
	case f.sort == seconds && changes:
		option = `, unit="s"`
	case f.sort == mebibytes && changes:
		option = `, unit="Mi"`
	case f.sort == mode && f.names[before] != f.names[v]:
		option = fmt.Sprintf(`, values={A%s: "A%s", B%[1]s: "B%[2]s"}`, f.names[before], f.names[v])
	case *from == *to && (f.sort != zones || !changes):
		return ""
	}
	path := from.name
	if from.box != to.box {
		path = strings.Repeat("../", len(to.box.path(v))) + strings.Join(append(from.box.path(before), from.name), "/")
	}
	return fmt.Sprintf("@was(%q%s)", path, option)
}

// Functions returns the Go that the author of the kind would write, for a file that imports this package.
func (c *Chain) Functions() (text string) {
	for _, f := range c.root.facts {
		if f.sort == address {
			const function = "func split%s%sTo%s[I, O any](in I, out *O) error { return laws.%s(in, out) }\n"
			earlier, later := "V"+Versions[f.changed-1][1:], "V"+Versions[f.changed][1:]
			text += fmt.Sprintf(function, c.Kind, earlier, later, "Split") + fmt.Sprintf(function, c.Kind, later, earlier, "Join")
		}
	}
	return text
}

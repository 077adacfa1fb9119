package reference

import (
	"math"
	"strings"
	"unicode/utf8"

	"apigen.dev/apigen/gen/internal/model"
)

// The room in one picture. A root shows all its children, however many.
const (
	maxRows    = 24
	maxColumns = 128 // characters, summed over the widest box of each level
	maxLabel   = 34
)

// A box is one type in a picture. Pictures are trees of objects: a type that several fields hold is
// opened once, and one that does not fit is left closed and gets a picture of its own.
type box struct {
	entry *entry
	// step leads here from the parent, such as "rules[]".
	step     string
	level    int
	children []*box
	// closed counts the children that this picture leaves out.
	closed int
}

// An artist draws all pictures of a manual.
type artist struct {
	// opened holds the types whose children some picture shows.
	opened   map[*entry]bool
	children map[*entry][]box
}

// draw gives a picture to each kind, and to each other type whose children no picture shows yet. So
// every relation is drawn, and all pictures together grow only as the API does.
func (m *manual) draw() {
	a := artist{map[*entry]bool{}, map[*entry][]box{}}
	for _, e := range m.kinds {
		e.picture = a.picture(e, map[*entry]bool{})
	}
	for _, c := range m.chapters {
		for _, e := range c.entries {
			if !a.opened[e] && e.fields != nil {
				e.picture = a.picture(e, a.opened)
			}
		}
	}
}

// picture opens boxes level by level while there is room, but not those of the types in done.
func (a artist) picture(e *entry, done map[*entry]bool) *box {
	if len(a.inside(e)) == 0 {
		return nil
	}
	root := &box{entry: e}
	rows, widths := 1, []int{root.width()}
	for queue := []*box{root}; len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		children := a.inside(b.entry)
		b.closed = len(children)
		if len(children) == 0 || done[b.entry] || rows+len(children)-1 > b.room(root) {
			continue
		}
		wider, total := widen(widths, b.level+1, children)
		if b != root && total > maxColumns {
			continue
		}
		rows, widths, b.closed = rows+len(children)-1, wider, 0
		done[b.entry], a.opened[b.entry] = true, true
		for _, child := range children {
			child.level = b.level + 1
			b.children = append(b.children, &child)
		}
		queue = append(queue, b.children...)
	}
	return root
}

// room is how many rows the picture may have once b is open. Without its spec, that of a kind would
// show nothing.
func (b *box) room(root *box) int {
	switch {
	case b == root:
		return math.MaxInt
	case b.level == 1 && root.entry.kind != nil:
		return 2 * maxRows
	}
	return maxRows
}

// widen returns the width of each level once the boxes are on the given one, and the sum with gaps.
func widen(widths []int, level int, boxes []box) (wider []int, total int) {
	const gap = 8
	wider = make([]int, max(len(widths), level+1))
	copy(wider, widths)
	for _, b := range boxes {
		wider[level] = max(wider[level], b.width())
	}
	for _, width := range wider {
		total += width + gap
	}
	return wider, total
}

// inside returns a box for each object that e holds, looking through named lists and maps. Fields
// of one type share a box.
func (a artist) inside(e *entry) []box {
	boxes, known := a.children[e]
	if known {
		return boxes
	}
	a.children[e] = nil // a list may hold itself
	index := map[*entry]int{}
	add := func(to *entry, step string) {
		if i, ok := index[to]; ok {
			boxes[i].step = strings.TrimSuffix(boxes[i].step, ", …") + ", …"
			return
		}
		index[to], boxes = len(boxes), append(boxes, box{entry: to, step: step})
	}
	for _, u := range e.uses {
		step := strings.TrimPrefix(u.step, ".")
		if _, isStruct := u.to.def.Type.Shape.(*model.Struct); isStruct {
			add(u.to, step)
			continue
		}
		for _, inner := range a.inside(u.to) {
			add(inner.entry, step+inner.step)
		}
	}
	a.children[e] = boxes
	return boxes
}

// width is in characters. The step is set in smaller type.
func (b box) width() int {
	return min(maxLabel, max(utf8.RuneCountInString(b.entry.name), utf8.RuneCountInString(b.step)*7/8+1))
}

// shortened keeps the end of a long name, where names that are made from paths differ.
func shortened(label string) string {
	if utf8.RuneCountInString(label) <= maxLabel {
		return label
	}
	runes := []rune(label)
	return "…" + string(runes[len(runes)-maxLabel+1:])
}

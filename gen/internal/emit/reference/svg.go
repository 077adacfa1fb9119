package reference

import (
	"fmt"
	"strconv"
)

// Sizes in pixels. The labels are in a monospaced font, so their widths are known without a browser.
const (
	charWidth  = 7.3
	boxHeight  = 38
	boxPadding = 10
	rowHeight  = 46
	columnGap  = 36
	margin     = 4
)

// A drawing lays a picture out from left to right: a column for each level, a row for each leaf,
// and each parent level with the middle of its children.
type drawing struct {
	*htmlWriter
	// widths has an entry for each level.
	widths []int
	rows   int
	edges  []byte
}

// figure prints:
//
//	<figure><svg width="420" height="92" …>
//	<a href="#backup-v1.BackupSpec"><title>spec: BackupSpec</title><rect …/><text …>spec</text>…</a>
//	<path d="M76 46h18V23h18…"/></svg></figure>
func (w *htmlWriter) figure(root *box) {
	d := drawing{htmlWriter: w}
	d.measure(root)
	width := 2 * margin
	for _, column := range d.widths {
		width += column + columnGap
	}
	w.put(`<figure><svg width="%s" height="%s" role="group" aria-label="The types inside %s">`,
		strconv.Itoa(width), strconv.Itoa(root.leaves()*rowHeight), root.entry.name)
	d.place(root, margin)
	w.put("\n"+`<path d="%s"/></svg></figure>`+"\n", string(d.edges))
}

func (d *drawing) measure(b *box) {
	if b.level == len(d.widths) {
		d.widths = append(d.widths, 0)
	}
	d.widths[b.level] = max(d.widths[b.level], int(float64(b.width())*charWidth)+2*boxPadding)
	for _, child := range b.children {
		d.measure(child)
	}
}

// leaves counts the rows that a box takes.
func (b *box) leaves() int {
	n := 0
	for _, child := range b.children {
		n += child.leaves()
	}
	return max(n, 1)
}

// place draws b and all below it, parents first so that the Tab key follows the tree, and returns
// the height of b's middle.
func (d *drawing) place(b *box, x int) int {
	y, right := d.rows*rowHeight+b.leaves()*rowHeight/2, x+d.widths[b.level]
	d.box(b, x, y)
	if b.children == nil {
		d.rows++
	}
	for _, child := range b.children {
		to := d.place(child, right+columnGap)
		d.edges = fmt.Appendf(d.edges, "M%d %dh%dV%dh%[3]d", right, y, columnGap/2, to)
	}
	return y
}

func (d *drawing) box(b *box, x, y int) {
	name, width := b.entry.name, d.widths[b.level]
	d.put("\n"+`<a href="#%s"><title>%s</title><rect x="%s" y="%s" width="%s" height="%s" rx="6"/>`,
		b.entry.id, b.label(), strconv.Itoa(x), strconv.Itoa(y-boxHeight/2), strconv.Itoa(width), strconv.Itoa(boxHeight))
	if b.step == "" {
		d.text("<text", x+boxPadding, y+4, name)
	} else {
		d.text(`<text class="step"`, x+boxPadding, y-4, b.step)
		d.text("<text", x+boxPadding, y+12, name)
	}
	if b.closed > 0 {
		d.text(`<text class="more"`, x+width+5, y+4, fmt.Sprint("+", b.closed))
	}
	d.put("</a>")
}

func (d *drawing) text(open markup, x, y int, text string) {
	d.put(open)
	d.put(` x="%s" y="%s">%s</text>`, strconv.Itoa(x), strconv.Itoa(y), shortened(text))
}

func (b *box) label() string {
	if b.step == "" {
		return b.entry.name
	}
	return b.step + ": " + b.entry.name
}

package manifest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"apigen.dev/apigen/gen/internal/diag"
)

func (d *Document) parseTree() *yaml.Node {
	var root yaml.Node
	if yaml.Unmarshal(d.text, &root) != nil || len(root.Content) == 0 {
		return nil
	}
	return root.Content[0]
}

// A wideRune takes more than one byte. Its line and column are as the parser counts them.
type wideRune struct {
	line, column int32
	// extra is by how much the line's bytes outnumber its characters, up to the end of this one.
	extra int32
}

func (d *Document) findWideRunes() (wide []wideRune) {
	at := wideRune{line: 1}
	for rest := d.text; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		rest, at.column = rest[size:], at.column+1
		if r == '\n' {
			at = wideRune{line: at.line + 1}
		} else if size > 1 {
			at.extra += int32(size - 1)
			wide = append(wide, at)
		}
	}
	return wide
}

// pos converts the parser's position, which counts characters from the start of the document. It
// does not read the line, which may be the whole file.
func (d *Document) pos(n *yaml.Node) diag.Pos {
	offset, wide := n.Column-1, d.wide()
	before, _ := slices.BinarySearchFunc(wide, n, func(w wideRune, n *yaml.Node) int {
		return cmp.Or(cmp.Compare(int(w.line), n.Line), cmp.Compare(int(w.column), n.Column))
	})
	if before > 0 && int(wide[before-1].line) == n.Line {
		offset += int(wide[before-1].extra)
	}
	if n.Line == 1 {
		offset += d.start.Col - 1
	}
	return diag.Pos{File: d.start.File, Line: d.start.Line + n.Line - 1, Col: offset + 1}
}

// locate returns the position of the key or item at a path such as ".spec.hosts[0]".
func (d *Document) locate(path string) diag.Pos {
	root := d.tree()
	if root == nil {
		return d.start
	}
	return d.pos(follow(root, match{root, path}).node)
}

// A match is how far a path leads: to a node, with some of the path left.
type match struct {
	node *yaml.Node
	rest string
}

// follow goes on from so far into value. A key may hold dots and brackets, which the server does
// not escape, so it tries each key that fits and keeps the one that leads furthest.
func follow(value *yaml.Node, sofar match) match {
	if value.Alias != nil {
		value = value.Alias
	}
	if value.Kind == yaml.SequenceNode {
		digits, rest, _ := strings.Cut(strings.TrimPrefix(sofar.rest, "["), "]")
		if i, err := strconv.Atoi(digits); err == nil && 0 <= i && i < len(value.Content) {
			return follow(value.Content[i], match{value.Content[i], rest})
		}
		return sofar
	}
	best := sofar
	for i := 0; i+1 < len(value.Content); i += 2 {
		key, child := value.Content[i], value.Content[i+1]
		if rest, ok := cutKey(sofar.rest, key.Value); ok {
			// An own key wins over a merged one.
			if found := follow(child, match{key, rest}); len(found.rest) <= len(best.rest) {
				best = found
			}
		} else if isMerge(key) {
			best = followMerged(child, sofar, best)
		}
	}
	return best
}

func followMerged(merged *yaml.Node, sofar, best match) match {
	sources := []*yaml.Node{merged}
	if merged.Kind == yaml.SequenceNode {
		sources = merged.Content
	}
	for _, source := range sources {
		if found := follow(source, sofar); len(found.rest) < len(best.rest) {
			best = found
		}
	}
	return best
}

// cutKey reads ".key" or "[key]" from the start of path.
func cutKey(path, key string) (rest string, ok bool) {
	if path == "" || !strings.HasPrefix(path[1:], key) {
		return "", false
	}
	rest = path[1+len(key):]
	if path[0] == '[' {
		return strings.CutPrefix(rest, "]")
	}
	return rest, rest == "" || rest[0] == '.' || rest[0] == '['
}

func isMerge(key *yaml.Node) bool { return key.Tag == "!!merge" }

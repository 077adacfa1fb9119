package source

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"apigen.dev/apigen/gen/internal/diag"
)

// A file is one CUE file as text, and once parsed as syntax.
type file struct {
	name   string
	text   []byte
	syntax *ast.File
	pkg    *Package
	// embedded marks one of apigen's own, which are within the limits.
	embedded bool
}

// readFile returns the file with nil text if it has a fault, which it reports.
func readFile(fsys fs.FS, path, name string, found *diag.List) (*file, error) {
	f, err := fsys.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	defer f.Close() //nolint:errcheck // only read
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(encoding.UTF8Validator)), maxFileSize+1))
	switch {
	case errors.Is(err, encoding.ErrInvalidUTF8):
		found.Errorf(diag.Pos{File: name, Line: bytes.Count(text, []byte("\n")) + 1, Col: 1}, "encoding", "this line is not UTF-8; save the file as UTF-8")
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	case len(text) > maxFileSize:
		found.Errorf(diag.Pos{File: name, Line: 1, Col: 1}, "limit", "the file is larger than the limit of %d MiB; split it", maxFileSize>>20)
	case bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(bytes.TrimSpace(text), '\r') >= 0:
		found.Errorf(diag.Pos{File: name, Line: 1, Col: 1}, "encoding", "the lines end in a bare carriage return, so CUE reads them as one; save the file with LF or CRLF")
	default:
		return &file{name: name, text: text}, nil
	}
	return &file{name: name}, nil
}

// parse leaves syntax nil if it reports anything.
func (f *file) parse() (found diag.List) {
	if !f.embedded {
		if found = CheckLimits(f.name, f.text); len(found) > 0 {
			return found
		}
	}
	syntax, err := parser.ParseFile(f.name, f.text)
	for _, e := range errors.Errors(err) {
		format, args := e.Msg()
		pos := Pos(e.Position())
		pos.File = f.name
		found.Errorf(pos, "syntax", format, args...)
	}
	if err == nil {
		f.syntax = syntax
	}
	return found
}

// Pos converts a position of CUE's.
func Pos(pos token.Pos) diag.Pos {
	p := pos.Position()
	return diag.Pos{File: p.Filename, Line: p.Line, Col: p.Column}
}

// Written returns the text of a node.
func (m *Module) Written(node ast.Node) string {
	f := m.files[node.Pos().File()]
	if f == nil || node.End().File() != node.Pos().File() {
		return ""
	}
	end := node.End().Offset()
	if end > 0 && bytes.HasPrefix(f.text[end-1:], []byte("_|_")) {
		end += len("|_") // CUE takes it for one character long
	}
	return string(f.text[min(node.Pos().Offset(), end):end])
}

// Doc returns the comment right above a node that starts its line. Comments are read from the text
// because the parser hangs those of an enum's values on whichever node comes to hand.
func (m *Module) Doc(node ast.Node) string {
	above, starts := m.textAbove(node)
	first := len(above)
	for starts && first > 0 {
		start := bytes.LastIndexByte(above[:first-1], '\n') + 1
		if !bytes.HasPrefix(bytes.TrimSpace(above[start:first]), []byte("//")) {
			break
		}
		first = start
	}
	comment := make([]byte, 0, len(above)-first)
	for line := range bytes.Lines(above[first:]) {
		comment = append(append(comment, bytes.TrimPrefix(bytes.TrimSpace(line)[len("//"):], []byte(" "))...), '\n')
	}
	return Description(string(comment))
}

// ValueDoc returns the Doc of an enum's value, or else the comment after it if it has its line to
// itself.
func (m *Module) ValueDoc(node ast.Node) string {
	doc := m.Doc(node)
	if braces, is := node.(*ast.StructLit); is && doc == "" && len(braces.Elts) > 0 {
		doc = m.Doc(braces.Elts[0]) // where cue fmt puts it
	}
	if _, starts := m.textAbove(node); doc != "" || !starts {
		return doc
	}
	return Description(m.CommentAfter(node))
}

// CommentAfter returns the comment that follows a node on its line, past a "|" or a comma.
func (m *Module) CommentAfter(node ast.Node) string {
	f := m.files[node.End().File()]
	if f == nil {
		return ""
	}
	comment, isComment := bytes.CutPrefix(bytes.TrimLeft(f.text[node.End().Offset():], " \t|,"), []byte("//"))
	if !isComment {
		return ""
	}
	line, _, _ := bytes.Cut(comment, []byte("\n"))
	return string(bytes.TrimSpace(line))
}

// textAbove returns the lines above a node, if only indentation precedes it.
func (m *Module) textAbove(node ast.Node) ([]byte, bool) {
	f := m.files[node.Pos().File()]
	if f == nil {
		return nil, false
	}
	before := bytes.TrimRight(f.text[:node.Pos().Offset()], " \t")
	return before, len(before) == 0 || before[len(before)-1] == '\n'
}

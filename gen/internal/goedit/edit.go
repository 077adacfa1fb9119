package goedit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// An edit replaces the bytes from start to end.
type edit struct {
	start, end int
	text       string
}

// Without returns the file without the declarations that gone picks, their comments and their markers,
// and without the imports that only they used. packageName gives the name of an import that states none.
func (f *File) Without(gone func(Decl) bool, packageName func(path string) string) (*File, error) {
	return f.apply(slices.Concat(f.removals(gone, packageName)))
}

// TextWithout is Without for a file in gofmt's layout, of which only the text is wanted. It is much
// quicker where whole paragraphs go, since nothing is then aligned anew.
func (f *File) TextWithout(gone func(Decl) bool, packageName func(path string) string) []byte {
	declarations, imports := f.removals(gone, packageName)
	text := f.edited(slices.Concat(declarations, imports))
	if slices.ContainsFunc(declarations, f.splitsParagraph) {
		return f.formatted(text)
	}
	if imports != nil {
		head, _ := parser.ParseFile(token.NewFileSet(), f.Name, text, parser.ImportsOnly) // whole lines have gone
		end := head.End() - head.FileStart
		text = slices.Concat(f.formatted(text[:end:end]), []byte("\n"), bytes.TrimSpace(text[end:]))
	}
	return append(bytes.TrimSpace(text), '\n')
}

func (f *File) splitsParagraph(e edit) bool {
	return !bytes.HasSuffix(f.Text[:e.start], []byte("\n\n")) || f.Text[e.start] == '\t' ||
		e.end < len(f.Text) && !bytes.HasSuffix(f.Text[:e.end], []byte("\n\n"))
}

func (f *File) removals(gone func(Decl) bool, packageName func(path string) string) (declarations, imports []edit) {
	stays := func(d Decl) bool { return !gone(d) }
	edits := f.cuts(func(decl ast.Decl, spec ast.Spec) bool {
		if function, is := decl.(*ast.FuncDecl); is {
			return gone(f.function(function))
		}
		names := f.names(decl.(*ast.GenDecl).Tok, spec)
		return names != nil && !slices.ContainsFunc(names, stays)
	})
	if edits == nil {
		return nil, nil
	}
	before, after := f.qualifiers(edits)
	return edits, f.cuts(func(_ ast.Decl, spec ast.Spec) bool {
		imported, is := spec.(*ast.ImportSpec)
		return is && before[importName(imported, packageName)] && !after[importName(imported, packageName)]
	})
}

// qualifiers returns the names before a dot that the file does not declare, among them the imports in use.
// after leaves out those that stand only in the cuts.
func (f *File) qualifiers(cuts []edit) (before, after map[string]bool) {
	before, after = map[string]bool{}, map[string]bool{}
	ast.Inspect(f.Syntax, func(node ast.Node) bool {
		if selector, is := node.(*ast.SelectorExpr); is {
			if id, is := selector.X.(*ast.Ident); is && id.Obj == nil && !after[id.Name] {
				at := f.offset(id.Pos())
				before[id.Name], after[id.Name] = true, !slices.ContainsFunc(cuts, func(e edit) bool { return e.start <= at && at < e.end })
			}
		}
		return true
	})
	return before, after
}

func importName(spec *ast.ImportSpec, packageName func(path string) string) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return packageName(path)
}

// cuts removes the functions and specs that gone picks, and a group that has lost all of its own.
func (f *File) cuts(gone func(ast.Decl, ast.Spec) bool) (edits []edit) {
	previous := f.Syntax.Name.End()
	for _, decl := range f.Syntax.Decls {
		group, isGroup := decl.(*ast.GenDecl)
		switch stays := func(spec ast.Spec) bool { return !gone(decl, spec) }; {
		case !isGroup && gone(decl, nil), isGroup && len(group.Specs) > 0 && !slices.ContainsFunc(group.Specs, stays):
			edits = append(edits, f.cut(decl, previous))
		case isGroup:
			inner := group.Lparen
			for _, spec := range group.Specs {
				if gone(decl, spec) {
					edits = append(edits, f.cut(spec, inner))
				}
				inner = spec.End()
			}
		}
		previous = decl.End()
	}
	return edits
}

// cut removes a node with its doc, the markers above that, and the comment at the end of its line.
// previous is where the node before it ends.
func (f *File) cut(node ast.Node, previous token.Pos) edit {
	start, end := node.Pos(), node.End()
	var kept strings.Builder
	for _, group := range slices.Backward(f.Syntax.Comments) {
		above := f.end(group) <= start && f.line(group.Pos()) > f.line(previous)
		if f.endsLineOf(group, node) {
			end = max(end, f.end(group))
		} else if isDoc := start == node.Pos() && f.line(f.end(group))+1 >= f.line(start); above && (isDoc || hasMarker(group)) {
			start = group.Pos()
		} else if above {
			break
		}
	}
	for _, group := range f.Syntax.Comments {
		for _, comment := range group.List {
			if start <= comment.Pos() && comment.Pos() < end && IsFileWide(comment.Text) {
				kept.WriteString(comment.Text + f.newline())
			}
		}
	}
	e := f.wholeLines(edit{f.offset(start), f.offset(end), kept.String()})
	if e.text != "" {
		e.text += f.newline() // or it would be the doc of what follows
	}
	return e
}

// endsLineOf reports whether a comment follows a node on its line, with no other code in between.
func (f *File) endsLineOf(group *ast.CommentGroup, node ast.Node) bool {
	return group.Pos() >= node.End() && len(bytes.Trim(f.Text[f.offset(node.End()):f.offset(group.Pos())], " \t;")) == 0
}

// wholeLines widens a cut to its lines, and to an empty line after it where one comes before.
func (f *File) wholeLines(e edit) edit {
	before := bytes.TrimRight(f.Text[:e.start], " \t")
	after := bytes.TrimLeft(f.Text[e.end:], " \t\r;")
	if !bytes.HasSuffix(before, []byte("\n")) || len(after) > 0 && after[0] != '\n' {
		e.end = len(f.Text) - len(after)
		return e
	}
	after = bytes.TrimPrefix(after, []byte("\n"))
	if bytes.HasSuffix(before, []byte("\n"+f.newline())) {
		after = bytes.TrimPrefix(after, []byte(f.newline()))
	}
	e.start, e.end = len(before), len(f.Text)-len(after)
	return e
}

func (f *File) newline() string {
	if bytes.Contains(f.Text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// Marker returns the marker that a comment is, such as "+optional", or "".
func Marker(comment string) string {
	text := strings.TrimSpace(strings.TrimPrefix(comment, "//"))
	if !strings.HasPrefix(text, "+") {
		return ""
	}
	return text
}

// IsFileWide reports whether a comment speaks to a tool of more than the declaration that it stands at.
func IsFileWide(comment string) bool {
	return strings.HasPrefix(comment, "//go:generate") || slices.ContainsFunc(
		[]string{"+kubebuilder:rbac", "+kubebuilder:webhook", "+kubebuilder:scaffold", "+groupName", "+versionName"},
		func(prefix string) bool { return strings.HasPrefix(Marker(comment), prefix) })
}

func hasMarker(group *ast.CommentGroup) bool {
	return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return Marker(c.Text) != "" && !IsFileWide(c.Text) })
}

// Renamed returns the file with other names for some unexported declarations and methods, wherever
// they occur. That is safe only for names that nothing else has, as in generated code.
func (f *File) Renamed(names map[string]string) (*File, error) {
	var edits []edit
	for _, id := range f.identifiers(true) {
		if name := names[id.Name]; name != "" {
			edits = append(edits, edit{f.offset(id.Pos()), f.offset(id.End()), name})
		}
	}
	return f.apply(edits)
}

// WithImportNames returns the file with each import under the name that rename makes of the one it has.
func (f *File) WithImportNames(rename func(string) string, packageName func(path string) string) (*File, error) {
	var edits []edit
	for _, spec := range f.Syntax.Imports {
		was := importName(spec, packageName)
		name := rename(was)
		if name == was {
			continue
		}
		edits = append(edits, edit{f.offset(spec.Pos()), f.offset(spec.Path.Pos()), name + " "})
		for _, id := range f.identifiers(false) {
			if id.Name == was && id.Obj == nil {
				edits = append(edits, edit{f.offset(id.Pos()), f.offset(id.End()), name})
			}
		}
	}
	return f.apply(edits)
}

// InPackage returns the file with another name in its package clause.
func (f *File) InPackage(name string) (*File, error) {
	if name == f.Syntax.Name.Name {
		return f, nil
	}
	return f.apply([]edit{{f.offset(f.Syntax.Name.Pos()), f.offset(f.Syntax.Name.End()), name}})
}

// apply returns f itself if there is no edit.
func (f *File) apply(edits []edit) (*File, error) {
	if edits == nil {
		return f, nil
	}
	text := f.edited(edits)
	if tidy := f.formatted(text); !bytes.Equal(tidy, text) && bytes.Equal(f.formatted(f.Text), f.Text) {
		text = tidy
	}
	return Parse(f.Name, text)
}

func (f *File) edited(edits []edit) []byte {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	text, done := make([]byte, 0, len(f.Text)), 0
	for _, e := range edits {
		text = append(append(text, f.Text[done:max(done, e.start)]...), e.text...)
		done = max(done, e.end)
	}
	return append(text, f.Text[done:]...)
}

// formatted returns what gofmt makes of text, with the file's line ends.
func (f *File) formatted(text []byte) []byte {
	out, err := format.Source(text)
	if err != nil {
		return text // Parse says why
	}
	return bytes.ReplaceAll(out, []byte("\n"), []byte(f.newline()))
}

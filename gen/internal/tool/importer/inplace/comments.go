package inplace

import (
	"bytes"
	"go/ast"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/scanner"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/goedit"
	"apigen.dev/apigen/gen/internal/tool/importer/gosrc"
)

// A comment is one that was cut out of a Go file.
type comment struct {
	lines []string
	// code is the start of the line that it stood at.
	code string
}

// commentsLost returns what was has and now lacks. now is nil for a file that goes.
func commentsLost(was, now *goedit.File) (lost []comment) {
	left := map[string]int{}
	for i := 0; now != nil && i < len(now.Syntax.Comments); i++ {
		for _, line := range linesOf(now.Syntax.Comments[i]) {
			left[line]++
		}
	}
	for _, group := range was.Syntax.Comments {
		lines := slices.DeleteFunc(linesOf(group), func(line string) bool {
			left[line]--
			return left[line] >= 0 || line == "" || line == "---" || strings.HasPrefix(line, "nolint") || gosrc.IsSchemaMarker(line) || gosrc.IsUsualListDoc(line)
		})
		if len(lines) > 0 {
			lost = append(lost, comment{lines, was.CodeAt(group)})
		}
	}
	return lost
}

func linesOf(group *ast.CommentGroup) (lines []string) {
	for _, c := range group.List {
		text, isLine := strings.CutPrefix(c.Text, "//")
		if !isLine {
			text = text[len("/*") : len(text)-len("*/")]
		}
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// addLines adds each line of the comments and strings in CUE, those inside attributes too.
func addLines(lines map[string]bool, cue []byte) {
	var s scanner.Scanner
	s.Init(token.NewFile("", -1, len(cue)), cue, nil, scanner.ScanComments)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		switch kind {
		case token.ATTRIBUTE:
			addLines(lines, []byte(text[len("@"):]))
		case token.COMMENT:
			lines[strings.TrimSpace(text[len("//"):])] = true
		case token.STRING:
			text, _ = literal.Unquote(text) // the printer has quoted it
			for line := range strings.Lines(text) {
				lines[strings.TrimSpace(line)] = true
			}
		}
	}
}

// KeepComments adds each comment that was cut and is not in the CUE, such as a TODO, to the end of the
// CUE file that is named after its Go file. dir is the package's folder, as the files have it.
func (cut Cut) KeepComments(files []fileset.File, dir string) {
	inCUE := map[string]bool{}
	for _, f := range files {
		if path.Dir(f.Path) == dir {
			addLines(inCUE, f.Data)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(cut.comments)) {
		at := slices.IndexFunc(files, func(f fileset.File) bool {
			return f.Path == path.Join(dir, strings.TrimSuffix(filepath.Base(name), ".go")+".cue")
		})
		if at < 0 {
			at = slices.IndexFunc(files, func(f fileset.File) bool { return path.Dir(f.Path) == dir })
		}
		var text bytes.Buffer
		for _, c := range cut.comments[name] {
			if lines := slices.DeleteFunc(slices.Clone(c.lines), func(line string) bool { return inCUE[line] }); len(lines) > 0 {
				text.WriteString("\n// In " + filepath.Base(name) + ", at `" + c.code + "`:\n// " + strings.Join(lines, "\n// ") + "\n")
			}
		}
		if at >= 0 {
			files[at].Data = slices.Concat(files[at].Data, text.Bytes())
		}
	}
}

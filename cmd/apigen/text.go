package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"apigen.dev/apigen/gen"
)

// A style says what is added to findings for a person at a terminal.
type style struct{ excerpts, colour bool }

func styleFor(w io.Writer) style {
	file, ok := w.(*os.File)
	terminal := ok && term.IsTerminal(int(file.Fd()))
	return style{terminal, terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// ANSI graphic renditions.
const (
	faint  = "2"
	red    = "31"
	yellow = "33"
)

func (s style) paint(rendition, text string) string {
	if !s.colour {
		return text
	}
	return "\x1b[" + rendition + "m" + text + "\x1b[0m"
}

// printText prints a line for each finding, and on a terminal the place that it points at:
//
//	api/v1/backup.cue:7:16: unknown attribute @rnage; did you mean "range"? [unknown-attribute]
//	    7 | every!: string @rnage(min="1m")
//	      |                ^
func printText(w *bufio.Writer, findings gen.Findings, s style) {
	var (
		file  string // findings are sorted, so one file at a time is enough
		lines []string
	)
	for _, f := range findings {
		colour := red
		if f.Severity == gen.Warning {
			colour = yellow
		}
		shown := f
		shown.File = relative(".", f.File)
		_, _ = fmt.Fprintln(w, s.paint(colour, printable(shown.String())))
		if !s.excerpts || f.Line == 0 {
			continue
		}
		if f.File != file {
			file, lines = f.File, sourceLines(f.File)
		}
		if f.Line > len(lines) {
			continue
		}
		text, indent := excerpt(lines[f.Line-1], f.Column)
		_, _ = fmt.Fprintln(w, s.paint(faint, fmt.Sprintf("%5d |", f.Line)), text)
		if f.Column > 0 {
			_, _ = fmt.Fprintln(w, s.paint(faint, "      |"), strings.Repeat(" ", indent)+s.paint(colour, "^"))
		}
	}
}

// sourceLines returns nothing for what is no file of a sensible size, such as a pipe.
func sourceLines(path string) []string {
	const largest = 16 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n")
}

// excerpt returns the part of a line around a column, and the number of cells before that column.
func excerpt(line string, column int) (text string, indent int) {
	const reach = 60 // characters on either side
	at := min(max(column-1, 0), len(line))
	const window = (reach + 2) * utf8.UTFMax // the line may be the whole file, with many findings
	head, tail := strings.TrimLeft(line[:at], " \t"), strings.TrimRight(line[at:], " \t\r")
	before, after := []rune(head[max(len(head)-window, 0):]), []rune(tail[:min(len(tail), window)])
	if len(before) > reach {
		before = append([]rune("..."), before[len(before)-reach:]...)
	}
	if len(after) > reach {
		after = append(after[:reach], []rune("...")...)
	}
	for _, r := range before {
		indent++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			indent++
		}
	}
	return printable(strings.ReplaceAll(string(before)+string(after), "\t", " ")), indent
}

// printable keeps text from the input from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

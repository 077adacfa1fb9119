package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

// A format is a way to print findings, and the value of --format.
type format string

const (
	formatText   format = "text"
	formatJSON   format = "json"
	formatGitHub format = "github"
)

var formats = []string{string(formatText), string(formatJSON), string(formatGitHub)}

func (f *format) String() string { return string(*f) }
func (f *format) Type() string   { return "format" }

func (f *format) Set(name string) error {
	if !slices.Contains(formats, name) {
		return errors.New("want text, json or github")
	}
	*f = format(name)
	return nil
}

// addFormatFlag gives --format to a command that calls report.
func (a *app) addFormatFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&a.format, "format", "how to print findings: text, json or github")
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
}

// report prints the findings, and then one line: the summary, if there is one, and their tally. It
// returns errFindings if any is an error. Text goes to standard error, as a compiler's does, so that
// standard output holds only what a program reads.
func (a *app) report(findings gen.Findings, summary string) error {
	var (
		out *bufio.Writer
		err error
	)
	switch a.format {
	case formatJSON:
		out = bufio.NewWriter(a.stdout)
		err = printJSON(out, findings)
	case formatGitHub:
		out = bufio.NewWriter(a.stdout)
		printGitHub(out, findings)
	default:
		out = bufio.NewWriter(a.stderr)
		printText(out, findings, styleFor(a.stderr))
	}
	if err := cmp.Or(err, out.Flush()); err != nil {
		return err
	}
	if line := joinNonEmpty("; ", summary, tally(findings)); line != "" {
		_, _ = fmt.Fprintln(a.stderr, line)
	}
	if findings.Failed() {
		return errFindings
	}
	return nil
}

func (a *app) printError(err error) {
	_, _ = fmt.Fprintln(a.stderr, "apigen:", printable(err.Error()))
}

// tally returns a text such as "2 errors, 1 warning".
func tally(findings gen.Findings) string {
	count := map[gen.Severity]int{}
	for _, f := range findings {
		count[f.Severity]++
	}
	var parts []string
	for _, severity := range []gen.Severity{gen.Error, gen.Warning} {
		if count[severity] > 0 {
			parts = append(parts, plural(count[severity], string(severity)))
		}
	}
	return strings.Join(parts, ", ")
}

// plural returns "1 file" or "2 files".
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func joinNonEmpty(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), separator)
}

// relative shortens an absolute path to one that starts at base, which may itself be relative.
func relative(base, path string) string {
	if base, err := filepath.Abs(base); err == nil && filepath.IsAbs(path) {
		if short, err := filepath.Rel(base, path); err == nil {
			return short
		}
	}
	return path
}

// printJSON prints one line for the run, so that a reader of --watch can tell the runs apart.
func printJSON(w io.Writer, findings gen.Findings) error {
	type entry struct {
		File     string       `json:"file,omitempty"`
		Line     int          `json:"line,omitempty"`
		Column   int          `json:"column,omitempty"`
		Severity gen.Severity `json:"severity"`
		Rule     string       `json:"rule"`
		Message  string       `json:"message"`
		Field    string       `json:"field,omitempty"`
		*gen.Impact
	}
	entries := make([]entry, len(findings))
	for i, f := range findings {
		entries[i] = entry{filepath.ToSlash(relative(".", f.File)), f.Line, f.Column, f.Severity, f.Rule, f.Message, f.Field, f.Impact}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(map[string][]entry{"findings": entries})
}

// printGitHub prints workflow commands, which GitHub Actions shows beside the lines of a change:
//
//	::error file=api/v1/backup.cue,line=7,col=2,title=unknown-attribute::unknown attribute @rnage
func printGitHub(w *bufio.Writer, findings gen.Findings) {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	// GitHub resolves paths from the checkout, whichever folder the step runs in.
	checkout := cmp.Or(os.Getenv("GITHUB_WORKSPACE"), ".")
	for _, f := range findings {
		var place string
		if f.File != "" {
			place = "file=" + property.Replace(filepath.ToSlash(relative(checkout, f.File))) + ","
		}
		if f.Line > 0 {
			place += fmt.Sprintf("line=%d,", f.Line)
		}
		if f.Column > 0 {
			place += fmt.Sprintf("col=%d,", f.Column)
		}
		_, _ = fmt.Fprintf(w, "::%s %stitle=%s::%s\n", f.Severity, place, property.Replace(f.Rule), message.Replace(f.Message))
	}
}

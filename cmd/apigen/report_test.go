package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

func expect(t *testing.T, got, want string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFormats(t *testing.T) {
	checkout := t.TempDir()
	t.Setenv("GITHUB_WORKSPACE", filepath.Dir(checkout))
	t.Chdir(checkout)
	findings := gen.Findings{
		{Severity: gen.Warning, Rule: "nowhere", Message: "no \x1b[2J place"},
		{File: filepath.Join(checkout, "a,b.cue"), Line: 3, Column: 2, Severity: gen.Error, Rule: "here", Message: "<100%\n::stop"},
	}
	const summary = "done; 1 error, 1 warning\n"
	for format, want := range map[format]struct{ stdout, stderr string }{
		formatText: {"", "warning: no \ufffd[2J place [nowhere]\na,b.cue:3:2: <100%\n::stop [here]\n" + summary},
		formatJSON: {`{"findings":[{"severity":"warning","rule":"nowhere","message":"no \u001b[2J place"},` +
			`{"file":"a,b.cue","line":3,"column":2,"severity":"error","rule":"here","message":"<100%\n::stop"}]}` + "\n", summary},
		formatGitHub: {"::warning title=nowhere::no \x1b[2J place\n" +
			"::error file=" + filepath.Base(checkout) + "/a%2Cb.cue,line=3,col=2,title=here::<100%25%0A::stop\n", summary},
	} {
		var stdout, stderr strings.Builder
		a := &app{stdout: &stdout, stderr: &stderr, format: format}
		if err := a.report(findings, "done"); !errors.Is(err, errFindings) {
			t.Errorf("%s: got %v, want errFindings", format, err)
		}
		expect(t, stdout.String(), want.stdout)
		expect(t, stderr.String(), want.stderr)
	}
}

func TestTerminal(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.cue", []byte("package v1\r\n\t\"é名\":\tstrng\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	printed := func(s style, line int) string {
		var b strings.Builder
		w := bufio.NewWriter(&b)
		printText(w, gen.Findings{{File: "a.cue", Line: line, Column: 11, Severity: gen.Error, Rule: "r", Message: "m"}}, s)
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		return b.String()
	}
	expect(t, printed(style{excerpts: true}, 2), "a.cue:2:11: m [r]\n    2 | \"é名\": strng\n      |        ^\n")
	expect(t, printed(style{excerpts: true, colour: true}, 99), "\x1b[31ma.cue:99:11: m [r]\x1b[0m\n")
}

func TestExcerptOfALongLine(t *testing.T) {
	text, indent := excerpt(strings.Repeat("a", 5000)+"X"+strings.Repeat("b", 5000), 5001)
	if len(text) > 130 || text[indent] != 'X' {
		t.Errorf("got %q, pointing at %d", text, indent)
	}
}

func TestPanicIsAnError(t *testing.T) {
	a := &app{stdout: io.Discard, stderr: io.Discard}
	err := a.execute(&cobra.Command{Run: func(*cobra.Command, []string) { panic("boom") }}, nil)
	if err == nil || !strings.HasPrefix(err.Error(), "internal error: boom") {
		t.Errorf("got %v", err)
	}
}

package source

import (
	"strings"
	"testing"
)

func TestDescription(t *testing.T) {
	for comment, want := range map[string]string{
		"Size.\nTODO: drop it.\nIn bytes.":          "Size.\nIn bytes.",
		"Size.\n\n+optional\n+k8s:minimum=1":        "Size.",
		"Size.\n---\nFor maintainers.\n```\na\n```": "Size.",
		"TODO(someone): describe it.":               "",
		"As in:\n```\n---\nTODO\n+a\n```\nTODO":     "As in:\n```\n---\nTODO\n+a\n```",
		"+ an item\n+1 is a vote\n\t---\nA TODO.":   "+ an item\n+1 is a vote\n\t---\nA TODO.",
	} {
		if got := Description(comment); got != want {
			t.Errorf("%q: got %q, want %q", comment, got, want)
		}
	}
}

func FuzzDescription(f *testing.F) {
	f.Add("Size.\nTODO: drop it.\n+optional\n```\n---\n```\n---\nFor maintainers.")
	f.Fuzz(func(t *testing.T, comment string) {
		text := Description(comment)
		for line := range strings.SplitSeq(text, "\n") {
			if !strings.Contains(comment, line) {
				t.Errorf("the description has the line %q, which the comment lacks", line)
			}
		}
		if again := Description(text); again != text {
			t.Errorf("%q becomes %q when it is read again", text, again)
		}
	})
}

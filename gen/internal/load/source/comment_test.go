package source

import "testing"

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

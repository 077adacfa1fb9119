package goedit

import (
	"path"
	"strings"
	"testing"
)

const whole = `// A licence.

package p

import (
	_ "embed"
	"fmt"
	"net/url"
	"time" // for Gone
)

// A remark that stands alone.

// +genclient
//go:generate echo kept

// Gone is described here.
// +kubebuilder:rbac:groups=a
type Gone struct {
	At   time.Time // inside
	Link url.URL
} // after

const (
	// GoneA goes.
	GoneA = "a" // too
	Stays = "b" // this stays
)

var GoneB, Other = 1, 2

// Print stays.
func (Gone) Print(url struct{ Host string }) { fmt.Print(url.Host) }

func (*Gone) GoneC() {}
`

const rest = `// A licence.

package p

import (
	_ "embed"
	"fmt"
)

// A remark that stands alone.

//go:generate echo kept
// +kubebuilder:rbac:groups=a

const (
	Stays = "b" // this stays
)

var GoneB, Other = 1, 2

// Print stays.
func (Gone) Print(url struct{ Host string }) { fmt.Print(url.Host) }
`

func without(text string) (string, error) {
	f, err := Parse("p.go", []byte(text))
	if err != nil {
		return "", nil
	}
	f, err = f.Without(func(d Decl) bool { return strings.HasPrefix(strings.TrimPrefix(d.Name, "Gone."), "Gone") }, path.Base)
	return string(f.Text), err
}

func TestWithoutCutsNothingElse(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"clean":       func(s string) string { return s },
		"CRLF":        func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"BOM":         func(s string) string { return "\uFEFF" + s },
		"unformatted": func(s string) string { return strings.ReplaceAll(s, "= 1, 2", "=   1,2") },
	} {
		got, err := without(save(whole))
		if want := save(rest); err != nil || strings.TrimSpace(got) != strings.TrimSpace(want) {
			t.Errorf("%s: got %v\n%s\nwant\n%s", name, err, got, want)
		}
	}
}

func FuzzWithoutLeavesGo(f *testing.F) {
	f.Add(whole)
	f.Add("package p; type Gone int; type Stays int")
	f.Add("package p\nconst (Gone = 1; Stays = 2)\n/* a */ func GoneToo() {} /* b */")
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := without(text); err != nil {
			t.Errorf("%q became %q: %v", text, got, err)
		}
	})
}

package gen

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/format"
	cueload "cuelang.org/go/cue/load"
	"github.com/google/go-cmp/cmp"
)

func TestStarterGeneratesUnderAnyName(t *testing.T) {
	for _, options := range []InitOptions{
		{Group: "my-team.example.com", Kind: "HTTPProxy2"},
		{Group: "a.b", Kind: "A"},
		{Group: "3scale.net", Kind: "Settings"},
		{Group: "go.example.com", Kind: "Condition"},
		{Group: "scalar.example.com", Kind: "List"},
		{Group: "internal.example.com", Kind: "X" + strings.Repeat("y", 58)},
	} {
		t.Run(options.Group, func(t *testing.T) { generateFiles(t, newStarter(t, options)) })
	}
}

// These are the libraries behind "cue vet" and "cue fmt".
func TestStarterIsOrdinaryCUE(t *testing.T) {
	root := newStarter(t, InitOptions{Group: "backup.example.com", Kind: "ScheduledBackup"})
	for _, pattern := range []string{"./api/v1", "apigen.cue"} {
		instance := cueload.Instances([]string{pattern}, &cueload.Config{Dir: root, Env: []string{"CUE_REGISTRY=none", "CUE_CACHE_DIR=" + t.TempDir()}})[0]
		if err := cuecontext.New().BuildInstance(instance).Validate(); err != nil {
			t.Errorf("%s: %v", pattern, err)
		}
	}
	walkSources(root, func(name string, entry fs.DirEntry) error {
		if entry.Name() == "gen" {
			return fs.SkipDir
		}
		if filepath.Ext(name) == ".cue" {
			formatted, err := format.Source(readSource(name))
			if diff := cmp.Diff(string(formatted), string(readSource(name))); err != nil || diff != "" {
				t.Errorf("%s is not formatted: %v\n%s", name, err, diff)
			}
		}
		return nil
	})
}

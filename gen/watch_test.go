package gen

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A watched project hands over each run, after writing its output.
type watched struct {
	t    *testing.T
	root string
	runs chan watchRun
}

type watchRun struct {
	files    []File
	findings Findings
}

func watch(t *testing.T, root string) *watched {
	w := &watched{t, root, make(chan watchRun, 100)}
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		done <- Watch(ctx, root, func(output *Output, findings Findings, err error) {
			run := watchRun{findings: findings}
			if output != nil {
				run.files = output.Files()
				_, _, err = output.Write()
			}
			if err != nil {
				t.Log(err) // a file can vanish in the middle of a run
			}
			w.runs <- run
		})
	}()
	t.Cleanup(func() { stop(); w.must(<-done) })
	return w
}

func (w *watched) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *watched) save(name, text string) {
	w.t.Helper()
	name = filepath.Join(w.root, name)
	w.must(errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)))
}

func (w *watched) await(what string, reached func(watchRun) bool) {
	w.t.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case run := <-w.runs:
			if reached(run) {
				return
			}
			w.t.Log("passed over a run with", run.findings)
		case <-timeout:
			w.t.Fatal("no run followed", what)
		}
	}
}

func says(text string) func(watchRun) bool {
	return func(run watchRun) bool {
		return slices.ContainsFunc(run.files, func(f File) bool { return bytes.Contains(f.Data, []byte(text)) })
	}
}

func TestWatch(t *testing.T) {
	const name = "api/v1/widget.cue"
	root := newStarter(t, InitOptions{})
	source := string(readSource(filepath.Join(root, name)))
	w := watch(t, root)
	w.await("the start", says("How many copies"))

	w.save(name, source+"#Broken: {")
	w.await("a broken schema", func(run watchRun) bool { return run.findings.Failed() })

	w.save(name+"~", strings.ReplaceAll(source, "How many copies", "Renamed into place"))
	w.must(os.Rename(filepath.Join(root, name+"~"), filepath.Join(root, name)))
	w.await("a save by renaming", says("Renamed into place"))

	second := strings.ReplaceAll(source, "demo.example.com", "second.example.com")
	w.save("api/second/v1/widget.cue", second)
	w.await("a new folder", says("second.example.com"))
	w.save("api/second/v1/widget.cue", strings.ReplaceAll(second, "How many copies", "In a new folder"))
	w.await("a save in the new folder", says("In a new folder"))
	w.must(os.Rename(filepath.Join(root, "api/second"), filepath.Join(root, "api/third")))
	w.save("api/third/v1/widget.cue", strings.ReplaceAll(second, "How many copies", "In a moved folder"))
	w.await("a moved folder", says("In a moved folder"))
	w.save("api/third/v1/widget.cue", strings.ReplaceAll(second, "How many copies", "Saved after the move"))
	w.await("a save in the moved folder", says("Saved after the move"))
	w.must(os.RemoveAll(filepath.Join(root, "api/third")))
	w.await("a removed folder", func(run watchRun) bool { return len(run.files) > 0 && !says("second.example.com")(run) })

	w.save("apigen.cue", `header: "A new header"`)
	w.await("new settings", says("A new header"))
}

func TestWatchFollowsLinks(t *testing.T) {
	root, elsewhere := newStarter(t, InitOptions{}), t.TempDir()
	source := string(readSource(filepath.Join(root, "api/v1/widget.cue")))
	w := &watched{t: t, root: root}
	w.must(os.Rename(filepath.Join(root, "api"), filepath.Join(elsewhere, "api")))
	if err := os.Symlink(filepath.Join(elsewhere, "api"), filepath.Join(root, "api")); err != nil {
		t.Skip(err)
	}
	w.must(os.Symlink("..", filepath.Join(elsewhere, "api/v1/up")))
	w.must(os.WriteFile(filepath.Join(elsewhere, "settings.cue"), []byte(`sources: ["./api/..."]`), 0o666))
	w.must(errors.Join(os.Remove(filepath.Join(root, "apigen.cue")), os.Symlink(filepath.Join(elsewhere, "settings.cue"), filepath.Join(root, "apigen.cue"))))
	w = watch(t, root)
	w.await("the start", says("How many copies"))
	w.save("api/v1/widget.cue", strings.ReplaceAll(source, "How many copies", "Behind a link"))
	w.await("a save in a linked folder", says("Behind a link"))
	w.save("apigen.cue", `sources: ["./api/..."], header: "A linked file"`)
	w.await("a save of a linked file", says("A linked file"))
}

func TestWatchIgnoresOutputAmongSources(t *testing.T) {
	root := newStarter(t, InitOptions{})
	w := &watched{t: t, root: root}
	w.save("apigen.cue", `go: dir: "api"`)
	w = watch(t, root)
	w.await("the start", says("Widget"))
	w.save("api/v1/notes.txt", "no input")
	select {
	case <-w.runs:
		t.Error("ran again with the same inputs")
	case <-time.After(400 * time.Millisecond):
	}
}

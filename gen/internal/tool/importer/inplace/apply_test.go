package inplace

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// snapshot has the mode of each file and folder, and the content of each file.
func snapshot(t *testing.T, root string) map[string]string {
	all := map[string]string{}
	must(t, filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		must(t, err)
		info, err := entry.Info()
		data, _ := os.ReadFile(name) // a folder has none
		all[name] = info.Mode().String() + string(data)
		return err
	}))
	return all
}

// planned returns a folder, and a plan that changes, creates, empties and removes a file in it.
func planned(t *testing.T) (root string, plan Plan) {
	root = t.TempDir()
	for name, text := range map[string]string{"a.go": "old", "c.go": "", "d.go": "old", "e.go": "old"} {
		must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o640))
	}
	for name, data := range map[string][]byte{"a.go": []byte("new"), "b/deep/b.cue": []byte("new"), "c.go": nil, "d.go": {}, "e.go": []byte("old")} {
		must(t, plan.Put(filepath.Join(root, name), data))
	}
	return root, plan
}

func TestAKillAtAnyStepIsUndone(t *testing.T) {
	for steps := range 5 {
		root, plan := planned(t)
		before := snapshot(t, root)
		must(t, plan.record(root, filepath.Join(root, Journal)))
		for _, c := range plan[:steps] {
			must(t, c.write(c.New))
		}
		must(t, os.WriteFile(filepath.Join(root, staged), []byte("half"), 0o600))
		undone, err := Recover(root, root)
		if after := snapshot(t, root); !undone || err != nil || !maps.Equal(before, after) {
			t.Errorf("after %d steps: %v, %v\n%v\nwant\n%v", steps, undone, err, after, before)
		}
	}
}

func TestAnEditAfterAKillIsKept(t *testing.T) {
	root, plan := planned(t)
	must(t, plan.record(root, filepath.Join(root, Journal)))
	must(t, os.WriteFile(plan[0].Path, []byte("by hand"), 0o600))
	before := snapshot(t, root)
	if _, err := Recover(root, root); err == nil || !maps.Equal(before, snapshot(t, root)) {
		t.Errorf("got %v, want a refusal that changes nothing", err)
	}
}

func TestAJournalReachesNothingOutside(t *testing.T) {
	outside, plan := planned(t)
	root := t.TempDir()
	must(t, plan.record(root, filepath.Join(root, Journal)))
	must(t, plan[0].write(plan[0].New))
	before := snapshot(t, outside)
	if _, err := Recover(root, root); err == nil || !maps.Equal(before, snapshot(t, outside)) {
		t.Errorf("got %v, want a refusal that changes nothing", err)
	}
}

func TestAFailedWritePutsEverythingBack(t *testing.T) {
	root, plan := planned(t)
	must(t, os.MkdirAll(filepath.Join(root, "z", staged, "in-the-way"), 0o700))
	must(t, plan.Put(filepath.Join(root, "z", "z.go"), []byte("new")))
	before := snapshot(t, root)
	if err := plan.Apply(root); err == nil || !strings.Contains(err.Error(), "everything was put back") || !maps.Equal(before, snapshot(t, root)) {
		t.Errorf("got %v, and\n%v\nwant\n%v", err, snapshot(t, root), before)
	}
}

func TestAnEditDuringTheCheckStopsThePlan(t *testing.T) {
	root, plan := planned(t)
	must(t, os.WriteFile(plan[3].Path, []byte("by hand"), 0o600))
	before := snapshot(t, root)
	if err := plan.Apply(root); err == nil || !maps.Equal(before, snapshot(t, root)) {
		t.Errorf("got %v, want a refusal that changes nothing", err)
	}
}

func TestALinkIsRefusedOnlyIfItWouldChange(t *testing.T) {
	root, _ := planned(t)
	link := filepath.Join(root, "link.go")
	must(t, os.Symlink("a.go", link))
	var plan Plan
	if err := plan.Put(link, []byte("old")); err != nil || plan != nil {
		t.Errorf("got %v and %v, want no change", plan, err)
	}
	if plan.Put(link, []byte("new")) == nil || plan.Put(link, nil) == nil {
		t.Error("the link would be replaced")
	}
}

package gen

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load/source"
)

// Watch calls handle with the results of [Generate], at once and then whenever a CUE file or go.mod of
// the project is saved, added or removed. Calls do not overlap, and handle may write the output.
//
// Watch returns nil when ctx ends, and an error only if it cannot watch.
func Watch(ctx context.Context, dir string, handle func(*Output, Findings, error)) error {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch for changes: %w", err)
	}
	defer func() { _ = events.Close() }()

	w := watcher{dir: dir, events: events}
	var last inputs
	for ctx.Err() == nil {
		now, err := w.scan()
		switch {
		case err != nil:
			return err
		case last != nil && maps.Equal(now, last):
			w.wait(ctx)
		default:
			last = now
			handle(Generate(dir))
		}
	}
	return nil
}

// A watcher takes events only as a hint to look at the inputs again. So it need not understand how
// an editor saves, and loses nothing when events are dropped. Outputs are no inputs, wherever they lie.
type watcher struct {
	dir    string
	events *fsnotify.Watcher
	// linked holds the folders that this scan has reached through links.
	linked map[string]bool
}

// inputs maps each file to its state.
type inputs map[string]stamp

// A stamp has the content's hash because some file systems keep time only to the second.
type stamp struct {
	modified int64
	sum      [sha256.Size]byte
}

// scan watches every folder that may get an input, and returns the inputs.
func (w *watcher) scan() (inputs, error) {
	root, err := findRoot(w.dir)
	if err != nil {
		return nil, err
	}
	found := inputs{}
	w.linked = map[string]bool{}
	// A project may import from anywhere in its CUE module.
	for _, dir := range slices.Compact([]string{root, moduleRoot(root)}) {
		err = cmp.Or(err, w.scanTree(dir, found))
	}
	return found, err
}

func (w *watcher) scanTree(dir string, found inputs) (err error) {
	walkSources(dir, func(name string, entry fs.DirEntry) error {
		switch {
		case entry.IsDir():
			err = w.watch(name)
		case entry.Type()&fs.ModeSymlink != 0:
			err = w.scanLink(name, found)
		default:
			found.add(name)
		}
		return err
	})
	return err
}

// scanLink watches what a link leads to. Below a folder it goes only if that has CUE, as build tools
// leave links to large trees.
func (w *watcher) scanLink(name string, found inputs) error {
	found.add(name)
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil //nolint:nilerr // the loader reports a broken link if it matters
	}
	if info, err := os.Stat(target); err != nil || !info.IsDir() {
		if isInput(name) {
			return w.watch(filepath.Dir(target))
		}
		return nil
	}
	if !source.LinksToCUE(name) {
		return w.watch(target)
	}
	found[name] = stamp{sum: sha256.Sum256([]byte(target))}
	if w.linked[target] {
		return nil
	}
	w.linked[target] = true
	return w.scanTree(target, found)
}

func (w *watcher) watch(dir string) error {
	if err := w.events.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("cannot watch %s: %w; the system may be at its limit of watched folders", dir, err)
	}
	return nil
}

func isInput(name string) bool {
	return filepath.Ext(name) == ".cue" || filepath.Base(name) == "go.mod"
}

func (in inputs) add(name string) {
	if !isInput(name) {
		return
	}
	data := readSource(name)
	if filepath.Base(name) == "go.mod" && bytes.Contains(data, []byte(fileset.Mark)) {
		return
	}
	if info, err := os.Stat(name); err == nil {
		in[name] = stamp{info.ModTime().UnixNano(), sha256.Sum256(data)}
	}
}

// wait returns when something has happened and the inputs are at rest, as a save takes several steps.
func (w *watcher) wait(ctx context.Context) {
	const rest = 75 * time.Millisecond
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-rested:
			return
		case <-w.events.Errors: //nolint:errcheck // whatever was lost, the next scan sees it
			rested = time.After(rest)
		case event := <-w.events.Events:
			// Anything that comes or goes may be a folder.
			if isInput(event.Name) || rested == nil && event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
				rested = time.After(rest)
			}
		}
	}
}

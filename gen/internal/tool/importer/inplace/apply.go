package inplace

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const (
	// Journal lies in the project's root while a plan is being applied, and after a run that was killed then.
	Journal = ".apigen-move"
	// staged is where a file's new content waits in its folder.
	staged = Journal + ".tmp"
)

// Apply makes the changes. If one fails it puts everything back.
func (p Plan) Apply(root string) error {
	for _, c := range p {
		if now, err := read(c.Path); err != nil || !same(now, c.Old) {
			return cmp.Or(err, changedMeanwhile(c.Path))
		}
	}
	journal := filepath.Join(root, Journal)
	if err := p.record(root, journal); err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	for _, c := range p {
		if err := c.write(c.New); err != nil {
			if undoErr := p.undo(); undoErr != nil {
				return fmt.Errorf("%w; putting the files back failed too (%w), and the next run will try again from %s", err, undoErr, journal)
			}
			return errors.Join(fmt.Errorf("%w; everything was put back", err), os.Remove(journal))
		}
	}
	return os.Remove(journal)
}

func (p Plan) record(root, journal string) error {
	entries := slices.Clone(p)
	for i, c := range entries {
		entries[i].Path, _ = filepath.Rel(root, c.Path) // both are absolute
	}
	data, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	return Change{Path: journal, Mode: 0o600}.write(data)
}

// Recover undoes what a killed run has done, and reports whether there was one. It touches nothing outside repository.
func Recover(root, repository string) (bool, error) {
	journal := filepath.Join(root, Journal)
	data, err := read(journal)
	if data == nil {
		return false, err
	}
	var p Plan
	if err := json.Unmarshal(data, &p); err != nil {
		return false, fmt.Errorf("%s is no journal of an interrupted move; move it away: %w", journal, err)
	}
	for i, c := range p {
		p[i].Path = filepath.Join(root, c.Path)
		inside, _ := filepath.Rel(repository, p[i].Path) // both are absolute
		if now, err := read(p[i].Path); err != nil || !filepath.IsLocal(inside) || !same(now, c.Old) && !same(now, c.New) {
			return false, cmp.Or(err, fmt.Errorf("a move was interrupted, and %s has changed since, so it cannot be undone; restore the files from Git or from %s, which has their old content, and delete that", p[i].Path, journal))
		}
	}
	if err := p.undo(); err != nil {
		return false, err
	}
	return true, os.Remove(journal)
}

func (p Plan) undo() (err error) {
	for _, c := range slices.Backward(p) {
		_ = os.Remove(filepath.Join(filepath.Dir(c.Path), staged)) // there is at most one
		if now, _ := read(c.Path); !same(now, c.Old) {
			err = errors.Join(err, c.write(c.Old))
		}
		for dir := filepath.Dir(c.Path); c.Old == nil && isFolder(dir) && os.Remove(dir) == nil; { // only an empty one goes
			dir = filepath.Dir(dir)
		}
	}
	return err
}

func isFolder(name string) bool {
	info, err := os.Lstat(name)
	return err == nil && info.IsDir()
}

// read returns nil for a file that does not exist.
func read(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// write replaces the file in one step, or with nil removes it.
func (c Change) write(data []byte) error {
	if data == nil {
		return os.Remove(c.Path)
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o777); err != nil {
		return err
	}
	name := filepath.Join(filepath.Dir(c.Path), staged)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, c.Mode)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); c.Old != nil {
		err = cmp.Or(err, file.Chmod(c.Mode))
	}
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(name, c.Path)
	}
	if err != nil {
		_ = os.Remove(name) // the first error says more
	}
	return err
}

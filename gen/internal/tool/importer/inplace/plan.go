// Package inplace moves Go packages to CUE where they are.
//
// It edits people's source, so all is decided before the first file is touched. A Plan has the new
// content of each file. The compiler and apidiff judge that through an overlay, and only then is it
// applied, under a journal from which a failed or killed run is undone.
package inplace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"apigen.dev/apigen/gen/internal/diag"
)

// A Change is what becomes of one file.
type Change struct {
	// Path is absolute. Old is nil for a file that is created, and New for one that is removed.
	Path     string
	Old, New []byte
	Mode     fs.FileMode
}

// A Plan is in the order of its paths.
type Plan []Change

// Put plans the content of a file, or with nil its removal.
func (p *Plan) Put(name string, data []byte) error {
	c := Change{Path: name, New: data, Mode: 0o666}
	info, err := os.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		if linked, err := os.ReadFile(name); err == nil && same(linked, data) {
			return nil
		}
		return fmt.Errorf("%s is a link or no file, and would have to change; put a plain file there", name)
	default:
		if c.Old, err = os.ReadFile(name); err != nil {
			return err
		}
		c.Mode = info.Mode().Perm()
	}
	at, planned := slices.BinarySearchFunc(*p, name, func(c Change, name string) int { return strings.Compare(c.Path, name) })
	if planned {
		*p = slices.Delete(*p, at, at+1)
	}
	if !same(c.Old, c.New) {
		*p = slices.Insert(*p, at, c)
	}
	return nil
}

// same tells an empty file from none.
func same(a, b []byte) bool { return bytes.Equal(a, b) && (a == nil) == (b == nil) }

// CheckUntouched refuses a plan for a file that has been saved since the move began to read.
func (p Plan) CheckUntouched(since time.Time) error {
	for _, c := range p {
		if info, err := os.Stat(c.Path); err == nil && info.ModTime().After(since) && info.ModTime().Before(time.Now()) {
			return changedMeanwhile(c.Path)
		}
	}
	return nil
}

func changedMeanwhile(name string) error {
	return fmt.Errorf("%s has changed while the move was being checked, so nothing was written; run this again", name)
}

// Uncommitted has an error for each file of the plan that Git lists as changed or untracked.
func (p Plan) Uncommitted(repository string) (found diag.List, _ error) {
	args := []string{"--literal-pathspecs", "--no-optional-locks", "-C", repository, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"}
	paths := len(args)
	for _, c := range p {
		if c.Old != nil {
			args = append(args, c.Path)
		}
	}
	if _, err := os.Lstat(filepath.Join(repository, ".git")); err != nil || len(args) == paths {
		return nil, nil
	}
	var stderr bytes.Buffer
	git := exec.Command("git", args...)
	git.Stderr = &stderr
	out, err := git.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot ask Git for uncommitted changes (%w: %s); fix that, or pass --force", err, bytes.TrimSpace(stderr.Bytes()))
	}
	for entry := range strings.FieldsFuncSeq(string(out), func(r rune) bool { return r == 0 }) {
		found.Errorf(diag.Pos{File: filepath.Join(repository, entry[len("XY "):])}, "import-uncommitted", "the move would change this file, which has uncommitted changes; commit it, or pass --force")
	}
	return found, nil
}

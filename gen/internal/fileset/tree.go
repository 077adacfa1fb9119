package fileset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A tree is the output folders on disk, and the only way to them. Its methods take paths relative to
// the project's root. A folder itself may be a symbolic link, as its owner named it; below it none
// is followed.
type tree struct {
	root string
	// dirs has the outermost first, so that a folder inside another is reached through that one.
	dirs   []string
	opened map[string]*os.Root
	// plain holds the paths that are known to be real folders.
	plain map[string]bool
	// made lists the folders that this run created, as paths of the system, outermost first.
	made []string
}

func newTree(root string, dirs ...string) *tree {
	dirs = slices.SortedFunc(slices.Values(dirs), func(a, b string) int { return len(a) - len(b) })
	return &tree{root: root, dirs: dirs, opened: map[string]*os.Root{}, plain: map[string]bool{}}
}

func (t *tree) close() {
	for _, folder := range t.opened {
		_ = folder.Close() // a folder's handle has nothing to flush
	}
	clear(t.opened)
}

var errOutside = errors.New("it lies in no output folder")

// An obstacle stands where a plain file or folder has to be.
type obstacle struct{ path, what string }

func (o *obstacle) Error() string { return o.path + " is " + o.what }

func obstacleAt(name string, mode fs.FileMode) *obstacle {
	switch {
	case mode&fs.ModeSymlink != 0:
		return &obstacle{name, "a symbolic link"}
	case mode.IsDir():
		return &obstacle{name, "a folder"}
	case mode.IsRegular():
		return &obstacle{name, "a file"}
	}
	return &obstacle{name, "a special file"}
}

// split returns the output folder that holds name, and the rest of the path.
func (t *tree) split(name string) (dir, rest string, err error) {
	for _, dir := range t.dirs {
		rest, found := strings.CutPrefix(name, dir+"/")
		if (found || dir == ".") && fs.ValidPath(rest) && filepath.IsLocal(rest) {
			return dir, rest, nil
		}
	}
	return "", "", errOutside
}

// reach opens the output folder of name, once it has seen that only real folders lead from there.
func (t *tree) reach(name string) (folder *os.Root, rest string, err error) {
	dir, rest, err := t.split(name)
	if err != nil {
		return nil, "", err
	}
	if folder, err = t.open(dir); err != nil {
		return nil, "", err
	}
	for _, parent := range parents(rest) {
		full := strings.TrimSuffix(name, rest) + parent
		if t.plain[full] {
			continue
		}
		info, err := folder.Lstat(parent)
		if err != nil {
			return nil, "", err
		}
		if !info.IsDir() {
			return nil, "", obstacleAt(full, info.Mode())
		}
		t.plain[full] = true
	}
	return folder, rest, nil
}

func (t *tree) open(dir string) (*os.Root, error) {
	if folder := t.opened[dir]; folder != nil {
		return folder, nil
	}
	if info, err := os.Stat(absolute(t.root, dir)); err == nil && !info.IsDir() {
		return nil, obstacleAt(dir, info.Mode())
	}
	folder, err := os.OpenRoot(absolute(t.root, dir))
	if err == nil {
		t.opened[dir] = folder
	}
	return folder, err
}

// read returns a plain file's content, or else fs.ErrNotExist, an *obstacle or the system's error.
func (t *tree) read(name string) ([]byte, error) {
	folder, rest, err := t.reach(name)
	if err != nil {
		return nil, err
	}
	info, err := folder.Lstat(rest)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, obstacleAt(name, info.Mode())
	}
	return folder.ReadFile(rest)
}

// write opens name with the flag, making its folders, and writes data.
func (t *tree) write(name string, flag int, data []byte) error {
	folder, rest, err := t.reachOrMake(name)
	if err != nil {
		return err
	}
	return writeIn(folder, rest, flag, data)
}

func writeIn(folder *os.Root, name string, flag int, data []byte) error {
	file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|flag, 0o666)
	if err != nil {
		return err
	}
	if _, err := file.Write(data); err != nil {
		_ = file.Close() // the first error says more
		return err
	}
	return file.Close()
}

// reachOrMake is reach, and makes the folders that are missing.
func (t *tree) reachOrMake(name string) (folder *os.Root, rest string, err error) {
	if folder, rest, err = t.reach(name); !errors.Is(err, fs.ErrNotExist) {
		return folder, rest, err
	}
	dir, rest, err := t.split(name)
	if err != nil {
		return nil, "", err
	}
	t.noteMissing(filepath.Dir(absolute(t.root, name)))
	if err := os.MkdirAll(absolute(t.root, dir), 0o777); err != nil {
		return nil, "", err
	}
	if folder, err = t.open(dir); err != nil {
		return nil, "", err
	}
	return folder, rest, folder.MkdirAll(filepath.Dir(rest), 0o777)
}

func (t *tree) noteMissing(dir string) {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir) {
		t.noteMissing(filepath.Dir(dir))
		t.made = append(t.made, dir)
	}
}

// unmake removes the folders that this run created, as far as they are empty.
func (t *tree) unmake() {
	t.close()
	clear(t.plain)
	for _, dir := range slices.Backward(t.made) {
		_ = os.Remove(dir)
	}
}

// remove deletes a file if it is there.
func (t *tree) remove(name string) error {
	folder, rest, err := t.reach(name)
	if err == nil {
		err = folder.Remove(rest)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// prune removes the empty folders between name and its output folder.
func (t *tree) prune(name string) {
	_, below, _ := t.split(name)
	for _, parent := range slices.Backward(parents(below)) {
		dir := strings.TrimSuffix(name, below) + parent
		folder, rest, err := t.reach(dir)
		if err != nil {
			continue
		}
		if info, err := folder.Lstat(rest); err == nil && info.IsDir() && folder.Remove(rest) == nil {
			delete(t.plain, dir)
		}
	}
}

// failure words an error for people: the system's own names a system call and a staged file.
func failure(verb, name string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}

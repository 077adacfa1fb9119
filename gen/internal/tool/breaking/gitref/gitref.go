// Package gitref copies the files that apigen reads out of a git commit.
//
// It reads the object database alone, so the work tree, the index and the repository's list of work
// trees stay as they are, and no hook, filter or export attribute has a say.
package gitref

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// ErrNoRepository means that a folder is not in a git repository.
var ErrNoRepository = errors.New("not in a git repository")

// A Repository is seen from one of its folders.
type Repository struct {
	dir string
	env []string
	// Prefix is the path from the top of the repository to that folder, with slashes.
	Prefix string
}

// Open finds the repository that dir is in.
func Open(dir string) (*Repository, error) {
	// A hook gets a GIT_DIR, and at most a relative work tree. Git would take dir for the top.
	if !filepath.IsAbs(os.Getenv("GIT_WORK_TREE")) {
		r, err := open(dir, slices.DeleteFunc(os.Environ(), func(entry string) bool {
			return strings.HasPrefix(entry, "GIT_DIR=") || strings.HasPrefix(entry, "GIT_WORK_TREE=")
		}))
		if !errors.Is(err, ErrNoRepository) {
			return r, err
		}
	}
	return open(dir, os.Environ())
}

func open(dir string, env []string) (*Repository, error) {
	r := &Repository{dir: dir, env: append(env, "LC_ALL=C")} // a message is read below
	prefix, err := r.git("", "rev-parse", "--show-prefix")
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return nil, ErrNoRepository
	}
	r.Prefix = strings.TrimSuffix(string(prefix), "\n")
	return r, err
}

// Commit returns the id of the commit that ref names, or "" if there is none.
func (r *Repository) Commit(ref string) string {
	id, err := r.git("", "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil || bytes.HasPrefix(id, []byte("^")) {
		return ""
	}
	return strings.TrimSpace(string(id))
}

// Export writes the commit's symbolic links, and the files that apigen reads, below the folder target.
// It takes them from the whole repository, since a project may refer to folders beside its own.
func (r *Repository) Export(commit, target string) error {
	entries, err := r.list(commit)
	if err != nil {
		return err
	}
	var ids strings.Builder
	for _, e := range entries {
		ids.WriteString(e.id + "\n")
	}
	blobs, err := r.git(ids.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(target) // no link in the commit can lead a write out of it
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	rest := bytes.NewBuffer(blobs)
	for _, e := range entries {
		data, err := nextBlob(rest)
		if err == nil {
			err = e.write(root, data)
		}
		if err != nil {
			return fmt.Errorf("read %s from git: %w", e.path, err)
		}
	}
	return nil
}

// goFiles say which Go module a project is in, and where its libraries are.
var goFiles = []string{"go.mod", "go.sum", "go.work", "modules.txt", model.SourceArchive}

// isRead takes the Go of conversion packages too: the functions written there decide how versions are linked.
func isRead(name string) bool {
	converts := path.Ext(name) == ".go" && path.Base(path.Dir(name)) == model.ConversionFolder
	return converts || path.Ext(name) == ".cue" || slices.Contains(goFiles, path.Base(name))
}

type entry struct {
	id, path string
	link     bool
}

func (r *Repository) list(commit string) ([]entry, error) {
	const linkMode = "120000"
	tree, err := r.git("", "ls-tree", "-r", "-z", "--full-tree", commit)
	var entries []entry
	for record := range strings.SplitSeq(string(tree), "\x00") {
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about) // mode, type, id
		if len(fields) != 3 || fields[1] != "blob" {
			continue
		}
		if link := fields[0] == linkMode; link || isRead(name) {
			entries = append(entries, entry{fields[2], name, link})
		}
	}
	return entries, err
}

// nextBlob takes a line with a size, that many bytes, and a newline.
func nextBlob(batch *bytes.Buffer) ([]byte, error) {
	var size int
	if _, err := fmt.Fscanln(batch, &size); err != nil {
		return nil, errors.New("the repository lacks its content")
	}
	if size >= batch.Len() {
		return nil, io.ErrUnexpectedEOF
	}
	return batch.Next(size + 1)[:size], nil
}

func (e entry) write(root *os.Root, data []byte) error {
	name := filepath.FromSlash(e.path)
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	if e.link {
		// Windows may forbid links. Most have nothing to do with the API, and the loader names a
		// file that it misses.
		_ = root.Symlink(string(data), name)
		return nil
	}
	return root.WriteFile(name, data, 0o600)
}

func (r *Repository) git(stdin string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env, cmd.Stdin = r.dir, r.env, strings.NewReader(stdin)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}

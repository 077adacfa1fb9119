package fileset

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"apigen.dev/apigen/gen/internal/diag"
)

// ownPrefix starts the names of the list, the journal and staged files.
const ownPrefix = ".apigen-"

// A Folder is one output. One without files still has its orphans removed.
type Folder struct {
	// Dir is relative to the project's root, or absolute.
	Dir string
	// Sub, if set, is the folder below Dir that takes the files.
	Sub   string
	Files []File
}

// A Set is all that a project generates. Its paths are relative to the project's root.
type Set struct {
	// Edited, unless nil, tells the obsolete files that hold someone's work, and so stay.
	Edited func(File) bool

	root, out string
	dirs      []string
	files     []File
}

// New lays the folders out below root, with the list of written files in out. It refuses paths that
// leave their folder or collide.
func New(root, out string, folders []Folder) (*Set, diag.List) {
	var findings diag.List
	s := &Set{root: root, out: normalize(root, out)}
	s.dirs = []string{s.out}
	for _, folder := range folders {
		dir := normalize(root, folder.Dir)
		s.dirs = append(s.dirs, dir)
		for _, f := range folder.Files {
			if !validPath(f.Path) || !validPath(path.Join(folder.Sub, f.Path)) {
				findings.Errorf(diag.Pos{}, "bad-output-path",
					"%q cannot be the name of a file below %s; change the name in the schema that it comes from", f.Path, dir)
				continue
			}
			s.files = append(s.files, File{Path: path.Join(dir, folder.Sub, f.Path), Data: f.Data})
		}
	}
	slices.SortStableFunc(s.files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return s, append(findings, collisions(s.files)...)
}

// Files returns the files in order of their paths.
func (s *Set) Files() []File { return s.files }

// List returns the list of written files, which Write keeps beside them.
func (s *Set) List() File { return File{Path: path.Join(s.out, listName), Data: encodeList(s.files)} }

// normalize gives each folder one spelling.
func normalize(root, dir string) string {
	dir = absolute(root, dir)
	if short, err := filepath.Rel(root, dir); err == nil {
		dir = short
	}
	return filepath.ToSlash(dir)
}

func absolute(root, name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(root, name)
}

func validPath(name string) bool {
	return fs.ValidPath(name) && name != "." && filepath.IsLocal(name) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) &&
		!strings.HasPrefix(path.Base(name), ownPrefix)
}

// fold makes equal the names that are one file on macOS and Windows.
func fold(name string) string { return strings.ToLower(name) }

func collisions(files []File) diag.List {
	const wayOut = "rename one of them in the schema, or give the outputs separate folders in apigen.cue"
	var findings diag.List
	seen := map[string]string{}
	for _, f := range files {
		switch other, taken := seen[fold(f.Path)]; {
		case !taken:
			seen[fold(f.Path)] = f.Path
		case other == f.Path:
			findings.Errorf(diag.Pos{}, "output-collision", "two outputs have the path %s; %s", f.Path, wayOut)
		default:
			findings.Errorf(diag.Pos{}, "output-collision",
				"the outputs %s and %s differ only in case, so they are one file on macOS and Windows; %s", other, f.Path, wayOut)
		}
	}
	for _, f := range files {
		for _, dir := range parents(f.Path) {
			if other, taken := seen[fold(dir)]; taken {
				findings.Errorf(diag.Pos{}, "output-collision", "%s is both an output file and a folder of outputs; %s", other, wayOut)
			}
		}
	}
	return findings
}

// parents returns "a" and "a/b" for "a/b/c".
func parents(name string) []string {
	var dirs []string
	for i, c := range name {
		if c == '/' {
			dirs = append(dirs, name[:i])
		}
	}
	return dirs
}

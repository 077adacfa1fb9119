package source

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// LinksToCUE reports whether name is a symbolic link to a folder with a CUE file at some depth. A link
// to a folder around itself does not count.
func LinksToCUE(name string) (found bool) {
	target, err := filepath.EvalSymlinks(name)
	parent, parentErr := filepath.EvalSymlinks(filepath.Dir(name))
	if below, relErr := filepath.Rel(target, parent); err != nil || parentErr != nil || relErr == nil && filepath.IsLocal(below) {
		return false
	}
	// What cannot be read, or is no folder, has none.
	_ = fs.WalkDir(os.DirFS(target), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, name != "." && entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case IsSchemaFile(entry.Name()):
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// MayHaveAPI reports whether a CUE file in dir names api.#Package, without parsing any.
func MayHaveAPI(dir string) bool {
	entries, _ := os.ReadDir(dir) // what cannot be read has none
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !IsSchemaFile(entry.Name()) || !entry.Type().IsRegular() {
			return false
		}
		text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		return bytes.Contains(text, []byte("api.#Package"))
	})
}

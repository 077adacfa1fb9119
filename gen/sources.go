package gen

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/templates/starter"
)

// moduleRoot returns the folder that has, or would get, the project's cue.mod.
func moduleRoot(root string) string {
	if dir, found := source.Nearest(root, starter.ModuleFile); found {
		return dir
	}
	return root
}

// walkSources visits what lies in dir and below, but for hidden files and other people's code. It
// passes over what it cannot read: the loader reports that if it matters.
func walkSources(dir string, visit func(name string, entry fs.DirEntry) error) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir
		}
		base := filepath.Base(name)
		switch hidden := name != "." && strings.HasPrefix(base, "."); {
		case entry.IsDir() && (hidden || base == "node_modules" || base == "vendor"):
			return fs.SkipDir
		case hidden:
			return nil
		}
		return visit(filepath.Join(dir, name), entry)
	})
}

// readSource returns nothing for what is no readable file of a size that the loader could accept.
func readSource(name string) []byte {
	const largest = 16 << 20
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	data, _ := os.ReadFile(name)
	return data
}

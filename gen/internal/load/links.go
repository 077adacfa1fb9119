package load

import (
	"path/filepath"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
)

// reportLinks names each linked folder that "/..." passed over, as it does in Go and CUE, and whose
// packages were not read by another way. Without any other package, that is an error.
func (l *loader) reportLinks(read []string, fatal bool) {
	for i, dir := range read {
		read[i], _ = filepath.EvalSymlinks(dir) // it has just been read
	}
	for _, link := range l.links {
		if !source.LinksToCUE(link) {
			continue
		}
		behind, _ := l.foldersBelow(link) // what cannot be read is of no use to the project
		if !slices.ContainsFunc(behind, func(dir string) bool {
			target, _ := filepath.EvalSymlinks(dir)
			return !slices.Contains(read, target) && source.MayHaveAPI(dir)
		}) {
			continue
		}
		name, _ := filepath.Rel(l.root, link) // both are absolute
		report := l.found.Warnf
		if fatal {
			report = l.found.Errorf
		}
		report(diag.Pos{File: filepath.ToSlash(name)}, "linked-folder",
			`nothing is generated from this folder, as "/..." does not follow a symbolic link; add "./%s/..." to sources in %s`, filepath.ToSlash(name), SettingsFile)
	}
}

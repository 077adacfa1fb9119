package fileset

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
)

// findStrays looks for files that carry the mark, and are neither generated nor listed. They are never
// removed, as they may be copies or another project's. A folder outside of out can be shared or be
// a whole repository, so it is searched only while the list is missing.
func (p *plan) findStrays() {
	seen := map[string]bool{}
	for _, f := range p.files {
		seen[fold(f.Path)] = true
	}
	for _, dir := range p.dirs[1:] {
		folder, err := p.disk.open(dir)
		if err != nil || !p.unlisted && !strings.HasPrefix(dir, p.out+"/") {
			continue
		}
		// What cannot be read is not known to be ours.
		_ = fs.WalkDir(folder.FS(), ".", func(rest string, entry fs.DirEntry, err error) error {
			name := path.Join(dir, rest)
			switch {
			case err != nil, entry.IsDir() && rest != "." && isOthers(folder.FS(), rest):
				return fs.SkipDir
			case !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") || seen[fold(name)] || p.listed[name] || p.journaled[name]:
			case startsMarked(folder.FS(), rest):
				p.strays = append(p.strays, name)
			}
			if !entry.IsDir() {
				seen[fold(name)] = true
			}
			return nil
		})
	}
}

// isOthers reports whether a folder is hidden, or holds other people's code or another project.
func isOthers(disk fs.FS, dir string) bool {
	has := func(name string) bool { _, err := fs.Stat(disk, path.Join(dir, name)); return err == nil }
	base := path.Base(dir)
	return base[0] == '.' || slices.Contains([]string{"vendor", "node_modules", "testdata"}, base) || has("apigen.cue") || has(listName)
}

func startsMarked(disk fs.FS, name string) bool {
	const longestHeader = 32 << 10
	file, err := disk.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, longestHeader))
	return marked(head)
}

func (p *plan) strayFindings(severity diag.Severity, rule string) (findings diag.List) {
	for _, name := range p.strays {
		findings = append(findings, diag.Finding{Pos: diag.Pos{File: name}, Severity: severity, Rule: rule,
			Message: "this file is no longer generated, and apigen does not remove it because " + p.listPath() +
				` does not list it; delete it, or take its "Code generated" line out to keep it`})
	}
	return findings
}

package gen

import (
	"maps"
	"path"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/model"
)

// placeCRDs moves each CRD that crd.files names to its own folder and file.
func (p *project) placeCRDs(folders []fileset.Folder) (placed []fileset.Folder, findings diag.List) {
	output := p.api.Settings.CRD
	for _, name := range slices.Sorted(maps.Keys(output.Files)) {
		target := output.Files[name]
		at := slices.IndexFunc(p.api.Resources, func(r *model.Resource) bool { return r.Name() == name })
		if at < 0 || path.IsAbs(target) {
			findings.Errorf(diag.Pos{File: load.SettingsFile}, "bad-setting", "crd.files has %q: %q; write the name of one of the project's CRDs, and a path from the project's root", name, target)
			continue
		}
		isUsual := func(f fileset.File) bool { return f.Path == p.api.Resources[at].FileName() }
		placed = append(placed, fileset.Folder{Dir: path.Dir(target)}) // even if the output is off, its old file is an orphan
		for i, folder := range folders {
			if j := slices.IndexFunc(folder.Files, isUsual); j >= 0 && folder.Dir == output.Dir {
				file := fileset.File{Path: path.Base(target), Data: folder.Files[j].Data}
				placed = append(placed, fileset.Folder{Dir: path.Dir(target), Sub: folder.Sub, Files: []fileset.File{file}})
				folders[i].Files = slices.DeleteFunc(slices.Clone(folder.Files), isUsual)
			}
		}
	}
	return append(folders, placed...), findings
}

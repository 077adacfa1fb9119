package inplace

import (
	"maps"
	"path"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
	"apigen.dev/apigen/gen/internal/tool/importer/gosrc"
)

// filePrefix matches what linters and reviews already take for generated, and no name of Kubernetes' generators.
const filePrefix = "zz_generated.apigen_"

// Settings returns the lines of apigen.cue that put each output where the old one is. A project that
// has settings of its own gets only those for its CRDs.
func Settings(root string, r gosrc.Result, existing *model.API) (lines []string) {
	files, counts, dir := map[string]string{}, map[string]int{}, "config/crd/bases"
	for _, name := range slices.Sorted(maps.Keys(r.CRDFiles)) {
		files[name] = importer.Relative(root, r.CRDFiles[name])
		if counts[path.Dir(files[name])]++; counts[path.Dir(files[name])] > counts[dir] {
			dir = path.Dir(files[name])
		}
	}
	if existing != nil {
		dir = existing.Settings.CRD.Dir
	} else {
		lines = projectSettings(importer.Relative(root, r.GoDir), dir, r)
	}
	for _, o := range r.Originals {
		usual := &model.Resource{Group: o.CRD.Spec.Group, Plural: o.CRD.Spec.Names.Plural}
		if file := files[o.CRD.Name]; file != "" && file != path.Join(dir, usual.FileName()) {
			lines = append(lines, "crd: files: "+cuetext.Quote(o.CRD.Name)+": "+cuetext.Quote(file))
		}
	}
	return lines
}

func projectSettings(goDir, crdDir string, r gosrc.Result) (lines []string) {
	if r.Header != "" {
		lines = append(lines, "header: "+cuetext.Block(r.Header), "")
	}
	lines = append(lines,
		"sources: ["+cuetext.Quote("./"+path.Join(goDir, "..."))+"]",
		"out: "+cuetext.Quote(goDir), "",
		"go: {", "dir: "+cuetext.Quote(goDir), "filePrefix: "+cuetext.Quote(filePrefix), "",
		"// An API that holds these types gets their constraints from controller-gen, as before.", "markers: true", "}",
		"openapi: enabled: false", "jsonschema: enabled: false", "docs: enabled: false",
		"crd: dir: "+cuetext.Quote(crdDir))
	if r.NoDescriptions {
		lines = append(lines, `crd: descriptions: "none"`)
	}
	return lines
}

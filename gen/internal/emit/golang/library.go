package golang

import (
	"bytes"
	"maps"
	"path"
	"slices"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
)

// emitSharing prints what takes a library's CUE into the vendor folders of its users.
func emitSharing(api *model.API, printer *gotype.Printer) []fileset.File {
	sharing := api.Settings.Go.Sharing
	imports := func(dir, doc string, paths ...string) fileset.File {
		file := printer.In(dir).NewFile()
		file.PackageComment(doc)
		file.Anon(paths...)
		return printer.Render(path.Join(dir, path.Base(dir)+".go"), file)
	}
	switch {
	case sharing.Source != nil:
		const doc = "Package " + model.SourcePackage + " carries the CUE of this library, from which other apigen projects import types."
		return []fileset.File{imports(model.SourcePackage, doc, append(slices.Clone(sharing.Carriers), printer.Path(model.ScalarPackage))...)}
	case sharing.Carriers != nil:
		return []fileset.File{imports("internal/libraries", "Package libraries keeps the CUE of this project's libraries in go.mod and in vendor.", sharing.Carriers...)}
	}
	return nil
}

// archive holds a library's CUE. It indents each line, so that none can pass for the start of a file.
func archive(source map[string][]byte) fileset.File {
	out := &txtar.Archive{Comment: []byte(fileset.Mark + "\n")}
	for _, name := range slices.Sorted(maps.Keys(source)) {
		var text []byte
		for line := range bytes.Lines(source[name]) {
			if line = bytes.TrimRight(line, "\r\n"); len(line) > 0 {
				text = append(text, '\t')
			}
			text = append(append(text, line...), '\n')
		}
		out.Files = append(out.Files, txtar.File{Name: name, Data: text})
	}
	return fileset.File{Path: path.Join(model.SourcePackage, model.SourceArchive), Data: txtar.Format(out)}
}

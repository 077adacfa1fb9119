package jsonschema

import (
	"path"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
)

// Document returns the schema of a document, by the name that the settings give it or else as, say,
// documents/config/values.json.
func Document(api *model.API, d model.Document) (files []fileset.File, _ diag.List) {
	p := newPrinter()
	for _, pkg := range api.Packages {
		def := d.Def(pkg)
		if def == nil {
			continue
		}
		name := path.Join("documents", pkg.GoDir, strings.ToLower(def.Name)+".json")
		if d.Schema != "" {
			name = path.Base(d.Schema)
		}
		root := &definition{}
		s := p.schema(root, def.Type, false)
		addNotes(s, def.Type)
		// Helm adds this to the values of a chart that another one depends on.
		if name == "values.schema.json" && s.Properties["global"] == nil {
			if s.Properties == nil {
				s.Properties = map[string]*schema{}
			}
			s.Properties["global"] = &schema{Description: "Values that a parent chart shares with its dependencies."}
		}
		files = append(files, file(name, api.Settings, s, root.uses))
	}
	return files, p.Findings.Sorted()
}

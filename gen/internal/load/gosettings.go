package load

import (
	"encoding/json"
	"maps"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
)

// goSettings are those of api.#Package that shape the Go.
type goSettings struct {
	Layout       string           `json:"goLayout"`
	Pointers     *[]model.GoClass `json:"goPointers"`
	Omit         string           `json:"goOmit"`
	Markers      []string         `json:"goMarkers"`
	BindingsOnly bool             `json:"bindingsOnly"`
}

func (s goSettings) model() model.GoPackage {
	layout := model.GoLayout{Kubebuilder: s.Layout != "" || s.Pointers != nil || s.Omit != "", Pointers: model.UsualPointers, OmitAlways: s.Omit != ""}
	if s.Pointers != nil {
		layout.Pointers = *s.Pointers
	}
	return model.GoPackage{Layout: layout, Markers: s.Markers, BindingsOnly: s.BindingsOnly}
}

// layoutOf reads a package's layout ahead of its other settings, since its definitions depend on it.
// Checking the settings takes CUE longer, and goes on beside the lowering. assemble stops at a fault.
func (l *loader) layoutOf(p *source.Package) model.GoLayout {
	var s goSettings
	parts := map[string]any{"goLayout": &s.Layout, "goPointers": &s.Pointers, "goOmit": &s.Omit}
	decl := p.Lookup(packageField)
	if decl == nil || !slices.ContainsFunc(slices.Collect(maps.Keys(parts)), p.Mentions) {
		return model.GoLayout{}
	}
	// The kinds are not known yet. This pattern gives their entries the positions that withEntries would.
	each := &ast.Field{Label: ast.NewList(ast.NewIdent("string")), Value: &ast.StructLit{}}
	var value cue.Value
	faults := l.found.Aside(func() {
		value, _ = l.constants.Struct([]*source.Decl{withResources(decl, &ast.StructLit{Elts: []ast.Decl{each}})})
	})
	if len(faults) > 0 || !value.Exists() {
		settings, _ := l.packageSettings(decl) // reports them without the pattern
		return settings.model().Layout
	}
	for name, part := range parts {
		if text, err := value.LookupPath(cue.MakePath(cue.Str(packageField), cue.Str(name))).MarshalJSON(); err == nil {
			_ = json.Unmarshal(text, part) // the check finds a wrong type
		}
	}
	l.early[p] = parallel.Start(func() *packageSettings {
		l.fitting.Lock()
		defer l.fitting.Unlock()
		var fields packageFields
		if constant.Fit(value, l.packageSchema(), &fields) != nil {
			return nil
		}
		return fields.settings(value)
	})
	return s.model().Layout
}

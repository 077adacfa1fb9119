package load

import (
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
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
func (l *loader) layoutOf(p *source.Package) model.GoLayout {
	decl := p.Lookup(packageField)
	if decl == nil || !p.Mentions("goLayout") && !p.Mentions("goPointers") && !p.Mentions("goOmit") {
		return model.GoLayout{}
	}
	settings, _ := l.packageSettings(decl) // assemble stops at a fault
	return settings.model().Layout
}

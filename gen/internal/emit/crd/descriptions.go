package crd

import (
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
)

// A draft is a CRD with some choice of descriptions.
type draft struct {
	object   *definition
	document node
}

func draftOf(crd *definition) draft { return draft{crd, documentOf(crd)} }

// draft builds the CRD with the descriptions that the settings ask for.
func (p *project) draft(r *model.Resource) draft {
	switch p.settings.CRD.Descriptions {
	case "own":
		return p.describe(r, drop, keep)
	case "none":
		return p.describe(r, drop, drop)
	case "fit":
		// Where no trimming helps a client-side apply, it would lose the descriptions for nothing.
		if bare := p.describe(r, drop, drop); !bare.fitsApply() {
			return p.fit(r, draft.fitsServer)
		}
		return p.fit(r, draft.fitsApply)
	}
	return p.describe(r, keep, keep)
}

// fit shortens and then drops upstream's descriptions, then shortens the author's, and then drops
// those too, the deepest first. It stops as soon as the CRD fits.
func (p *project) fit(r *model.Resource, fits func(draft) bool) draft {
	var d draft
	for _, step := range [][2]edit{{keep, keep}, {firstSentence, keep}, {drop, keep}, {drop, firstSentence}} {
		if d = p.describe(r, step[0], step[1]); fits(d) {
			return d
		}
	}
	const deepest = 12
	crd := d.object.DeepCopy()
	for levels := deepest; levels >= 0 && !fits(d); levels-- {
		for _, v := range crd.Spec.Versions {
			keepLevels(v.Schema.OpenAPIV3Schema, levels)
		}
		d = draftOf(crd)
	}
	return d
}

func (p *project) describe(r *model.Resource, upstream, own edit) draft {
	return draftOf(define(r, structural.New(structural.Options{
		Rules: p.rules.Validations,
		Describe: func(text string, isUpstream bool) string {
			if isUpstream {
				return upstream(text)
			}
			return own(text)
		},
	})))
}

// An edit returns what is left of a description.
type edit func(text string) string

func keep(text string) string { return text }
func drop(string) string      { return "" }

// firstSentence takes a full stop for the end only before a capital, which spares most "e.g.".
func firstSentence(text string) string {
	text, _, _ = strings.Cut(text, "\n\n")
	for i := range len(text) - 2 {
		if text[i] == '.' && (text[i+1] == ' ' || text[i+1] == '\n') && 'A' <= text[i+2] && text[i+2] <= 'Z' {
			return text[:i+1]
		}
	}
	return text
}

// keepLevels drops the descriptions below the given number of levels, of which p is the first.
func keepLevels(p *apiextensionsv1.JSONSchemaProps, levels int) {
	if levels <= 0 {
		p.Description = ""
	}
	for name, child := range p.Properties {
		keepLevels(&child, levels-1)
		p.Properties[name] = child
	}
	if p.Items != nil {
		keepLevels(p.Items.Schema, levels)
	}
	if p.AdditionalProperties != nil && p.AdditionalProperties.Schema != nil {
		keepLevels(p.AdditionalProperties.Schema, levels)
	}
}

// Package structural prints the model as the flat schema that Kubernetes calls structural.
//
// It is a plain printer. The model's constraints are complete, so it adds none, and it drops only
// those that no keyword can hold, which package rule turns into CEL. It is also literal, so that an
// imported CRD comes out as it went in.
//
// Schemas share their maps and slices wherever the model shares a type. Building one therefore
// takes linear time, but reading it visits every copy: treat schemas as read-only, and call
// CheckSize before anything walks one.
package structural

import (
	"encoding/json"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/model"
)

type props = apiextensionsv1.JSONSchemaProps

// Options say what a schema holds beside its keywords.
type Options struct {
	// Rules returns the CEL rules at a type. Nil means none.
	Rules func(*model.Type) []apiextensionsv1.ValidationRule
	// Describe edits each description; upstream marks one that is not the author's. It returns ""
	// to drop the text. Nil keeps all.
	Describe func(text string, upstream bool) string
}

// A Builder remembers the schemas that it has built. It is not safe for concurrent use.
type Builder struct {
	options    Options
	schemas    map[*model.Type]*props
	properties map[*model.Struct]map[string]props
	// trimmed builds what lies below a @trimDocs. It is nil until one is met.
	trimmed *Builder
}

// New returns a Builder.
func New(options Options) *Builder {
	return &Builder{options, map[*model.Type]*props{}, map[*model.Struct]map[string]props{}, nil}
}

// Schema returns the schema of t with all that lies below it. A resource is an embedded one here.
func (b *Builder) Schema(t *model.Type) apiextensionsv1.JSONSchemaProps { return *b.shared(t) }

// Root returns the schema of a kind.
func (b *Builder) Root(k *model.Kind) apiextensionsv1.JSONSchemaProps {
	root := b.Schema(k.Def.Type)
	root.XEmbeddedResource = k.Def.Type.EmbeddedAtRoot
	root.Properties = map[string]props{}
	below := b.below(k.Def.Type)
	for _, f := range k.Def.Type.Shape.(*model.Struct).Fields {
		switch f.Name {
		case "apiVersion", "kind":
			root.Properties[f.Name] = below.typeMeta(f)
		case "metadata":
			root.Properties[f.Name] = below.rootMetadata(f.Type)
		default:
			root.Properties[f.Name] = below.Schema(f.Type)
		}
	}
	return root
}

func (b *Builder) typeMeta(f *model.Field) props {
	p := b.Schema(f.Type)
	if f.Implicit || f.Type.Doc == "" || f.Type.Upstream {
		p.Description = b.describe(metav1.TypeMeta{}.SwaggerDoc()[f.Name], true)
	}
	return p
}

// rootMetadata leaves out the notes, which the server forbids in this one place.
func (b *Builder) rootMetadata(t *model.Type) props {
	p := b.Schema(t)
	p.Description, p.Title, p.Example, p.ExternalDocs = "", "", nil, nil
	p.XPreserveUnknownFields = nil
	return p
}

func (b *Builder) shared(t *model.Type) *props {
	if p, ok := b.schemas[t]; ok {
		return p
	}
	p := Node(t)
	p.Description = b.describe(p.Description, isUpstream(t))
	if b.options.Rules != nil {
		p.XValidations = b.options.Rules(t)
	}
	below := b.below(t)
	if t.Trim == model.TrimAll {
		p.Description = ""
	}
	switch s := t.Shape.(type) {
	case *model.List:
		p.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: below.shared(s.Item)}
	case *model.Map:
		p.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: below.shared(s.Value)}
	case *model.Struct:
		p.Properties = below.fields(s)
	}
	addVerbatim(&p, t)
	b.schemas[t] = &p
	return &p
}

// below returns the Builder for t's children.
func (b *Builder) below(t *model.Type) *Builder {
	if t.Trim == "" {
		return b
	}
	if b.trimmed == nil {
		b.trimmed = New(Options{Rules: b.options.Rules, Describe: func(string, bool) string { return "" }})
		b.trimmed.trimmed = b.trimmed
	}
	return b.trimmed
}

func addVerbatim(p *props, t *model.Type) {
	if t.Verbatim == "" {
		return
	}
	if t.PrunesBelowUnknown {
		p.XPreserveUnknownFields = nil // that is how CUE's "..." was spelt here
	}
	_ = json.Unmarshal([]byte(t.Verbatim), p) // the loader has checked them
}

func (b *Builder) fields(s *model.Struct) map[string]props {
	properties, ok := b.properties[s]
	if ok {
		return properties
	}
	for _, f := range Listed(s) {
		if properties == nil {
			properties = make(map[string]props, len(s.Fields))
		}
		properties[f.Name] = b.Schema(f.Type)
	}
	b.properties[s] = properties
	return properties
}

// Listed returns the fields that a schema lists below the root: those that are not implicit.
func Listed(s *model.Struct) []*model.Field {
	listed := make([]*model.Field, 0, len(s.Fields))
	for _, f := range s.Fields {
		if !f.Implicit {
			listed = append(listed, f)
		}
	}
	if len(listed) == 0 && s.Resource && !s.Open {
		return s.Fields // the server refuses a closed embedded resource without properties
	}
	return listed
}

func (b *Builder) describe(text string, upstream bool) string {
	if b.options.Describe == nil || text == "" {
		return text
	}
	return b.options.Describe(text, upstream)
}

// isUpstream reports whether the author wrote no part of t's description.
func isUpstream(t *model.Type) bool {
	builtin := t.Def != nil && t.Def.Package != nil && t.Def.Package.Builtin
	return t.Deprecated == "" && (t.Upstream || t.Doc == "" && builtin)
}

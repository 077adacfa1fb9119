package load

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gobuffalo/flect"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/model"
)

// resourceSettings is api.#ResourceSettings.
type resourceSettings struct {
	Kind        string            `json:"kind"`
	Plural      string            `json:"plural"`
	Singular    string            `json:"singular"`
	ListKind    string            `json:"listKind"`
	Scope       string            `json:"scope"`
	ShortNames  []string          `json:"shortNames"`
	Categories  []string          `json:"categories"`
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	Conversion  *conversion       `json:"conversion"`

	CRD          *bool           `json:"crd"`
	Served       *bool           `json:"served"`
	Storage      *bool           `json:"storage"`
	Deprecated   json.RawMessage `json:"deprecated"`
	Subresources struct {
		Status *bool `json:"status"`
		Scale  *struct {
			SpecReplicas   string `json:"specReplicasPath"`
			StatusReplicas string `json:"statusReplicasPath"`
			LabelSelector  string `json:"labelSelectorPath"`
			Unchecked      bool   `json:"unchecked"`
		} `json:"scale"`
	} `json:"subresources"`
	SelectableFields []string `json:"selectableFields"`
	Columns          []column `json:"columns"`
}

type column struct {
	Name        string `json:"name"`
	JSONPath    string `json:"jsonPath"`
	Type        string `json:"type"`
	Format      string `json:"format"`
	Description string `json:"description"`
	Priority    int32  `json:"priority"`
	Unchecked   bool   `json:"unchecked"`
}

// A version is a kind with its settings.
type version struct {
	kind     *model.Kind
	settings resourceSettings
	all      *packageSettings
}

// pos returns the place of one of the kind's settings, or else of the nearest thing written.
func (v version) pos(steps ...string) diag.Pos {
	if _, entry := constant.Position(v.all.value, "resources", v.kind.Def.Name); entry.Pos().Line() == 0 {
		return v.kind.Def.Pos
	}
	pos, _ := constant.Position(v.all.value, append([]string{"resources", v.kind.Def.Name}, steps...)...)
	return cmp.Or(pos, v.kind.Def.Pos)
}

// resourceWithCRD is resource for the versions that are in the CRD, or for all if none is.
func (l *loader) resourceWithCRD(versions []version) *model.Resource {
	isLeftOut := func(v version) bool { return v.settings.CRD != nil && !*v.settings.CRD }
	kept := slices.DeleteFunc(slices.Clone(versions), isLeftOut)
	if len(kept) == 0 {
		if !slices.ContainsFunc(versions, func(v version) bool { return v.settings.Storage != nil }) {
			versions[len(versions)-1].settings.Storage = new(true) // nothing is stored
		}
		r := l.resource(versions)
		if r.NoCRD = true; r.Conversion.Strategy == model.Unstated && len(versions) > 1 {
			r.Conversion.Strategy = model.NoConversion
		}
		return r
	}
	for _, v := range versions {
		if isLeftOut(v) {
			v.settings.Served, v.settings.Storage = new(false), nil
			l.resource([]version{v}).NoCRD = true
		}
	}
	return l.resource(kept)
}

// resource makes one CRD of the versions of a kind.
func (l *loader) resource(versions []version) *model.Resource {
	slices.SortFunc(versions, func(a, b version) int { return strings.Compare(a.kind.Version(), b.kind.Version()) })
	first := versions[0].kind.Def
	r := &model.Resource{Pos: versions[0].pos(), Group: first.Package.Group}
	r.Kind = cmp.Or(agreed(l, versions, "kind", func(s resourceSettings) string { return s.Kind }), first.Name)
	r.Plural = cmp.Or(agreed(l, versions, "plural", func(s resourceSettings) string { return s.Plural }), strings.ToLower(flect.Pluralize(r.Kind)))
	r.Singular = cmp.Or(agreed(l, versions, "singular", func(s resourceSettings) string { return s.Singular }), strings.ToLower(r.Kind))
	r.ListKind = cmp.Or(agreed(l, versions, "listKind", func(s resourceSettings) string { return s.ListKind }), r.Kind+"List")
	r.Namespaced = agreed(l, versions, "scope", func(s resourceSettings) string { return s.Scope }) != "Cluster"
	r.ShortNames = agreed(l, versions, "shortNames", func(s resourceSettings) []string { return s.ShortNames })
	r.Categories = agreed(l, versions, "categories", func(s resourceSettings) []string { return s.Categories })
	r.Labels = overlay(l.settings.CRD.Labels, agreed(l, versions, "labels", func(s resourceSettings) map[string]string { return s.Labels }))
	r.Annotations = overlay(l.settings.CRD.Annotations, agreed(l, versions, "annotations", func(s resourceSettings) map[string]string { return s.Annotations }))
	for _, v := range versions {
		l.completeKind(v, r)
		r.Versions = append(r.Versions, v.kind)
	}
	l.chooseStorage(versions)
	r.Conversion = l.conversion(r, agreed(l, versions, "conversion", func(s resourceSettings) *conversion { return s.Conversion }))
	return r
}

func overlay(shared, own map[string]string) map[string]string {
	if len(shared) == 0 {
		return maps.Clone(own)
	}
	all := maps.Clone(shared)
	maps.Copy(all, own)
	return all
}

// agreed returns a setting that holds for all versions, from those that state it.
func agreed[T string | []string | map[string]string | *conversion](l *loader, versions []version, name string, get func(resourceSettings) T) (out T) {
	unset := model.ValueOf(out)
	for _, v := range versions {
		switch given := model.ValueOf(get(v.settings)); {
		case given == unset:
		case model.ValueOf(out) == unset:
			out = get(v.settings)
		case given != model.ValueOf(out):
			l.found.Errorf(v.pos(name), "version-conflict", "%s holds for all versions of %s, and another has %s; state it in one version only", name, v.kind.Def.Name, model.ValueOf(out))
		}
	}
	return out
}

func (l *loader) chooseStorage(versions []version) {
	var marked, unmarked []version
	for _, v := range versions {
		if v.settings.Storage == nil {
			unmarked = append(unmarked, v)
		} else if *v.settings.Storage {
			marked = append(marked, v)
		}
	}
	kind := versions[0].kind.Def.Name
	switch {
	case len(marked) > 1:
		l.found.Errorf(marked[1].pos("storage"), "storage-version", "%s is stored as %s already; keep storage: true on one version", kind, marked[0].kind.Version())
	case marked == nil && (len(versions) > 1 || unmarked == nil):
		l.found.Errorf(versions[len(versions)-1].pos(), "storage-version", "no version of %s is the stored one; add resources: %[1]s: storage: true to one of them", kind)
	}
	append(marked, versions...)[0].kind.Storage = true
}

func (l *loader) conversion(r *model.Resource, own *conversion) model.Conversion {
	c, pos, strategy := own, r.Pos, model.OwnWebhook
	if own == nil && len(r.Versions) > 1 {
		c, pos, strategy = l.settings.Conversion, l.settings.pos("conversion"), model.Generated
	}
	switch {
	case c == nil:
		return model.Conversion{}
	case (c.Strategy == "None") != (c.Webhook == nil), c.Webhook != nil && (c.Webhook.URL == "") == (c.Webhook.Service == nil):
		l.found.Errorf(pos, "bad-setting", `conversion needs either strategy: "None", or a webhook with a url or a service`)
	case c.Webhook != nil:
		return model.Conversion{Strategy: strategy, Webhook: c.Webhook}
	}
	return model.Conversion{Strategy: model.NoConversion}
}

func (l *loader) completeKind(v version, r *model.Resource) {
	k, s := v.kind, v.settings
	k.Pos, k.Resource, k.Served = v.pos(), r, s.Served == nil || *s.Served
	k.DeprecationWarning, k.Deprecated = model.Value(s.Deprecated).Text()
	k.Deprecated = k.Deprecated || string(s.Deprecated) == "true"
	if root, isStruct := k.Def.Type.Shape.(*model.Struct); isStruct {
		k.Status = root.Field("status") != nil
	}
	if s.Subresources.Status != nil {
		k.Status = *s.Subresources.Status
	}
	if scale := s.Subresources.Scale; scale != nil {
		path := func(name, text string, types ...string) model.JSONPath {
			path := model.JSONPath{Pos: v.pos("subresources", "scale", name), Text: text}
			if scale.Unchecked {
				return path
			}
			return l.typedPath(k, path, types...)
		}
		k.Scale = &model.Scale{SpecReplicas: path("specReplicasPath", scale.SpecReplicas, "integer"), StatusReplicas: path("statusReplicasPath", scale.StatusReplicas, "integer")}
		if scale.LabelSelector != "" {
			k.Scale.LabelSelector = path("labelSelectorPath", scale.LabelSelector, "string")
		}
	}
	for i, text := range s.SelectableFields {
		k.SelectableFields = append(k.SelectableFields, l.typedPath(k, model.JSONPath{Pos: v.pos("selectableFields", strconv.Itoa(i)), Text: text}, "string", "integer", "boolean", "date"))
	}
	for i, c := range s.Columns {
		k.Columns = append(k.Columns, l.column(k, c, v.pos("columns", strconv.Itoa(i), "jsonPath")))
	}
}

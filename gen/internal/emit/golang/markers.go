package golang

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
)

const validationMarker = "+kubebuilder:validation:"

// fieldNotes adds to a field's own markers those that Kubernetes' generators read.
func (e *emitter) fieldNotes(f *model.Field) model.GoNotes {
	notes := f.Go.Notes
	if !e.pkg.Go.Layout.Kubebuilder && !e.settings.Go.Markers {
		return notes
	}
	markers := []string{notes.Markers}
	if t := f.Type; t.GoDef() == nil || topologyMarkers(t) != topologyMarkers(t.Def.Type) {
		markers = append(markers, topologyMarkers(t))
	}
	if s, _ := f.Type.Shape.(*model.Struct); e.settings.Go.Markers && (s == nil || !s.Meta) {
		markers = append(markers, e.useMarkers(f.Type)...)
	}
	if f.Type.Nullable {
		markers = append(markers, "+nullable")
	}
	if !f.Required {
		markers = append(markers, "+optional")
	} else if f.Go.Omit != model.OmitNever {
		markers = append(markers, "+required")
	}
	notes.Markers = withMarkers("", markers...)
	return notes
}

// typeMarkers is fieldNotes for a definition.
func (e *emitter) typeMarkers(def *model.Def) string {
	if !e.pkg.Go.Layout.Kubebuilder && !e.settings.Go.Markers || gotype.IsAlias(def) {
		return def.Go.Markers
	}
	markers := withMarkers(def.Go.Markers, topologyMarkers(def.Type))
	if e.settings.Go.Markers {
		return withMarkers(markers, e.declarationMarkers(def)...)
	}
	return markers
}

// topologyMarkers say how server-side apply merges a value.
func topologyMarkers(t *model.Type) string {
	var markers []string
	add := func(name, value string) {
		if value != "" {
			markers = append(markers, "+"+name+"="+value)
		}
	}
	switch s := t.Shape.(type) {
	case *model.List:
		add("listType", string(s.ListType))
		for _, key := range s.Keys {
			add("listMapKey", key)
		}
	case *model.Map:
		add("mapType", string(s.MapType))
	case *model.Struct:
		add("structType", string(s.MapType))
	}
	return strings.Join(markers, "\n")
}

// useMarkers returns what controller-gen has to be told about a field, beyond what the declaration of its
// Go type says:
//
//	// +kubebuilder:validation:MaxItems=8
//	// +kubebuilder:validation:items:MaxLength=63
//	// +kubebuilder:default={"a"}
func (e *emitter) useMarkers(t *model.Type) []string {
	markers := e.addedMarkers(t, validationMarker)
	if s, isAny := t.Shape.(model.Any); isAny && t.Forms() == nil {
		if !s.Object && !s.Resource {
			markers = append(markers, validationMarker+"Schemaless")
		}
		markers = append(markers, "+kubebuilder:pruning:PreserveUnknownFields")
	}
	if value := defaultOf(t); value != "" {
		markers = append(markers, "+kubebuilder:default="+markerValue(value))
	}
	return markers
}

// addedMarkers returns the markers of t that its Go type lacks.
func (e *emitter) addedMarkers(t *model.Type, prefix string) []string {
	markers := e.keywordMarkers(t, prefix)
	def := t.GoDef()
	if def != nil && hasOwnMarkers(def.Origin()) {
		inherited := e.keywordMarkers(def.Origin().Type, prefix)
		markers = slices.DeleteFunc(markers, func(marker string) bool { return slices.Contains(inherited, marker) })
		// The one pattern that a marker takes may have been the type's, and not that of this use.
		if own := def.Origin().Type.Constraints; own != nil && len(own.Patterns) > 0 && t.Constraints != nil {
			patterns := t.Constraints.Patterns
			if i := slices.IndexFunc(patterns, func(p string) bool { return !slices.Contains(own.Patterns, p) }); i > 0 {
				markers = append(markers, prefix+"Pattern="+strconv.Quote(patterns[i]))
			}
		}
	}
	if len(markers) == 0 {
		return nil
	}
	// controller-gen does not look up the type of a name before it applies a marker.
	if _, isEither := t.Shape.(model.IntOrString); isEither {
		return slices.Insert(markers, 0, prefix+"XIntOrString")
	}
	if name := structural.Node(t).Type; def != nil && name != "" {
		return slices.Insert(markers, 0, prefix+"Type="+name)
	}
	return markers
}

// hasOwnMarkers reports whether controller-gen finds the constraints of def at its Go declaration. It finds
// none for the vocabulary's types, or for Go's own.
func hasOwnMarkers(def *model.Def) bool {
	if b := def.Binding; b != nil {
		return b.Def != nil || b.Path != "" && b.Path != model.ScalarPackage
	}
	return gotype.Declared(def) && !gotype.IsAlias(def)
}

// declarationMarkers returns the markers of a type that the package declares.
func (e *emitter) declarationMarkers(def *model.Def) []string {
	markers := e.keywordMarkers(def.Type, validationMarker)
	if def.Type.Forms() != nil {
		return []string{validationMarker + `Type=""`, "+kubebuilder:pruning:PreserveUnknownFields"}
	}
	if s, isStruct := def.Type.Shape.(*model.Struct); isStruct && s.Open {
		markers = append(markers, "+kubebuilder:pruning:PreserveUnknownFields")
	}
	return markers
}

func (e *emitter) keywordMarkers(t *model.Type, prefix string) (markers []string) {
	if t.Constraints == nil { // in the outline of an omitted field
		return nil
	}
	c := t.Constraints
	add := func(name, value string) { markers = append(markers, prefix+name+"="+value) }
	if enum := t.Enum(); enum != nil {
		values := make([]string, len(enum))
		for i, allowed := range enum {
			values[i] = markerValue(allowed.Value)
		}
		add("Enum", strings.Join(values, ";"))
	}
	switch s := t.Shape.(type) {
	case model.String:
		if c.Format != "" {
			add("Format", c.Format)
		}
		textMarkers(c, add)
	case model.IntOrString: // on which controller-gen refuses bounds
		textMarkers(c, add)
	case model.Bytes:
		countMarkers(c.Length, "Length", add)
	case model.Integer, model.Number:
		numberMarkers(c, add)
	case *model.List:
		if countMarkers(c.Items, "Items", add); prefix == validationMarker && s.Item != nil {
			markers = append(markers, e.addedMarkers(s.Item, prefix+"items:")...)
		}
	case *model.Map, *model.Struct:
		countMarkers(c.Properties, "Properties", add)
		if names := exactlyOne(c); names != nil && prefix == validationMarker && !t.Narrowed() {
			add("ExactlyOneOf", strings.Join(names, ";"))
		}
	}
	for _, r := range e.rules.Validations(t) {
		arguments := "rule=" + strconv.Quote(r.Rule)
		reason := ""
		if r.Reason != nil {
			reason = string(*r.Reason)
		}
		for _, pair := range [][2]string{{"message", r.Message}, {"messageExpression", r.MessageExpression}, {"reason", reason}, {"fieldPath", r.FieldPath}} {
			if pair[1] != "" {
				arguments += "," + pair[0] + "=" + strconv.Quote(pair[1])
			}
		}
		if r.OptionalOldSelf != nil {
			arguments += fmt.Sprint(",optionalOldSelf=", *r.OptionalOldSelf)
		}
		markers = append(markers, prefix+"XValidation:"+arguments)
	}
	return markers
}

func countMarkers(c model.Count, unit string, add func(name, value string)) {
	if c.Min != nil {
		add("Min"+unit, fmt.Sprint(*c.Min))
	}
	if c.Max != nil {
		add("Max"+unit, fmt.Sprint(*c.Max))
	}
}

func textMarkers(c *model.Constraints, add func(name, value string)) {
	countMarkers(c.Length, "Length", add)
	if len(c.Patterns) > 0 {
		add("Pattern", strconv.Quote(c.Patterns[0])) // a marker takes one
	}
}

func numberMarkers(c *model.Constraints, add func(name, value string)) {
	bound := func(name string, b *model.Bound) {
		if b == nil || !b.Exact() { // which is a rule
			return
		}
		if add(name, strings.TrimPrefix(b.Text(""), "=")); b.Exclusive {
			add("Exclusive"+name, "true")
		}
	}
	bound("Minimum", c.Min)
	bound("Maximum", c.Max)
	if c.MultipleOf != nil {
		add("MultipleOf", model.Decimal(c.MultipleOf))
	}
}

// exactlyOne returns the fields of a union whose members have one required field each, or nil.
func exactlyOne(c *model.Constraints) (names []string) {
	for _, logic := range c.Logic {
		if logic.Op == model.OneOf && !slices.ContainsFunc(logic.Branches, func(b *model.Constraints) bool {
			return len(b.Required) != 1 || len(b.Fields)+len(b.Logic) > 0
		}) {
			for _, branch := range logic.Branches {
				names = append(names, branch.Required[0])
			}
			return names
		}
	}
	return nil
}

// markerValue writes JSON as a marker's argument, which has a list in braces too. controller-gen
// cannot read a negative number after a space.
func markerValue(v model.Value) string {
	if text, isText := v.Text(); isText {
		return strconv.Quote(text)
	}
	items, isList := v.List()
	entries, isObject := v.Object()
	if !isList && !isObject {
		return string(v)
	}
	var parts []string
	for _, item := range items {
		parts = append(parts, markerValue(item))
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		parts = append(parts, strconv.Quote(name)+":"+markerValue(entries[name]))
	}
	return "{" + strings.Join(parts, ",") + "}"
}

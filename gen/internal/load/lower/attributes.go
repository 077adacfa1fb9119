package lower

import "apigen.dev/apigen/gen/internal/model"

// An attributeRow is all that apigen knows of one attribute.
type attributeRow struct {
	name  string
	sites sites
	usage
	apply func(*args, target)
	// merging says how two of them merge under "&", and in alternatives.
	merging
}

// sites is a set of the places where an attribute can stand.
type sites uint8

const (
	onField sites = 1 << iota
	onDefinition
	// onMacro is a hidden field, an inner definition or a constant, and onPattern is "[string]: T".
	onMacro
	onPattern
	inStructBraces
	// inDefinitionBraces is inside the braces that are a definition's whole value.
	inDefinitionBraces

	inBraces = inStructBraces | inDefinitionBraces
	anywhere = inDefinitionBraces<<1 - 1
)

// A usage is what an attribute takes.
type usage struct {
	// min and max count positional arguments. A max of many is no limit.
	min, max int
	keys     []string
	example  string
}

const many = -1

var (
	attributeRows  []*attributeRow
	attributeNamed = map[string]*attributeRow{}
)

// The rows lead to unify, which reads them, so they cannot be a variable's initial value.
func init() {
	for _, rows := range [][]*attributeRow{fieldAttributes(), noteAttributes(), typeAttributes(), importAttributes(), goAttributes()} {
		for _, row := range rows {
			attributeRows, attributeNamed[row.name] = append(attributeRows, row), row
		}
	}
}

// fieldAttributes say how a field is declared.
func fieldAttributes() []*attributeRow {
	return []*attributeRow{
		{"depth", onField, usage{1, 1, nil, "@depth(3)"}, (*args).setDepth,
			merging{ofField: later(func(f *field) *int { return &f.depth })}},
		{"was", onField, usage{1, many, []string{"unit", "values", "func"}, `@was(oldName), @was("../old/path"), @was(seconds, unit="s") or @was(mode, values={Old: "New"})`}, (*args).setWas,
			merging{ofField: later(func(f *field) *model.Was { return &f.was })}},
		{"gate", onField, usage{1, 1, nil, "@gate(Name)"}, (*args).setGate,
			merging{ofField: later(func(f *field) *string { return &f.gate }), inAlternatives: inAll}},
		{"immutable", anywhere, usage{0, 0, nil, "@immutable()"}, noting((*args).noteImmutable),
			merging{ofValue: later(func(v *value) *bool { return &v.immutable }), inAlternatives: inAll}},
		{"go", anywhere, usage{0, 1, []string{"type", "transparent", "pointer", "omit", "embed", "shadow"}, `@go(Name) or @go(type="import/path".Name)`}, (*args).goAttribute,
			merging{ofField: goOptionsSlot(), ofValue: later(func(v *value) *bool { return &v.pointer })}},
		{"goConst", onDefinition | inBraces, usage{1, 3, nil, `@goConst(Name, "value", "doc")`}, (*args).goConst, withType},
	}
}

// noteAttributes are documentation.
func noteAttributes() []*attributeRow {
	return []*attributeRow{
		{"doc", anywhere, usage{1, 1, nil, `@doc("text")`}, noting((*args).noteDoc),
			merging{ofValue: docSlot(), inAlternatives: fromFirst}},
		{"title", anywhere, usage{1, 1, nil, `@title("text")`}, noting((*args).noteTitle),
			merging{ofValue: noteSlot(func(n *model.Notes) *string { return &n.Title }), inAlternatives: fromFirst}},
		{"deprecated", anywhere, usage{0, 1, nil, `@deprecated("Use other instead.")`}, noting((*args).noteDeprecated),
			merging{ofValue: noteSlot(func(n *model.Notes) *string { return &n.Deprecated }), inAlternatives: fromFirst}},
		{"example", anywhere, usage{1, 1, nil, `@example("5m")`}, noting((*args).noteExample),
			merging{ofValue: noteSlot(func(n *model.Notes) *model.Value { return &n.Example }), inAlternatives: fromFirst}},
		{"externalDocs", anywhere, usage{0, 2, nil, `@externalDocs("https://example.com", "text")`}, noting((*args).noteExternalDocs),
			merging{ofValue: both(noteSlot(func(n *model.Notes) *string { return &n.DocsURL }), noteSlot(func(n *model.Notes) *string { return &n.DocsText })), inAlternatives: fromFirst}},
		{"trimDocs", anywhere, usage{1, 1, nil, "@trimDocs(all) or @trimDocs(below)"}, noting((*args).noteTrim),
			merging{ofValue: noteSlot(func(n *model.Notes) *model.Trim { return &n.Trim })}},
	}
}

// typeAttributes change what a type admits.
func typeAttributes() []*attributeRow {
	celKeys := []string{"message", "messageExpression", "reason", "fieldPath", "optionalOldSelf", "serverOnly", "gate"}
	return []*attributeRow{
		{"range", anywhere, usage{0, 1, []string{"min", "max"}, `@range(min="1m", max="1h") or @range(">=1.2.0 <2.0.0")`}, narrowing((*args).rangeBody), withType},
		{"listType", anywhere, usage{1, many, nil, "@listType(atomic), @listType(set) or @listType(map, KEY)"}, narrowing((*args).listTypeBody),
			merging{ofMarks: agreed(func(m *marks) *listMarks { return &m.listMarks })}},
		{"mapType", anywhere, usage{1, 1, nil, "@mapType(atomic) or @mapType(granular)"}, narrowing((*args).mapTypeBody),
			merging{ofMarks: agreed(func(m *marks) *model.MapType { return &m.mapType })}},
		{"cel", anywhere, usage{1, 1, celKeys, `@cel("self > 0", message="must be positive")`}, narrowing((*args).celBody), withType},
		{"length", anywhere, usage{0, 0, []string{"min", "max"}, "@length(max=4096)"}, narrowing((*args).lengthBody), withType},
		{"format", anywhere, usage{1, 1, nil, "@format(uri)"}, narrowing((*args).formatBody), withType},
		{"embeddedResource", anywhere, usage{0, 0, nil, "@embeddedResource()"}, narrowing((*args).resourceBody), withType},
		{"optional", anywhere, usage{1, many, nil, "@optional(FIELD)"}, relaxing((*args).makeOptional), withType},
		{"omit", anywhere, usage{1, many, nil, "@omit(FIELD)"}, relaxing((*args).omit), withType},
		{"noDefault", anywhere, usage{1, many, nil, "@noDefault(FIELD)"}, relaxing((*args).dropDefault), withType},
	}
}

// importAttributes spell what only imported CRDs have.
func importAttributes() []*attributeRow {
	return []*attributeRow{
		{"enum", anywhere, usage{1, many, nil, `@enum(["a"], ["b"])`}, narrowing((*args).enumBody), withType},
		{"required", anywhere, usage{1, many, nil, "@required(KEY)"}, narrowing((*args).requiredBody), withType},
		{"nullable", anywhere, usage{0, 0, nil, "@nullable()"}, marking(kindAny, marks{nullKeyword: true}),
			merging{ofMarks: later(func(m *marks) *bool { return &m.nullKeyword })}},
		{"preserveUnknownFields", anywhere, usage{0, 0, nil, "@preserveUnknownFields()"}, marking(kindList|kindStruct, marks{preserve: true}),
			merging{ofMarks: later(func(m *marks) *bool { return &m.preserve })}},
		{"bareIntOrString", anywhere, usage{0, 0, nil, "@bareIntOrString()"}, marking(kindInt|kindString, marks{bare: true}),
			merging{ofMarks: later(func(m *marks) *bool { return &m.bare })}},
		{"uncheckedKeys", anywhere, usage{0, 0, nil, "@uncheckedKeys()"}, marking(kindStruct, marks{uncheckedKeys: true}),
			merging{ofMarks: later(func(m *marks) *bool { return &m.uncheckedKeys })}},
		{"verbatim", anywhere, usage{1, 1, nil, "@verbatim({additionalProperties: true})"}, noting((*args).noteVerbatim),
			merging{ofValue: noteSlot(func(n *model.Notes) *model.Value { return &n.Verbatim }), inAlternatives: inAll}},
	}
}

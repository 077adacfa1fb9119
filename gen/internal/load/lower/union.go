package lower

import (
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A CRD declares every field outside its oneOf and anyOf, and Go needs one struct. So a field that
// only alternatives declare is hoisted: its type moves to the struct, and the alternative keeps
// what sets it apart.

// union lowers a disjunction of structs. Each is closed, so it forbids the fields of the others.
func (l *Lowerer) union(pos diag.Pos, options []*value) *body {
	out := &object{}
	branches := l.hoistFields(out, options)
	for _, v := range branches {
		// "{a!: _} | {b!: _}" leaves the types to the struct around it.
		for _, f := range v.body.object.fields {
			if out.field(f.name) == nil && !f.value.forbidden() {
				out.fields = append(out.fields, f.with(func(f *field) { f.presence = optional }))
			}
		}
	}
	// What all alternatives say alike of a field is said once, outside.
	for i, f := range out.fields {
		first := branches[0].body.object.field(f.name)
		if first == nil || slices.ContainsFunc(branches, func(v *value) bool {
			other := v.body.object.field(f.name)
			return other == nil || other.presence != first.presence
		}) {
			continue
		}
		out.fields[i] = f.with(func(f *field) { f.presence = first.presence })
		if !slices.ContainsFunc(branches, func(v *value) bool { return v.body.object.field(f.name).value.body != top }) {
			for n, v := range branches {
				branches[n] = withFields(v, slices.DeleteFunc(slices.Clone(v.body.object.fields), func(g *field) bool { return g.name == f.name }))
			}
		}
	}
	var exclusive []string
	simple := true
	for _, v := range branches {
		o := v.body.object
		simple = simple && len(o.fields) == 1 && o.fields[0].presence != optional && o.fields[0].value.body == top && !slices.Contains(exclusive, o.fields[0].name)
		for _, f := range o.fields {
			if !slices.Contains(exclusive, f.name) {
				exclusive = append(exclusive, f.name)
			}
		}
		out.open = out.open || o.open
	}
	if simple {
		return &body{kinds: kindStruct, object: out, logic: []logic{{pos, model.OneOf, branches}}}
	}
	for i, v := range branches {
		if !v.body.object.open {
			branches[i] = withFields(v, append(slices.Clone(v.body.object.fields), forbid(v.pos, v.body.object, exclusive)...))
		}
	}
	return &body{kinds: kindStruct, object: out, logic: []logic{{pos, model.AnyOf, branches}}}
}

func withFields(v *value, fields []*field) *value {
	return v.withBody(v.body.withObject(func(o *object) { o.fields = fields }))
}

// forbid returns a field that admits nothing for each of names that o lacks.
func forbid(pos diag.Pos, o *object, names []string) (fields []*field) {
	for _, name := range names {
		if o.field(name) == nil {
			fields = append(fields, &field{pos: pos, name: name, value: &value{pos: pos, body: bottom}})
		}
	}
	return fields
}

// hoist declares the fields that only a matchN or an "if" of b gives a type.
func (l *Lowerer) hoist(b *body) *body {
	if b.kinds&kindStruct == 0 || len(b.logic)+len(b.conditionals) == 0 || b.object != nil && b.object.elem != nil {
		return b
	}
	o := &object{}
	if b.object != nil {
		*o = *b.object
		o.fields = slices.Clone(o.fields)
	}
	declared := len(o.fields)
	out := *b
	out.logic = slices.Clone(b.logic)
	for i, lg := range out.logic {
		if lg.op != model.Not {
			out.logic[i].branches = l.hoistFields(o, lg.branches)
		}
	}
	out.conditionals = l.hoistConditionals(o, b.conditionals)
	if len(o.fields) == declared {
		return b
	}
	out.kinds, out.object = kindStruct, o
	return &out
}

// hoistConditionals also forbids each hoisted field where no condition that declares it holds.
func (l *Lowerer) hoistConditionals(o *object, conditionals []conditional) []conditional {
	declared := len(o.fields)
	var bodies []*value
	for _, c := range conditionals {
		bodies = append(bodies, c.then)
	}
	out := slices.Clone(conditionals)
	for i, then := range l.hoistFields(o, bodies) {
		out[i].then = then
	}
	for _, f := range o.fields[declared:] {
		var when []*value
		var texts []string
		for _, c := range conditionals {
			if b := c.then.body; b != nil && b.object != nil && b.object.field(f.name) != nil {
				when, texts = append(when, c.when), append(texts, c.text)
			}
		}
		unless := logicOf(f.pos, model.Not, logicOf(f.pos, model.AnyOf, when...))
		out = append(out, conditional{f.pos, "!(" + strings.Join(texts, " || ") + ")", unless, structOf(f.pos, forbid(f.pos, &object{}, []string{f.name})...)})
	}
	return out
}

// hoistFields adds to o, as optional, the fields that the branches declare and o does not. It
// returns what is left of the branches.
func (l *Lowerer) hoistFields(o *object, branches []*value) []*value {
	branches = slices.Clone(branches)
	var names []string
	uses := map[string][]*field{}
	for i, v := range branches {
		if v = l.force(v); v.body == nil || v.body.object == nil {
			continue
		}
		branches[i] = withFields(v, slices.Clone(v.body.object.fields))
		for j, f := range v.body.object.fields {
			if o.field(f.name) != nil || f.value.forbidden() {
				continue
			}
			if uses[f.name] == nil {
				names = append(names, f.name)
			}
			own := *f
			branches[i].body.object.fields[j], uses[f.name] = &own, append(uses[f.name], &own)
		}
	}
	for _, name := range names {
		if f := l.common(uses[name], len(branches)); f != nil {
			o.fields = append(o.fields, f)
		}
	}
	return branches
}

// common returns the field that stands for all uses of one name, or nil if none gives it a type. It
// removes from the uses what that field says.
func (l *Lowerer) common(uses []*field, branches int) *field {
	typed := slices.DeleteFunc(slices.Clone(uses), func(f *field) bool { return f.value.body == top })
	if len(typed) == 0 {
		return nil
	}
	out := typed[0].with(func(f *field) { f.presence, f.decl, f.embed = optional, nil, nil })
	out = l.acrossAlternatives(out, typed)
	var values []*value
	same := true
	for _, f := range typed {
		v := l.force(f.value)
		values = append(values, v)
		same = same && v.body == values[0].body && v.ref == values[0].ref && v.fallback == values[0].fallback
	}
	if fallback := values[0].fallback; same && fallback != "" && (len(uses) < branches || branches == 1) {
		out.value = l.fail(out.pos, "bad-default", "the server would set %s to %s for every alternative, not only this one; remove the default, or declare the field outside", out.name, fallback)
	}
	if same {
		for _, f := range typed {
			if f.presence == regular && values[0].fallback != "" {
				f.presence = optional
			}
			*f = field{pos: f.pos, name: f.name, presence: f.presence, value: &value{pos: f.pos, body: top}}
		}
		return out
	}
	if slices.ContainsFunc(values, func(v *value) bool { return v.body == nil || v.body.kinds&(kindList|kindStruct) != 0 }) {
		out.value = l.fail(typed[1].pos, "unsupported", "%s has different types in these alternatives, and a CRD gives a field one; use one definition for it in all, or different field names", out.name)
		return out
	}
	joined := l.join(out.pos, values)
	out.value = &value{pos: out.pos, notes: out.value.notes, body: joined.body}
	if joined.body != broken {
		out.value.body = &body{kinds: joined.body.kinds, Constraints: model.Constraints{Enum: joined.body.Enum}}
	}
	return out
}

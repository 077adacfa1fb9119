package lower

import (
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// A field that only an "if" declares is hoisted like that of a union. It gets a guard: a conditional
// that forbids it where no "if" that declares it holds.

// A guard holds while its field has been declared by nothing else.
type guard struct {
	path []string
	by   *hoisting
}

// hoistConditionals adds to o, and to the structs written in place below it, the fields that only
// conditionals declare. It reports whether there were any.
func (l *Lowerer) hoistConditionals(o *object, conditionals []conditional) (_ []conditional, changed bool) {
	out := l.reopen(o, l.flatten(conditionals))
	bodies := make([]*value, len(out))
	for i, c := range out {
		if !c.hoisted {
			l.checkBody(c)
		}
		bodies[i] = c.then
	}
	bodies, guards := l.hoistAt(o, nil, out, bodies)
	for i := range out {
		out[i].then, out[i].hoisted = bodies[i], true
	}
	return append(out, guards...), guards != nil
}

// flatten turns "if a {if b {…}}" into "if a && b {…}".
func (l *Lowerer) flatten(conditionals []conditional) (out []conditional) {
	for _, c := range conditionals {
		then := l.force(c.then)
		if c.hoisted || then.body == nil || then.def != nil || len(then.body.conditionals) == 0 {
			out = append(out, c)
			continue
		}
		c.then = then.withBody(then.body.with(func(b *body) {
			b.conditionals = slices.DeleteFunc(slices.Clone(b.conditionals), func(c conditional) bool { return !c.hoisted })
		}))
		out = append(out, c)
		for _, inner := range l.flatten(then.body.conditionals) {
			if !inner.hoisted {
				inner.when, inner.text = logicOf(inner.pos, model.AllOf, c.when, inner.when), conjoin(c.text, inner.text)
				out = append(out, inner)
			}
		}
	}
	return out
}

func conjoin(texts ...string) string {
	for i, text := range texts {
		if len(texts) > 1 && strings.Contains(text, "||") {
			texts[i] = "(" + text + ")"
		}
	}
	return strings.Join(texts, " && ")
}

func (l *Lowerer) checkBody(c conditional) {
	if o := objectOf(l.force(c.then).body); o != nil && o.open && o.among == nil {
		l.found.Errorf(c.pos, "unsupported", "a CRD keeps unknown fields always or never; move the ... out of the if")
	}
}

// reopen takes back the fields that an embedded definition has hoisted and another "if" declares too.
func (l *Lowerer) reopen(o *object, conditionals []conditional) []conditional {
	var names []string
	conditionals = slices.DeleteFunc(slices.Clone(conditionals), func(c conditional) bool {
		again := c.guard != nil && len(c.guard.path) == 1 && o.field(c.guard.path[0]).claim(c.guard.by) != nil &&
			slices.ContainsFunc(conditionals, func(other conditional) bool { return !other.hoisted && l.declares(other.then, c.guard.path[0]) })
		if again {
			names = append(names, c.guard.path[0])
		}
		return again
	})
	o.fields = slices.DeleteFunc(o.fields, func(f *field) bool { return slices.Contains(names, f.name) })
	for i, c := range conditionals {
		if then := objectOf(c.then.body); then != nil && names != nil {
			fields := slices.Clone(then.fields)
			for j, f := range fields {
				if slices.Contains(names, f.name) {
					fields[j] = f.declared()
				}
			}
			conditionals[i].then = withFields(c.then, fields)
		}
	}
	return conditionals
}

func (l *Lowerer) declares(v *value, name string) bool {
	o := objectOf(l.force(v).body)
	return o != nil && o.field(name) != nil && !o.field(name).value.forbidden()
}

// hoistAt works on the struct o at path. bodies has what each conditional says of o.
func (l *Lowerer) hoistAt(o *object, path []string, conditionals []conditional, bodies []*value) (_ []*value, guards []conditional) {
	declared := len(o.fields)
	var speaking []conditional
	for i, c := range conditionals {
		if b := objectOf(l.force(bodies[i]).body); b != nil && slices.ContainsFunc(b.fields, func(f *field) bool { return o.field(f.name) == nil }) {
			speaking = append(speaking, c)
		}
	}
	bodies = l.hoistBranches(o, bodies, areExclusive(speaking))
	for _, f := range o.fields[declared:] {
		f.claims[0].partial, f.claims[0].conditional = true, true
		guards = append(guards, l.guardOf(f, path, conditionals, bodies))
	}
	for i, f := range o.fields[:declared] {
		if f.value.def != nil || f.decl != nil || f.value.body == nil || !f.value.body.isStruct() ||
			!slices.ContainsFunc(bodies, func(v *value) bool { return l.declares(v, f.name) }) {
			continue
		}
		inner, parts := *f.value.body.object, make([]*value, len(bodies))
		inner.fields = slices.Clone(inner.fields)
		for n, v := range bodies {
			if parts[n] = structOf(v.pos); l.declares(v, f.name) {
				parts[n] = v.body.object.field(f.name).value
			}
		}
		parts, more := l.hoistAt(&inner, slices.Concat(path, []string{f.name}), conditionals, parts)
		if more == nil {
			continue
		}
		l.checkDeclaredOnce(f.value.body, &inner)
		o.fields[i] = f.with(func(f *field) { f.value = f.value.withBody(f.value.body.with(func(b *body) { b.object = &inner })) })
		for n, v := range bodies {
			if l.declares(v, f.name) {
				fields := slices.Clone(v.body.object.fields)
				at := slices.IndexFunc(fields, func(g *field) bool { return g.name == f.name })
				fields[at] = fields[at].with(func(g *field) { g.value = parts[n] })
				bodies[n] = withFields(v, fields)
			}
		}
		guards = append(guards, more...)
	}
	return bodies, guards
}

// checkDeclaredOnce refuses a field that b's own conditionals declare, and those of an outer struct too.
func (l *Lowerer) checkDeclaredOnce(b *body, now *object) {
	for _, f := range now.fields[len(b.object.fields):] {
		if slices.ContainsFunc(l.flatten(b.conditionals), func(c conditional) bool { return l.declares(c.then, f.name) }) {
			l.found.Errorf(f.pos, "unsupported", "an if on this struct's fields declares %s, and so does one on those of an outer struct; declare it outside both", f.name)
		}
	}
}

func (l *Lowerer) guardOf(f *field, path []string, conditionals []conditional, bodies []*value) conditional {
	var declaring []conditional
	for i, c := range conditionals {
		if l.declares(bodies[i], f.name) {
			declaring = append(declaring, c)
		}
	}
	path = slices.Concat(path, []string{f.name})
	out := unless(declaring, below(f.pos, path, optional, &value{pos: f.pos, body: bottom}))
	out.guard = &guard{path, f.claims[0].by}
	return out
}

// guards reports whether g still forbids its field in the struct holder.
func (b brancher) guards(g *guard, holder *body) bool {
	var f *field
	var o *object
	for _, name := range g.path {
		if o = objectOf(holder); o == nil || o.field(name) == nil {
			return false
		}
		f = o.field(name)
		holder = b.resolved(f.declared().value).body
	}
	c := f.claim(g.by)
	if c != nil && !c.opened && o.open {
		b.found.Warnf(f.pos, "open-union", "with ..., CUE admits any value in %s where the if does not hold, and a CRD gives it this type always; declare the field outside the if", f.name)
	}
	return c != nil && !c.opened && !o.open
}

// areExclusive reports whether the conditions compare one field with different values.
func areExclusive(conditionals []conditional) bool {
	seen := map[model.Value]bool{}
	name := ""
	for i, c := range conditionals {
		b := c.when.body
		if b == nil || b.object == nil || len(b.object.fields) != 1 {
			return false
		}
		f := b.object.fields[0]
		if f.value.body == nil || len(f.value.body.Enum) != 1 || i > 0 && f.name != name || seen[f.value.body.Enum[0].Value] {
			return false
		}
		name, seen[f.value.body.Enum[0].Value] = f.name, true
	}
	return true
}

package lower

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// assume notes the defaults of o's fields, which the tests beside them have to allow for.
func (b *brancher) assume(o *object, holder *body) {
	if o == nil || b.strict {
		return
	}
	assumed := maps.Clone(b.assumed)
	for _, f := range o.fields {
		if c := b.resolved(f.within(objectOf(holder)).value).fallback; c != "" && c != b.defaultIn(holder, f.name) {
			if assumed == nil {
				assumed = map[string]model.Value{}
			}
			assumed[pathKey(b.path, f.name)] = c
		}
	}
	b.assumed = assumed
}

func (b brancher) defaultIn(holder *body, name string) model.Value {
	if o := objectOf(holder); o != nil && o.field(name) != nil {
		return b.resolved(o.field(name).declared().value).fallback
	}
	return ""
}

func objectOf(b *body) *object {
	if b == nil {
		return nil
	}
	return b.object
}

func anything(pos diag.Pos) *model.Type {
	return &model.Type{Pos: pos, Shape: model.Any{}, Constraints: &model.Constraints{}}
}

// fields adds to c what o says of the fields of a value of type t.
func (b brancher) fields(c *model.Constraints, o *object, holder *body, t *model.Type) {
	var absent []string
	for _, f := range o.fields {
		switch f = f.within(objectOf(holder)); {
		case f.own == nil && f.claims != nil && (b.when != nil && !b.sealed || b.path != nil && !b.matching) && isUndeclared(t, holder, f.name):
			b.fieldType(f.pos, t, f.name) // reports it
		case lacks(t, f.name) && (f.own != nil || f.claims != nil || o.among != nil && f.value.forbidden()):
			// "&" has taken the field away.
			if f.presence != optional {
				c.Required = append(slices.Clip(c.Required), f.name)
			}
		case f.value.forbidden():
			if b.fieldType(f.pos, t, f.name) != nil {
				absent = append(absent, f.name)
			}
		default:
			b.field(c, f, holder, t)
		}
	}
	b.forbid(c, t, append(absent, b.excluded(o, holder, t)...))
}

// lacks reports whether t is a struct that cannot have the field.
func lacks(t *model.Type, name string) bool {
	s, isStruct := t.Shape.(*model.Struct)
	return isStruct && !s.Open && s.Field(name) == nil
}

// isUndeclared reports whether a struct that was written in place has never had the field.
func isUndeclared(t *model.Type, holder *body, name string) bool {
	return lacks(t, name) && t.Def != nil && t.Def.Inline && objectOf(holder) != nil && holder.object.field(name) == nil
}

// excluded returns the fields of t that o forbids by not declaring them.
func (b brancher) excluded(o *object, holder *body, t *model.Type) (names []string) {
	s, isStruct := t.Shape.(*model.Struct)
	switch {
	case o.among != nil && objectOf(holder) != nil:
		for _, f := range holder.object.fields {
			if o.excludes(f) && !lacks(t, f.name) {
				names = append(names, f.name)
			}
		}
	case o.open:
	case isAny(t) && (o.closed || !b.matching), o.closed && b.sealed && (!isStruct || s.Open):
		b.skip(t.Pos, t, "unknown fields")
	case o.closed && b.sealed:
		for _, f := range s.Fields {
			if o.field(f.Name) == nil && !f.Implicit {
				names = append(names, f.Name)
			}
		}
	}
	return names
}

// forbid adds to c that a value of type t has none of the fields.
func (b brancher) forbid(c *model.Constraints, t *model.Type, names []string) {
	var absent []*model.Constraints
	for _, name := range names {
		b.blind = b.blind || isNullable(t, name)
		absent = append(absent, &model.Constraints{Required: []string{name}})
	}
	// A rule or a demand of its own for each makes for a precise message.
	if len(absent) > 1 && b.where == inLogic {
		absent = []*model.Constraints{anyOf(t.Pos, absent)}
	}
	for _, present := range absent {
		c.Logic = append(c.Logic, negation(t.Pos, present).Logic...)
	}
}

func isNullable(t *model.Type, name string) bool {
	s, isStruct := t.Shape.(*model.Struct)
	return isStruct && s.Field(name) != nil && s.Field(name).Type.Nullable
}

func (b brancher) field(c *model.Constraints, f *field, holder *body, t *model.Type) {
	child := b.fieldType(f.pos, t, f.name)
	if child == nil {
		return
	}
	s, isStruct := t.Shape.(*model.Struct)
	_, isMap := t.Shape.(*model.Map)
	declared := isStruct && s.Field(f.name) != nil || (isMap || isAny(t)) && b.where == inLogic
	v := b.resolved(f.value)
	if isStruct && declared {
		v = b.withoutAttributes(f, v, s.Field(f.name))
	}
	b.guarded = b.guarded && isStruct && declared
	needed := b.isNeeded(f, v, child, b.guarded && s.Field(f.name).Required)
	if already := f.own != nil && isStruct && declared && s.Field(f.name).Required && b.where != inLogic; needed && !already {
		c.Required = append(slices.Clip(c.Required), f.name)
	}
	var inner *body
	if o := objectOf(holder); o != nil && o.field(f.name) != nil {
		inner = b.resolved(o.field(f.name).declared().value).body
		b.sealed = b.sealed || slices.ContainsFunc(o.field(f.name).claims, func(c claim) bool { return c.opened })
	}
	below := b
	below.path = append(slices.Clip(b.path), f.name)
	demands := never(f.pos) // of a member whose type "&" has ruled out
	if f.own == nil || v.body.kinds.class()&shapeKinds(child.Shape) != 0 {
		demands = below.branch(v, inner, child)
	}
	if f.own != nil {
		demands.Min, demands.Max = unlessSame(demands.Min, child.Constraints.Min), unlessSame(demands.Max, child.Constraints.Max)
	}
	if child.Nullable {
		b.null(c, f, demands, needed)
	}
	if b.blind = b.blind || isAny(t) && !demands.IsZero(); !demands.IsZero() && !declared && !isAny(t) {
		b.found.Errorf(f.pos, "unsupported", "a CRD can constrain %s here only if the struct declares it; add the field outside", f.name)
	} else if !demands.IsZero() || f.listed && b.where == inLogic && declared && !isAny(t) {
		c.Fields = append(c.Fields, model.FieldConstraints{Name: f.name, Constraints: demands})
	}
}

// unlessSame drops a bound that the field's own type has, such as a limit of an int32.
func unlessSame(b, outer *model.Bound) *model.Bound {
	if b != nil && outer != nil && b.Value.Cmp(outer.Value) == 0 && b.Exclusive == outer.Exclusive {
		return nil
	}
	return b
}

// withoutAttributes refuses the attributes of f that the struct's own field lacks, and takes the others off v.
func (b brancher) withoutAttributes(f *field, v *value, outer *model.Field) *value {
	for name, differs := range map[string]bool{
		"gate": f.gate != "" && f.gate != outer.Gate, "was": f.was.Paths() != nil && f.was != outer.Was,
		"depth": f.depth != 0 && f.depth != outer.Depth, "go": f.goName != "" && f.goName != outer.Go.Name,
	} {
		if differs && f.decl == nil {
			b.found.Errorf(f.pos, "misplaced-attribute", "%s is declared outside too, so its @%s belongs there", f.name, name)
		}
	}
	return v.with(func(v *value) { v.immutable = v.immutable && !outer.Immutable })
}

// isNeeded reports whether the branch demands that f is there, and sees to its default. always means
// that the struct itself requires f.
func (b brancher) isNeeded(f *field, v *value, child *model.Type, always bool) bool {
	if v.fallback == "" {
		assumed := b.assumed[pathKey(b.path, f.name)]
		return f.presence != optional && (assumed == "" || b.admits(v, assumed, true) == no)
	}
	inherited := v.def != nil && v.def.value != nil && v.def.value.fallback == v.fallback
	switch full := child.Defaulted(v.fallback); {
	case b.matching || v.fallback == model.Null || child.Default == full || child.Default != "" && inherited:
	case child.Default != "":
		b.found.Errorf(v.fallbackAt, "bad-default", "%s has the default %.60s outside, which the server applies in every case; remove one of the two", f.name, child.Default)
	case !b.guarded && isAny(child):
		b.skip(v.fallbackAt, child, "defaults")
	case !b.guarded:
		b.found.Errorf(v.fallbackAt, "bad-default", "nothing tells when this default of %s applies; give each alternative a tag or a required field of its own, or declare %[1]s outside", f.name)
	case b.admits(f.declared().value, v.fallback, false) == no || child.Check(full) != nil:
		b.found.Errorf(v.fallbackAt, "bad-default", "the default %.200s does not fit its type; correct the default, or widen the type", v.fallback)
	case always && f.presence == regular:
		b.found.Errorf(v.fallbackAt, "bad-default", "%s is required outside, so the server would refuse an object that relies on this default; write %[1]s?: there, or remove the default", f.name)
	default:
		b.defaults = append(b.defaults, model.LateDefault{
			Pos: v.fallbackAt, When: allOf(b.when), Text: strings.Join(b.texts, " and "), Path: append(slices.Clip(b.path), f.name), Value: full,
		})
	}
	return f.presence == required
}

// null adds to c what f says of a null, which the field's type admits. Keywords pass it, but for
// an enum, and a rule takes it for absent.
func (b brancher) null(c *model.Constraints, f *field, demands *model.Constraints, needed bool) {
	switch admitted := b.admitsNull(b.resolved(f.value)); {
	case b.where == inConditional:
		b.blind = b.blind || admitted == needed
	case admitted && demands.Enum != nil:
		demands.Logic, demands.Enum = append(demands.Logic, model.Logic{Pos: f.pos, Op: model.AnyOf, Branches: []*model.Constraints{{Enum: demands.Enum}}}), nil
	case !admitted && demands.Enum == nil:
		isNull := atPath([]string{f.name}, never(f.pos), true)
		c.Logic = append(c.Logic, model.Logic{Pos: f.pos, Op: model.Not, Branches: []*model.Constraints{isNull}, Message: f.name + " must not be null"})
	}
}

// documentDefaults tells the author, and the readers of the API, of the defaults that the server leaves out.
func (l *Lowerer) documentDefaults(t *model.Type, defaults []model.LateDefault) {
	for _, d := range defaults {
		l.found.Warnf(d.Pos, "late-default", "the API server cannot apply a default that holds only when %s; the description states it and Go supplies it, but other clients see no %s", d.Text, strings.Join(d.Path, "."))
		subject := "It"
		if len(d.Path) > 1 {
			subject = strings.Join(d.Path[1:], ".")
		}
		f := t.Shape.(*model.Struct).Field(d.Path[0]).Type
		f.Doc = strings.TrimSpace(f.Doc + "\n\n" + subject + " counts as " + string(d.Value) + " if it is not set and " + d.Text + ".")
		f.Upstream = false
	}
}

// fieldType returns nil, and reports it, if a value of type t cannot have the named field.
func (l *Lowerer) fieldType(pos diag.Pos, t *model.Type, name string) *model.Type {
	var names []string
	switch s := t.Shape.(type) {
	case model.Any:
		return anything(pos)
	case *model.Map:
		return s.Value
	case *model.Struct:
		if f := s.Field(name); f != nil {
			return f.Type
		}
		if s.Open || slices.ContainsFunc(s.Omitted, func(f *model.Field) bool { return f.Name == name }) {
			return anything(pos)
		}
		names = s.Names()
	}
	l.found.Errorf(pos, "unknown-field", "the struct has no field %s%s", name, cmp.Or(diag.Suggest(name, names), "; declare it"))
	return nil
}

func (l *Lowerer) checkPath(pos diag.Pos, t *model.Type, path []string) {
	for _, name := range path {
		if t = l.fieldType(pos, t, name); t == nil {
			return
		}
	}
}

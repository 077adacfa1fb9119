package lower

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// finisher is the state of the last step.
type finisher struct {
	// finished has a nil entry while a body is being finished.
	finished   map[finishKey]*finished
	forced     map[*value]*value
	shared     map[sharedKey]*model.Constraints
	queue      []*definition
	unfinished []pendingForms
	// trail has the fields from the definition being finished down to the current value.
	trail []*field
	// depths counts how often each field with @depth is on the trail.
	depths     map[diag.Pos]int
	depthsKey  string
	objectMeta *model.Def
	// hasConditionals means that some type has one.
	hasConditionals bool
}

type finishKey struct {
	body   *body
	depths string
}

// finished is a body as the model has it.
type finished struct {
	shape       model.Shape
	constraints *model.Constraints
	found       diag.List
	traits
}

// traits hold for a type if they do for anything inside it.
type traits struct {
	// unrolls means that there is a @depth, so the result depends on the way here.
	unrolls bool
	// faulty means that a part has been refused, so checks on the whole would only echo that.
	faulty bool
}

func (t *traits) add(other traits) {
	t.unrolls, t.faulty = t.unrolls || other.unrolls, t.faulty || other.faulty
}

func newFinisher() finisher {
	return finisher{finished: map[finishKey]*finished{}, forced: map[*value]*value{}, shared: map[sharedKey]*model.Constraints{}, depths: map[diag.Pos]int{}}
}

func refused() *finished {
	return &finished{shape: model.Any{}, constraints: &model.Constraints{}, traits: traits{faulty: true}}
}

// modelDef returns the definition in the model. Its Type is set by finishQueued.
func (l *Lowerer) modelDef(d *definition) *model.Def {
	if d.model != nil {
		return d.model
	}
	d.model = &model.Def{Pos: d.pos, Package: d.pkg.model, Name: d.name, Inline: d.decl == nil}
	l.byModel[d.model] = d
	d.found = append(d.found, l.hold(func() { d.model.Binding = l.modelBinding(d) })...)
	if d.alias != nil {
		d.model.Alias = l.modelDef(d.alias)
	}
	if d.pkg.model.Builtin {
		d.model.GoName = typeName(d.name)
		d.pkg.model.Defs = append(d.pkg.model.Defs, d.model)
	}
	l.queue = append(l.queue, d)
	return d.model
}

func (l *Lowerer) finishQueued() {
	for ; len(l.queue) > 0; l.queue = l.queue[1:] {
		d := l.queue[0]
		d.found = append(d.found, l.hold(func() {
			d.model.Type, _ = l.finish(d.value)
			d.model.Type.Def, d.model.Go = d.model, l.modelGoDecl(d)
			l.finishForms()
		})...)
	}
}

// resolved is force for the last step, where each reference must give the same body every time.
func (l *Lowerer) resolved(v *value) *value {
	if v.pending == nil {
		return l.force(v)
	}
	if l.forced[v] == nil {
		l.forced[v] = l.force(v)
	}
	return l.forced[v]
}

// finish returns the model's type for a value.
func (l *Lowerer) finish(v *value) (*model.Type, traits) {
	defer l.blame(v.pos)()
	v = l.resolved(v)
	done := l.finishBody(v)
	t := &model.Type{Pos: v.pos, Shape: done.shape, Constraints: done.constraints, Nullable: v.nullable || v.body.nullKeyword, Notes: v.notes.model()}
	if v.def != nil && v.def.pkg != nil && (done.shape != model.Any{} || !done.faulty) {
		t.Def = l.modelDef(v.def)
	}
	if v.nullable && t.Constraints.Enum != nil {
		// The server refuses null wherever the enum keyword stands, even if it lists null.
		c := *t.Constraints
		c.Enum, c.Logic = nil, append(slices.Clip(c.Logic), model.Logic{Pos: v.pos, Op: model.AnyOf, Branches: []*model.Constraints{{Enum: c.Enum}}})
		t.Constraints = &c
	}
	if len(v.siblings) > 0 {
		l.found.Errorf(v.siblings[0].Pos, "sibling", "a bound cannot name a field outside its list or map, nor an if one outside its map; say it with @cel beside that field")
	}
	if !done.faulty {
		l.checkValues(t, v)
		l.checkVerbatim(t)
	}
	return t, done.traits
}

// checkValues sets the default, and holds it and the example against the type. CUE checks neither.
func (l *Lowerer) checkValues(t *model.Type, v *value) {
	if v.fallback != "" && v.fallback != model.Null {
		full := t.Defaulted(v.fallback)
		if len(full) > maxDefault {
			l.found.Errorf(v.fallbackAt, "limit", "with those of its fields, the default is larger than the limit of %d KiB", maxDefault>>10)
		} else if err := t.Check(full); err != nil {
			l.found.Errorf(v.fallbackAt, "bad-default", "the default %.200s does not fit its type: %v; correct the default, or widen the type", v.fallback, err)
		} else {
			t.Default, t.DefaultPos = full, v.fallbackAt
		}
	}
	if t.Example == "" {
		return
	}
	switch err := t.Check(t.Defaulted(t.Example)); {
	case err == nil:
	case v.def != nil && v.def.value != v && t.Example == v.def.value.notes.rest().Example:
		t.Example = "" // the definition's, which this place has narrowed
	default:
		l.found.Warnf(v.pos, "bad-example", "the example %.200s does not fit its type: %v; correct it", t.Example, err)
	}
}

func (l *Lowerer) finishBody(v *value) *finished {
	if v.body == broken {
		return refused()
	}
	if done := l.finished[finishKey{body: v.body}]; done != nil && !done.unrolls {
		l.inherited = append(l.inherited, done.found...)
		return done
	}
	key := finishKey{v.body, l.depthsKey}
	done, seen := l.finished[key]
	if seen && done == nil {
		return l.recursion(v)
	}
	if !seen && len(l.trail) > maxChain {
		l.found.Errorf(v.pos, "limit", "fields nest deeper than the limit of %d; make a part schemaless with {...}", maxChain)
		return refused()
	}
	if seen {
		l.inherited = append(l.inherited, done.found...)
		return done
	}
	l.finished[key] = nil
	found := l.remember(func() { done = l.shapeAndConstraints(v) })
	if l.finished[key], done.found = done, found; !done.unrolls {
		l.finished[finishKey{body: v.body}] = done
	}
	return done
}

func (l *Lowerer) recursion(v *value) *finished {
	name := "this type"
	if v.def != nil {
		name = "#" + v.def.name
	}
	if len(l.trail) == 0 {
		l.found.Errorf(v.pos, "recursion", "%s contains itself, and a CRD cannot refer to itself; put the inner one into a struct field with @depth(n)", name)
		return refused()
	}
	f := l.trail[len(l.trail)-1]
	l.found.Errorf(f.pos, "recursion", "%s contains itself through the field %s, and a CRD cannot refer to itself; add @depth(n) to the field to unroll it n times", name, f.name)
	return refused()
}

func (l *Lowerer) shapeAndConstraints(v *value) *finished {
	before := len(*l.found)
	done := &finished{}
	if done.shape = l.shape(v, &done.traits); done.shape == nil {
		return refused()
	}
	done.constraints = l.constraints(v, done.shape, done.faulty)
	if slices.ContainsFunc((*l.found)[before:], func(f diag.Finding) bool { return f.Severity == diag.Error && f.Rule != "bad-default" }) {
		// Later stages would only echo the fault.
		done.faulty = true
		done.constraints.Rules, done.constraints.Comparisons, done.constraints.Conditionals, done.constraints.Logic = nil, nil, nil, nil
	}
	done.constraints = l.share(v, done)
	return done
}

// A sharedKey stands for constraints that have no more than an enum and sizes, with -1 for no limit.
type sharedKey struct {
	enum  string
	sizes [4]int64
}

// share returns equal constraints that another type has already, where that makes no two types identical:
// a list, map or struct differs by its shape, and an enum that is written in place by its definition.
func (l *Lowerer) share(v *value, done *finished) *model.Constraints {
	c, t := done.constraints, model.Type{Shape: done.shape}
	isInline := v.def != nil && v.def.decl == nil && v.def.value != nil && v.def.value.body == v.body
	rest := *c
	rest.Enum, rest.Items, rest.Properties = nil, model.Count{}, model.Count{}
	if t.IsFlat() && !isInline || done.faulty || !rest.IsZero() {
		return c
	}
	var key sharedKey
	var enum strings.Builder
	for _, e := range c.Enum {
		enum.WriteString(string(e.Value) + strconv.Quote(e.Doc))
	}
	key.enum = enum.String()
	for i, size := range []*int64{c.Items.Min, c.Items.Max, c.Properties.Min, c.Properties.Max} {
		if key.sizes[i] = -1; size != nil {
			key.sizes[i] = *size
		}
	}
	l.shared[key] = cmp.Or(l.shared[key], c)
	return l.shared[key]
}

func isRequired(f *field, v *value) bool {
	return f.presence == required || f.presence == regular && v.fallback == ""
}

func depthsKey(depths map[diag.Pos]int) string {
	var parts []string
	for pos, n := range depths {
		if n > 0 {
			parts = append(parts, pos.String()+"="+strconv.Itoa(n))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

package lower

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A position is where constraints stand, which limits what they can say. A later one holds for all
// that lies inside it.
type position int

const (
	onType position = iota
	// inMember is a member of a union that can be told from the others. Each of its demands becomes a
	// keyword or a rule, whichever suits it.
	inMember
	inLogic
	// inConditional becomes a rule, to which a null is absent.
	inConditional
)

// A brancher says what alternatives and conditions demand of a value whose type is finished. It is
// copied on the way down.
type brancher struct {
	*Lowerer
	*survey
	where position
	// strict is set where to demand less may refuse more: below "not" and "oneOf", and in a condition.
	strict bool
	// matching is set below matchN, which only tests a value and so gives it no default.
	matching bool
	// sealed means that a definition forbids the fields that it lacks. It does not where it is embedded,
	// at any depth, as the body of an "if" is.
	sealed bool
	// guarded means that the branch applies just where all of when hold for the type itself.
	guarded bool
	when    []*model.Constraints
	texts   []string
	// path leads from the type to the value.
	path []string
	// assumed has the defaults of the enclosing members, by path.
	assumed map[string]model.Value
}

// A survey is what the branches of one type have come across.
type survey struct {
	owner    *model.Type
	defaults []model.LateDefault
	rules    []*model.Rule
	// asKeywords marks an imported schema that has no type, and whose branches stand for its own keywords.
	asKeywords bool
	// unchecked names what no keyword can demand of JSON that has no type.
	unchecked []string
	// blind means that a rule would judge otherwise than CUE.
	blind   bool
	entered map[*body]bool
}

// allConstraints returns what v says of a value of type t, which is its own.
func (l *Lowerer) allConstraints(v *value, t *model.Type) *model.Constraints {
	restated, _ := v.notes.rest().Verbatim.Object()
	b := brancher{Lowerer: l, survey: &survey{owner: t, asKeywords: isAny(t) && restated["allOf"] == model.Null}, guarded: true}
	c := b.own(v, t)
	c.Rules = slices.Concat(c.Rules, b.rules)
	l.hasConditionals = l.hasConditionals || c.Conditionals != nil
	if c.LateDefaults = b.defaults; c.LateDefaults != nil {
		l.documentDefaults(t, c.LateDefaults)
	}
	if v.body.forms != nil || b.unchecked != nil {
		l.warnUnchecked(v, b.unchecked)
	}
	return c
}

func (l *Lowerer) warnUnchecked(v *value, unchecked []string) {
	what := "a value that has different types"
	if v.body.forms != nil {
		what = v.body.kinds.json().String()
	}
	detail := "clients see any JSON"
	if unchecked != nil {
		detail += ", and the server passes over " + model.Series(unchecked, "and")
	}
	l.found.Warnf(v.pos, "untyped-union", "the API server cannot check this shape in full, since a CRD has no type for %s: %s; a struct with a field for each form is checked whole", what, detail)
}

// own returns what v says of a value of type t, but for its fields and items.
func (b brancher) own(v *value, t *model.Type) *model.Constraints {
	c := keywords(v, t)
	c.Rules, c.Comparisons, c.Range = v.body.Rules, v.body.Comparisons, b.valueRange(v.body.ranges, t)
	for _, comparison := range c.Comparisons {
		b.checkComparison(comparison, t)
	}
	if v.body.forms != nil {
		c.Types = b.types(v.body, t)
		b.forms(c, v, t)
	}
	for _, lg := range v.body.logic {
		if lg.union {
			b.union(c, lg, v.body, t)
		} else {
			c.Logic = append(c.Logic, b.logic(lg, v.body, t))
		}
	}
	for _, cond := range v.body.conditionals {
		b.conditional(c, cond, v.body, t)
	}
	return c
}

func (b brancher) checkComparison(c model.Comparison, t *model.Type) {
	for _, path := range [][]string{c.Left, c.Right} {
		if b.assumed[pathKey(b.path, path...)] != "" {
			b.found.Errorf(c.Pos, "unsupported", "the server does not apply the default of %s, so it cannot compare with it; declare the field outside, or remove its default", strings.Join(path, "."))
		}
	}
	b.checkPath(c.Pos, t, c.Right)
	if c.Op == "!=" && !b.strict && (isIntOrString(t, c.Left) || isIntOrString(t, c.Right)) {
		left, right := strings.Join(c.Left, "."), strings.Join(c.Right, ".")
		b.found.Errorf(c.Pos, "sibling", "to CUE, !=%s also demands the type of %[1]s, and here that may be an integer or a string; write the check _differ: true & (%s != %[1]s)", right, left)
	}
}

func isIntOrString(t *model.Type, path []string) bool {
	if t = t.At(path); t == nil {
		return false
	}
	_, is := t.Shape.(model.IntOrString)
	return is
}

func pathKey(path []string, more ...string) string {
	return strings.Join(slices.Concat(path, more), "\x00")
}

func (b brancher) logic(lg logic, holder *body, t *model.Type) model.Logic {
	b.where, b.guarded, b.matching, b.sealed = max(b.where, inLogic), false, b.matching || !lg.joined, true
	b.strict = b.strict || lg.op == model.Not || lg.op == model.OneOf
	out := model.Logic{Pos: lg.pos, Op: lg.op, Message: lg.message}
	for _, branch := range lg.branches {
		out.Branches = append(out.Branches, b.branch(branch, holder, t))
	}
	return out
}

// conditional adds an "if" to c: as a rule, unless only keywords can say it.
func (b brancher) conditional(c *model.Constraints, cond conditional, holder *body, t *model.Type) {
	b.reportGifts(cond, holder)
	if cond.guard != nil && !b.guards(cond.guard, holder) {
		return
	}
	if b.where == inLogic {
		c.Logic = append(c.Logic, implications(t, b.ifThen(cond, holder, t, inLogic))...)
		return
	}
	outer, defaults, rules := b.blind, len(b.defaults), len(b.rules)
	b.blind = false
	out := b.ifThen(cond, holder, t, inConditional)
	if b.blind && b.where != inConditional {
		b.blind, b.defaults, b.rules = false, b.defaults[:defaults], b.rules[:rules]
		c.Logic = append(c.Logic, implications(t, b.ifThen(cond, holder, t, inLogic))...)
	} else if !out.Then.IsZero() {
		c.Conditionals = append(c.Conditionals, out)
	}
	b.blind = b.blind || outer
}

func (b brancher) ifThen(cond conditional, holder *body, t *model.Type, where position) model.Conditional {
	b.where = where
	test := b
	test.strict, test.guarded, test.matching = true, false, true
	out := model.Conditional{Pos: cond.pos, Text: cond.text, Message: cond.message, If: b.typedTest(cond.pos, test.branch(cond.when, holder, t), t)}
	if where == inLogic && needsRule(out.If) {
		b.found.Errorf(cond.pos, "unsupported", "only a rule can test this condition, and here a CRD can have only keywords; say the whole with @cel")
	}
	then := b.resolved(cond.then)
	if o := then.body.object; o != nil {
		then = then.withBody(then.body.withObject(func(o *object) { embedIn(o, holder.object) }))
	}
	out.Then = b.under(out.If, cond.text).branch(then, holder, t)
	return out
}

// embedIn makes o the body of an "if" in the struct outer, whose own fields its unions then admit.
func embedIn(o, outer *object) {
	o.closed, o.fields = false, slices.Clone(o.fields)
	for i, f := range o.fields {
		if f.own == nil && f.claims != nil && outer != nil && outer.field(f.name) != nil && slices.ContainsFunc(f.claims, func(c claim) bool { return c.partial }) {
			o.fields[i] = &field{pos: f.pos, name: f.name, value: &value{pos: f.pos, body: top}}
		}
	}
}

// under returns the brancher for what applies where the value meets test.
func (b brancher) under(test *model.Constraints, text string) brancher {
	b.guarded = b.guarded && !needsRule(test)
	b.when, b.texts = append(slices.Clip(b.when), atPath(b.path, test, true)), append(slices.Clip(b.texts), text)
	return b
}

// branch returns what v, an alternative or a part of an "if", demands of a value of type t. holder
// has the fields that v gave up in hoisting.
func (b brancher) branch(v *value, holder *body, t *model.Type) *model.Constraints {
	v = b.resolved(v)
	if v.def != nil && t.Def != nil && v.def.origin().model == t.Def.Origin() && sharesType(v, v) {
		v = b.beyond(v, v.def.origin().value)
	}
	if v.body == bottom {
		return never(v.pos)
	}
	if v.body == broken || !b.spend(&b.branching, v.pos, 1) || !b.hasKind(v, t) {
		return &model.Constraints{}
	}
	if b.entered[v.body] {
		b.skip(v.pos, t, "a type that contains itself")
		return &model.Constraints{}
	}
	if v.body.item != nil || v.body.object != nil || v.body.forms != nil {
		if b.entered == nil {
			b.entered = map[*body]bool{}
		}
		b.entered[v.body] = true
		defer delete(b.entered, v.body)
	}
	if !b.strict && !b.matching {
		b.checkQuantity(v, t.Shape)
	}
	rules := v.body.Rules
	v = b.besideHolder(b.sayable(v, t), objectOf(holder))
	b.assume(v.body.object, holder)
	c := b.own(v, t)
	if c.Types = b.types(v.body, t); v.body.kinds&kindNumber == kindInt && shapeKinds(t.Shape)&kindFloat != 0 && v.body.forms == nil && (v.body.Enum != nil || v.body.kinds == kindInt || isAny(t)) {
		c.MultipleOf, b.blind = commonMultiple(c.MultipleOf, big.NewRat(1, 1)), true
	}
	if b.where != inConditional && shapeKinds(t.Shape)&kindFloat != 0 {
		b.checkNumberBounds(c)
	}
	if v.body.item != nil {
		c.Item = b.item(v.body.item, holder, t)
	}
	if v.body.object != nil {
		b.fields(c, v.body.object, holder, t)
	}
	if b.guarded && rules != nil {
		b.keepRules(rules, c)
	}
	return c
}

// besideHolder lets the members of a union in v admit the fields that holder has from elsewhere.
func (b brancher) besideHolder(v *value, holder *object) *value {
	if holder == nil || b.path == nil || b.matching || v.body.object == nil || !slices.ContainsFunc(v.body.logic, func(lg logic) bool { return lg.union }) {
		return v
	}
	fields := slices.Clone(v.body.object.fields)
	for i, f := range fields {
		if outer := holder.field(f.name); outer != nil && f.claims != nil {
			if c := outer.claim(cmp.Or(f.by, f.claims[0].by)); c == nil || c.opened {
				fields[i] = b.beside(f.declared(), &field{}, v.body.object, holder, mergeMode{})
			}
		}
	}
	return withFields(v, fields)
}

func isAny(t *model.Type) bool {
	_, is := t.Shape.(model.Any)
	return is
}

// types returns the JSON types of v where t has others too.
func (b brancher) types(v *body, t *model.Type) model.JSONTypes {
	have := shapeKinds(t.Shape).json()
	if v.Enum != nil || v.kinds.json()&have == have || b.asKeywords {
		return 0
	}
	b.blind = b.blind || isAny(t)
	return v.kinds.json() & have
}

func (b brancher) hasKind(v *value, t *model.Type) bool {
	have := shapeKinds(t.Shape)
	if v.body.kinds.class()&have == 0 {
		b.found.Errorf(v.pos, "conflict", "this is %s, and the value that it applies to is %s; a CRD gives a value one type", v.body.kinds, have)
	}
	return v.body.kinds.class()&have != 0
}

// sayable returns v without what an alternative or an "if" cannot say, which it reports.
func (b brancher) sayable(v *value, t *model.Type) *value {
	out := *v.body
	refuse := func(has bool, what string) bool {
		if has {
			b.skip(v.pos, t, what)
		}
		return has
	}
	refuse(len(out.Rules) > 0 && !b.guarded, "@cel")
	out.Rules = nil
	refuse(v.immutable, "@immutable")
	refuse(len(v.siblings) > 0, "a test of a field of an outer struct")
	refuse(out.marks != marks{}, "a list type or map type")
	if refuse(out.object != nil && out.object.elem != nil, "the keys and values of a map") {
		out.object = nil
	}
	if b.where == inLogic || isAny(t) {
		inexact := func(bound *model.Bound) bool { return bound != nil && !bound.Exact() }
		if refuse(len(out.ranges)+len(out.Comparisons) > 0, "@range or a bound on a sibling") {
			out.ranges, out.Comparisons = nil, nil
		}
		if out.kinds&kindFloat == 0 && refuse(inexact(wholeBound(out.Min, 1)) || inexact(wholeBound(out.Max, -1)), "a bound beyond 2^53") {
			out.Min, out.Max = nil, nil
		}
	}
	return v.withBody(&out)
}

// skip reports what a branch cannot demand. Of JSON without a type the server checks what it can.
func (b brancher) skip(pos diag.Pos, t *model.Type, what string) {
	if isAny(t) && !b.strict {
		b.unchecked = addNew(b.unchecked, []string{what})
		return
	}
	b.found.Errorf(pos, "unsupported", "a CRD cannot have %s inside this alternative or if; move it outside, or say the whole with @cel", what)
}

func (b brancher) item(item *value, holder *body, t *model.Type) *model.Constraints {
	child := anything(item.pos)
	if list, isList := t.Shape.(*model.List); isList {
		child = list.Item
	}
	var inner *body
	if holder != nil && holder.item != nil {
		inner = b.resolved(holder.item).body
	}
	b.guarded, b.assumed = false, nil
	c := b.branch(item, inner, child)
	if child.Nullable && !b.admitsNull(b.resolved(item)) && c.Enum == nil {
		b.found.Warnf(item.pos, "null-unchecked", "the items of this list may be null, and a CRD cannot forbid that in only one alternative; write | null here too, or say it with @cel")
	}
	if c.IsZero() {
		return nil
	}
	return c
}

package lower

import (
	"regexp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// joinScalars joins options of one class, or enums of any.
func joinScalars(pos diag.Pos, options []*value) *body {
	if len(options) == 1 {
		return options[0].body
	}
	out := &body{goNumber: options[0].body.goNumber}
	var others []*value
	seen := map[model.Value]bool{}
	for _, option := range options {
		b := option.body
		if out.kinds |= b.kinds; b.Enum == nil || b.goNumber != out.goNumber {
			out.goNumber = ""
		}
		if b.Enum == nil || len(b.logic)+len(b.ranges)+len(b.Rules) > 0 || b.Format != "" {
			others = append(others, option)
			continue
		}
		for _, e := range fittingValues(b) {
			if !seen[e.Value] {
				seen[e.Value], out.Enum = true, append(out.Enum, e)
			}
		}
	}
	switch {
	case others == nil && out.kinds == kindBool && len(out.Enum) == 2:
		return predeclared["bool"]
	case others == nil && out.Enum == nil:
		return options[0].body // which admits nothing, as finish will say
	case others == nil:
		return exactEnum(pos, out)
	case slices.ContainsFunc(others, func(v *value) bool { return v.body.kinds.class() == out.kinds.class() && v.body.unconstrained() }):
		return &body{kinds: out.kinds}
	}
	if b := onePattern(others, out.Enum); b != nil {
		return b
	}
	// Of branches that fail alike the server reports the first, and an enum would claim to list all values.
	if out.Enum != nil {
		others = append(others, &value{pos: pos, body: out})
	}
	return &body{kinds: out.kinds, logic: []logic{{pos: pos, op: model.AnyOf, branches: others}}}
}

// exactEnum makes up for the server, which cuts the fraction off a value when it compares it with a
// whole number of an enum.
func exactEnum(pos diag.Pos, b *body) *body {
	fractions := slices.DeleteFunc(slices.Clone(b.Enum), func(e model.EnumValue) bool { return kindOf(e.Value) != kindFloat })
	if b.kinds&kindFloat == 0 || len(fractions) == len(b.Enum) {
		return b
	}
	branches := []*value{{pos: pos, body: predeclared["int"]}}
	if len(fractions) > 0 {
		branches = append(branches, &value{pos: pos, body: counted(kindFloat, model.Constraints{Enum: fractions})})
	}
	return b.with(func(b *body) {
		b.logic = []logic{{pos: pos, op: model.AnyOf, branches: branches, message: "must be one of " + model.EnumText(b.Enum)}}
	})
}

// onePattern returns the string that matches any of the options' patterns or is one of the words, so
// that an error shows all that is valid. It returns nil unless the options differ in no more than that.
func onePattern(options []*value, words []model.EnumValue) *body {
	length := options[0].body.Length
	var patterns []string
	for _, option := range options {
		b := option.body
		rest := b.with(func(b *body) { b.Patterns, b.Length = nil, model.Count{} })
		if b.kinds != kindString || len(b.Patterns) != 1 || !rest.unconstrained() || !sameCount(b.Length, length) {
			return nil
		}
		if patterns = append(patterns, b.Patterns[0]); strings.Contains(b.Patterns[0], "(?") {
			patterns[len(patterns)-1] = "(?:" + b.Patterns[0] + ")" // or its flags would hold for the next
		}
	}
	if slices.ContainsFunc(words, func(e model.EnumValue) bool { return (&model.Constraints{Length: length}).Check(e.Value) != nil }) {
		return nil
	}
	if words != nil {
		patterns = append(patterns, strings.Replace(patternOf(words), "^()$", "^$", 1))
	}
	pattern := strings.Join(patterns, "|")
	// "\Q" may leave a pattern open at its end.
	if _, err := regexp.Compile(pattern); err != nil || strings.Contains(pattern, `\Q`) || len(pattern) > maxPattern {
		return nil
	}
	return counted(kindString, model.Constraints{Patterns: []string{pattern}, Length: length})
}

func sameCount(a, b model.Count) bool {
	same := func(x, y *int64) bool { return x == y || x != nil && y != nil && *x == *y }
	return same(a.Min, b.Min) && same(a.Max, b.Max)
}

func patternOf(words []model.EnumValue) string {
	var texts []string
	for _, e := range words {
		if text, isText := e.Value.Text(); isText {
			texts = append(texts, regexp.QuoteMeta(text))
		}
	}
	return "^(" + strings.Join(texts, "|") + ")$"
}

// intOrString keeps the constraints of both sides on one schema, where each keyword applies only to
// its own type. An enum would apply to both, so beside an open side it becomes bounds or a pattern.
func (l *Lowerer) intOrString(pos diag.Pos, options []*value) *body {
	if !slices.ContainsFunc(options, func(v *value) bool { return v.body.Enum == nil }) {
		return joinScalars(pos, options)
	}
	var sides []*value
	for _, k := range []kinds{kindInt, kindString} {
		var mine []*value
		for _, option := range options {
			if part := l.part(option, k); part.body != bottom {
				mine = append(mine, withoutEnum(part))
			}
		}
		if mine != nil {
			sides = append(sides, &value{pos: pos, body: joinScalars(pos, mine)})
		}
	}
	if len(sides) < 2 {
		return sides[0].body
	}
	numbers, texts := l.onBothSides(sides[0].body), l.onBothSides(sides[1].body)
	if numbers == nil || texts == nil {
		return &body{kinds: kindInt | kindString, logic: []logic{{pos: pos, op: model.AnyOf, branches: sides}}}
	}
	return l.unifyBodies(pos, numbers, texts, mergeMode{})
}

// onBothSides returns b for an integer or string, passing all values of the other type. It returns
// nil where keywords cannot say that as they stand.
func (l *Lowerer) onBothSides(b *body) *body {
	if b == nil || b.Enum != nil || b.Format != "" || slices.ContainsFunc(b.excluded, func(v model.Value) bool { return v != `""` }) {
		return nil
	}
	out := b.with(func(b *body) {
		b.kinds, b.scalar, b.special, b.logic = kindInt|kindString, "", nil, slices.Clone(b.logic)
	})
	for i, lg := range b.logic {
		if lg.op != model.AnyOf {
			return nil
		}
		out.logic[i].branches = nil
		for _, branch := range lg.branches {
			branch = l.force(branch)
			wide := l.onBothSides(branch.body)
			if wide == nil {
				return nil
			}
			out.logic[i].branches = append(out.logic[i].branches, branch.withBody(wide))
		}
	}
	return out
}

// part returns the values of v that have a kind among k, which is of one class.
func (l *Lowerer) part(v *value, k kinds) *value {
	v = l.force(v)
	out := v.with(func(v *value) { v.nullable, v.fallback = false, "" })
	switch b := v.body; {
	case b == nil || b == broken || b.kinds&^k == 0:
		return out
	case b.kinds&k == 0 || !l.spend(&l.merging, v.pos, 1):
		return &value{pos: v.pos, body: bottom}
	}
	b := v.body.with(func(b *body) { b.kinds, b.special, b.forms, b.logic = b.kinds&k, nil, nil, slices.Clone(b.logic) })
	if k&kindNumber == 0 {
		b.Min, b.Max, b.MultipleOf, b.goNumber = nil, nil, nil, ""
	}
	if k&kindString == 0 {
		b.Patterns, b.Grammar, b.Length = nil, nil, model.Count{}
	}
	b.excluded = slices.DeleteFunc(slices.Clone(b.excluded), func(c model.Value) bool { return kindOf(c)&k.class() == 0 })
	if b.Enum != nil {
		if b.Enum = admittedValues(b); len(b.Enum) == 0 {
			return &value{pos: v.pos, body: bottom}
		}
	}
	for i, lg := range b.logic {
		b.logic[i].branches = nil
		for _, branch := range lg.branches {
			b.logic[i].branches = append(b.logic[i].branches, l.part(branch, k))
		}
	}
	b.logic = slices.DeleteFunc(b.logic, func(lg logic) bool {
		return lg.op == model.AnyOf && slices.ContainsFunc(lg.branches, func(v *value) bool { return v.body != bottom && v.body.saysNothing() })
	})
	out = &value{pos: v.pos, body: b}
	if i := slices.IndexFunc(v.body.forms, func(form *value) bool { return form.body.kinds&k != 0 }); i >= 0 {
		return l.unify(v.body.forms[i], out, mergeMode{keep: true})
	}
	return out
}

// withoutEnum returns an integer or a string with bounds or a pattern in place of its enum.
func withoutEnum(v *value) *value {
	b := v.body
	if b.Enum == nil || len(b.logic) > 0 {
		return v
	}
	values := fittingValues(b)
	if len(values) == 0 {
		return v
	}
	if b.kinds == kindString {
		return v.withBody(counted(kindString, model.Constraints{Patterns: []string{patternOf(values)}}))
	}
	var points []*value
	for _, e := range values {
		points = append(points, v.withBody(counted(kindInt, point(v.pos, e.Value))))
	}
	return v.withBody(joinScalars(v.pos, points))
}

// point returns the bounds that admit only the number c.
func point(pos diag.Pos, c model.Value) model.Constraints {
	n, _ := c.Number()
	bound := &model.Bound{Pos: pos, Value: n}
	return model.Constraints{Min: bound, Max: bound}
}

package lower

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// counts are the validators that take a size.
var counts = map[string]func(*int64) *body{
	"strings.MinRunes": func(n *int64) *body { return counted(kindString, model.Constraints{Length: model.Count{Min: n}}) },
	"strings.MaxRunes": func(n *int64) *body { return counted(kindString, model.Constraints{Length: model.Count{Max: n}}) },
	"list.MinItems":    func(n *int64) *body { return counted(kindList, model.Constraints{Items: model.Count{Min: n}}) },
	"list.MaxItems":    func(n *int64) *body { return counted(kindList, model.Constraints{Items: model.Count{Max: n}}) },
	"struct.MinFields": func(n *int64) *body { return counted(kindStruct, model.Constraints{Properties: model.Count{Min: n}}) },
	"struct.MaxFields": func(n *int64) *body { return counted(kindStruct, model.Constraints{Properties: model.Count{Max: n}}) },
}

// affixes are the validators that take a string, with the pattern around it.
var affixes = map[string][2]string{"strings.HasPrefix": {"^", ""}, "strings.HasSuffix": {"", "$"}, "strings.Contains": {"", ""}}

// arity gives the number of arguments of each builtin that makes a type.
var arity = func() map[string]int {
	all := map[string]int{"list.UniqueItems": 0, "list.Contains": 1, "math.MultipleOf": 1, "or": 1, "and": 1, "close": 1, "matchN": 2}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(counts)), slices.Collect(maps.Keys(affixes))) {
		all[name] = 1
	}
	return all
}()

// replacements are what a schema can say in place of those of CUE's types that it cannot.
var replacements = map[string]string{"matchIf": "an if on a sibling field", "int128": "int64", "uint128": "uint64"}

func counted(k kinds, c model.Constraints) *body { return &body{kinds: k, Constraints: c} }

func (l *Lowerer) call(x *ast.CallExpr) *value {
	ref, isName := l.module.Resolve(x.Fun)
	switch {
	case isName && ref == (source.Ref{}):
		return &value{pos: at(x), body: broken}
	case constant.IsFunction(ref.Builtin, len(x.Args)):
		return l.literal(x)
	case ref.Builtin != "":
		return l.validator(ref.Builtin, x)
	}
	if selector, ok := x.Fun.(*ast.SelectorExpr); ok {
		if ref, _ := l.module.Resolve(selector.X); ref.Decl != nil && ref.Decl.IsData() {
			return l.reference(ref, selector.X) // a field hides the package
		} else if ref == (source.Ref{}) {
			return &value{pos: at(x), body: broken}
		}
	}
	return l.fail(at(x), "unsupported", "%.60s is no function that apigen knows", l.module.Text(x.Fun))
}

func (l *Lowerer) validator(name string, x *ast.CallExpr) *value {
	pos := at(x.Fun)
	if v := l.counterpart(name, x); v != nil {
		return v
	}
	if _, fails := l.failure(x); fails {
		return &value{pos: pos, body: bottom}
	}
	want, known := arity[name]
	switch {
	case replacements[name] != "":
		return l.fail(pos, "unsupported", "a CRD cannot say %s; use %s", name, replacements[name])
	case !known:
		hint := diag.Suggest(name, slices.Sorted(maps.Keys(arity)))
		return l.fail(pos, "unsupported", "apigen cannot put %s into a schema%s", name, cmp.Or(hint, "; say it with a pattern or with @cel"))
	case len(x.Args) != want:
		return l.fail(pos, "bad-argument", "%s takes %d arguments, not %d", name, want, len(x.Args))
	}
	switch name {
	case "list.UniqueItems":
		return &value{pos: pos, body: &body{kinds: kindList, marks: marks{unique: true}}}
	case "list.Contains":
		return l.containing(pos, x.Args[0])
	case "close":
		return l.closeTop(l.expr(x.Args[0]))
	case "or":
		return l.alternatives(pos, l.elements(x.Args[0]), false)
	case "and":
		if items, ok := l.expander.Items(x.Args[0]); ok {
			return l.conjunction(pos, items).with(func(v *value) { v.pos = pos })
		}
		return &value{pos: pos, body: broken}
	case "matchN":
		return l.matchN(x)
	}
	return l.withConstant(name, x.Args[0], pos)
}

// containing returns the lists that have a constant among their items.
func (l *Lowerer) containing(pos diag.Pos, item ast.Expr) *value {
	lacking := &value{pos: pos, body: &body{kinds: kindList, item: logicOf(pos, model.Not, l.literal(item))}}
	return &value{pos: pos, body: &body{kinds: kindList, logic: []logic{{pos: pos, op: model.Not, branches: []*value{lacking}, message: "must contain " + l.module.Text(item)}}}}
}

func (l *Lowerer) withConstant(name string, arg ast.Expr, pos diag.Pos) *value {
	v, _, ok := l.constant(arg)
	number, isNumber := l.number(v)
	text, isText := v.Text()
	affix, isAffix := affixes[name]
	switch {
	case !ok:
		return &value{pos: pos, body: broken}
	case isAffix && isText:
		return l.pattern(token.MAT, model.ValueOf(affix[0]+regexp.QuoteMeta(text)+affix[1]), pos)
	case isAffix:
		return l.fail(at(arg), "bad-argument", "%s takes a string, not %s", name, v)
	case name == "math.MultipleOf" && isNumber && number.Sign() > 0:
		return &value{pos: pos, body: counted(kindNumber, model.Constraints{MultipleOf: number})}
	case name == "math.MultipleOf":
		return l.fail(at(arg), "bad-argument", "%s takes a number above zero, not %s", name, v)
	case !isNumber || !number.IsInt() || !number.Num().IsInt64() || number.Sign() < 0:
		return l.fail(at(arg), "bad-argument", "%s takes a whole number that is not negative, not %s", name, v)
	}
	return &value{pos: pos, body: counts[name](new(number.Num().Int64()))}
}

// elements returns the items of a list that is written out, named or computed. Nil means that a
// fault has been reported.
func (l *Lowerer) elements(expr ast.Expr) []ast.Expr {
	items, ok := l.expander.Items(expr)
	if list, isWritten := expr.(*ast.ListLit); ok && len(items) == 0 && isWritten && len(list.Elts) == 0 {
		l.found.Errorf(at(expr), "bad-argument", "this must be a list with at least one item")
	} else if ok && len(items) == 0 {
		l.found.Errorf(at(expr), constant.Unset, "%.60s has no items; give it some, or narrow it where its struct is used, as in #Name & {_names: […]}", l.module.Text(expr))
	}
	if len(items) == 0 {
		return nil
	}
	return items
}

// matchN lowers the counts that a schema has keywords for.
func (l *Lowerer) matchN(x *ast.CallExpr) *value {
	pos := at(x)
	count := l.force(l.expr(x.Args[0]))
	var branches []*value
	for _, element := range l.elements(x.Args[1]) {
		branches = append(branches, l.expr(element))
	}
	if count.body == nil || count.body == broken || branches == nil {
		return &value{pos: pos, body: broken}
	}
	var allowed []int
	for n := range len(branches) + 1 {
		if l.admits(count, model.ValueOf(n), true) == yes {
			allowed = append(allowed, n)
		}
	}
	some := logicOf(pos, model.AnyOf, branches...)
	none := logicOf(pos, model.Not, some)
	if len(branches) == 1 {
		none = logicOf(pos, model.Not, branches...)
	}
	switch {
	case len(allowed) > len(branches):
		return &value{pos: pos, body: top}
	case slices.Equal(allowed, []int{0}):
		return none
	case len(allowed) == len(branches) && allowed[0] == 1 && count.body.Enum == nil && count.body.Max == nil:
		return some
	case slices.Equal(allowed, []int{1}) && count.body.Enum != nil:
		return logicOf(pos, model.OneOf, branches...)
	case slices.Equal(allowed, []int{len(branches)}):
		return logicOf(pos, model.AllOf, branches...)
	case slices.Equal(allowed, []int{1}):
		return logicOf(pos, model.OneOf, branches...)
	case len(allowed) == len(branches) && allowed[0] == 1:
		return some
	case slices.Equal(allowed, []int{0, 1}) && count.body.Enum != nil:
		// "0 | 1" gives the order in which generators write a protobuf oneof.
		return logicOf(pos, model.OneOf, append([]*value{none}, branches...)...)
	case slices.Equal(allowed, []int{0, 1}):
		return logicOf(pos, model.OneOf, append(branches, none)...)
	case slices.Equal(allowed, []int{0, len(branches)}):
		return logicOf(pos, model.OneOf, none, logicOf(pos, model.AllOf, branches...))
	case len(allowed) == len(branches) && !slices.Contains(allowed, len(branches)):
		return logicOf(pos, model.Not, logicOf(pos, model.AllOf, branches...))
	}
	return l.fail(pos, "unsupported", "a schema can ask for none, one, at most one, at least one or all of these, but not for %s; say it with @cel", l.module.Text(x.Args[0]))
}

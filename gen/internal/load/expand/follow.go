package expand

import (
	"slices"
	"strconv"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"
	"golang.org/x/text/unicode/norm"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
)

// Missing is the rule of a finding for a field or item that is not there, which "!= _|_" may ask about.
const Missing = "unknown-field"

// Follow returns what a name, "x.label" or "x[index]" refers to. It reads nothing that stands beside
// that. It is nil for a builtin, and after a finding.
func (x *Expander) Follow(expr ast.Expr) *source.Decl {
	if ref, isName := x.module.Resolve(expr); isName {
		return ref.Decl
	}
	s, seen := x.selected[expr]
	if !seen {
		if !x.descend(expr) {
			return nil
		}
		s.faults = x.found.Aside(func() { s.decl = x.selectFrom(expr) }).Sorted()
		x.ascend()
		x.selected[expr] = s
	}
	*x.found = append(*x.found, s.faults...)
	return s.decl
}

// A selection is remembered with its faults, since a reader that fails may try another way.
type selection struct {
	decl   *source.Decl
	faults diag.List
}

func (x *Expander) selectFrom(expr ast.Expr) *source.Decl {
	switch e := expr.(type) {
	case *ast.SelectorExpr:
		return x.field(e.X, e.Sel)
	case *ast.IndexExpr:
		return x.index(e)
	}
	return nil
}

func (x *Expander) index(e *ast.IndexExpr) *source.Decl {
	index := x.evaluate(e.Index)
	lit, _ := index.(*ast.BasicLit)
	var number literal.NumInfo
	switch {
	case index == nil:
		return nil
	case lit != nil && lit.Kind == token.STRING:
		return x.field(e.X, &ast.BasicLit{ValuePos: e.Index.Pos(), Kind: token.STRING, Value: lit.Value})
	case lit == nil || lit.Kind != token.INT || literal.ParseNum(lit.Value, &number) != nil:
		x.errorf(e.Index, "bad-constant", "an index is a string, or a whole number that is not negative")
		return nil
	}
	items, ok := x.Items(e.X)
	i, err := strconv.Atoi(number.String())
	if ok && (err != nil || i < 0 || i >= len(items)) {
		x.errorf(e.Index, Missing, "%.60s has %d items, so none has the index %s", x.module.Text(e.X), len(items), lit.Value)
	} else if ok {
		return x.named(&ast.Ident{NamePos: e.Lbrack, Name: "item"}, items[i])
	}
	return nil
}

func (x *Expander) field(parent ast.Expr, selector ast.Label) *source.Decl {
	name, _ := source.LabelName(selector)
	l := label{name: name}
	if source.IsHidden(selector) {
		l = x.hiddenLabel(name, selector)
	}
	v := x.sure(parent, func(d doubt) bool { return x.MayDeclare(d.node, selector) })
	if v == nil {
		return nil
	}
	m := v.members[l]
	if m == nil {
		var names []string
		for _, m := range v.order {
			names = append(names, m.name)
		}
		x.errorf(selector, Missing, "%.60s has no field %s%s", x.module.Text(parent), name, diag.Suggest(name, names))
		return nil
	}
	m.decl.Read = true
	if own := x.asInside(parent, m); own != nil {
		return own
	}
	return m.decl
}

// asInside returns what #Level means inside #Spec for "#Spec.#Level", so that both are one Go type.
func (x *Expander) asInside(parent ast.Expr, m *member) *source.Decl {
	ref, _ := x.peek(parent)
	if ref.Decl == nil || !ref.Decl.IsDefinition() || len(ref.Decl.Fields) > 1 || m.name[0] != '#' || m.kind != hiddenLabel {
		return nil
	}
	var whole ast.Expr
	x.found.Aside(func() { whole = x.Link(ref.Decl.Fields[0].Value) })
	if s, isStruct := whole.(*ast.StructLit); isStruct && x.linked[ref.Decl.Fields[0].Value] != done {
		if own := x.module.Local(s, m.name); own != nil && len(own.Fields) == len(m.decl.Fields) && !slices.ContainsFunc(own.Values(), x.ReadsData) {
			return own
		}
	}
	return nil
}

// Fields returns the regular fields of a struct, each with the patterns that match it among its declarations.
func (x *Expander) Fields(d *source.Decl) (fields []*source.Decl, ok bool) {
	entries, ok := x.fields(source.Bind(d.Fields[0].Pos(), "", d))
	for _, e := range entries {
		fields = append(fields, e.value)
	}
	return fields, ok
}

// fields returns the regular fields of a struct, as "for" sees them.
func (x *Expander) fields(s ast.Expr) (entries []entry, ok bool) {
	v := x.sure(s, func(doubt) bool { return true })
	if v == nil {
		return nil, false
	}
	if len(v.structs) == 0 {
		if x.evaluate(s) != nil {
			x.errorf(s, "bad-argument", "%.60s must be a list or a struct", x.module.Text(s))
		}
		return nil, false
	}
	for _, m := range v.order {
		first := m.own[0].field
		switch {
		case m.kind != regularLabel:
		case m.decl.Has(token.ILLEGAL):
			m.decl.Read = true
			entries = append(entries, entry{ast.NewString(m.name), first.Label, m.decl})
		case m.decl.Has(token.NOT):
			x.errorf(s, "bad-constant", "CUE cannot loop over %.60s, whose required field %s has no value; loop over a list of names", x.module.Text(s), m.name)
			return nil, false
		}
	}
	return entries, true
}

// sure returns a struct to select from, unless it has a doubt that matters.
func (x *Expander) sure(s ast.Expr, matters func(doubt) bool) *vertex {
	v := x.namespaceOf(s)
	if v == nil {
		return nil
	}
	if v.refuseLate(); v.late != nil {
		return nil
	}
	i := slices.IndexFunc(v.doubts, matters)
	if i < 0 {
		return v
	}
	// CUE can decide between alternatives that are constant.
	if constant, isStruct := x.tryConstant(s).(*ast.StructLit); isStruct && constant != s {
		return x.namespaceOf(constant)
	}
	*x.found = append(*x.found, v.doubts[i].faults...)
	return nil
}

func (x *Expander) namespaceOf(s ast.Expr) *vertex {
	var d *source.Decl
	switch e := bare(s).(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
		if ref, _ := x.peek(e); ref.Builtin != "" {
			break
		}
		if d = x.Follow(e); d == nil {
			return nil
		}
		if d.IsData() {
			if s = x.evaluate(e); s == nil {
				return nil
			}
			d = nil
		}
	}
	if v := x.namespaces[d]; v != nil {
		return v
	}
	s, ok := copyOf(x, s, nil)
	if !ok {
		return nil
	}
	v := x.newVertex([]slot{{&s, &instance{}}}, true, nil)
	if d != nil {
		x.namespaces[d] = v // its comprehensions may select from it
	}
	v.complete()
	for _, pattern := range v.patterns {
		v.try(pattern, func() { v.applyPattern(pattern) })
	}
	return v
}

// applyPattern declares each field that a pattern matches once more.
func (v *vertex) applyPattern(pattern *ast.Field) {
	key := source.Pattern(pattern.Label)
	for _, m := range v.order {
		if m.kind != regularLabel || !v.matches(key, m.name) {
			continue
		}
		bound := map[ast.Node]*source.Decl{}
		walk(pattern.Value, func(n ast.Node) bool {
			if ident, ok := n.(*ast.Ident); ok && source.NamesKeyOf(ident, pattern) {
				bound[ident.Node] = v.named(ident, ast.NewString(m.name))
			}
			return true
		})
		value, ok := copyOf(v.Expander, pattern.Value, bound)
		if !ok {
			return
		}
		f := &ast.Field{Label: m.own[0].field.Label, Constraint: token.OPTION, Value: value, Attrs: pattern.Attrs}
		if m.decl.Fields = append(m.decl.Fields, f); m.decl.Read {
			v.late = f
		}
	}
}

func (x *Expander) matches(key ast.Expr, name string) bool {
	key = bare(key)
	if ref, _ := x.peek(key); ref.Builtin == "_" || ref.Builtin == "string" {
		return true
	}
	both := &ast.BinaryExpr{X: key, Op: token.AND, Y: ast.NewString(name)}
	holds, _ := x.Decide(&ast.BinaryExpr{X: both, Op: token.NEQ, Y: &ast.BottomLit{}})
	return holds
}

// Label returns the name of a field, which may be computed from constants.
func (x *Expander) Label(l ast.Label) (string, bool) {
	if name, ok := source.LabelName(l); ok {
		return name, true
	}
	var result ast.Expr
	switch l := l.(type) {
	case *ast.Alias:
		if inner, isLabel := l.Expr.(ast.Label); isLabel {
			return x.Label(inner)
		}
	case *ast.Interpolation, *ast.ParenExpr:
		if result = x.evaluate(l.(ast.Expr)); result == nil {
			return "", false
		}
	}
	if lit, ok := result.(*ast.BasicLit); ok && lit.Kind == token.STRING && !source.IsBytes(lit) {
		name, err := literal.Unquote(lit.Value)
		return norm.NFC.String(name), err == nil
	}
	x.errorf(l, "bad-constant", "a label must be a name or a string, and %.60s is neither", x.module.Text(l))
	return "", false
}

// Present returns the alternatives without the default in "*v.max | 5" where a loop's variable or a
// parameter lacks that field. A field that is missing elsewhere is more likely misspelt.
func (x *Expander) Present(options []ast.Expr) []ast.Expr {
	return slices.DeleteFunc(slices.Clone(options), func(option ast.Expr) bool {
		star, isStar := option.(*ast.UnaryExpr)
		if !isStar || star.Op != token.MUL || !startsLocally(star.X) || x.ReadsData(star.X) {
			return false
		}
		var d *source.Decl
		faults := x.found.Aside(func() { d = x.Follow(star.X) })
		return d != nil && d.IsParameter() && !d.Has(token.ILLEGAL) && !d.Has(token.NOT) || len(faults) == 1 && faults[0].Rule == Missing
	})
}

func startsLocally(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.SelectorExpr:
		return startsLocally(e.X)
	case *ast.IndexExpr:
		return startsLocally(e.X) || startsLocally(e.Index)
	case *ast.Ident:
		return source.IsLocal(e)
	}
	return false
}

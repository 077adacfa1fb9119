package lower

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/load/upstream"
	"apigen.dev/apigen/gen/internal/model"
)

// A structBuilder reads the declarations between one pair of braces, in order.
type structBuilder struct {
	*Lowerer
	syntax *ast.StructLit
	// scopes are this literal and those whose "if" it is the body of: all declare one object.
	scopes []*ast.StructLit
	// yielded are the bodies of its comprehensions that have been read as a part of it.
	yielded map[*ast.StructLit]bool
	result  *value
	// run has the fields since the last embedding.
	run     *object
	index   map[string]int
	goEmbed bool
	// written has the fields that stand in the literal itself, and braced those whose value is in braces.
	written []*field
	braced  map[string]bool
}

func (l *Lowerer) structLit(x *ast.StructLit, outer []*ast.StructLit) *value {
	s := &structBuilder{Lowerer: l, syntax: x, scopes: append(slices.Clone(outer), x), yielded: map[*ast.StructLit]bool{}, braced: map[string]bool{}, goEmbed: embedsInGo(x)}
	attributes := s.declarations(x)
	if s.result == nil {
		s.current()
	}
	s.flush()
	s.keepClosed()
	f := &field{pos: at(x), value: s.placeSiblings(s.placeIfs(s.result)).with(func(v *value) { v.pos = at(x) })}
	t := target{site: inStructBraces, field: f}
	if attributes != nil && l.reading.isDeclaredAs(x) {
		t.site, t.def = inDefinitionBraces, l.reading
	}
	for _, attr := range attributes {
		l.applyAttribute(attr, t)
	}
	return f.value
}

// declarations reads all that stands in x, and returns the attributes. Each form is carried or refused.
func (s *structBuilder) declarations(x *ast.StructLit) (attributes []*ast.Attribute) {
	for i, decl := range x.Elts {
		switch decl := decl.(type) {
		case *ast.Field:
			s.addField(decl, x)
		case *ast.EmbedDecl:
			s.embed(s.embedded(decl.Expr))
		case *ast.Comprehension:
			s.addYields(decl)
		case *ast.Ellipsis:
			if s.current().open = true; decl.Type != nil {
				s.found.Errorf(at(decl), "unsupported", "write [string]: T for a map, or a bare ... to keep unknown fields")
			}
		case *ast.Attribute:
			if i == 0 || !s.strayed(decl, x.Elts[i-1]) {
				attributes = append(attributes, decl)
			}
		case *ast.LetClause, *ast.CommentGroup: // a let is read where it is used
		default:
			s.found.Errorf(at(decl), "unsupported", "apigen does not read this form of declaration; write a field, an embedding, a for or an if")
		}
	}
	return attributes
}

// addYields reads the bodies that a comprehension yields as a part of this struct.
func (s *structBuilder) addYields(x *ast.Comprehension) {
	yields, ok := s.expander.Run(x)
	if !ok {
		s.embed(&value{pos: at(x), body: broken})
	}
	for _, y := range yields {
		body, decided := y.(*ast.StructLit)
		switch {
		case !decided:
			s.embed(s.comprehension(y.(*ast.Comprehension)))
		case slices.ContainsFunc(body.Elts, isAttribute):
			s.embed(s.structLit(body, s.scopes))
		default:
			// Merging the bodies one by one would take quadratic time.
			s.scopes, s.yielded[body] = append(slices.Clip(s.scopes), body), true
			s.declarations(body)
			s.scopes = s.scopes[:len(s.scopes)-1]
		}
	}
}

func isAttribute(decl ast.Decl) bool {
	_, is := decl.(*ast.Attribute)
	return is
}

// strayed reports an attribute that has slipped off the line of its field. Most would fail on a struct;
// these would hold for all of it in silence.
func (s *structBuilder) strayed(attr *ast.Attribute, previous ast.Decl) bool {
	_, afterField := previous.(*ast.Field)
	if !afterField || attr.Name() != "immutable" && attr.Name() != "deprecated" {
		return false
	}
	s.found.Errorf(at(attr), "misplaced-attribute", "here @%s would hold for the whole struct; put it on the line of its field, or for the struct before its first field", attr.Name())
	return true
}

func (s *structBuilder) current() *object {
	if s.run == nil {
		s.run, s.index = &object{}, map[string]int{}
	}
	return s.run
}

// flush merges the fields read so far into the result.
func (s *structBuilder) flush() {
	if s.run == nil {
		return
	}
	run := &value{pos: at(s.syntax), body: &body{kinds: kindStruct, object: s.run}}
	for i, f := range s.run.fields {
		for _, waiting := range f.value.siblings {
			waiting.Left = append([]string{f.name}, waiting.Left...)
			run.siblings = append(run.siblings, waiting)
		}
		if len(f.value.siblings) > 0 {
			s.run.fields[i] = f.with(func(f *field) { f.value = f.value.with(func(v *value) { v.siblings = nil }) })
		}
	}
	s.run = nil
	s.merge(run)
}

func (s *structBuilder) embed(v *value) {
	s.flush()
	s.merge(v)
}

func (s *structBuilder) merge(v *value) {
	if s.result == nil {
		s.result = v
		return
	}
	s.result = s.unify(s.result, v, mergeMode{embedding: true})
}

func (s *structBuilder) embedded(expr ast.Expr) *value {
	v := s.force(s.expr(expr))
	if v.body == nil || v.def == nil || !v.body.isStruct() {
		return v
	}
	if s.goEmbed {
		return &value{pos: v.pos, siblings: v.siblings, body: v.body.withObject(func(o *object) {
			o.goEmbeds, o.fields = []*definition{v.def}, slices.Clone(o.fields)
			for i, f := range o.fields {
				o.fields[i] = f.with(func(f *field) { f.embed = v.def })
			}
		})}
	}
	return v
}

func (s *structBuilder) addField(x *ast.Field, in *ast.StructLit) {
	if x.Alias != nil {
		s.found.Errorf(at(x.Alias), "unsupported", "apigen does not read this form of alias; write X=LABEL: VALUE")
	}
	if pattern := source.Pattern(x.Label); pattern != nil {
		s.addPattern(x, pattern)
		return
	}
	if source.IsHidden(x.Label) {
		if v := s.check(x, in); v != nil {
			s.embed(v)
		} else {
			s.checkHidden(x, in)
		}
		return
	}
	name, ok := s.expander.Label(x.Label)
	if !ok {
		s.embed(&value{pos: at(x), body: broken})
		return
	}
	o, f := s.current(), s.field(x, name, target{site: onField})
	switch i, twice := s.index[name]; {
	case twice:
		first := o.fields[i]
		if s.braced[name] {
			first = first.with(func(f *field) { f.value = opened(f.value) })
		}
		if isStructLiteral(x.Value) {
			f.value = opened(f.value)
		}
		o.fields[i], s.braced[name] = s.unifyFields(first, f, mergeMode{}), false
	case len(o.fields) < maxFields:
		if s.braced[name] = isStructLiteral(x.Value); !s.braced[name] && !f.goShadow {
			s.written = append(s.written, f)
		}
		s.index[name], o.fields = len(o.fields), append(o.fields, f)
	case len(o.fields) == maxFields:
		s.found.Errorf(f.pos, "limit", "the struct has more fields than the limit of %d", maxFields)
		o.fields = append(o.fields, f)
	}
}

func (s *structBuilder) addPattern(x *ast.Field, keyExpr ast.Expr) {
	key := s.force(s.expr(keyExpr))
	if key.body == nil || key.body.kinds&kindString == 0 {
		key = s.fail(at(keyExpr), "conflict", "the keys of a map are strings; write [string]: T")
	} else if key.body.kinds != kindString {
		key = s.unify(key, &value{pos: key.pos, body: predeclared["string"]}, mergeMode{})
	}
	f := s.field(x, "", target{site: onPattern})
	elem := f.value.with(func(v *value) { v.pointer = v.pointer || f.goPointer != nil && *f.goPointer })
	s.embed(&value{pos: f.pos, body: &body{kinds: kindStruct, object: &object{key: key, elem: elem}}})
}

// field lowers a field with its doc and attributes.
func (l *Lowerer) field(x *ast.Field, name string, t target) *field {
	defer l.blame(at(x))()
	f := &field{pos: at(x), name: name, presence: regular}
	switch x.Constraint {
	case token.OPTION:
		word, _ := x.Value.(*ast.Ident)
		f.presence, f.listed = optional, word != nil && word.Name == "_"
	case token.NOT:
		f.presence = required
	}
	doc := l.module.Doc(x)
	if goPackage, isBinding := strings.CutPrefix(l.reading.pkg.source.Path, source.Builtin+"k8s/"); isBinding && doc == "" {
		if t.def != nil {
			doc = upstream.Docs(goPackage, t.def.name)[""]
		} else if name != "" {
			doc = upstream.Docs(goPackage, l.reading.name)[name]
		}
	}
	f.value = l.withoutKubernetesEnum(l.expr(x.Value), t.def != nil).with(func(v *value) {
		v.pos = f.pos
		if doc != "" {
			v.notes.Doc, v.notes.Upstream = doc, l.reading.pkg.source.Builtin()
		}
	})
	t.field = f
	for _, attr := range x.Attrs {
		l.applyAttribute(attr, t)
	}
	return f
}

// placeSiblings turns the bounds that name this struct's fields into its comparisons.
func (s *structBuilder) placeSiblings(v *value) *value {
	var mine []model.Comparison
	var outer []sibling
	for _, waiting := range v.siblings {
		if (slices.Contains(s.scopes, waiting.scope) || s.yielded[waiting.scope]) && len(waiting.Left) > 0 {
			mine = append(mine, waiting.Comparison)
		} else {
			outer = append(outer, waiting)
		}
	}
	if mine == nil {
		return v
	}
	for _, c := range mine {
		v = s.typedByBound(v, c)
	}
	comparisons := &value{pos: v.pos, body: counted(kindStruct, model.Constraints{Comparisons: mine})}
	return s.unify(v.with(func(v *value) { v.siblings = outer }), comparisons, mergeMode{embedding: true})
}

// typedByBound makes a number of a field that has only a bound such as ">=low", where low is one.
func (l *Lowerer) typedByBound(v *value, c model.Comparison) *value {
	if c.Op == "==" || c.Op == "!=" || l.bodyAt(v, c.Left) != top {
		return v
	}
	if limit := l.bodyAt(v, c.Right); limit == nil || limit.kinds == 0 || limit.kinds&^kindNumber != 0 {
		return v
	}
	return l.unify(v, below(c.Pos, c.Left, optional, &value{pos: c.Pos, body: predeclared["number"]}), mergeMode{embedding: true})
}

// bodyAt returns nil unless v declares the field at path.
func (l *Lowerer) bodyAt(v *value, path []string) *body {
	for _, name := range path {
		o := objectOf(l.force(v).body)
		if o == nil || o.field(name) == nil {
			return nil
		}
		v = o.field(name).value
	}
	return l.force(v).body
}

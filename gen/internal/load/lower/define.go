package lower

import (
	"cmp"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// A definition is a named type: one that the author declared, or an inline one inside that.
type definition struct {
	pos  diag.Pos
	pkg  *pkg
	name string
	// decl is nil for an inline definition.
	decl *source.Decl
	// value is nil until the definition has been read.
	value *value
	busy  bool
	// mixin marks a definition that is no type of its own, such as api.#Resource or a bare matchN.
	mixin  bool
	inline []*definition
	// refs are the definitions that its text names.
	refs    []*definition
	reached bool
	// found has its findings, which are reported once it is kept. faults are the first of those from
	// reading it.
	found, faults diag.List
	kept          bool
	// instantiated means that a use narrows its parameters.
	instantiated, embedsResource bool
	// fields are its declarations as they are being read.
	fields []*ast.Field

	alias     *definition
	aliases   int // the length of that chain
	goName    string
	goDecl    goDecl
	binding   *binding
	constants []model.Constant
	model     *model.Def
}

func (d *definition) origin() *definition {
	for d.alias != nil {
		d = d.alias
	}
	return d
}

// isDeclaredAs reports whether expr is the whole value in one of d's declarations.
func (d *definition) isDeclaredAs(expr ast.Expr) bool {
	return slices.ContainsFunc(d.fields, func(f *ast.Field) bool { return f.Value.Pos() == expr.Pos() && isStructLiteral(f.Value) })
}

func (l *Lowerer) definition(decl *source.Decl) *definition {
	if l.defs[decl] == nil {
		l.defs[decl] = &definition{pos: decl.Pos(), pkg: l.pkg(decl.Package), name: decl.Name[1:], decl: decl}
	}
	return l.defs[decl]
}

// reach reads d and every definition that it names, without recursion.
func (l *Lowerer) reach(d *definition) {
	for queue := []*definition{d}; len(queue) > 0; queue = queue[1:] {
		if d := queue[0]; !d.reached {
			d.reached = true
			l.define(d)
			queue = append(queue, d.refs...)
		}
	}
}

// force replaces a reference by what it refers to. It returns a reference to a definition that is
// being read as it is.
func (l *Lowerer) force(v *value) *value {
	if v.body != nil || v.ref.busy {
		return v
	}
	l.define(v.ref)
	l.inherit(v.ref, v.pos)
	out := v.ref.value
	for _, narrowing := range v.pending {
		if out = l.unify(out, narrowing, mergeMode{keep: true}); out.def == nil && out.body != broken {
			return l.fail(v.pos, "recursion", "#%s refers to itself here, so it can be narrowed but cannot get other fields; give the new type a definition", v.ref.name)
		}
	}
	return out.with(func(out *value) {
		out.pos, out.nullable = v.pos, out.nullable || v.nullable
		out.annotate(v)
	})
}

func (l *Lowerer) define(d *definition) {
	if d.value != nil || d.busy {
		return
	}
	d.found = l.hold(func() { d.value = l.read(d) })
	d.faults = firstFindings(d.found)
}

func (l *Lowerer) read(d *definition) *value {
	if l.chain >= maxChain {
		return l.fail(d.pos, "limit", "definitions build on one another deeper than the limit of %d", maxChain)
	}
	defer l.blame(d.pos)()
	outer := l.reading
	l.reading, d.busy = d, true
	l.chain++
	v := l.named(d, l.force(l.declared(d.decl, d)))
	l.chain--
	l.reading, d.busy = outer, false
	return v
}

// declared merges all declarations of a name. d is nil unless they declare a definition.
func (l *Lowerer) declared(decl *source.Decl, d *definition) (v *value) {
	var merged *field
	t := target{site: onMacro}
	linked := l.expander.LinkDecl(decl)
	switch {
	case linked == nil:
		return &value{pos: decl.Pos(), body: broken}
	case d != nil:
		t, d.fields = target{site: onDefinition, def: d}, linked.Fields
	case decl.Plain:
		t.site = onField
	}
	for _, syntax := range linked.Fields {
		f := l.field(syntax, decl.Name, t)
		if d != nil && isStructLiteral(syntax.Value) {
			// Braces make a new Go type, even around one embedded struct.
			if f.value = l.force(f.value); f.value.body != nil && f.value.body.isStruct() {
				f.value = f.value.with(func(v *value) {
					v.dropDef()
					v.notes.Doc = cmp.Or(v.notes.Doc, l.module.Doc(syntax)) // it may read like that of the embedded one
				})
			}
		}
		if f.value = loosened(f.value, syntax.Value, len(linked.Fields)); merged != nil {
			f = l.unifyFields(merged, f, mergeMode{})
		}
		merged = f
	}
	if d != nil {
		d.goName = merged.goName
	}
	return merged.value
}

func isStructLiteral(expr ast.Expr) bool {
	if alias, isAlias := expr.(*ast.Alias); isAlias {
		expr = alias.Expr
	}
	_, is := expr.(*ast.StructLit)
	return is
}

// named completes the value of a definition.
func (l *Lowerer) named(d *definition, v *value) *value {
	if v.body == nil {
		return l.fail(d.pos, "cycle", "#%s is defined in terms of itself, through #%s; a type can refer to itself only in a field with @depth", d.name, v.ref.name)
	}
	if d.pkg.source.Path == vocabulary {
		v = vocabularyValue(d, v)
	}
	if d.mixin = d.mixin || v.body.kinds == kindAny && len(v.body.logic) > 0 || v.body == bottom && v.nullable; d.mixin || v.body == broken {
		return v
	}
	if v.def != nil && v.def.decl != nil && d.binding == nil && !d.goDecl.distinct {
		if d.alias, d.aliases = v.def, v.def.aliases+1; d.aliases > maxChain {
			return l.fail(d.pos, "limit", "definitions build on one another deeper than the limit of %d", maxChain)
		}
	}
	if d.binding != nil && !d.binding.Transparent || d.goDecl.distinct {
		v = v.with(func(v *value) { v.def = nil })
	}
	out := l.freeze(v, place{owner: d, name: d.name, whole: true})
	return out.with(func(out *value) { out.pos, out.def = d.pos, d })
}

// A place is where a value stands in a definition, which names it if it needs a name.
type place struct {
	owner *definition
	name  string
	// whole marks the definition's own value.
	whole bool
}

func (p place) field(name string) place { return place{p.owner, p.name + goname.Suffix(name), false} }

func (p place) element(suffix string) place {
	if singular := goname.Singular(p.name); singular != p.name || !p.whole {
		return place{p.owner, singular, false}
	}
	return place{p.owner, p.name + suffix, false}
}

type freezeKey struct {
	def  *definition
	body *body
}

// frozen is what freeze changes of a value.
type frozen struct {
	def  *definition
	body *body
}

// isFrozen reports whether freeze has nothing to do.
func (v *value) isFrozen() bool {
	b := v.body
	return b == nil || b == broken || v.def != nil && v.def.value != nil && b == v.def.value.body ||
		b.item == nil && b.object == nil && len(b.logic)+len(b.forms) == 0 && len(b.Enum) == 0 && v.def == nil
}

// freeze names the structs and enums that were written in place, and fixes their Go layout.
func (l *Lowerer) freeze(v *value, at place) *value {
	if v.isFrozen() {
		return v
	}
	// A hidden field is one value in all its uses, so it is one Go type too.
	key := freezeKey{v.def, v.body}
	done, seen := at.owner.pkg.frozen[key]
	if !seen || at.whole {
		done = l.freezeBody(v, at)
		if !at.whole {
			at.owner.pkg.frozen[key] = done
		}
	}
	return v.with(func(v *value) { v.def, v.body = done.def, done.body })
}

func (l *Lowerer) freezeBody(v *value, at place) frozen {
	out := frozen{v.def, v.body}
	// An inline binding has no value until its first use is frozen.
	declares := v.def == nil || v.def.value == nil
	if out.body = l.settle(v.pos, out.body); declares {
		out.body = l.hoist(out.body)
		if o := out.body.object; o != nil && !l.spend(&l.declaring, v.pos, len(o.fields)) {
			return frozen{body: broken}
		}
	}
	isEnum := len(out.body.Enum) > 0 && (out.body.kinds == kindString || out.body.kinds == kindInt)
	if declares && !at.whole && (out.body.isStruct() || out.body.forms != nil || isEnum || v.def != nil) {
		if out.def == nil {
			out.def = &definition{pos: v.pos}
		}
		out.def.pkg, out.def.name = at.owner.pkg, at.name
		at.owner.inline = append(at.owner.inline, out.def)
	}
	if out.body.forms != nil {
		out.body = l.freezeForms(out.body, at)
	}
	if item := out.body.item; item != nil {
		out.body = out.body.with(func(b *body) { b.item = l.freeze(item, at.element("Item")) })
	}
	if out.body.object != nil {
		out.body = out.body.withObject(func(o *object) { l.freezeObject(o, at, declares) })
	}
	if declares && !at.whole && out.def != nil {
		out.def.value = &value{pos: v.pos, def: out.def, body: out.body, notes: v.notes}
	}
	return out
}

func (l *Lowerer) freezeObject(o *object, at place, declares bool) {
	o.closed = !o.open
	if o.elem != nil {
		o.key, o.elem = l.freeze(o.key, at.field("key")), l.freeze(o.elem, at.element("Value"))
	}
	listed := len(o.fields)
	o.fields = slices.Clone(o.fields)
	if declares && at.whole && at.owner.binding != nil && at.owner.binding.Transparent {
		// The existing Go type keeps the fields that are written here and then omitted.
		o.fields = append(o.fields, slices.DeleteFunc(slices.Clone(o.omitted), func(f *field) bool { return f.decl != nil })...)
	}
	for i, f := range o.fields {
		o.fields[i] = f.with(func(f *field) {
			if !f.value.isFrozen() && (!o.resource || f.name != "metadata") {
				f.value = l.freeze(f.value, at.field(f.name))
			}
		})
	}
	if declares {
		l.declareFields(o)
		o.fields, o.omitted = o.fields[:listed:listed], o.fields[listed:]
	}
}

// looksConstant reports whether an expression has the form of one value rather than a type.
func looksConstant(expr ast.Expr) bool {
	switch x := expr.(type) {
	case *ast.BasicLit, *ast.Interpolation, *ast.Comprehension:
		return true
	case *ast.UnaryExpr:
		return x.Op == token.SUB
	case *ast.BinaryExpr:
		return x.Op != token.AND && x.Op != token.OR
	case *ast.ListLit:
		return !slices.ContainsFunc(x.Elts, func(e ast.Expr) bool { return !looksConstant(e) })
	case *ast.StructLit:
		return len(x.Elts) > 0 && !slices.ContainsFunc(x.Elts, func(d ast.Decl) bool {
			f, isField := d.(*ast.Field)
			return !isField || f.Constraint != token.ILLEGAL || !looksConstant(f.Value)
		})
	}
	return false
}

// vocabulary is the import path of the package whose definitions apigen knows by name.
const vocabulary = source.Builtin + "api"

func vocabularyValue(d *definition, v *value) *value {
	switch name := model.Scalar(d.name); {
	case name.Row().Name != "":
		d.binding = &binding{Binding: model.Binding{Path: model.ScalarPackage, Name: d.name, Transparent: true}}
		return v.withBody(v.body.with(func(b *body) { b.scalar, b.Grammar, b.GrammarOf = name, b.Patterns, d.name }))
	case d.name == "Time":
		return v.withBody(v.body.with(func(b *body) { b.special, b.Grammar = model.Time{}, b.Patterns }))
	case d.name == "Quantity":
		return v.withBody(v.body.with(func(b *body) { b.special, b.Grammar, b.GrammarOf = model.Quantity{}, b.Patterns, d.name }))
	case d.name == "Resource":
		d.mixin = true
		return &value{pos: v.pos, body: resourceBody(v.pos).withObject(func(o *object) { o.root, o.closed = true, true })}
	}
	return v
}

// resourceBody has the fields that the server gives every resource.
func resourceBody(pos diag.Pos) *body {
	text := &value{pos: pos, body: predeclared["string"]}
	metadata := &value{pos: pos, body: &body{kinds: kindStruct, object: &object{open: true}}}
	return &body{kinds: kindStruct, object: &object{resource: true, fields: []*field{
		{pos: pos, name: "apiVersion", value: text, implicit: true},
		{pos: pos, name: "kind", value: text, implicit: true},
		{pos: pos, name: "metadata", value: metadata, implicit: true},
	}}}
}

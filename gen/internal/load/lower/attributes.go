package lower

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/attribute"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// A target is what an attribute stands at.
type target struct {
	// field is changed in place. Inside braces it only carries the value.
	field    *field
	inBraces bool
	// def is set where the field declares a definition.
	def *definition
}

// A usage is what an attribute takes.
type usage struct {
	// min and max count positional arguments. A max of many is no limit.
	min, max int
	keys     []string
	example  string
}

const many = -1

var usages = map[string]usage{
	"range":                 {0, 1, []string{"min", "max"}, `@range(min="1m", max="1h") or @range(">=1.2.0 <2.0.0")`},
	"listType":              {1, many, nil, "@listType(atomic), @listType(set) or @listType(map, KEY)"},
	"mapType":               {1, 1, nil, "@mapType(atomic) or @mapType(granular)"},
	"cel":                   {1, 1, []string{"message", "messageExpression", "reason", "fieldPath", "optionalOldSelf", "serverOnly", "gate"}, `@cel("self > 0", message="must be positive")`},
	"immutable":             {0, 0, nil, "@immutable()"},
	"depth":                 {1, 1, nil, "@depth(3)"},
	"optional":              {1, many, nil, "@optional(FIELD)"},
	"omit":                  {1, many, nil, "@omit(FIELD)"},
	"noDefault":             {1, many, nil, "@noDefault(FIELD)"},
	"go":                    {0, 1, []string{"type", "transparent", "pointer", "omit", "embed", "shadow"}, `@go(Name) or @go(type="import/path".Name)`},
	"goConst":               {2, 3, nil, `@goConst(Name, "value", "doc")`},
	"length":                {0, 0, []string{"min", "max"}, "@length(max=4096)"},
	"format":                {1, 1, nil, "@format(uri)"},
	"deprecated":            {0, 1, nil, `@deprecated("Use other instead.")`},
	"example":               {1, 1, nil, `@example("5m")`},
	"was":                   {1, 1, nil, "@was(oldName)"},
	"gate":                  {1, 1, nil, "@gate(Name)"},
	"doc":                   {1, 1, nil, `@doc("text")`},
	"title":                 {1, 1, nil, `@title("text")`},
	"externalDocs":          {0, 2, nil, `@externalDocs("https://example.com", "text")`},
	"embeddedResource":      {0, 0, nil, "@embeddedResource()"},
	"enum":                  {1, many, nil, `@enum(["a"], ["b"])`},
	"required":              {1, many, nil, "@required(KEY)"},
	"nullable":              {0, 0, nil, "@nullable()"},
	"preserveUnknownFields": {0, 0, nil, "@preserveUnknownFields()"},
	"bareIntOrString":       {0, 0, nil, "@bareIntOrString()"},
	"verbatim":              {1, 1, nil, "@verbatim({additionalProperties: true})"},
	"trimDocs":              {1, 1, nil, "@trimDocs(all) or @trimDocs(below)"},
	"uncheckedKeys":         {0, 0, nil, "@uncheckedKeys()"},
}

// args are the arguments of an attribute, checked against its usage.
type args struct {
	*Lowerer
	pos  diag.Pos
	name string
	// texts are the positional arguments without their quotes, and raw the same with them.
	texts, raw []string
	keyed      map[string]string
}

func (a *args) misused(format string, values ...any) {
	a.found.Errorf(a.pos, "bad-attribute", "@%s %s; write %s", a.name, fmt.Sprintf(format, values...), usages[a.name].example)
}

// flag returns nil for a key that is not given.
func (a *args) flag(key string) *bool {
	text, given := a.keyed[key]
	if given && text != "true" && text != "false" {
		a.found.Errorf(a.pos, "bad-attribute", "%s in @%s must be true or false, not %s", key, a.name, text)
	}
	if !given {
		return nil
	}
	return new(text == "true")
}

// count returns nil for a key that is not given.
func (a *args) count(key string) *int64 {
	text, given := a.keyed[key]
	n, err := strconv.ParseUint(text, 10, 63)
	if given && err != nil {
		a.misused("takes a whole number for %s, not %s", key, text)
	}
	if err != nil {
		return nil
	}
	return new(int64(n))
}

func (a *args) isSet(key string) bool {
	set := a.flag(key)
	return set != nil && *set
}

func (l *Lowerer) readAttribute(x *ast.Attribute) *args {
	attr := attribute.Parse(x.Text)
	a := &args{Lowerer: l, pos: at(x), name: attr.Name, keyed: map[string]string{}}
	use, known := usages[attr.Name]
	if slices.Contains(l.foreign, attr.Name) {
		return nil
	}
	if !known {
		l.found.Errorf(a.pos, "unknown-attribute", "@%s is no attribute of apigen's%s", attr.Name,
			cmp.Or(diag.Suggest(attr.Name, slices.Sorted(maps.Keys(usages))), "; if it is another tool's, list it under foreignAttributes in apigen.cue"))
		return nil
	}
	for _, arg := range attr.Args {
		text, ok := arg.Text()
		_, twice := a.keyed[arg.Key]
		switch {
		case arg.Key == "type" && attr.Name == "go" && !twice:
			a.keyed[arg.Key] = arg.Raw
			continue
		case !ok:
			a.misused("cannot read %.60s as one string", arg.Raw)
		case arg.Key == "":
			a.texts, a.raw = append(a.texts, text), append(a.raw, arg.Raw)
			continue
		case !slices.Contains(use.keys, arg.Key):
			l.found.Errorf(a.pos, "bad-attribute", "@%s has no option %s%s", a.name, arg.Key, cmp.Or(diag.Suggest(arg.Key, use.keys), "; write "+use.example))
		case twice:
			a.misused("has %s twice", arg.Key)
		default:
			a.keyed[arg.Key] = text
			continue
		}
		return nil
	}
	if len(a.texts) < use.min || use.max != many && len(a.texts) > use.max {
		a.misused("cannot take %d arguments", len(a.texts))
		return nil
	}
	return a
}

func (l *Lowerer) applyAttribute(x *ast.Attribute, t target) {
	a := l.readAttribute(x)
	if a == nil {
		return
	}
	f := t.field
	switch a.name {
	case "go":
		a.goAttribute(t)
	case "goConst":
		a.goConst(t)
	case "depth", "was", "gate":
		a.fieldAttribute(t)
	case "optional", "omit", "noDefault":
		for i, name := range a.texts {
			path := []string{name}
			if a.raw[i] == name {
				path = strings.Split(name, ".")
			}
			f.value = a.relax(f.value, path)
		}
	case "immutable", "deprecated", "example", "doc", "title", "externalDocs", "verbatim", "trimDocs":
		f.value = f.value.with(a.note)
	default:
		if b := a.body(); b != nil {
			f.value = a.narrow(f.value, b)
		}
	}
}

// narrow adds what an attribute says. It is no type of its own, so null stays admitted.
func (a *args) narrow(v *value, b *body) *value {
	if v = a.force(v); v.body != nil && v.body.kinds&b.kinds == 0 {
		return a.fail(a.pos, "misplaced-attribute", "@%s applies to a %s, and this is %s; an attribute belongs to the last label on its line, and one for the items of a list goes inside: [...{T, @%[1]s(…)}]", a.name, b.kinds, v.body.kinds)
	}
	return a.unify(v, &value{pos: a.pos, body: b, nullable: v.nullable}, mergeMode{embedding: true})
}

func (a *args) fieldAttribute(t target) {
	depth, err := strconv.Atoi(a.texts[0])
	switch {
	case t.inBraces:
		a.found.Errorf(a.pos, "misplaced-attribute", "@%s belongs to a field; put it at the end of that field's line", a.name)
	case a.name == "was":
		t.field.was = a.texts[0]
	case a.name == "gate":
		t.field.gate = a.texts[0]
	case err != nil || depth < 1 || depth > maxDepth:
		a.misused("takes a number from 1 to the limit of %d", maxDepth)
		t.field.depth = 1
	default:
		t.field.depth = depth
	}
}

func (a *args) note(v *value) {
	texts := append(slices.Clone(a.texts), "", "")
	switch a.name {
	case "immutable":
		v.immutable = true
	case "deprecated":
		v.notes.Deprecated = cmp.Or(texts[0], "Do not use.")
	case "example":
		v.notes.Example = a.value(0)
	case "doc":
		v.notes.Doc, v.notes.Upstream = texts[0], false
	case "title":
		v.notes.Title = texts[0]
	case "externalDocs":
		v.notes.DocsURL, v.notes.DocsText = texts[0], texts[1]
	case "verbatim":
		v.notes.Verbatim = a.value(0)
	case "trimDocs":
		if v.notes.Trim = model.Trim(texts[0]); v.notes.Trim != model.TrimAll && v.notes.Trim != model.TrimBelow {
			a.misused("cannot be %s", texts[0])
		}
	}
}

// value reads a positional argument as a CUE literal. It returns "" if it has reported a fault.
func (a *args) value(i int) model.Value {
	if over := source.CheckLimits("", []byte(a.raw[i])); len(over) > 0 {
		a.found.Errorf(a.pos, over[0].Rule, "%s", over[0].Message)
		return ""
	}
	expr, err := parser.ParseExpr("", a.raw[i])
	if err != nil || !looksConstant(expr) && a.raw[i] != "{}" && !strings.ContainsAny(a.raw[i][:1], "{[") {
		a.misused("takes a value as CUE writes it, with strings in quotes, not %.60s", a.raw[i])
		return ""
	}
	reported := len(*a.found)
	v, _ := a.constants.Value(expr)
	for n := reported; n < len(*a.found); n++ {
		(*a.found)[n].Pos = a.pos
	}
	return v
}

// body returns what the attributes that constrain say, or nil after a fault.
func (a *args) body() *body {
	b := &body{kinds: kindAny}
	switch a.name {
	case "range":
		b.ranges = []rangeArgs{{a.pos, a.keyed["min"], a.keyed["max"], strings.Join(a.texts, "")}}
	case "listType":
		b.kinds, b.listType, b.listKeys = kindList, model.ListType(a.texts[0]), strings.Join(a.texts[1:], "\x00")
		if !slices.Contains([]model.ListType{model.ListAtomic, model.ListSet, model.ListMap}, b.listType) || (b.listType == model.ListMap) != (len(a.texts) > 1) {
			a.misused("cannot be %s", strings.Join(a.texts, ", "))
			return nil
		}
	case "mapType":
		if b.kinds, b.mapType = kindStruct, model.MapType(a.texts[0]); b.mapType != model.MapAtomic && b.mapType != model.MapGranular {
			a.misused("cannot be %s", a.texts[0])
			return nil
		}
	case "cel":
		b.Rules = []*model.Rule{{
			Pos: a.pos, Expr: a.texts[0], Message: a.keyed["message"], MessageExpression: a.keyed["messageExpression"],
			Reason: a.keyed["reason"], FieldPath: a.keyed["fieldPath"], Gate: a.keyed["gate"],
			OptionalOldSelf: a.flag("optionalOldSelf"), ServerOnly: a.isSet("serverOnly"),
		}}
	case "length":
		b.kinds, b.Length = kindBytes, model.Count{Min: a.count("min"), Max: a.count("max")}
	case "format":
		b.Format = a.texts[0]
	case "embeddedResource":
		return resourceBody(a.pos)
	case "enum":
		for i := range a.texts {
			if v := a.value(i); v != "" {
				b.Enum = append(b.Enum, model.EnumValue{Value: v})
			}
		}
	case "required":
		b.kinds, b.Required = kindStruct, a.texts
	case "nullable":
		b.nullKeyword = true
	case "preserveUnknownFields":
		b.kinds, b.preserve = kindList|kindStruct, true
	case "uncheckedKeys":
		b.kinds, b.uncheckedKeys = kindStruct, true
	case "bareIntOrString":
		b.kinds, b.bare = kindInt|kindString, true
	}
	return b
}

// relax does @optional, @omit or @noDefault on the field at path, looking through lists and maps.
func (a *args) relax(v *value, path []string) *value {
	v = a.force(v)
	switch b := v.body; {
	case b == broken:
		return v
	case b == nil:
		return a.fail(a.pos, "recursion", "@%s cannot change #%s inside its own definition; give the changed type a definition", a.name, v.ref.name)
	case b.item != nil:
		return v.withBody(b.with(func(b *body) { b.item = a.relax(b.item, path) }))
	case b.object != nil && b.object.elem != nil:
		return v.withBody(b.withObject(func(o *object) { o.elem = a.relax(o.elem, path) }))
	case b.object == nil:
		return a.fail(a.pos, "misplaced-attribute", "@%s names fields of a struct, and this is %s", a.name, b.kinds)
	}
	return v.withBody(v.body.withObject(func(o *object) {
		i := slices.IndexFunc(o.fields, func(f *field) bool { return f.name == path[0] })
		o.fields = slices.Clone(o.fields)
		switch {
		case i < 0:
			a.found.Errorf(a.pos, "unknown-field", "@%s names %s, which this type does not have%s", a.name, path[0], diag.Suggest(path[0], o.names()))
		case len(path) > 1:
			o.fields[i] = o.fields[i].with(func(f *field) { f.value = a.relax(f.value, path[1:]) })
		case a.name == "optional":
			o.fields[i] = o.fields[i].with(func(f *field) { f.presence = optional })
		case a.name == "noDefault":
			o.fields[i] = o.fields[i].with(a.dropDefault)
		case o.open && o.fields[i].decl != nil:
			a.found.Errorf(a.pos, "conflict", "@omit cannot drop %s from a struct that keeps unknown fields: the server would store any value there, which Go could not decode; use a definition without the field", path[0])
		default:
			o.omitted = append(slices.Clip(o.omitted), o.fields[i])
			o.fields = slices.Delete(o.fields, i, i+1)
		}
	}))
}

// dropDefault leaves the field as optional or required as it was.
func (a *args) dropDefault(f *field) {
	v := a.force(f.value)
	if v.fallback == "" && v.body != broken {
		a.found.Errorf(a.pos, "bad-attribute", "@noDefault names %s, which has no default; remove the name", f.name)
	}
	if !isRequired(f, v) {
		f.presence = optional
	}
	f.value = v.with(func(v *value) { v.fallback = "" })
}

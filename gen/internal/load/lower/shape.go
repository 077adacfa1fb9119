package lower

import (
	"cmp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// What all outlines share.
var (
	unconstrained = &model.Constraints{}
	outlinedValue = &model.Type{Shape: model.Any{}, Constraints: unconstrained}
	outlinedKey   = &model.Type{Shape: model.String{}, Constraints: unconstrained}
)

// outline returns enough of a type to decide its Go layout.
func (l *Lowerer) outline(v *value) model.Type {
	t := model.Type{Pos: v.pos, Shape: flatShape(v.body), Constraints: unconstrained, Nullable: v.nullable || v.body.nullKeyword, Default: v.fallback}
	switch b := v.body; {
	case b.kinds == kindList:
		t.Shape = &model.List{Item: outlinedValue}
	case b.isStruct():
		t.Shape = &model.Struct{}
	case b.object != nil && b.object.elem != nil:
		t.Shape = &model.Map{Key: outlinedKey, Value: outlinedValue}
	case t.Shape == nil:
		t.Shape = model.Any{}
	}
	if v.def != nil && v.def.pkg != nil {
		t.Def = l.modelDef(v.def)
	}
	return t
}

// flatShape returns the shape of a body that has no types inside it, or nil.
func flatShape(b *body) model.Shape {
	switch class := b.kinds.class(); {
	case b.special != nil:
		return b.special
	case class == kindBool:
		return model.Bool{}
	case class == kindInt && !strings.HasPrefix(b.goNumber, "float"):
		return model.Integer{Go: cmp.Or(b.goNumber, "int64")}
	case class == kindInt:
		return model.Integer{Go: "int64"}
	case class == kindNumber:
		return model.Number{Go: cmp.Or(b.goNumber, "float64")}
	case class == kindString:
		return model.String{Scalar: b.scalar}
	case class == kindBytes:
		return model.Bytes{}
	case class == kindInt|kindString:
		return model.IntOrString{Bare: b.bare}
	case class == kindAny, b.forms != nil:
		return model.Any{}
	case class == kindStruct && (b.object == nil || b.object.untyped()):
		return model.Any{Object: true, Resource: b.object != nil && b.object.resource, MapType: b.mapType}
	}
	return nil
}

// shape returns nil if it has reported a fault.
func (l *Lowerer) shape(v *value, found *traits) model.Shape {
	b := v.body
	switch shape := flatShape(b); {
	case b.forms != nil:
		return l.formsShape(b)
	case shape != nil:
		return shape
	case b.kinds == kindList:
		return l.listShape(v, found)
	case b.object == nil:
		l.found.Errorf(v.pos, "conflict", "a CRD needs a type here, and this admits only %s; write a type, or T | null", b.kinds)
		return nil
	case b.object.elem != nil:
		return l.mapShape(v, found)
	}
	return l.structShape(v, found)
}

// element finishes the items of a list or the values of a map, and says whether Go needs pointers.
func (l *Lowerer) element(v *value, found *traits) (*model.Type, bool) {
	t, traits := l.finish(v)
	found.add(traits)
	if v = l.resolved(v); v.immutable && (v.def == nil || !v.def.value.immutable) {
		l.found.Errorf(v.pos, "misplaced-attribute", "@immutable belongs to a field; put it on the list or map, or on fields of its items")
	} else if v.immutable {
		l.found.Errorf(v.pos, "misplaced-attribute", "#%s is @immutable, which holds only for a field; put the attribute on fields instead", v.def.name)
	}
	return t, (v.pointer || t.Nullable) && !t.Nilable()
}

func (l *Lowerer) listShape(v *value, found *traits) model.Shape {
	b := v.body
	list := &model.List{ListType: b.listType, Open: b.preserve}
	list.Item, list.Pointers = l.element(cmp.Or(b.item, &value{pos: v.pos, body: top}), found)
	// To Go's JSON a slice of uint8, under any name, is base64 text.
	if item := list.Item; item.Shape == (model.Integer{Go: "uint8"}) && !list.Pointers {
		if list.Pointers = item.GoDef() != nil; !list.Pointers {
			wide := *item
			wide.Shape, list.Item = model.Integer{Go: "uint16"}, &wide
		}
	}
	if b.unique && b.listType == model.ListAtomic {
		l.found.Errorf(v.pos, "conflict", "list.UniqueItems makes the list a set, and @listType(atomic) says otherwise; keep one")
	} else if b.unique && b.listType == "" {
		list.ListType = model.ListSet
	}
	if found.faulty {
		list.ListType = ""
	} else if list.ListType == model.ListMap {
		list.Keys = strings.Split(b.listKeys, "\x00")
		if !l.checkKeys(v, list) {
			list.ListType, list.Keys = "", nil
		}
	}
	return list
}

func (l *Lowerer) checkKeys(v *value, list *model.List) bool {
	item, isStruct := list.Item.Shape.(*model.Struct)
	if !isStruct {
		l.found.Errorf(v.pos, "list-key", "@listType(map, …) needs items that are structs; for plain values use @listType(set)")
		return false
	}
	for _, key := range list.Keys {
		switch f := item.Field(key); {
		case f == nil:
			l.found.Errorf(v.pos, "list-key", "the list's key %s is no field of its items%s", key, diag.Suggest(key, item.Names()))
		case !f.Required && f.Type.Default == "":
			l.found.Errorf(v.pos, "list-key", "the list's key %s may be absent; make it required or give it a default", key)
		case f.Gate != "":
			l.found.Errorf(v.pos, "list-key", "the list's key %s has a gate, so some channels would lack it; remove the gate", key)
		default:
			continue
		}
		return false
	}
	return true
}

func (l *Lowerer) mapShape(v *value, found *traits) model.Shape {
	o := v.body.object
	if len(o.fields) > 0 || o.open {
		l.found.Errorf(v.pos, "unsupported", "an object in a CRD has named fields or [string]: T, not both; move the map into a field of its own, or write ... to keep unknown fields")
		return nil
	}
	m := &model.Map{MapType: v.body.mapType, Open: v.body.preserve}
	m.Key, _ = l.element(o.key, found)
	if _, isString := m.Key.Shape.(model.String); !isString {
		m.Key = &model.Type{Pos: m.Key.Pos, Shape: model.String{}, Constraints: m.Key.Constraints}
	}
	if v.body.uncheckedKeys {
		m.Key = &model.Type{Pos: m.Key.Pos, Def: m.Key.Def, Shape: model.String{}, Constraints: &model.Constraints{}}
	}
	m.Value, m.Pointers = l.element(o.elem, found)
	return m
}

func (l *Lowerer) structShape(v *value, found *traits) model.Shape {
	o := v.body.object
	if l.depthsKey != "" && !l.spend(&l.unrolling, v.pos, len(o.fields)+1) {
		return nil
	}
	s := &model.Struct{Open: o.open || v.body.preserve, MapType: v.body.mapType, Resource: o.resource}
	for _, d := range o.goEmbeds {
		s.GoEmbeds = append(s.GoEmbeds, l.modelDef(d))
	}
	omit := func(f *field) {
		s.Omitted = append(s.Omitted, &model.Field{Pos: f.pos, Name: f.name, Type: new(l.outline(l.resolved(f.value))), Depth: f.depth, Go: l.goField(f)})
	}
	for _, f := range o.omitted {
		omit(f)
	}
	for _, f := range o.fields {
		found.unrolls = found.unrolls || f.depth > 0
		switch {
		case f.value.forbidden() && f.presence == optional:
		case f.depth > 0 && l.depths[f.pos] >= f.depth:
			omit(f)
		default:
			s.Fields = append(s.Fields, l.finishField(f, o, found))
		}
	}
	if o.resource {
		slices.SortStableFunc(s.Fields, func(a, b *model.Field) int { return cmp.Compare(resourceRank(a.Name), resourceRank(b.Name)) })
	}
	s.Unrolled = found.unrolls && l.depthsKey != "" && v.def != nil && v.def.value != nil && v.def.value.body == v.body
	return s
}

// resourceRank puts the server's own fields first.
func resourceRank(name string) int {
	return -slices.Index([]string{"metadata", "kind", "apiVersion"}, name)
}

func (l *Lowerer) finishField(f *field, parent *object, found *traits) *model.Field {
	v := l.resolved(f.value)
	out := &model.Field{
		Pos: f.pos, Name: f.name, Required: isRequired(f, v), Implicit: f.implicit && !parent.root, Immutable: v.immutable,
		Depth: f.depth, Was: f.was, Gate: f.gate, Go: l.goField(f),
	}
	if f.depth > 0 && out.Required {
		l.found.Errorf(f.pos, "recursion", "the innermost level lacks %s, so it cannot be required; write %[1]s?:", f.name)
	}
	l.trail = append(l.trail, f)
	outer := l.depthsKey
	if f.depth > 0 {
		l.depths[f.pos]++
		l.depthsKey = depthsKey(l.depths)
	}
	var traits traits
	if parent.resource && f.name == "metadata" {
		out.Type, traits = l.metadata(v)
	} else {
		out.Type, traits = l.finish(v)
	}
	if f.depth > 0 {
		l.depths[f.pos]--
	}
	l.trail, l.depthsKey = l.trail[:len(l.trail)-1], outer
	found.add(traits)
	return out
}

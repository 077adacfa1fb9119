package breaking

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

func (g *goComparison) structs(p place, old, now *model.Struct) {
	field := func(name string) place {
		return place{at: p.at + "." + name, subject: p.subject + ", field " + name, pos: p.pos}
	}
	fields := goFields(now)
	for _, f := range goFields(old) {
		if f.Go.Embed == nil { // or else it is compared where it is declared
			g.report(field(f.Go.Name), g.goFieldChanges(f, fields)...)
		}
	}
	if old.Open && !now.Open {
		g.report(field(model.UnknownFields), goFieldRemoved.saying("it was removed"))
	}
	if old.Resource && !now.Resource {
		g.report(field("ObjectMeta"), goEmbedRemoved.saying("it is no longer embedded, nor is TypeMeta"))
	}
	for _, embed := range old.GoEmbeds {
		same := func(def *model.Def) bool {
			return embeddedName(def) == embeddedName(embed) && g.afterType(def).identity == g.beforeType(embed).identity
		}
		if !slices.ContainsFunc(now.GoEmbeds, same) {
			g.report(field(embeddedName(embed)), goEmbedRemoved.saying("it is no longer embedded"))
		}
	}
	g.report(p, g.equalityChanges(old, now)...)
}

func embeddedName(def *model.Def) string {
	if def.Binding != nil {
		return def.Binding.Name
	}
	return def.GoName
}

// goFields returns the fields that a Go struct declares or promotes, but for a resource's metadata.
func goFields(s *model.Struct) []*model.Field {
	return slices.DeleteFunc(slices.Concat(s.Fields, s.Omitted), func(f *model.Field) bool {
		return s.Resource && (f.Name == "apiVersion" || f.Name == "kind" || f.Name == "metadata")
	})
}

// goFieldChanges pairs by JSON name first: a Go name that passes to another field still compiles, but
// no longer means the same.
func (g *goComparison) goFieldChanges(old *model.Field, fields []*model.Field) []change {
	now := find(fields, func(f *model.Field) bool { return f.Name == old.Name })
	if now == nil {
		now = find(fields, func(f *model.Field) bool { return f.Go.Name == old.Go.Name })
	}
	switch {
	case now == nil:
		return []change{goFieldRemoved.saying("it was removed")}
	case now.Go.Name != old.Go.Name:
		return []change{goFieldRenamed.saying("it is now %s", now.Go.Name).locatedAt(now.Pos)}
	case old.Go.Anonymous && !now.Go.Anonymous:
		return []change{goFieldRemoved.saying("it is no longer embedded, so its fields and methods are not promoted")}
	case now.Go.Embed != nil:
		return []change{goFieldRemoved.saying("it moved into %s, so a struct literal cannot name it", embeddedName(now.Go.Embed))}
	}
	from, to := typeOf(old.Type, g.beforeType).pointer(old.Go.Pointer), typeOf(now.Type, g.afterType).pointer(now.Go.Pointer)
	if changes := typeDifference(goFieldTypeChanged, from, to); len(changes) > 0 {
		return []change{changes[0].locatedAt(now.Pos)}
	}
	if old.Go.Omit != now.Go.Omit && (!old.Go.Pointer || old.Go.Omit == model.OmitNever || now.Go.Omit == model.OmitNever) {
		return []change{goTagChanged.saying("the option of its JSON tag went from %s to %s, so other values are sent",
			orNone(string(old.Go.Omit)), orNone(string(now.Go.Omit))).locatedAt(now.Pos)}
	}
	return nil
}

// equalityChanges reports a struct that can no longer stand beside == or be the key of a map. One
// that loses this only through a field's type is left to the finding on that type.
func (g *goComparison) equalityChanges(old, now *model.Struct) []change {
	if !g.equality.ofStruct(old) || g.equality.ofStruct(now) {
		return nil
	}
	const text = "values can no longer be compared with ==, "
	if now.Open || now.Resource {
		return []change{goNotComparable.saying(text + "since they hold a map")}
	}
	for _, f := range goFields(now) {
		was := find(goFields(old), func(o *model.Field) bool { return o.Name == f.Name })
		if !g.equality.ofField(f) && (was == nil || was.Go.Pointer || typeOf(was.Type, g.beforeType).identity != typeOf(f.Type, g.afterType).identity) {
			return []change{goNotComparable.saying(text+"because of the field %s", f.Go.Name).locatedAt(f.Pos)}
		}
	}
	return nil
}

// equality remembers which structs Go can compare.
type equality map[*model.Struct]bool

func (e equality) ofStruct(s *model.Struct) bool {
	can, known := e[s]
	if !known {
		can = !s.Open && !s.Resource && !s.Meta && !slices.ContainsFunc(goFields(s), func(f *model.Field) bool { return !e.ofField(f) })
		e[s] = can
	}
	return can
}

// ofField takes a bound type to be laid out like its JSON, which is all that is known of it.
func (e equality) ofField(f *model.Field) bool {
	if f.Go.Pointer {
		return true
	}
	t := f.Type
	if def := t.GoDef(); def != nil {
		t = def.Origin().Type
	}
	switch s := t.Shape.(type) {
	case *model.Struct:
		return e.ofStruct(s)
	case *model.List, *model.Map, model.Bytes, model.Any:
		return false
	}
	return true
}

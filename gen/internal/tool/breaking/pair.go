package breaking

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"apigen.dev/apigen/gen/internal/model"
)

// types compares two types, and then pairs what lies below them.
func (c *comparison) types(p place, old, now *model.Type) {
	p.pos = c.after.own(now.Pos, p.pos)
	changes := c.typeChanges(old, now)
	if isOneDefinition(old.Def, now.Def) {
		home := p
		home.at, home.pos = keyOf(old.Def), now.Def.Pos
		changes = c.fileUnderDefinition(home, old.Def, now.Def, changes)
		c.report(p, changes...)
		if old.Shape == old.Def.Type.Shape && now.Shape == now.Def.Type.Shape {
			p = home
		}
	} else {
		c.report(p, changes...)
	}
	c.children(p, old, now)
}

func isOneDefinition(old, now *model.Def) bool {
	named := func(def *model.Def) bool {
		return def != nil && !def.Inline && def.Package != nil && !def.Package.Builtin
	}
	return named(old) && named(now) && keyOf(old) == keyOf(now)
}

// fileUnderDefinition reports the changes that a use has from its definition, and returns the rest.
func (c *comparison) fileUnderDefinition(home place, old, now *model.Def, changes []change) []change {
	if len(changes) == 0 {
		return nil
	}
	inherited := c.typeChanges(old.Type, now.Type)
	return slices.DeleteFunc(changes, func(ch change) bool {
		same := slices.ContainsFunc(inherited, func(other change) bool { return other.rule == ch.rule && other.text == ch.text })
		if same {
			c.report(home, ch)
		}
		return same
	})
}

func (c *comparison) children(p place, old, now *model.Type) {
	switch from := old.Shape.(type) {
	case *model.List:
		if to, ok := now.Shape.(*model.List); ok {
			c.types(p.below("[*]"), from.Item, to.Item)
		}
	case *model.Map:
		if to, ok := now.Shape.(*model.Map); ok {
			c.types(p.below("[key]"), from.Key, to.Key)
			c.types(p.below("[*]"), from.Value, to.Value)
		}
	case *model.Struct:
		if to, ok := now.Shape.(*model.Struct); ok && !c.entered[[2]*model.Struct{from, to}] {
			c.entered[[2]*model.Struct{from, to}] = true
			c.fields(p, old, now)
		}
	}
}

func (c *comparison) fields(p place, old, now *model.Type) {
	from, to := old.Shape.(*model.Struct), now.Shape.(*model.Struct)
	for _, f := range from.Fields {
		next := to.Field(f.Name)
		at := c.fieldPlace(p, f, next)
		if next == nil {
			c.report(at, c.removal(f, now)...)
			continue
		}
		c.report(at, c.fieldChanges(old, now, f, next)...)
		if at.path == ".metadata.name" {
			c.types(at, asObjectName(f.Type), next.Type)
		} else {
			c.types(at, f.Type, next.Type)
		}
	}
	for _, f := range to.Fields {
		if from.Field(f.Name) == nil {
			c.addition(c.fieldPlace(p, nil, f), old, now, f)
		}
	}
}

// fieldPlace files a field under the definition that declares it, if that is where it changed.
// One of the two fields may be nil.
func (c *comparison) fieldPlace(p place, old, now *model.Field) place {
	f, homes := old, c.before.homes
	if old == nil {
		f, homes = now, c.after.homes
	}
	if home := homes[f.Pos]; home != nil && c.before.defs[keyOf(home)] != nil && c.after.defs[keyOf(home)] != nil {
		key := keyOf(home)
		if isSameLine(c.before.field(key, f.Name), old) && isSameLine(c.after.field(key, f.Name), now) {
			p.at, p.pos = key, c.after.defs[key].Pos
		}
	}
	if now != nil {
		p.pos = c.after.own(now.Pos, p.pos)
	}
	return p.below(selector(cmp.Or(old, now).Name))
}

func isSameLine(a, b *model.Field) bool { return a == b || a != nil && b != nil && a.Pos == b.Pos }

func (p place) below(step string) place {
	p.at, p.path = p.at+step, p.path+step
	return p
}

// selector returns the step to a field, in brackets if its name could be misread.
func selector(name string) string {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	if name == "" || strings.ContainsFunc(name, odd) {
		return "[" + strconv.Quote(name) + "]"
	}
	return "." + name
}

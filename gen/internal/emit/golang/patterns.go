package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A patternKey says which uses of a pattern share a variable: those that have it from one definition, or
// else from one place. Two fields that happen to have the same pattern get one each, under their own names.
type patternKey struct {
	source string
	def    *model.Def
	place  *model.Constraints
}

// pattern returns the variable that holds one of t's patterns.
func (b *table) pattern(t *model.Type, source, hint string) *jen.Statement {
	key := patternKey{source: source, place: t.Constraints}
	for def := t.Def; def != nil && slices.Contains(def.Type.Constraints.Patterns, source); def = def.Alias {
		key, hint = patternKey{source: source, def: def}, hintFor(def.Type, hint)
	}
	name, known := b.patterns[key]
	if !known {
		name = b.names.New("pattern", hint)
		b.patterns[key] = name
		b.out.declare("").Var().Id(name).Op("=").Add(b.Helper("pattern", "New")).Call(gotype.Text(source))
	}
	return jen.Id(name)
}

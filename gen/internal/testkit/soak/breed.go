package soak

import (
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/model"
)

// A Case is an object, and for an update the one that it replaces.
type Case struct{ Object, Old json.RawMessage }

// A parent is an object that others are made from.
type parent struct {
	tree   map[string]any
	text   json.RawMessage
	errors int
}

// A Breeder makes the objects of one kind.
type Breeder struct {
	editor
	kind  *model.Struct
	judge func(json.RawMessage) field.ErrorList
	// best are the objects with the fewest errors so far, which is soon none. flawed are invalid
	// ones that could have been stored under an earlier schema.
	best, flawed []parent
	seen         map[[2]string]bool
}

const (
	apiVersion = "demo.example.com/v1"
	population = 48
	// Larger parents would cost more and test no more.
	parentBytes = 240
)

// NewBreeder returns a Breeder for a kind of Schema. judge gives the server's verdict on a new object.
func NewBreeder(seed uint64, kind *model.Type, judge func(json.RawMessage) field.ErrorList) *Breeder {
	b := &Breeder{
		editor: editor{dice: newDice(seed), near: map[model.Identity][]any{}, fitting: map[model.Identity][]any{}},
		kind:   kind.Shape.(*model.Struct), judge: judge, seen: map[[2]string]bool{},
	}
	for range 8 {
		b.adopt(newParent(map[string]any{
			"apiVersion": apiVersion, "kind": "Thing", "metadata": map[string]any{"name": "a"},
			"spec": b.fit(b.kind.Field("spec").Type),
		}))
	}
	return b
}

func newParent(tree map[string]any) parent {
	return parent{tree: tree, text: json.RawMessage(model.ValueOf(tree))}
}

// Next returns a case that it has not returned before.
func (b *Breeder) Next() Case {
	for edits := 1; ; edits++ {
		from, updates := pick(b.dice, b.best), b.percent(40)
		if updates && b.flawed != nil && b.percent(35) {
			from = pick(b.dice, b.flawed)
		}
		tree := from.tree
		b.strayed = false
		for n := 0; n <= edits/8 && !b.strayed; n++ { // a small schema runs out of single edits
			tree = b.editRoot(tree)
		}
		child := newParent(tree)
		c := Case{Object: child.text}
		if updates {
			c.Old = from.text
		}
		if key := [2]string{string(c.Object), string(c.Old)}; !b.seen[key] {
			b.seen[key] = true
			// The server admits some strays, and their known differences would mask all others.
			if !b.strayed {
				b.adopt(child)
			}
			return c
		}
	}
}

func (b *Breeder) editRoot(tree map[string]any) map[string]any {
	spec, status := b.kind.Field("spec"), b.kind.Field("status")
	switch roll := b.IntN(100); {
	case roll < 2:
		return b.editStruct(b.kind, tree)
	case roll < 4:
		return with(tree, "metadata", b.metadata())
	case roll < 20 && status != nil:
		return b.editEntry(tree, "status", status.Type)
	}
	return with(tree, "spec", b.edit(spec.Type, tree["spec"]))
}

func (b *Breeder) adopt(p parent) {
	if p.tree["apiVersion"] != apiVersion || p.tree["kind"] != "Thing" {
		return // one error, which hides all others
	}
	errs := b.judge(p.text)
	switch p.errors = len(errs); {
	case b.best == nil || p.errors < b.best[0].errors:
		b.best = []parent{p}
	case len(p.text) > max(parentBytes, len(b.best[0].text)):
	case p.errors == b.best[0].errors:
		b.best = b.keep(b.best, p)
	case !slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Type == field.ErrorTypeTypeInvalid }):
		b.flawed = b.keep(b.flawed, p)
	}
}

// keep never replaces the first parent, whose size is the measure for a schema of large objects.
func (b *Breeder) keep(parents []parent, p parent) []parent {
	if len(parents) < population {
		return append(parents, p)
	}
	parents[1+b.IntN(population-1)] = p
	return parents
}

package wire

import (
	"reflect"
	"slices"

	"apigen.dev/apigen/templates/go/internal/check"
)

// A pair is a value of an update together with the one that it replaces. The server pairs fields
// that the schema lists, entries of maps, and the items of lists with keys. Nil is no pair.
type pair struct {
	now, before any
	schema      *Schema
	root        bool

	same     *bool
	oldItems map[string]any
}

func (p *pair) member(name string) *pair {
	if p == nil || p.root && (name == "apiVersion" || name == "kind") {
		return nil
	}
	return p.entry(name)
}

func (p *pair) entry(name string) *pair {
	now, _ := p.now.(map[string]any)
	before, _ := p.before.(map[string]any)
	a, inNow := now[name]
	b, inBefore := before[name]
	f := p.schema.member(name)
	if !inNow || !inBefore || f == nil {
		return nil
	}
	return &pair{now: a, before: b, schema: f.Schema}
}

func (p *pair) item(i int) *pair {
	if p == nil || len(p.schema.Keys) == 0 {
		return nil
	}
	if p.oldItems == nil {
		before, _ := p.before.([]any)
		p.oldItems = make(map[string]any, len(before))
		for _, item := range slices.Backward(before) { // of two with one key, the first counts
			if key := keyOf(item, p.schema.Keys); len(key) == len(p.schema.Keys) {
				p.oldItems[check.Canonical(&key)] = item
			}
		}
	}
	now, _ := p.now.([]any)
	if i >= len(now) {
		return nil
	}
	key := keyOf(now[i], p.schema.Keys)
	if before := p.oldItems[check.Canonical(&key)]; before != nil {
		return &pair{now: now[i], before: before, schema: p.schema.Element.Schema}
	}
	return nil
}

// unchanged reports whether the update leaves the value as it was. An object with a field that
// cannot be paired counts as changed, and the order of a list with keys does not count.
func (p *pair) unchanged() bool {
	if p == nil {
		return false
	}
	if p.same == nil {
		p.same = check.Ptr(p.compare())
	}
	return *p.same
}

func (p *pair) compare() bool {
	switch now := p.now.(type) {
	case map[string]any:
		before, ok := p.before.(map[string]any)
		for name := range now {
			ok = ok && p.entry(name).unchanged()
		}
		return ok && len(now) == len(before)
	case []any:
		if before, ok := p.before.([]any); ok && len(p.schema.Keys) > 0 {
			for i := range now {
				ok = ok && p.item(i).unchanged()
			}
			return ok && len(now) == len(before)
		}
	}
	return reflect.DeepEqual(p.now, p.before)
}

// unchangedAt is unchanged for the last value on the way that has a pair.
func (p *pair) unchangedAt(steps []check.Step) bool {
	for _, step := range steps {
		var next *pair
		if step.Index >= 0 {
			next = p.item(step.Index)
		} else {
			next = p.member(step.Name)
		}
		if next == nil {
			break
		}
		p = next
	}
	return p.unchanged()
}

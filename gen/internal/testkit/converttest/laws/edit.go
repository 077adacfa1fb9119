package laws

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A manner is what a client does to lists without keys. Nobody can tell an edited item from one that has
// taken another's place, so it keeps to one manner until the webhook has seen the object.
type manner int

const (
	editing manner = iota
	adding
	removing
)

// An editor is a client of one version.
type editor struct {
	*rand.Rand
	v      int
	manner manner
	ids    *int
}

func (e editor) pick(options ...any) any { return options[e.IntN(len(options))] }

// make returns the struct of a box, which it adds if need be.
func (b *box) make(top object, v int) object {
	if b.find(top, v) == nil {
		b.outer.make(top, v)[b.names[v]] = object{}
	}
	return b.find(top, v)
}

// fill sets about half of the facts of a new object or item.
func (e editor) fill(s *scope, top object) object {
	*e.ids++
	s.boxes[0].make(top, e.v)["id"] = fmt.Sprint("i", *e.ids)
	for _, f := range s.facts {
		if at := f.places[e.v]; at != nil && (f.standard || e.IntN(3) > 0) {
			e.set(f, at.box.make(top, e.v))
		}
	}
	return top
}

func (e editor) set(f *fact, members object) {
	name, later := f.places[e.v].name, e.v >= f.changed
	switch {
	case f.items != nil:
		if members[name] = []any{}; f.sort == dictionary {
			members[name] = object{}
		}
		for range e.IntN(3) {
			e.add(f, members)
		}
	case f.sort == address && later:
		part := e.pick("host", "host", "port", "tls").(string)
		if members[part] = e.pick("a", "b"); part == "tls" {
			members[part] = e.pick(true, false)
		}
	default:
		members[name] = e.value(f, later)
	}
}

func (e editor) value(f *fact, later bool) any {
	switch {
	case f.sort == quantity:
		return e.pick(1.0, "1", "0.5", "1024Mi", "1e3", "0")
	case f.sort == instant:
		return e.pick("2024-05-01T10:00:00Z", "2024-05-01T12:00:00+02:00", "2025-01-01T00:00:00-05:00")
	case (f.sort == seconds || f.sort == mebibytes) && !later:
		return e.pick(0.0, 1.0, 2.0, 90.0, 1024.0)
	case f.sort == seconds && !f.prom[e.v] && e.IntN(3) == 0:
		return e.pick("1.5s", "1.5h", "0h1m")
	case f.sort == seconds:
		return e.pick("0s", "2s", "90s", "1m30s", "1500ms", "100ms", "2h")
	case f.sort == mebibytes:
		return e.pick("1Gi", "1024Mi", "1500M", "2Mi", "0.5Gi", 5.0, "0")
	case f.sort == mode:
		return e.pick("A"+f.names[e.v], "B"+f.names[e.v], "C")
	case f.sort == zones && later:
		return e.pick([]any{}, []any{"a"}, []any{"b", "a"}, []any{"a", "b", "c"})
	case f.sort == address:
		return e.pick("a", "b", "a:a", "c:b")
	}
	return e.pick("a", "b", "", "<usual>", "usual")
}

func (e editor) add(f *fact, members object) {
	name, it := f.places[e.v].name, e.fill(f.items, object{})
	if entries, isMap := members[name].(object); isMap {
		it["id"] = fmt.Sprint(e.pick("", "_", "a.b/"), it["id"])
		entries[it["id"].(string)] = it
	} else {
		list := members[name].([]any)
		members[name] = slices.Insert(list, e.IntN(len(list)+1), any(it))
	}
}

// edit makes one change to a scope, or none.
func (e editor) edit(s *scope, top object) {
	if b := s.boxes[e.IntN(len(s.boxes))]; e.IntN(6) == 0 && b != s.boxes[0] && s.has(b, e.v) {
		if b.find(top, e.v) == nil {
			b.make(top, e.v)
		} else if e.manner == editing {
			delete(b.outer.find(top, e.v), b.names[e.v])
		}
		return
	}
	f := s.facts[e.IntN(len(s.facts))]
	at := f.places[e.v]
	if at == nil {
		return
	}
	members := at.box.find(top, e.v)
	switch {
	case f.sort == plainList && members[at.name] == nil && e.manner == editing:
		// It may have been removed since the webhook last saw it.
	case f.items != nil && members[at.name] != nil && e.IntN(8) > 0:
		e.editItems(f, members)
	case f.sort == plainList && members[at.name] != nil && e.manner != editing:
	case f.sort == plainList && e.manner == removing:
	case e.IntN(3) > 0 && (f.sort != plainList || e.manner == adding):
		e.set(f, at.box.make(top, e.v))
	case f.standard:
		members[at.name] = "usual" // as the server does
	case f.sort == address && e.v >= f.changed:
		delete(members, e.pick("host", "port", "tls").(string))
	default:
		delete(members, at.name)
	}
}

func (e editor) editItems(f *fact, members object) {
	name := f.places[e.v].name
	items, manner := itemsOf(members[name]), manner(e.IntN(3))
	if f.sort == plainList {
		manner = e.manner
	}
	list, isList := members[name].([]any)
	switch {
	case manner != editing && len(list) > 1 && e.IntN(3) == 0:
		e.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	case manner == adding:
		e.add(f, members)
	case len(items) == 0:
	case manner == editing:
		e.edit(f.items, items[e.IntN(len(items))])
	case isList:
		i := e.IntN(len(list))
		members[name] = slices.Delete(list, i, i+1)
	default:
		delete(members[name].(object), items[e.IntN(len(items))]["id"].(string))
	}
}

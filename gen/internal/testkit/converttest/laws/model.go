package laws

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

type object = map[string]any

// A world has the value of each fact of a scope that has one:
//
//	text: string          quantity: int64 thousandths   instant: int64 seconds   mode: "A", "B" or "C"
//	seconds: int64 ms     mebibytes: int64 bytes        zones: []string          address: endpoint
//	lists and maps: []item
type world map[*fact]any

type endpoint struct{ host, port, tls any }

type item struct {
	id    string
	world world
}

// show returns what a version can see of a value, in the same terms, or nil.
func (f *fact) show(value any, v int) any {
	if value == nil || v >= f.changed {
		return value
	}
	switch f.sort {
	case seconds:
		return (value.(int64) + 500) / 1000 * 1000
	case mebibytes:
		return (value.(int64) + 1<<20 - 1) >> 20 << 20
	case zones:
		if all := value.([]string); len(all) > 0 {
			return all[:1]
		}
		return nil
	case address:
		if e := value.(endpoint); e.host != nil {
			return endpoint{host: e.host, port: e.port}
		}
		return nil
	}
	return value
}

// read returns what a struct of one version says of a fact that is no list or map, or nil.
func (f *fact) read(members object, v int) any {
	if e := (endpoint{members["host"], members["port"], members["tls"]}); f.sort == address && v >= f.changed && e != (endpoint{}) {
		return e
	}
	value := members[f.places[v].name]
	count, isCount := value.(float64)
	written := fmt.Sprint(value)
	if isCount {
		written = fmt.Sprint(int64(count))
	}
	switch {
	case value == nil:
		return nil
	case f.sort == quantity:
		return new(resource.MustParse(written)).MilliValue()
	case f.sort == instant:
		return must(time.Parse(time.RFC3339, written)).Unix()
	case f.sort == seconds && v < f.changed:
		return int64(value.(float64)) * 1000
	case f.sort == seconds:
		return must(time.ParseDuration(written)).Milliseconds() // none is as long as a day
	case f.sort == mebibytes && v < f.changed:
		return int64(value.(float64)) << 20
	case f.sort == mebibytes:
		return new(resource.MustParse(written)).Value()
	case f.sort == mode:
		return strings.TrimSuffix(written, f.names[v])
	case f.sort == zones && v < f.changed:
		return []string{value.(string)}
	case f.sort == zones:
		all := []string{}
		for _, zone := range value.([]any) {
			all = append(all, zone.(string))
		}
		return all
	case f.sort == address:
		return endpointOf(written)
	}
	return value
}

func endpointOf(addr string) endpoint {
	if host, port, cut := strings.Cut(addr, ":"); cut {
		return endpoint{host: host, port: port}
	}
	return endpoint{host: addr}
}

// find returns the struct of a box, or nil.
func (b *box) find(top object, v int) object {
	if b.outer == nil {
		return top
	}
	members, _ := b.outer.find(top, v)[b.names[v]].(object)
	return members
}

// itemsOf returns the items of a list or the values of a map, each of which has its id or key as "id".
func itemsOf(value any) (items []object) {
	list, _ := value.([]any)
	for _, it := range list {
		items = append(items, it.(object))
	}
	entries, _ := value.(object)
	for _, key := range sortedKeys(entries) {
		items = append(items, entries[key].(object))
	}
	return items
}

// write returns the world after a client of one version has written a scope.
func (s *scope) write(before world, top object, v int) world {
	after := world{}
	for _, f := range s.facts {
		value := before[f]
		if at := f.places[v]; s.isRemoved(f, top, v) {
			value = nil
		} else if at != nil {
			value = f.write(value, at.box.find(top, v), v)
		}
		if value == nil && f.standard {
			value = "usual"
		}
		if value != nil {
			after[f] = value
		}
	}
	return after
}

// isRemoved reports whether a struct is missing that holds the fact in all versions that have it. A missing
// status is only empty.
func (s *scope) isRemoved(f *fact, top object, v int) bool {
	return slices.ContainsFunc(s.boxes, func(b *box) bool {
		outside := func(at *place) bool { return at != nil && !at.box.liesIn(b) }
		return !b.fixed && s.has(b, v) && b.find(top, v) == nil && !slices.ContainsFunc(f.places[:], outside)
	})
}

func (f *fact) write(before any, members object, v int) any {
	if f.items != nil {
		if members[f.places[v].name] == nil {
			return nil
		}
		old, _ := before.([]item)
		after := []item{}
		for _, it := range itemsOf(members[f.places[v].name]) {
			var was world
			if i := slices.IndexFunc(old, func(o item) bool { return o.id == it["id"] }); i >= 0 {
				was = old[i].world
			}
			after = append(after, item{it["id"].(string), f.items.write(was, it, v)})
		}
		return after
	}
	now := f.read(members, v)
	if reflect.DeepEqual(now, f.show(before, v)) {
		return before
	}
	if old, _ := before.([]string); f.sort == zones && v < f.changed && now != nil && len(old) > 1 {
		return append(now.([]string), old[1:]...)
	}
	if old, _ := before.(endpoint); f.sort == address && v < f.changed && old.tls != nil {
		e, _ := now.(endpoint)
		return endpoint{e.host, e.port, old.tls}
	}
	return now
}

// check panics unless a scope of one version says what the world does, and has no other fields.
func (s *scope) check(w world, top object, v int) {
	for _, b := range s.boxes {
		for name := range b.find(top, v) {
			isBox := func(inner *box) bool { return inner.outer == b && inner.names[v] == name && s.has(inner, v) }
			isFact := func(f *fact) bool {
				if f.sort == address && v >= f.changed {
					return name == "host" || name == "port" || name == "tls"
				}
				return f.places[v] != nil && *f.places[v] == place{b, name}
			}
			if name != "id" && name != "runs" && !slices.ContainsFunc(s.boxes, isBox) && !slices.ContainsFunc(s.facts, isFact) {
				panic(fmt.Sprintf("%s has no field %s", Versions[v], name))
			}
		}
	}
	for _, f := range s.facts {
		if at := f.places[v]; at != nil {
			f.check(w[f], at.box.find(top, v), v)
		}
	}
}

func (f *fact) check(value any, members object, v int) {
	name := f.places[v].name
	if f.items == nil {
		if got, want := f.read(members, v), f.show(value, v); !reflect.DeepEqual(got, want) {
			panic(fmt.Sprintf("%s means %#v in %s, want %#v", name, got, Versions[v], want))
		}
		return
	}
	want, _ := value.([]item)
	got := itemsOf(members[name])
	if (value == nil) != (members[name] == nil) || !slices.EqualFunc(got, want, func(a object, b item) bool { return a["id"] == b.id }) {
		panic(fmt.Sprintf("%s has the items %v in %s, want %v", name, members[name], Versions[v], value))
	}
	for i := range got {
		f.items.check(want[i].world, got[i], v)
	}
}

// Split is the author's function from addr to host and port.
func Split(in, out any) error {
	if addr, has := recode[object](in)["addr"].(string); has {
		e := endpointOf(addr)
		decode(encode(object{"host": e.host, "port": e.port}), out)
	}
	return nil
}

// Join is the function back.
func Join(in, out any) error {
	members := recode[object](in)
	if addr, has := members["host"].(string); has {
		if port, has := members["port"].(string); has {
			addr += ":" + port
		}
		decode(encode(object{"addr": addr}), out)
	}
	return nil
}

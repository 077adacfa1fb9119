// Package convert moves objects between the versions of a kind, by a table of what differs.
//
// It works on JSON, so an object that was stored under an older schema converts even where Go could
// not decode it. Whatever the other version cannot hold is kept in an annotation, and put back when
// the object returns, unless a client has changed that part since.
package convert

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// A Side is one end of a conversion.
type Side int

// The sides: the version that a table is for, and the storage version.
const (
	Served Side = iota
	Stored
)

func (s Side) other() Side { return 1 - s }

// A Step converts one value in either direction. A nil Step copies.
type Step interface {
	// convert is given what was kept when the value came the other way, and returns what is lost now.
	convert(r *run, v any, back *kept) (out any, lost *kept, err error)
}

// kept is the part of an annotation for one value. It is a stored format: see format.
type kept struct {
	Value json.RawMessage `json:"value,omitempty"`
	// Fields has an object's fields by the names of the version that they belong to, or a map's entries.
	Fields map[string]*kept `json:"fields,omitempty"`
	// Items has some items of a list that had Length.
	Items  []keptItem `json:"items,omitempty"`
	Length int        `json:"length,omitempty"`
}

type keptItem struct {
	// ID identifies the item as the other version has it.
	ID    string `json:"id"`
	Index int    `json:"index"`
	kept
}

func keep(v any) *kept { return &kept{Value: encode(v)} }

func (k *kept) field(name string) *kept {
	if k == nil {
		return nil
	}
	return k.Fields[name]
}

func (k *kept) withField(name string, lost *kept) *kept {
	if lost == nil {
		return k
	}
	if k == nil {
		k = &kept{Fields: map[string]*kept{}}
	}
	k.Fields[name] = lost
	return k
}

func encode(v any) []byte {
	data, _ := json.Marshal(v) // it was JSON before
	return data
}

func same(a, b any) bool { return string(encode(a)) == string(encode(b)) }

// A run is one attempt to convert an object.
type run struct {
	to Side
	// trusted lists the kept values that may be put back. Nil is all of them.
	trusted []*kept
	// offered collects those that had a place to go.
	offered []*kept
}

func (r *run) step(s Step, v any, back *kept) (any, *kept, error) {
	if s == nil || v == nil {
		return v, nil, nil
	}
	return s.convert(r, v, back)
}

// restore returns a kept value, if there is one that fits and is trusted.
func (r *run) restore(k *kept, fits func(any) bool) (v any, ok bool) {
	if k == nil || kjson.Unmarshal(k.Value, &v) != nil || fits != nil && !fits(v) {
		return nil, false
	}
	r.offered = append(r.offered, k)
	return v, r.trusted == nil || slices.Contains(r.trusted, k)
}

// A Value converts a value as a whole, with one Func for each Side to convert to. A nil Func copies.
type Value [2]Func

func (f Value) convert(r *run, v any, back *kept) (any, *kept, error) {
	returns := func(out any) bool {
		again, err := f[r.to.other()].call(out)
		return err == nil && same(again, v)
	}
	if out, ok := r.restore(back, returns); ok {
		return out, nil, nil
	}
	out, err := f[r.to].call(v)
	if err != nil || returns(out) {
		return out, nil, err
	}
	return out, keep(v), nil
}

// A Map converts each value of a map.
type Map struct{ Value Step }

func (m Map) convert(r *run, v any, back *kept) (any, *kept, error) {
	in, isMap := v.(map[string]any)
	if !isMap {
		return v, nil, nil
	}
	out := make(map[string]any, len(in))
	var lost *kept
	for _, key := range sortedKeys(in) {
		value, part, err := r.step(m.Value, in[key], back.field(key))
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", key, err)
		}
		out[key], lost = value, lost.withField(key, part)
	}
	return out, lost, nil
}

// A List converts each item of a list.
type List struct {
	Item Step
	// Keys identify an item on each Side. Without them, its content does.
	Keys [2][]string
}

func (l List) convert(r *run, v any, back *kept) (any, *kept, error) {
	in, isList := v.([]any)
	if !isList {
		return v, nil, nil
	}
	out, lost := make([]any, len(in)), &kept{Length: len(in)}
	for i, own := range l.match(in, back, l.Keys[r.to.other()]) {
		item, part, err := r.step(l.Item, in[i], own)
		if err != nil {
			return nil, nil, fmt.Errorf("item %d: %w", i, err)
		}
		if out[i] = item; part != nil {
			lost.Items = append(lost.Items, keptItem{identify(item, l.Keys[r.to]), i, *part})
		}
	}
	if lost.Items == nil {
		return out, nil, nil
	}
	return out, lost, nil
}

// match finds what was kept for each item. An item without keys that is not found has been edited,
// or is new; it is taken for the one that had its place, if the list is as long as it was.
func (l List) match(items []any, back *kept, keys []string) []*kept {
	matches := make([]*kept, len(items))
	if back == nil {
		return matches
	}
	places := map[string][]int{}
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = identify(item, keys)
		places[ids[i]] = append(places[ids[i]], i)
	}
	free := func(i int) bool { return i >= 0 && i < len(items) && matches[i] == nil }
	var moved, edited []*keptItem
	for n := range back.Items {
		if k := &back.Items[n]; free(k.Index) && ids[k.Index] == k.ID {
			matches[k.Index] = &k.kept
		} else {
			moved = append(moved, k)
		}
	}
	for _, k := range moved {
		if at := slices.IndexFunc(places[k.ID], free); at >= 0 {
			matches[places[k.ID][at]], places[k.ID] = &k.kept, places[k.ID][at+1:]
		} else {
			edited = append(edited, k)
		}
	}
	for _, k := range edited {
		if keys == nil && back.Length == len(items) && free(k.Index) {
			matches[k.Index] = &k.kept
		}
	}
	return matches
}

func identify(item any, keys []string) string {
	if fields, isObject := item.(map[string]any); isObject && keys != nil {
		values := make([]any, len(keys))
		for i, key := range keys {
			values[i] = fields[key]
		}
		item = values
	}
	sum := sha256.Sum256(encode(item))
	return hex.EncodeToString(sum[:8])
}

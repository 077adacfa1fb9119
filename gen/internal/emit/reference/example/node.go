package example

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v2"

	"apigen.dev/apigen/gen/internal/model"
)

// maxSize bounds the values in a manifest. Required fields can multiply without end.
const maxSize = 1000

// A node is a value with its verdict. It never changes, so an edit shares all that it does not
// touch, and only the nodes above the edit are judged again.
type node struct {
	t    *model.Type
	form form
	// members are the entries of an object, or the items of a list.
	members []member
	// json is the value as the server stores it, with its defaults.
	json any
	// size counts the values here and below.
	size int
	// broken has the clues of each constraint that this value itself breaks, and faults counts
	// those here and below.
	broken []*clues
	faults int
}

type form int

const (
	leaf form = iota
	object
	list
)

type member struct {
	name string
	*node
}

func (n *node) valid() bool { return n.faults == 0 }

func (n *node) index(name string) int {
	return slices.IndexFunc(n.members, func(m member) bool { return m.name == name })
}

func (j *judge) leaf(t *model.Type, v model.Value) *node {
	return j.judged(&node{t: t, json: v.Unstructured(), size: 1})
}

func (j *judge) object(t *model.Type, members []member) *node {
	entries := make(map[string]any, len(members))
	if s, ok := t.Shape.(*model.Struct); ok {
		maps.Copy(entries, j.defaults(s))
	}
	for _, m := range members {
		entries[m.name] = m.json
	}
	return j.judged(&node{t: t, form: object, members: members, json: entries, size: 1})
}

func (j *judge) list(t *model.Type, members []member) *node {
	items := make([]any, len(members))
	for i, m := range members {
		items[i] = m.json
	}
	return j.judged(&node{t: t, form: list, members: members, json: items, size: 1})
}

// with returns n with other members.
func (j *judge) with(n *node, members []member) *node {
	if n.form == list {
		return j.list(n.t, members)
	}
	return j.object(n.t, members)
}

func (j *judge) replaced(n *node, i int, child *node) *node {
	members := slices.Clone(n.members)
	members[i].node = child
	return j.with(n, members)
}

func (j *judge) without(n *node, i int) *node {
	return j.with(n, slices.Delete(slices.Clone(n.members), i, i+1))
}

// added keeps the fields of a struct in the author's order.
func (j *judge) added(n *node, m member) *node {
	at := len(n.members)
	if s, ok := n.t.Shape.(*model.Struct); ok {
		at = 0
		for _, f := range s.Fields {
			if f.Name == m.name {
				break
			}
			if at < len(n.members) && n.members[at].name == f.Name {
				at++
			}
		}
	}
	return j.with(n, slices.Insert(slices.Clone(n.members), at, m))
}

// parse makes nodes of a value that the author wrote, so that it is judged and can be edited.
func (j *judge) parse(t *model.Type, v model.Value) *node {
	var members []member
	if s, ok := t.Shape.(*model.List); ok && v != model.Null {
		items, _ := v.List()
		for _, item := range items {
			members = append(members, member{node: j.parse(s.Item, item)})
		}
		return j.list(t, members)
	}
	entries, isObject := v.Object()
	rest := &model.Type{Shape: model.Any{}, Constraints: &model.Constraints{}, Nullable: true}
	switch s := t.Shape.(type) {
	case *model.Map:
		rest = s.Value
	case *model.Struct:
		for _, f := range s.Fields {
			if entry, ok := entries[f.Name]; ok {
				members = append(members, member{f.Name, j.parse(f.Type, entry)})
				delete(entries, f.Name)
			}
		}
	default:
		isObject = false
	}
	if !isObject {
		return j.leaf(t, v)
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		members = append(members, member{name, j.parse(rest, entries[name])})
	}
	return j.object(t, members)
}

// ordered returns the value for printing: in the author's order, and without unwritten defaults.
func (n *node) ordered() any {
	switch n.form {
	case object:
		entries := yaml.MapSlice{}
		for _, m := range n.members {
			entries = append(entries, yaml.MapItem{Key: m.name, Value: m.ordered()})
		}
		return entries
	case list:
		items := []any{}
		for _, m := range n.members {
			items = append(items, m.ordered())
		}
		return items
	}
	return n.json
}

// blame returns the path to the first value that is invalid by itself or too large.
func (n *node) blame() string {
	i := slices.IndexFunc(n.members, func(m member) bool { return !m.valid() })
	switch {
	case i < 0 || n.size > maxSize && n.members[i].size > maxSize:
		return ""
	case n.form == list:
		return "[]" + n.members[i].blame()
	}
	return "." + n.members[i].name + n.members[i].blame()
}

// guessed returns the paths of the values that neither the author gave, as an @example or a default,
// nor the type dictates. given is the part of an @example further up that speaks of n.
func (n *node) guessed(path string, given model.Value) (paths []string) {
	if n.form == leaf {
		if v := model.ValueOf(n.json); v == given || v == n.t.Example || v == n.t.Default || len(n.t.Enum()) == 1 {
			return nil
		}
		return []string{strings.TrimPrefix(path, ".")}
	}
	given = cmp.Or(given, n.t.Example, n.t.Default)
	entries, _ := given.Object()
	items, _ := given.List()
	for i, m := range n.members {
		step, part := "."+m.name, entries[m.name]
		if n.form == list {
			step = "[" + strconv.Itoa(i) + "]"
		}
		if i < len(items) {
			part = items[i]
		}
		paths = append(paths, m.guessed(path+step, part)...)
	}
	return paths
}

package convert

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// T is the part of *testing.T that CheckLaws needs.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// maxComplaints bounds what one call reports.
const maxComplaints = 10

// CheckLaws converts each object, and each valid edit of it in each version, to all other versions.
// Notes make up for most mistakes in a function, so it also looks at what functions do without them.
func (kinds Webhook) CheckLaws(t T, objects []runtime.Object) {
	t.Helper()
	if len(objects) == 0 {
		t.Errorf("CheckLaws needs an object to start from; give it one with all fields set")
	}
	c := &checker{told: map[string]bool{}}
	for _, obj := range objects {
		if c.find(kinds, obj) {
			c.checkObject(obj)
		} else {
			c.complain("type", "%T is of no kind that this package converts", obj)
		}
	}
	for _, complaint := range c.complaints {
		t.Errorf("%s", complaint)
	}
}

type checker struct {
	*Kind
	// version is that of the author's object.
	version    int
	told       map[string]bool
	complaints []string
}

// complain says each thing once, however many edits show it.
func (c *checker) complain(topic, format string, args ...any) {
	if !c.told[topic] && len(c.complaints) < maxComplaints {
		c.told[topic], c.complaints = true, append(c.complaints, fmt.Sprintf(format, args...))
	}
}

func (c *checker) find(kinds Webhook, obj runtime.Object) bool {
	for _, c.Kind = range kinds {
		c.prepare()
		if c.version = slices.IndexFunc(c.Versions, func(v Version) bool { return reflect.TypeOf(v.Type.new()) == reflect.TypeOf(obj) }); c.version >= 0 {
			return true
		}
	}
	return false
}

func (c *checker) checkObject(given runtime.Object) {
	obj, err := treeOf(given)
	if err == nil && obj != nil {
		if dig(obj, "metadata", "name") == absent {
			obj["metadata"] = map[string]any{"name": "example"}
		}
		c.stamp(obj, c.version)
		obj, err = c.admit(obj, c.version)
	}
	if err != nil || obj == nil {
		c.complain("valid", "CheckLaws needs valid objects: %v", err)
		return
	}
	for v := range c.Versions {
		view, err := c.to(obj, c.version, v)
		if err != nil {
			continue // check reports it
		}
		for _, edited := range append([]any{view}, edits(view, true)...) {
			if admitted, err := c.admit(edited.(map[string]any), v); err == nil {
				c.check(admitted, v)
			}
		}
	}
}

// admit returns an object with its defaults, or the server's refusal.
func (c *checker) admit(obj map[string]any, v int) (map[string]any, error) {
	parsed, err := c.Versions[v].Type.parse(encode(obj))
	if err != nil {
		return nil, err
	}
	return treeOf(parsed)
}

func (c *checker) to(obj map[string]any, from, to int) (out map[string]any, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("panic: %v", problem)
		}
	}()
	text, err := c.convertJSON(runtime.DeepCopyJSON(obj), c.names[from], c.names[to])
	if err == nil {
		err = kjson.Unmarshal(text, &out)
	}
	return out, err
}

// along converts through the versions of a path. With bare set, it drops the notes at each step.
func (c *checker) along(obj map[string]any, bare bool, path ...int) (_ map[string]any, err error) {
	for i := 1; i < len(path) && err == nil; i++ {
		if bare {
			obj = maps.Clone(obj)
			obj["metadata"] = map[string]any{"name": dig(obj, "metadata", "name")}
		}
		obj, err = c.to(obj, path[i-1], path[i])
	}
	return obj, err
}

func bodyOf(obj map[string]any) map[string]any {
	body := maps.Clone(obj)
	delete(body, "metadata")
	return body
}

func (c *checker) check(obj map[string]any, from int) {
	for to := range c.Versions {
		if to == from {
			continue
		}
		way := fmt.Sprintf("%s from %s to %s", c.Name, c.names[from], c.names[to])
		problem := func(format string, args ...any) {
			c.complain(way+format, "%s: %s\n\tthe object is %s", way, fmt.Sprintf(format, args...), encode(bodyOf(obj)))
		}
		there, err := c.to(obj, from, to)
		if err != nil {
			problem("a valid object fails, and would fail every list that holds it: %v", err)
			continue
		}
		_, err = c.admit(there, to)
		for _, f := range faultsIn(to, err) {
			if c.Fields.isAuthors(to, strings.Split(f.path, ".")[1:]) {
				problem("a function gives what %s refuses: %s: %s", c.names[to], f.path[1:], f.message)
			}
		}
		same := func(law string, want map[string]any, bare bool, path ...int) {
			if got, err := c.along(obj, bare, path...); err != nil {
				problem(law+": %v", err)
			} else if looseID(bodyOf(got)) != looseID(bodyOf(want)) {
				problem(law+": got %s in place of %s", encode(bodyOf(got)), encode(bodyOf(want)))
			}
		}
		same("there and back gives another object", obj, false, from, to, from)
		for via := range c.Versions {
			same("it depends on the way, or on the time of the call", there, false, from, via, to)
		}
		if plain, err := c.along(obj, true, from, to); err == nil {
			same("the functions for the two directions do not undo each other", plain, true, from, to, from, to)
		}
	}
}

// isAuthors reports whether a function may have made the value at a path.
func (s *Scope) isAuthors(v int, path []string) bool {
	for f := s.roots[v]; f != nil; f, path = f.child(v, path[0]), path[1:] {
		switch {
		case f.authors || slices.ContainsFunc(s.Bridges, func(b *Bridge) bool { return slices.Contains(b.fields, f) }):
			return true
		case len(path) == 0:
			return false
		case f.items != nil:
			return f.items.isAuthors(v, path[1:])
		}
	}
	return false
}

// edits returns copies of a value that differ from it in one place. Many are not valid.
func edits(v any, top bool) (all []any) {
	switch v := v.(type) {
	case map[string]any:
		for _, name := range sortedKeys(v) {
			if top && (name == "apiVersion" || name == "kind" || name == "metadata") {
				continue
			}
			for _, member := range append(edits(v[name], false), absent) {
				edited := maps.Clone(v)
				if edited[name] = member; isAbsent(member) {
					delete(edited, name)
				}
				all = append(all, edited)
			}
		}
	case []any:
		for i, item := range v {
			all = append(all, slices.Delete(slices.Clone(v), i, i+1))
			for _, edited := range edits(item, false) {
				all = append(all, slices.Replace(slices.Clone(v), i, i+1, edited))
			}
		}
		all = append(all, []any{}, slices.Concat(v, v))
	case string:
		return []any{"", "a", "0", "1500m", "1" + v, v + "1", v + "-a", strings.ToUpper(v), v[:len(v)/2]}
	case int64:
		return []any{int64(0), int64(1), int64(-1), v + 1, v * 1000, int64(1<<31 - 1)}
	case float64:
		return []any{0.0, -v, v + 0.5}
	case bool:
		return []any{!v}
	}
	return all
}

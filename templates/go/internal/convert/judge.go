package convert

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// maxTries bounds the readings that it takes to find the notes at fault.
const maxTries = 64

// A returned is a note that a reading has used.
type returned struct {
	source
	// path is where it lies in its version, with dots between the steps.
	path string
	// alike has the other versions that show the same value.
	alike []int
	// object marks a note that only says that a struct is there.
	object, crossChecked bool
}

// returned lists the notes that were used. paths lead to the scope in each version.
func (r *record) returned(paths []string) (all []returned) {
	for _, f := range r.scope.Fields {
		c := r.cell(f)
		for _, s := range c.notes {
			n := returned{source: s, path: joinPath(paths[s.version], f.forms[s.version].path...), object: c.isObject(f)}
			n.crossChecked = f.forms[s.version].is(CrossChecked)
			for v := range f.forms {
				if v != s.version && f.forms[v].has && !n.object && equal(c.given(f, v), c.given(f, s.version)) {
					n.alike = append(n.alike, v)
				}
			}
			all = append(all, n)
		}
		for i, item := range c.items {
			step := strconv.Itoa(i)
			if c.names != nil {
				step = c.names[i]
			}
			inner := make([]string, len(paths))
			for v := range inner {
				inner[v] = joinPath(joinPath(paths[v], f.forms[v].path...), step)
			}
			all = append(all, item.returned(inner)...)
		}
	}
	return all
}

// usedNotes reports whether a note returned for a field that chosen accepts, or for anything in it.
func (r *record) usedNotes(chosen func(*Field) bool) bool {
	return slices.ContainsFunc(r.scope.Fields, func(f *Field) bool {
		c := r.cell(f)
		return (c.notes != nil || slices.ContainsFunc(c.items, func(item *record) bool { return item.usedNotes(anyField) })) && chosen(f)
	})
}

func anyField(*Field) bool { return true }

func joinPath(path string, names ...string) string {
	for _, name := range names {
		path += "." + name
	}
	return path
}

func isWithin(path, outer string) bool { return strings.HasPrefix(path+".", outer+".") }

// A fault is one thing that the server would say against the object in one version.
type fault struct {
	version       int
	path, message string
}

// A trial finds the notes that would make the object less valid. Any client can write annotations, an
// edit may not go with a kept value, and the server validates nothing after a conversion. Such a note
// is dropped and not refused, since an error would fail every list that holds the object.
type trial struct {
	*crossing
	notes   []returned
	refused []*node
	// known are the faults that the object has without any note, or that no note could be blamed for.
	known []fault
	tries int
}

// judged returns the reading without the notes at fault.
func (c *crossing) judged(rec *record) *record {
	t := &trial{crossing: c, notes: rec.returned(make([]string, len(c.kind.names)))}
	faults := t.faults(rec)
	if len(faults) == 0 {
		return rec
	}
	t.known = t.faults(c.read(nodesOf(t.notes)))
	for {
		harm := t.harm(faults)
		if len(harm) == 0 {
			return rec
		}
		if t.tries++; t.tries > 2*maxTries {
			return c.read(append(t.refused, nodesOf(t.notes)...))
		}
		culprits := t.culprits(harm, faults)
		if culprits == nil {
			t.known = append(t.known, harm[0])
			continue
		}
		t.refused = append(t.refused, culprits...)
		rec = c.read(t.refused)
		t.notes = rec.returned(make([]string, len(c.kind.names)))
		faults = t.faults(rec)
	}
}

func nodesOf(notes []returned) (nodes []*node) {
	for _, n := range notes {
		nodes = append(nodes, n.node)
	}
	return nodes
}

// harm returns the faults that count against the notes.
func (t *trial) harm(faults []fault) []fault {
	return slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return slices.Contains(t.known, f) || t.ratcheted(f) })
}

// ratcheted reports whether a fault was there when the notes were written. The server ratchets such a
// fault: it lets an update pass that leaves the value alone.
func (t *trial) ratcheted(f fault) bool {
	if !t.seal.intact {
		return false
	}
	if inStatus := isWithin(f.path, ".status"); inStatus && t.seal.sameStatus || !inStatus && t.seal.sameSpec {
		return true
	}
	return slices.ContainsFunc(t.notes, func(n returned) bool { return n.version == f.version && n.owns(f) && !n.crossChecked })
}

// culprits returns notes to drop for the harm, or nil.
func (t *trial) culprits(harm, faults []fault) []*node {
	// A value that is in order in one version is one that a client of that version could have written.
	suspects := slices.DeleteFunc(slices.Clone(t.notes), func(n returned) bool {
		return slices.ContainsFunc(n.alike, func(v int) bool {
			return v != t.from && !slices.ContainsFunc(harm, func(f fault) bool { return f.version == v })
		})
	})
	var own, near, far []*node
	for _, n := range suspects {
		switch {
		case slices.ContainsFunc(harm, func(f fault) bool { return f.version == n.version && n.owns(f) }):
			own = append(own, n.node)
		case n.version == harm[0].version && isWithin(n.path, harm[0].path):
			near = append(near, n.node)
		default:
			far = append(far, n.node)
		}
	}
	if own != nil {
		return own
	}
	cures := func(nodes ...*node) bool {
		t.tries++
		left := t.faults(t.read(slices.Concat(t.refused, nodes)))
		return !slices.Contains(left, harm[0]) && !slices.ContainsFunc(left, func(f fault) bool { return !slices.Contains(faults, f) })
	}
	for _, n := range slices.Concat(near, far) {
		if t.tries < maxTries && cures(n) {
			return []*node{n}
		}
	}
	if near != nil && cures(near...) {
		return near
	}
	return nil
}

// owns reports whether a fault lies in the note's own value.
func (n returned) owns(f fault) bool { return !n.object && isWithin(f.path, n.path) }

// faults judges every version but the holder, which the server has judged.
func (t *trial) faults(rec *record) (faults []fault) {
	for v, version := range t.kind.Versions {
		if v == t.from {
			continue
		}
		body, isObject := rec.view(v).(map[string]any)
		if !isObject {
			continue // no note is to blame for the failure of a function
		}
		t.kind.stamp(body, v)
		body["metadata"] = map[string]any{"name": t.name, "generateName": "a"}
		_, err := version.Type.parse(encode(body))
		faults = append(faults, faultsIn(v, err)...)
	}
	return faults
}

var brackets = strings.NewReplacer("[", ".", "]", "")

func faultsIn(version int, err error) (faults []fault) {
	var status *apierrors.StatusError
	if errors.As(err, &status) && status.ErrStatus.Details != nil {
		for _, cause := range status.ErrStatus.Details.Causes {
			path := "." + brackets.Replace(cause.Field)
			if cause.Field == "<nil>" || cause.Field == "" {
				path = ""
			}
			faults = append(faults, fault{version, path, cause.Message})
		}
	}
	if err != nil && faults == nil {
		return []fault{{version: version, message: err.Error()}}
	}
	return faults
}

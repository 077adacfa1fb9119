package convert

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// The keys of format 2. Objects are stored with them, so every later release has to read them.
//
// Each value has a key of its own, because server-side apply carries the removal of a field through
// another version only as the removal of a key.
const (
	prefix = "conversion.apigen.dev/"
	// pathKey is followed by a version and the steps of a path, with dots between them.
	pathKey = prefix + "2."
	// hashKey is followed by a hash of those, where they would not make a key.
	hashKey = prefix + "2-"
	// packedKey has all others but sealKey as one JSON object, in gzip and base64.
	packedKey = prefix + "2-packed"
	sealKey   = prefix + "2-seal"
)

const (
	maxKey = len(prefix) + 63
	// roomy is the size beyond which notes are packed, which leaves room for the client's own annotations.
	roomy = apivalidation.TotalAnnotationSizeLimitB / 2
	// maxUnpacked is well above what the server stores for one object.
	maxUnpacked = 8 << 20
	// maxDepth bounds the paths that are read, since reading recurses.
	maxDepth = 10_000
)

// A piece is the text of an annotation. One that has only a value is written as that value, unless
// this is an object with members.
type piece struct {
	// Path starts with the version. It is given under a hashKey.
	Path   []string        `json:"path,omitempty"`
	Value  json.RawMessage `json:"value,omitempty"`
	Absent bool            `json:"absent,omitempty"`
	Basis  string          `json:"basis,omitempty"`
	Rank   int             `json:"rank,omitempty"`
	IDs    []string        `json:"ids,omitempty"`
}

// A writer cuts notes into annotations.
type writer struct {
	encoder
	out  map[string]string
	size int
	// whole leaves each note in one piece.
	whole bool
}

// writeNotes returns the annotations for notes, without the seal.
func writeNotes(versions []string, notes []note) map[string]string {
	w := &writer{out: make(map[string]string, len(notes)+len(notes)/2)}
	if w.write(versions, notes); w.size <= roomy {
		return w.out
	}
	w = &writer{out: map[string]string{}, whole: true}
	w.write(versions, notes)
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, _ = zip.Write(w.encode(w.out)) // a buffer does not fail
	_ = zip.Close()
	if text := base64.StdEncoding.EncodeToString(packed.Bytes()); len(text) < w.size {
		return map[string]string{packedKey: text}
	}
	return w.out
}

func (w *writer) write(versions []string, notes []note) {
	path := make([]string, 0, 16)
	for _, n := range notes {
		path = append(append(path[:0], versions[n.version]), n.path...)
		switch p := (piece{Basis: n.basis, IDs: n.ids, Absent: isAbsent(n.value)}); {
		case p.Absent || p.IDs != nil:
			w.put(path, absent, p)
		default:
			w.cut(path, n.value, n.parts, p, n.marked, nil)
		}
	}
}

// cut writes a piece for each part of a value that server-side apply can remove. The members that are
// named in stay remain in the piece p, which is written if it says anything, or is marked.
func (w *writer) cut(path []string, v any, parts *Parts, p piece, marked bool, stay []string) {
	members, _ := v.(map[string]any)
	items, _ := v.([]any)
	switch marked = marked || p.Basis != ""; {
	case w.whole:
	case len(members) > 0:
		var rest map[string]any
		if marked {
			rest = map[string]any{}
		}
		for name, member := range members {
			if slices.Contains(stay, name) {
				rest[name] = member
			} else {
				w.cut(append(path, nameStep(name)), member, parts.member(name), piece{}, false, nil)
			}
		}
		if v = rest; !marked {
			return
		}
	case len(items) > 0 && parts != nil && (parts.Set || parts.Keys != nil):
		for i, step := range keySteps(items, parts.Keys) {
			w.cut(append(path, step), items[i], parts.Each, piece{Rank: i + 1}, true, parts.Required)
		}
		if v = []any{}; !marked {
			return
		}
	}
	w.put(path, v, p)
}

// put writes a piece with the value v, which may be absent.
func (w *writer) put(path []string, v any, p piece) {
	key := pathKey + strings.Join(path, ".")
	if len(key) > maxKey || slices.ContainsFunc(path, isOddStep) {
		p.Path = slices.Clone(path)
		key = hashKey + digest(w.encode(p.Path)) + digest([]byte(key))
	}
	if members, _ := v.(map[string]any); isAbsent(v) || len(members) > 0 || p.Path != nil || p.Basis != "" || p.Rank > 0 {
		if !isAbsent(v) {
			p.Value = appendJSON(nil, v)
		}
		v = p
	}
	text := w.encode(v)
	w.out[key], w.size = string(text), w.size+len(key)+len(text)
}

// isOddStep reports whether a step cannot stand in a key, at its end too.
func isOddStep(step string) bool {
	for i, c := range []byte(step) {
		plain := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
		if !plain && (c != '-' && c != '_' || i == len(step)-1) {
			return true
		}
	}
	return step == ""
}

// readNotes returns the notes in our annotations, those of newer versions first. It passes over what it
// cannot read, since an error would fail every list that holds the object.
func readNotes(versions []string, holder int, ours map[string]string) (notes []source) {
	if len(ours) == 0 {
		return nil
	}
	var current, old node
	keys, texts := make([]string, 0, len(ours)), make([]string, 0, len(ours))
	for key, text := range unpacked(ours) {
		if name := key[len(prefix):]; !strings.HasPrefix(key, pathKey) && !strings.HasPrefix(key, hashKey) {
			if n := readFormat1(text); n != nil {
				*old.grow(name) = *n
			}
		} else if key != sealKey {
			keys, texts = append(keys, key), append(texts, text)
		}
	}
	for i, v := range decodeAll(texts) {
		if !isAbsent(v) {
			readPiece(&current, keys[i], v)
		}
	}
	delete(old.below, versions[holder])
	for _, root := range []*node{&current, &old} {
		for v, version := range slices.Backward(versions) {
			if n := root.below[version]; n != nil && v != holder {
				notes = append(notes, source{v, n})
			}
		}
	}
	// The notes of a version that is gone serve the newest one, which may have the same fields.
	heir := len(versions) - 1
	if heir == holder {
		heir--
	}
	for _, root := range []*node{&current, &old} {
		for _, version := range slices.Backward(sortedKeys(root.below)) {
			if !slices.Contains(versions, version) {
				notes = append(notes, source{heir, root.below[version]})
			}
		}
	}
	return notes
}

// decodeAll gives absent for a text that is no JSON. One call of the decoder for all takes half the time.
func decodeAll(texts []string) []any {
	var all any
	if kjson.Unmarshal([]byte("["+strings.Join(texts, ",")+"]"), &all) == nil && len(all.([]any)) == len(texts) {
		return all.([]any)
	}
	values := make([]any, len(texts))
	for i, text := range texts {
		if kjson.Unmarshal([]byte(text), &values[i]) != nil {
			values[i] = absent
		}
	}
	return values
}

func readPiece(root *node, key string, v any) {
	var path []any
	n := node{value: v, hasValue: true}
	if p, _ := v.(map[string]any); len(p) > 0 {
		rank, _ := p["rank"].(int64)
		ids, _ := p["ids"].([]any)
		path, _ = p["path"].([]any)
		n.value, n.hasValue = p["value"]
		n.basis, _ = p["basis"].(string)
		n.absent, n.rank, n.ids = p["absent"] == true, int(rank), stringsOf(ids)
	}
	steps := stringsOf(path)
	if rest, named := strings.CutPrefix(key, pathKey); named {
		steps = strings.Split(rest, ".")
	}
	if len(steps) < 2 || len(steps) > maxDepth {
		return
	}
	for _, step := range steps {
		root = root.grow(step)
	}
	n.below = root.below
	*root = n
}

func stringsOf(items []any) (out []string) {
	for _, item := range items {
		text, _ := item.(string)
		out = append(out, text)
	}
	return out
}

// unpacked returns our annotations with those that are packed in the place of the pack.
func unpacked(ours map[string]string) map[string]string {
	text, isPacked := ours[packedKey]
	if !isPacked {
		return ours
	}
	all := map[string]string{}
	if zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text))); err == nil {
		_ = json.NewDecoder(io.LimitReader(zip, maxUnpacked)).Decode(&all) // what cannot be read is passed over
	}
	if all == nil {
		all = map[string]string{}
	}
	maps.Copy(all, ours)
	maps.DeleteFunc(all, func(key, _ string) bool { return key == packedKey || !strings.HasPrefix(key, prefix) })
	return all
}

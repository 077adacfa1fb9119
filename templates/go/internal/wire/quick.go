package wire

import (
	"bytes"
	"encoding/json"
	"hash/maphash"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// parseQuickly returns the object in JSON text if it is surely valid, and else nil. Where the text is
// what its Go value marshals to, the generated checks on that value are the verdict on the text.
func (k *Kind[T]) parseQuickly(data []byte) *T {
	if len(data) > maxSize || !json.Valid(data) {
		return nil
	}
	read, obj := digest{rest: data}, new(T)
	sum := read.value(k.Schema, 0)
	if read.odd || kjson.Unmarshal(data, obj) != nil {
		return nil
	}
	text := bytes.NewBuffer(make([]byte, 0, 2*len(data)))
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	if types := typeMetaOf(obj); types.APIVersion == "" || types.Kind == "" || encoder.Encode(obj) != nil {
		return nil
	}
	written := digest{rest: text.Bytes(), noStatus: k.NoStatus != nil && k.NoStatus(obj)}
	if written.value(nil, 0) != sum {
		return nil
	}
	if k.Default != nil {
		k.Default(obj)
	}
	if !k.isValid(obj) || k.Rules != nil && k.rules(obj, nil) != nil {
		return nil
	}
	return obj
}

// A digest hashes valid JSON, whatever its spaces and the order of its fields.
type digest struct {
	rest []byte
	// noStatus skips the status of the whole object.
	noStatus bool
	// odd is set by a value that the server would drop or rewrite, or that is slow to decode.
	odd bool
}

// seed is random, so that nobody can make two texts collide.
var seed = maphash.MakeSeed()

// value hashes the next value. It looks for what is odd unless s is nil.
func (d *digest) value(s *Schema, depth int) uint64 {
	token := d.next()
	sum := maphash.Bytes(seed, token)
	for token[0] == '[' && !d.closes(']') {
		sum = maphash.Comparable(seed, [2]uint64{sum, d.value(d.below(s, nil), depth+1)})
	}
	for token[0] == '{' && !d.closes('}') {
		name := d.next()
		value := d.value(d.below(s, name[1:len(name)-1]), depth+1)
		if depth > 0 || !d.noStatus || string(name) != `"status"` {
			sum += maphash.Comparable(seed, [2]uint64{maphash.Bytes(seed, name), value})
		}
	}
	if s != nil && (token[0] == 'n' || s.Type == "" || s.Type == IntOrString && isSlow(string(token))) {
		d.odd = true
	}
	return sum
}

// below returns the schema of a field, or of an item if name is nil.
func (d *digest) below(s *Schema, name []byte) *Schema {
	if s == nil || s.Resource && string(name) == "metadata" {
		return nil
	}
	f := s.item()
	if name != nil {
		f = s.member(string(name))
	}
	if d.odd = d.odd || f == nil; f == nil {
		return nil
	}
	return f.Schema
}

// next returns a bracket, a string with its quotes, or another scalar.
func (d *digest) next() (token []byte) {
	d.closes(0)
	end := 1
	switch d.rest[0] {
	case '{', '[':
	case '"':
		for ; d.rest[end] != '"'; end++ {
			if d.rest[end] == '\\' {
				end++
			}
		}
		end++
	default:
		for end < len(d.rest) && d.rest[end] > ' ' && d.rest[end] != ',' && d.rest[end] != ']' && d.rest[end] != '}' {
			end++
		}
	}
	token, d.rest = d.rest[:end], d.rest[end:]
	return token
}

// closes skips spaces and separators, and then the bracket if that is next.
func (d *digest) closes(bracket byte) bool {
	for d.rest[0] <= ' ' || d.rest[0] == ',' || d.rest[0] == ':' {
		d.rest = d.rest[1:]
	}
	if d.rest[0] != bracket {
		return false
	}
	d.rest = d.rest[1:]
	return true
}

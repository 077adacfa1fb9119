package crd

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"apigen.dev/apigen/gen/internal/model"
)

// A node is a JSON value that is ready to print, and knows its size.
type node struct {
	form form
	// key is the node's name in the object that holds it.
	key      string
	text     string
	children []node
	// size counts the bytes of the value as the API server marshals it.
	size int
}

type form int

const (
	formLiteral form = iota // a number, a boolean or null
	formString
	formArray
	formObject
)

func literal(text string) node { return node{form: formLiteral, text: text, size: len(text)} }

func str(text string) node { return node{form: formString, text: text, size: quotedSize(text)} }

func array[T any](items []T, convert func(T) node) node {
	n := node{form: formArray, children: make([]node, len(items)), size: len("[]") + max(len(items)-1, 0)}
	for i, item := range items {
		n.children[i] = convert(item)
		n.size += n.children[i].size
	}
	return n
}

// object takes members in the order of their keys.
func object(members []node) node {
	n := node{form: formObject, children: members, size: len("{}") + max(len(members)-1, 0)}
	for i := range members {
		n.size += quotedSize(members[i].key) + len(":") + members[i].size
	}
	return n
}

func objectOf[T any](entries map[string]T, convert func(T) node) node {
	members := make([]node, len(entries))
	for i, key := range slices.Sorted(maps.Keys(entries)) {
		members[i] = convert(entries[key])
		members[i].key = key
	}
	return object(members)
}

// member returns the zero node where there is none.
func (n node) member(key string) node {
	if i := slices.IndexFunc(n.children, func(child node) bool { return child.key == key }); i >= 0 {
		return n.children[i]
	}
	return node{}
}

// quotedSize is the length of text as encoding/json writes it.
func quotedSize(text string) int {
	size := len(text) + len(`""`)
	for _, r := range text {
		switch {
		case r > '>' && r < utf8.RuneSelf && r != '\\', r == ' ': // most are
		case r == '"' || r == '\\' || r < ' ' && strings.ContainsRune("\b\f\n\r\t", r):
			size++
		case r < ' ' || r == '<' || r == '>' || r == '&' || r == '\u2028' || r == '\u2029':
			size += len(`\u0000`) - utf8.RuneLen(r)
		}
	}
	return size
}

// decode keeps each number as it is spelt.
func decode(data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		panic(err) // only marshalled values come here
	}
	return value
}

func marshalled[T any](v T) node { return unstructured(decode([]byte(model.ValueOf(v)))) }

func unstructured(value any) node {
	switch v := value.(type) {
	case node:
		return v
	case map[string]any:
		return objectOf(v, unstructured)
	case []any:
		return array(v, unstructured)
	case string:
		return str(v)
	case json.Number:
		return literal(v.String())
	case bool:
		return literal(strconv.FormatBool(v))
	}
	return literal("null")
}

package apischema

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
)

// Marshal returns v as indented JSON, for a place that is depth levels into a file.
func Marshal[T any](v *T, depth int) []byte {
	// Names come from structs and maps, so the check for duplicates would find none.
	text, err := json.Marshal(v, json.Deterministic(true), jsontext.AllowDuplicateNames(true),
		jsontext.WithIndentPrefix(strings.Repeat("  ", depth)), jsontext.WithIndent("  "))
	if err != nil {
		panic(err) // the model's texts are UTF-8 and its values JSON
	}
	return text
}

// Members returns the inside of an object, in the order of its names, in parts. Its values have been
// marshalled for depth.
func Members(values map[string][]byte, depth int) (parts [][]byte) {
	separator := "\n" + strings.Repeat("  ", depth)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, []byte(separator+string(model.ValueOf(name))+": "), values[name])
		separator = ",\n" + strings.Repeat("  ", depth)
	}
	return parts
}

// Marked returns a file that holds an indented object, given in parts, after a first member that
// stands in for the comment that JSON lacks.
func Marked(key, header string, object ...[]byte) []byte {
	text := fileset.Mark
	if header = strings.TrimSpace(header); header != "" {
		text += "\n\n" + header
	}
	first := "{\n  " + model.ValueOf(key) + ": " + model.ValueOf(text) + ","
	return bytes.Join(slices.Concat([][]byte{[]byte(first), object[0][1:]}, object[1:], [][]byte{{'\n'}}), nil)
}

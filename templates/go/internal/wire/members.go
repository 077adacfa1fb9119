package wire

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// A Member is a field of a struct that tags cannot describe, because it keeps unknown fields, has a
// name that a tag cannot hold, or tells a zero struct from none.
type Member struct {
	Name string
	// Value points to the field.
	Value any
	Omit  bool
	// Absent, unless it is nil, is told whether the JSON lacks the field.
	Absent *bool
	// Supplied, unless it is nil, is cleared if the JSON has the field, which is then no default.
	Supplied *string
}

// Marshal writes the members in order, and then those unknown fields that are no members.
func Marshal(members []Member, unknown map[string]runtime.RawExtension) ([]byte, error) {
	declared := len(members)
	for _, name := range slices.Sorted(maps.Keys(unknown)) {
		if indexOf(members[:declared], name) < 0 {
			members = append(members, Member{Name: name, Value: unknown[name]})
		}
	}
	out := []byte{'{'}
	for _, m := range members {
		if m.Omit {
			continue
		}
		value, err := json.Marshal(m.Value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		name, _ := json.Marshal(m.Name) // a string always marshals
		out = append(append(append(out, name...), ':'), value...)
	}
	return append(out, '}'), nil
}

// Unmarshal reads an object into the members, whose names must match exactly. Other fields go
// into *unknown, or are dropped if that is nil.
func Unmarshal(data []byte, members []Member, unknown *map[string]runtime.RawExtension) error {
	var entries map[string]json.RawMessage
	if err := json.Unmarshal(data, &entries); err != nil {
		return err
	}
	for _, m := range members {
		if m.Absent != nil {
			*m.Absent = entries[m.Name] == nil || string(entries[m.Name]) == "null"
		}
		if m.Supplied != nil && entries[m.Name] != nil {
			*m.Supplied = ""
		}
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if i := indexOf(members, name); i >= 0 {
			if err := kjson.Unmarshal(entries[name], members[i].Value); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		} else if unknown != nil {
			if *unknown == nil {
				*unknown = map[string]runtime.RawExtension{}
			}
			(*unknown)[name] = runtime.RawExtension{Raw: entries[name]}
		}
	}
	return nil
}

func indexOf(members []Member, name string) int {
	return slices.IndexFunc(members, func(m Member) bool { return m.Name == name })
}

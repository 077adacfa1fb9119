package convert

import (
	"fmt"
	"maps"
	"slices"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// A Struct converts an object field by field.
type Struct struct {
	Fields []Field
	// Open says which sides keep unknown fields.
	Open [2]bool
}

// A Field is a field of one side or of both.
type Field struct {
	names [2]string
	on    [2]bool
	step  Step
	// fallback and derive give a field of one side its value where none was kept.
	fallback string
	derive   Func
}

// Both is a field that has one name on both sides.
func Both(name string, step Step) Field { return Renamed(name, name, step) }

// Renamed is a field that has another name in the storage version.
func Renamed(served, stored string, step Step) Field {
	return Field{names: [2]string{served, stored}, on: [2]bool{true, true}, step: step}
}

// Only is a field that the other side lacks.
func Only(side Side, name string) (f Field) {
	f.names[side], f.on[side] = name, true
	return f
}

// Default gives the field a default, as JSON.
func (f Field) Default(json string) Field {
	f.fallback = json
	return f
}

// From computes the field from the other side's struct.
func (f Field) From(derive Func) Field {
	f.derive = derive
	return f
}

func (f Field) defaultValue() (v any) {
	_ = kjson.Unmarshal([]byte(f.fallback), &v) // apigen has checked it, or there is none
	return v
}

func (s *Struct) field(side Side, name string) (Field, bool) {
	i := slices.IndexFunc(s.Fields, func(f Field) bool { return f.on[side] && f.names[side] == name })
	if i < 0 {
		return Field{}, false
	}
	return s.Fields[i], true
}

func (s *Struct) convert(r *run, v any, back *kept) (any, *kept, error) {
	in, isObject := v.(map[string]any)
	if !isObject {
		return v, nil, nil
	}
	out := make(map[string]any, len(in))
	var lost *kept
	for _, name := range sortedKeys(in) {
		f, known := s.field(r.to.other(), name)
		_, taken := s.field(r.to, name)
		switch {
		case f.on[r.to]:
			value, part, err := r.step(f.step, in[name], back.field(f.names[r.to]))
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", name, err)
			}
			out[f.names[r.to]], lost = value, lost.withField(name, part)
		case !known && !taken && s.Open[r.to] && s.Open[r.to.other()]:
			out[name] = in[name]
		case f.fallback == "" || !same(in[name], f.defaultValue()):
			lost = lost.withField(name, keep(in[name]))
		}
	}
	return out, lost, s.complete(r, in, out, back)
}

// complete adds the fields that only the target has.
func (s *Struct) complete(r *run, in, out map[string]any, back *kept) (err error) {
	if back != nil {
		for _, name := range sortedKeys(back.Fields) {
			// An annotation must not set what the object itself could have said.
			if f, _ := s.field(r.to, name); f.on[r.to.other()] || out[name] != nil {
				continue
			}
			if value, ok := r.restore(back.Fields[name], nil); ok {
				out[name] = value
			}
		}
	}
	for _, f := range s.Fields {
		name := f.names[r.to]
		switch _, has := out[name]; {
		case has || f.on[r.to.other()]:
		case f.fallback != "":
			out[name] = f.defaultValue()
		case f.derive != nil:
			if out[name], err = f.derive(in); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

package model

import "slices"

// WritesZero reports whether Go marshals the field even while it is zero, if only as null.
func (f *Field) WritesZero() bool {
	if f.Go.Omit != OmitEmpty || f.Go.Pointer {
		return f.Go.Omit == OmitNever
	}
	switch f.Type.Shape.(type) {
	case *Struct, Time, Quantity, IntOrString, Any: // omitempty never leaves out a Go struct
		return true
	}
	return false
}

// Zero returns what the API server sees of the zero value of t's Go type, without defaults. It is
// empty where the model does not know the type's layout.
func (t *Type) Zero() Value {
	if t.Opaque() {
		return ""
	}
	switch s := t.Shape.(type) {
	case Bool:
		return "false"
	case Integer, Number, IntOrString:
		return "0"
	case String:
		return `""`
	case Quantity:
		return `"0"`
	case *Struct:
		entries := map[string]Value{}
		for _, f := range s.Fields {
			switch v := f.Zero(); {
			case !f.WritesZero() || v == Null && !f.Type.Nullable:
			case v == "":
				return ""
			default:
				entries[f.Name] = v
			}
		}
		return ValueOf(entries)
	}
	return Null
}

// Zero is Type.Zero for a field, which may be a pointer.
func (f *Field) Zero() Value {
	if f.Go.Pointer || !f.WritesZero() {
		return Null
	}
	return f.Type.Zero()
}

// AdmitsZero reports whether the zero value of t's Go type is known to pass t's keywords.
func (t *Type) AdmitsZero() bool {
	zero := t.Zero()
	return zero != "" && t.Check(t.Defaulted(zero)) == nil && !t.zeroHasFormat()
}

// zeroHasFormat makes up for Check, which leaves formats to the server. An empty string has none.
func (t *Type) zeroHasFormat() bool {
	if s, isStruct := t.Shape.(*Struct); isStruct {
		return slices.ContainsFunc(s.Fields, func(f *Field) bool { return f.Zero() != Null && f.Type.zeroHasFormat() })
	}
	_, isText := t.Shape.(String)
	return isText && t.Constraints.Format != ""
}

// Package wire judges JSON as the Kubernetes API server does, from a table of the schema.
//
// Generated code answers the common question, "is this Go value valid?", by itself. Whenever it is
// not sure, and for all bytes that are parsed, this package takes the server's steps on the JSON:
// it drops unknown fields and nulls, fills in defaults, checks each keyword, and ratchets what an
// update leaves unchanged. Every error and its path is therefore decided in one place.
package wire

import (
	"apigen.dev/apigen/templates/go/internal/check"
)

// A Type is the JSON type that a schema asks for. The empty Type admits all.
type Type string

// The types.
const (
	Boolean     Type = "boolean"
	Integer     Type = "integer"
	Number      Type = "number"
	String      Type = "string"
	IntOrString Type = "integer,string"
	Array       Type = "array"
	Object      Type = "object"
)

// A Schema is what a CRD says about a value, without its rules. The tables that are made of
// schemas are constant data, and cost nothing when a program starts.
type Schema struct {
	Type     Type
	Keywords Keywords
	Fields   []Field
	// Element describes the items of an array, or the values of a map.
	Element *Field
	// Open keeps unknown fields. Resource marks an object with apiVersion, kind and metadata.
	Open, Resource bool
	// Untyped admits values of other types than Type too.
	Untyped bool
	// Set asks for distinct items, and Keys for items that differ in these fields.
	Set  bool
	Keys []string
	// Demand, on the first branch of an AnyOf, OneOf or Not, is what to say if that fails.
	Demand string
	// Zero points to the zero value of a Go struct that writes fields which the schema lacks.
	Zero any
}

// A Field is one use of a schema.
type Field struct {
	Name     string
	Schema   *Schema
	Nullable bool
	Default  JSON
}

// JSON is the text of a value.
type JSON string

func (j JSON) tree() any { return check.FromJSON[any](string(j)) }

// Schemas that say no more than a type.
var (
	AnyBoolean = &Schema{Type: Boolean}
	AnyInteger = &Schema{Type: Integer}
	AnyNumber  = &Schema{Type: Number}
	AnyString  = &Schema{Type: String}
	AnyValue   = &Schema{Open: true}
)

// Unknown is the Element of an object with "additionalProperties: true": any value, in which no object
// has a field.
var Unknown = &Field{Schema: &Schema{}, Nullable: true}

// member returns the description of an object's entry, or nil.
func (s *Schema) member(name string) *Field {
	for i := range s.Fields {
		if s.Fields[i].Name == name {
			return &s.Fields[i]
		}
	}
	if s.Type == Object {
		return s.Element
	}
	return nil
}

// item returns the description of an array's items, or nil.
func (s *Schema) item() *Field {
	if s.Type == Object {
		return nil
	}
	return s.Element
}

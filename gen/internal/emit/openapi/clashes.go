package openapi

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// Generators of Go derive names of their own, and stop where two come out alike. This file finds
// those places and names them, in the extensions that the generators read. Other places get none.

// avoidInventedName renames a map, union or enum that is written in place, which ogen names after
// that place, if the name is taken. A map of structs always is: they have the place's name too.
func (p *printer) avoidInventedName(s *schema, t *model.Type, place string) {
	switch t.Shape.(type) {
	case *model.Map, model.Any:
	default:
		if len(t.Constraints.Enum) == 0 {
			return
		}
	}
	if p.swagger {
		return
	}
	taken := p.invented.Has(place)
	if name := p.invented.Claim(place, place+"Value"); taken {
		s.X().XOgenName = name
	}
}

// constantsClash reports whether go-swagger would declare one constant for two values, as it does for
// "replace" and "Replace". It reads no extension that names them.
func constantsClash(enum []model.EnumValue) bool {
	seen := map[string]bool{}
	for _, e := range enum {
		text, ok := e.Value.Text()
		if !ok {
			continue
		}
		name := cmp.Or(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(".+-#=!~<>*/", r) {
				return unicode.ToLower(r)
			}
			return -1
		}, text), "empty")
		if seen[name] {
			return true
		}
		seen[name] = true
	}
	return false
}

// methods are what ogen, oapi-codegen and go-swagger declare on a struct, in lower case.
var methods = []string{
	"additionalproperties", "additionalprops", "contextvalidate", "decode", "encode",
	"marshalbinary", "marshaljson", "unmarshalbinary", "unmarshaljson", "validate",
}

// goNames names each field whose Go name is not obvious, or would be that of an earlier field or of
// a method.
func goNames(s *model.Struct) map[string]string {
	names := map[string]string{}
	fields := make(apischema.Scope, len(s.Fields))
	for _, f := range s.Fields {
		if !isOrdinary(f.Name) || fields.Has(f.Name) {
			names[f.Name] = ""
		} else {
			fields.Claim(f.Name)
		}
	}
	for _, f := range s.Fields {
		_, odd := names[f.Name]
		lower := strings.ToLower(f.Name)
		// ogen adds a getter and a setter for each field, and oapi-codegen one pair for unknown fields.
		accessor := (strings.HasPrefix(lower, "get") || strings.HasPrefix(lower, "set")) && (fields.Has(lower[3:]) || s.Open && len(lower) == 3)
		if odd || accessor || slices.Contains(methods, lower) {
			plain := goname.Exported(f.Name)
			names[f.Name] = fields.Claim(plain, plain+"Field")
		}
	}
	return names
}

// isOrdinary reports whether a name is a letter followed by letters, digits and separators.
func isOrdinary(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return name != "" && strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"0123456789-_.") == ""
}

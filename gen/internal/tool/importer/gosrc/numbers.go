package gosrc

import (
	"go/types"
	"math"

	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// basic binds the numbers for which apigen would pick another Go type.
func basic(t *types.Basic, s schema) spelling {
	out := limited(t, s)
	if isEncoded(&s) {
		out.bind(types.Universe.Lookup("string").(*types.TypeName), false)
	}
	usual := map[string]types.BasicKind{"integer": types.Int64, "number": types.Float64}[s.Type]
	if s.Type == "integer" && out.Format == "int32" {
		usual = types.Int32
	}
	if usual != types.Invalid && t.Kind() != usual {
		out.bind(types.Universe.Lookup(types.Typ[t.Kind()].Name()).(*types.TypeName), true)
	}
	return out
}

// isEncoded reports whether apigen reads a string of this schema as a time or as bytes.
func isEncoded(s *schema) bool { return cuetext.IsTime(s) || s.Type == "string" && s.Format == "byte" }

// limited keeps an integer within what its Go type decodes.
func limited(t *types.Basic, s schema) spelling {
	out := spelling{schema: s}
	if s.Type != "integer" {
		return out
	}
	low, high := limitsOf(t)
	if beyond := s.Maximum != nil && *s.Maximum > math.MaxInt32; s.Format == "int32" && beyond && high > math.MaxInt32 {
		// An older server passes over the format, and a newer one refuses every value for such a maximum.
		out.Format = "int64"
	} else if s.Format == "int32" && t.Kind() != types.Int32 {
		// As CUE's int32 it would go unchecked in Go, whose type would be trusted to keep those limits.
		low, high = max(low, math.MinInt32), min(high, math.MaxInt32)
		out.Format, out.extra.Attributes = "", []string{"@format(int32)"}
	}
	if s.Enum == nil && !math.IsInf(low, 0) && (s.Minimum == nil || *s.Minimum < low) {
		out.Minimum, out.ExclusiveMinimum = &low, false
	}
	if s.Enum == nil && !math.IsInf(high, 0) && (s.Maximum == nil || *s.Maximum > high) {
		out.Maximum, out.ExclusiveMaximum = &high, false
	}
	return out
}

// limitsOf leaves out the limits of 64 bits, which a schema keyword cannot hold.
func limitsOf(t *types.Basic) (low, high float64) {
	bits, isSized := map[types.BasicKind]float64{
		types.Int8: 7, types.Uint8: 8, types.Int16: 15, types.Uint16: 16, types.Int32: 31, types.Uint32: 32,
	}[t.Kind()]
	if !isSized {
		bits = math.Inf(1)
	}
	if t.Info()&types.IsUnsigned != 0 {
		return 0, math.Exp2(bits) - 1
	}
	return -math.Exp2(bits), math.Exp2(bits) - 1
}

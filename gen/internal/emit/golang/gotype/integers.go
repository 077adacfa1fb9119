package gotype

import (
	"math"

	"apigen.dev/apigen/gen/internal/model"
)

var integerRanges = map[string]struct{ least, most int64 }{
	"int8": {math.MinInt8, math.MaxInt8}, "uint8": {0, math.MaxUint8}, "byte": {0, math.MaxUint8},
	"int16": {math.MinInt16, math.MaxInt16}, "uint16": {0, math.MaxUint16},
	"int32": {math.MinInt32, math.MaxInt32}, "uint32": {0, math.MaxUint32}, "rune": {math.MinInt32, math.MaxInt32},
	"int64": {math.MinInt64, math.MaxInt64}, "uint64": {0, math.MaxInt64},
	"int": {math.MinInt64, math.MaxInt64}, "uint": {0, math.MaxInt64}, "uintptr": {0, math.MaxInt64},
}

// IntegerRange returns the values of one of Go's integer types that JSON's int64 holds too.
func IntegerRange(name string) (least, most int64) {
	return integerRanges[name].least, integerRanges[name].most
}

// IntegerName names the type of Go's own that holds an integer. A binding may have replaced that of its shape.
func IntegerName(t *model.Type) string {
	if t.Def != nil {
		if b := t.Def.Origin().Binding; b != nil && b.Transparent && b.Path == "" {
			if _, isInteger := integerRanges[b.Name]; isInteger {
				return b.Name
			}
		}
	}
	return t.Shape.(model.Integer).Go
}

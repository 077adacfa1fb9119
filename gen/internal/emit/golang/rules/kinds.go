package rules

import (
	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
)

// A kind is a CEL type that has one Go type. Its value is its name in CEL.
type kind string

const (
	boolKind      kind = "bool"
	intKind       kind = "int"
	uintKind      kind = "uint"
	doubleKind    kind = "double"
	stringKind    kind = "string"
	bytesKind     kind = "bytes"
	durationKind  kind = "google.protobuf.Duration"
	timestampKind kind = "google.protobuf.Timestamp"
	typeKind      kind = "type"
	quantityKind  kind = "kubernetes.Quantity"
	urlKind       kind = "kubernetes.URL"
	ipKind        kind = "net.IP"
	cidrKind      kind = "net.CIDR"
	semverKind    kind = "kubernetes.Semver"
	formatKind    kind = "kubernetes.NamedFormat"
	// dynKind is any, and listKind a list in that form.
	dynKind  kind = "dyn"
	listKind kind = "list"
	// stringsKind is a []string. It occurs only in the table of overloads.
	stringsKind kind = "list(string)"
)

// goType prints the Go type of a kind, and returns nil for a CEL type that is none.
func (e *emitter) goType(k kind) *jen.Statement {
	switch k {
	case boolKind, stringKind:
		return jen.Id(string(k))
	case intKind, uintKind:
		return jen.Id(string(k) + "64")
	case doubleKind:
		return jen.Float64()
	case bytesKind:
		return jen.Index().Byte()
	case durationKind:
		return jen.Qual("time", "Duration")
	case timestampKind:
		return jen.Qual("time", "Time")
	case typeKind:
		return e.cel("Type")
	case quantityKind:
		return jen.Qual(gotype.Resource, "Quantity")
	case urlKind:
		return jen.Op("*").Qual("net/url", "URL")
	case ipKind:
		return jen.Qual("net/netip", "Addr")
	case cidrKind:
		return jen.Qual("net/netip", "Prefix")
	case semverKind:
		return e.cel("Version")
	case formatKind:
		return e.cel("NameFormat")
	case dynKind:
		return jen.Any()
	case listKind:
		return e.cel("List")
	case stringsKind:
		return jen.Index().String()
	}
	return nil
}

// kindOf returns the kind of a type that the checker found, which is dynKind if it has none.
func (e *emitter) kindOf(t *types.Type) kind {
	if k := kind(t.TypeName()); e.goType(k) != nil {
		return k
	}
	return dynKind
}

// comparable reports whether Go's == is CEL's.
func (k kind) comparable() bool {
	switch k {
	case boolKind, intKind, uintKind, doubleKind, stringKind, durationKind, typeKind, ipKind, cidrKind, semverKind, formatKind:
		return true
	default:
		return false
	}
}

// comparator names the function that orders two values, or is nil where Go's operators do.
func (e *emitter) comparator(k kind) *jen.Statement {
	switch k {
	case bytesKind:
		return jen.Qual("bytes", "Compare")
	case boolKind:
		return e.cel("CompareBools")
	case timestampKind:
		return e.cel("CompareTimes")
	case quantityKind:
		return e.cel("CompareQuantities")
	case urlKind:
		return e.cel("CompareURLs")
	case dynKind:
		return e.cel("Compare")
	default:
		return nil
	}
}

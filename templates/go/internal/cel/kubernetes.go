package cel

import (
	"net/netip"
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"

	"apigen.dev/apigen/templates/go/internal/check"
)

// IsURL is isURL().
func IsURL(s string) bool {
	_, err := url.ParseRequestURI(s)
	return err == nil
}

// URL is url(). Only the first parser insists on an absolute URL, and only the second knows fragments.
func URL(s string) *url.URL {
	must(url.ParseRequestURI(s))
	return must(url.Parse(s))
}

// CompareURLs orders two URLs by their text.
func CompareURLs(a, b *url.URL) int { return strings.Compare(a.String(), b.String()) }

// Query is getQuery().
func Query(u *url.URL) any {
	query := NewMap()
	for key, values := range u.Query() {
		query.entries[key] = stringList(values)
	}
	return query
}

func stringList(items []string) List {
	return List{items: Transform(items, func(s string) any { return s })}
}

// IsIP is isIP().
func IsIP(s string) bool {
	// Most strings that are asked about are host names, for which the parser would allocate an error.
	if strings.Trim(s, "0123456789abcdefABCDEF.:") != "" {
		return false
	}
	addr, err := netip.ParseAddr(s)
	return err == nil && addr.Zone() == "" && !addr.Is4In6()
}

// IP is ip().
func IP(s string) netip.Addr {
	if !IsIP(s) {
		panic(faultf("%q is not an IP address", s))
	}
	return netip.MustParseAddr(s)
}

// IsCanonicalIP is ip.isCanonical().
func IsCanonicalIP(s string) bool { return IP(s).String() == s }

// Family is family().
func Family(addr netip.Addr) int64 { return If[int64](addr.Is4(), 4, 6) }

// IsCIDR is isCIDR().
func IsCIDR(s string) bool {
	prefix, err := netip.ParsePrefix(s)
	return err == nil && !prefix.Addr().Is4In6()
}

// CIDR is cidr().
func CIDR(s string) netip.Prefix {
	if !IsCIDR(s) {
		panic(faultf("%q is not a network address", s))
	}
	return netip.MustParsePrefix(s)
}

// ContainsCIDR is containsCIDR().
func ContainsCIDR(outer, inner netip.Prefix) bool {
	return outer.Bits() <= inner.Bits() && outer.Overlaps(inner)
}

// IsQuantity is isQuantity().
func IsQuantity(s string) bool {
	_, err := resource.ParseQuantity(s)
	return err == nil
}

// Quantity is quantity().
func Quantity(s string) resource.Quantity { return must(resource.ParseQuantity(s)) }

// QuantityOfInt returns an integer as a quantity.
func QuantityOfInt(n int64) resource.Quantity {
	return *resource.NewQuantity(n, resource.DecimalExponent)
}

// QuantityOf reads a quantity from JSON.
func QuantityOf(v any) resource.Quantity {
	if n, ok := v.(int64); ok {
		return QuantityOfInt(n)
	}
	return Quantity(As[string](v))
}

// CompareQuantities orders two quantities. It takes copies, since Cmp changes its operands.
func CompareQuantities(a, b resource.Quantity) int { return a.Cmp(b) }

// AddQuantities is add().
func AddQuantities(a, b resource.Quantity) resource.Quantity {
	sum := a.DeepCopy()
	sum.Add(b)
	return sum
}

// SubQuantities is sub().
func SubQuantities(a, b resource.Quantity) resource.Quantity {
	difference := a.DeepCopy()
	difference.Sub(b)
	return difference
}

// Sign is sign().
func Sign(q resource.Quantity) int64 { return int64(q.Sign()) }

// ApproximateFloat is asApproximateFloat().
func ApproximateFloat(q resource.Quantity) float64 { return q.AsApproximateFloat64() }

// IsInteger is isInteger().
func IsInteger(q resource.Quantity) bool {
	_, ok := q.AsInt64()
	return ok
}

// Integer is asInteger().
func Integer(q resource.Quantity) int64 {
	n, ok := q.AsInt64()
	if !ok {
		panic(fault("cannot convert value to integer"))
	}
	return n
}

// A NameFormat is one of the formats that rules can name, such as "dns1123Label".
type NameFormat string

// formatComplaints are the server's words for the formats that schemas have too.
var formatComplaints = map[string]string{
	"uuid": "does not match the UUID format", "byte": "invalid base64", "date": "invalid date", "datetime": "invalid datetime",
}

// NamedFormat is format.named(): an optional format.
func NamedFormat(name string) any {
	switch name {
	case "dns1123Label", "dns1123Subdomain", "dns1035Label", "dns1123LabelPrefix", "dns1123SubdomainPrefix", "dns1035LabelPrefix",
		"qualifiedName", "labelValue", "uri", "uuid", "byte", "date", "datetime":
		return Some(NameFormat(name))
	}
	return None()
}

// Validate is validate(): an optional list of complaints.
func (f NameFormat) Validate(s string) any {
	name, isPrefix := strings.CutSuffix(string(f), "Prefix")
	if isPrefix && len(s) > 1 && strings.HasSuffix(s, "-") {
		s = s[:len(s)-2] + "a" // as apimachinery does it, which hides the letter before the dash too
	}
	var complaints []string
	switch name {
	case "dns1123Label":
		complaints = validation.IsDNS1123Label(s)
	case "dns1123Subdomain":
		complaints = validation.IsDNS1123Subdomain(s)
	case "dns1035Label":
		complaints = validation.IsDNS1035Label(s)
	case "qualifiedName":
		complaints = validation.IsQualifiedName(s)
	case "labelValue":
		complaints = validation.IsValidLabelValue(s)
	case "uri":
		if _, err := url.ParseRequestURI(s); err != nil {
			complaints = []string{err.Error()}
		}
	default:
		if tests := (map[string]func(string) bool{"uuid": check.IsUUID, "byte": check.IsBase64, "date": check.IsDate, "datetime": check.IsDateTime}); !tests[name](s) {
			complaints = []string{formatComplaints[name]}
		}
	}
	if len(complaints) == 0 {
		return None()
	}
	return Some(stringList(complaints))
}

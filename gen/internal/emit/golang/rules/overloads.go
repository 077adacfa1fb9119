package rules

import (
	"regexp"
	"strings"
	"sync"

	"github.com/google/cel-go/common/operators"
)

// An overload is one signature of a CEL function, with the Go that it stands for. In the template,
// $1 is the receiver or else the first argument.
type overload struct {
	params   []kind
	result   kind
	template string
	// risky marks Go that may have no result.
	risky bool
}

var placeholders = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$[1-9]|\b(cel|strings|slices|time)\.\w+`)
})

// A table lists the overloads of each function.
type table map[string][]overload

func (t table) safe(name string, result kind, template string, params ...kind) {
	t[name] = append(t[name], overload{params, result, template, false})
}

func (t table) risky(name string, result kind, template string, params ...kind) {
	t[name] = append(t[name], overload{params, result, template, true})
}

var overloads = sync.OnceValue(func() table {
	t := table{}
	t.operators()
	t.conversions()
	t.strings()
	t.times()
	t.lists()
	t.addresses()
	t.quantities()
	t.versions()
	t.formats()
	return t
})

func (t table) operators() {
	for op, name := range map[string]string{
		operators.Add: "Add", operators.Subtract: "Sub", operators.Multiply: "Mul", operators.Divide: "Div", operators.Modulo: "Mod",
	} {
		generic := map[string]string{"Add": "[int64]", "Sub": "[int64]"}[name]
		t.risky(op, intKind, "cel."+name+generic+"($1, $2)", intKind, intKind)
		t.risky(op, uintKind, "cel."+name+"Uint($1, $2)", uintKind, uintKind)
		if op != operators.Modulo {
			t.safe(op, doubleKind, "cel."+name+"Double($1, $2)", doubleKind, doubleKind)
		}
	}
	t.risky(operators.Negate, intKind, "cel.Neg($1)", intKind)
	t.safe(operators.Negate, doubleKind, "cel.NegDouble($1)", doubleKind)
	t.safe(operators.Add, stringKind, "($1 + $2)", stringKind, stringKind)
	t.safe(operators.Add, bytesKind, "slices.Concat($1, $2)", bytesKind, bytesKind)
	t.risky(operators.Add, dynKind, "cel.Concat($1, $2)", listKind, listKind)
	t.risky(operators.Add, durationKind, "cel.Add($1, $2)", durationKind, durationKind)
	t.risky(operators.Add, timestampKind, "cel.After($1, $2)", timestampKind, durationKind)
	t.risky(operators.Add, timestampKind, "cel.After($2, $1)", durationKind, timestampKind)
	t.risky(operators.Subtract, durationKind, "cel.Sub($1, $2)", durationKind, durationKind)
	t.risky(operators.Subtract, timestampKind, "cel.Before($1, $2)", timestampKind, durationKind)
	t.risky(operators.Subtract, durationKind, "cel.Since($1, $2)", timestampKind, timestampKind)
}

func (t table) conversions() {
	for _, k := range []kind{boolKind, intKind, uintKind, doubleKind, stringKind, bytesKind, durationKind, timestampKind} {
		t.safe(strings.ToLower(strings.TrimPrefix(string(k), "google.protobuf.")), k, "$1", k)
	}
	t.risky("bool", boolKind, "cel.ParseBool($1)", stringKind)
	t.risky("int", intKind, "cel.ParseInt($1)", stringKind)
	t.risky("int", intKind, "cel.IntOfDouble($1)", doubleKind)
	t.risky("int", intKind, "cel.IntOfUint($1)", uintKind)
	t.safe("int", intKind, "cel.Nanoseconds($1)", durationKind)
	t.safe("int", intKind, "$1.Unix()", timestampKind)
	t.risky("uint", uintKind, "cel.ParseUint($1)", stringKind)
	t.risky("uint", uintKind, "cel.UintOfDouble($1)", doubleKind)
	t.risky("uint", uintKind, "cel.UintOfInt($1)", intKind)
	t.risky("double", doubleKind, "cel.ParseDouble($1)", stringKind)
	t.safe("double", doubleKind, "float64($1)", intKind)
	t.safe("double", doubleKind, "float64($1)", uintKind)
	t.safe("bytes", bytesKind, "[]byte($1)", stringKind)
	t.risky("duration", durationKind, "cel.Duration($1)", stringKind)
	t.risky("timestamp", timestampKind, "cel.Timestamp($1)", stringKind)
	t.risky("timestamp", timestampKind, "cel.Unix($1)", intKind)
	t.risky("string", stringKind, "cel.StringOfBytes($1)", bytesKind)
	t.safe("string", stringKind, "cel.String(int64($1))", intKind)
	t.safe("string", stringKind, "cel.String(uint64($1))", uintKind)
	for _, k := range []kind{boolKind, doubleKind, durationKind, timestampKind} {
		t.safe("string", stringKind, "cel.String($1)", k)
	}
	t.safe("string", stringKind, "$1.String()", ipKind)
	t.safe("string", stringKind, "$1.String()", cidrKind)
}

func (t table) strings() {
	const s, i = stringKind, intKind
	t.safe("contains", boolKind, "strings.Contains($1, $2)", s, s)
	t.safe("startsWith", boolKind, "strings.HasPrefix($1, $2)", s, s)
	t.safe("endsWith", boolKind, "strings.HasSuffix($1, $2)", s, s)
	t.risky("charAt", s, "cel.CharAt($1, $2)", s, i)
	t.safe("indexOf", i, "cel.IndexOf($1, $2)", s, s)
	t.risky("indexOf", i, "cel.IndexFrom($1, $2, $3)", s, s, i)
	t.safe("lastIndexOf", i, "cel.LastIndexOf($1, $2)", s, s)
	t.risky("lastIndexOf", i, "cel.LastIndexFrom($1, $2, $3)", s, s, i)
	t.safe("lowerAscii", s, "cel.LowerASCII($1)", s)
	t.safe("upperAscii", s, "cel.UpperASCII($1)", s)
	t.safe("replace", s, "strings.ReplaceAll($1, $2, $3)", s, s, s)
	t.safe("replace", s, "strings.Replace($1, $2, $3, cel.Limit($4))", s, s, s, i)
	t.safe("split", stringsKind, "strings.Split($1, $2)", s, s)
	t.safe("split", stringsKind, "strings.SplitN($1, $2, cel.Limit($3))", s, s, i)
	t.risky("substring", s, "cel.From($1, $2)", s, i)
	t.risky("substring", s, "cel.Substring($1, $2, $3)", s, i, i)
	t.safe("trim", s, "strings.TrimSpace($1)", s)
	t.safe("join", s, `strings.Join($1, "")`, stringsKind)
	t.safe("join", s, "strings.Join($1, $2)", stringsKind, s)
	t.safe("strings.quote", s, "cel.Quote($1)", s)
}

func (t table) times() {
	for name, part := range map[string]string{
		"getFullYear": "Year()", "getMonth": "Month()-1", "getDayOfYear": "YearDay()-1", "getDayOfMonth": "Day()-1",
		"getDate": "Day()", "getDayOfWeek": "Weekday()", "getHours": "Hour()", "getMinutes": "Minute()",
		"getSeconds": "Second()", "getMilliseconds": "Nanosecond()/1e6",
	} {
		t.safe(name, intKind, "int64($1.UTC()."+part+")", timestampKind)
		t.risky(name, intKind, "int64(cel.In($1, $2)."+part+")", timestampKind, stringKind)
	}
	t.safe("getHours", intKind, "cel.Whole($1, time.Hour)", durationKind)
	t.safe("getMinutes", intKind, "cel.Whole($1, time.Minute)", durationKind)
	t.safe("getSeconds", intKind, "cel.Whole($1, time.Second)", durationKind)
	t.safe("getMilliseconds", intKind, "(cel.Nanoseconds($1) / 1e6)", durationKind)
}

func (t table) lists() {
	const l = listKind
	t.safe("indexOf", intKind, "cel.ListIndexOf($1, $2)", l, dynKind)
	t.safe("lastIndexOf", intKind, "cel.ListLastIndexOf($1, $2)", l, dynKind)
	t.risky("sets.contains", boolKind, "cel.ListContainsAll($1, $2)", l, l)
	t.risky("sets.equivalent", boolKind, "cel.ListsEquivalent($1, $2)", l, l)
	t.risky("sets.intersects", boolKind, "cel.ListsIntersect($1, $2)", l, l)
	t.risky("first", dynKind, "cel.First($1)", l)
	t.risky("last", dynKind, "cel.Last($1)", l)
	t.risky("slice", dynKind, "cel.Slice($1, $2, $3)", l, intKind, intKind)
	t.safe("reverse", dynKind, "cel.Reverse($1)", l)
	t.safe("distinct", dynKind, "cel.Distinct($1)", l)
	t.safe("flatten", dynKind, "cel.Flatten($1, 1)", l)
	t.risky("flatten", dynKind, "cel.Flatten($1, $2)", l, intKind)
	t.risky("sort", dynKind, "cel.Sort($1)", l)
	t.risky("@sortByAssociatedKeys", dynKind, "cel.SortBy($1, $2)", l, l)
	t.risky("lists.range", dynKind, "cel.Upto($1)", intKind)
	t.safe("optional.ofNonZeroValue", dynKind, "cel.NonZero($1)", dynKind)
	t.risky("optional.unwrap", dynKind, "cel.Unwrap($1)", dynKind)
	t.risky("unwrapOpt", dynKind, "cel.Unwrap($1)", dynKind)
}

func (t table) addresses() {
	t.safe("isURL", boolKind, "cel.IsURL($1)", stringKind)
	t.risky("url", urlKind, "cel.URL($1)", stringKind)
	for name, part := range map[string]string{
		"getScheme": "Scheme", "getHost": "Host", "getHostname": "Hostname()", "getPort": "Port()", "getEscapedPath": "EscapedPath()",
	} {
		t.safe(name, stringKind, "$1."+part, urlKind)
	}
	t.safe("getQuery", dynKind, "cel.Query($1)", urlKind)

	t.safe("isIP", boolKind, "cel.IsIP($1)", stringKind)
	t.risky("ip", ipKind, "cel.IP($1)", stringKind)
	t.risky("ip.isCanonical", boolKind, "cel.IsCanonicalIP($1)", stringKind)
	t.safe("family", intKind, "cel.Family($1)", ipKind)
	for _, class := range []string{"Unspecified", "Loopback", "LinkLocalMulticast", "LinkLocalUnicast", "GlobalUnicast"} {
		t.safe("is"+class, boolKind, "$1.Is"+class+"()", ipKind)
	}

	t.safe("isCIDR", boolKind, "cel.IsCIDR($1)", stringKind)
	t.risky("cidr", cidrKind, "cel.CIDR($1)", stringKind)
	t.safe("ip", ipKind, "$1.Addr()", cidrKind)
	t.safe("masked", cidrKind, "$1.Masked()", cidrKind)
	t.safe("prefixLength", intKind, "int64($1.Bits())", cidrKind)
	t.safe("containsIP", boolKind, "$1.Contains($2)", cidrKind, ipKind)
	t.risky("containsIP", boolKind, "$1.Contains(cel.IP($2))", cidrKind, stringKind)
	t.safe("containsCIDR", boolKind, "cel.ContainsCIDR($1, $2)", cidrKind, cidrKind)
	t.risky("containsCIDR", boolKind, "cel.ContainsCIDR($1, cel.CIDR($2))", cidrKind, stringKind)
}

func (t table) ordering(k kind, comparator string) {
	t.safe("isLessThan", boolKind, "("+comparator+"($1, $2) < 0)", k, k)
	t.safe("isGreaterThan", boolKind, "("+comparator+"($1, $2) > 0)", k, k)
	t.safe("compareTo", intKind, "int64("+comparator+"($1, $2))", k, k)
}

func (t table) quantities() {
	const q = quantityKind
	t.safe("isQuantity", boolKind, "cel.IsQuantity($1)", stringKind)
	t.risky("quantity", q, "cel.Quantity($1)", stringKind)
	t.safe("sign", intKind, "cel.Sign($1)", q)
	t.safe("isInteger", boolKind, "cel.IsInteger($1)", q)
	t.risky("asInteger", intKind, "cel.Integer($1)", q)
	t.safe("asApproximateFloat", doubleKind, "cel.ApproximateFloat($1)", q)
	t.safe("add", q, "cel.AddQuantities($1, $2)", q, q)
	t.safe("add", q, "cel.AddQuantities($1, cel.QuantityOfInt($2))", q, intKind)
	t.safe("sub", q, "cel.SubQuantities($1, $2)", q, q)
	t.safe("sub", q, "cel.SubQuantities($1, cel.QuantityOfInt($2))", q, intKind)
	t.ordering(q, "cel.CompareQuantities")
}

func (t table) versions() {
	t.safe("isSemver", boolKind, "cel.IsSemver($1, false)", stringKind)
	t.safe("isSemver", boolKind, "cel.IsSemver($1, $2)", stringKind, boolKind)
	t.risky("semver", semverKind, "cel.Semver($1, false)", stringKind)
	t.risky("semver", semverKind, "cel.Semver($1, $2)", stringKind, boolKind)
	t.safe("major", intKind, "int64($1.Major)", semverKind)
	t.safe("minor", intKind, "int64($1.Minor)", semverKind)
	t.safe("patch", intKind, "int64($1.Patch)", semverKind)
	t.ordering(semverKind, "cel.CompareVersions")
}

func (t table) formats() {
	for _, name := range []string{
		"dns1123Label", "dns1123Subdomain", "dns1035Label", "dns1123LabelPrefix", "dns1123SubdomainPrefix",
		"dns1035LabelPrefix", "qualifiedName", "labelValue", "uri", "uuid", "byte", "date", "datetime",
	} {
		t.safe("format."+name, formatKind, `cel.NameFormat("`+name+`")`)
	}
	t.safe("format.named", dynKind, "cel.NamedFormat($1)", stringKind)
	t.safe("validate", dynKind, "$1.Validate($2)", formatKind, stringKind)
}

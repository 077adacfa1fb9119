package soak

import (
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// formatted has strings for each format. The first two have it, and the rest are near misses or oddities.
var formatted = map[string][]string{
	"bsonobjectid":   {"507f1f77bcf86cd799439011", "507F1F77BCF86CD799439011", "507f1f77bcf86cd79943901"},
	"byte":           {"YQ==", "YWJj", "YQ", "+/+/", "-_-_", "", "YR==", "YQ==\n"},
	"cidr":           {"10.0.0.0/8", "::1/128", "10.0.0.1/33", "010.0.0.0/8", "10.0.0.0"},
	"creditcard":     {"4111111111111111", "4111-1111-1111-1111", "4111111111111112"},
	"date":           {"2024-02-29", "2000-01-01", "2023-02-29", "2024-2-9", "0000-01-01", "9999-12-31"},
	"date-time":      times,
	"duration":       {"90s", "1h", "0", "1d", "2 weeks", "-5s", "1.5h", "P1D", "1", "9999999h"},
	"email":          {"a@b.c", "A <a@b.c>", "a@", "a b@c"},
	"hexcolor":       {"#fff", "a0b1c2", "#ffff"},
	"hostname":       {"a.example.com", "a", "-a", "a_b", "a.b", "héé.com", "a.example.com."},
	"ipv4":           {"10.0.0.1", "192.168.0.1", "010.0.0.1", "256.0.0.1", "::1", "::ffff:1.2.3.4"},
	"ipv6":           {"::1", "2001:db8::1", "10.0.0.1", "fe80::1%eth0", "::ffff:1.2.3.4", "00001::"},
	"isbn":           {"0321751043", "978-0321751041", "0321751044"},
	"k8s-long-name":  {"a.b", "a", "A", "a..b"},
	"k8s-short-name": {"a-b", "a", "a.b", "-a"},
	"mac":            {"00:11:22:33:44:55", "0011.2233.4455", "00:11:22:33:44", "00-11-22-33-44-55"},
	"password":       {"a", ""},
	"rgbcolor":       {"rgb(0,10,255)", "rgb( 1, 2, 3 )", "rgb(0,0,256)", "rgb(01,0,0)"},
	"ssn":            {"123-45-6789", "123 45 6789", "123456789"},
	"uri":            {"https://a.example/b?c=d", "/a", "a", "http://a b", "mailto:a", "*"},
	"uuid":           {"123e4567-e89b-42d3-a456-426614174000", "123E4567E89B42D3A456426614174000", "123e4567"},
	"uuid4":          {"123e4567-e89b-42d3-a456-426614174000", "123e4567e89b42d3b456426614174000", "123e4567-e89b-12d3-a456-426614174000"},
}

var (
	times = []string{
		"2024-02-29T12:00:00Z", "2000-01-01T00:00:00Z", "2024-02-29T12:00:01Z", "2024-02-29T14:00:00+02:00", "2024-02-29T12:00:00.5Z",
		"2023-02-29T12:00:00Z", "2024-02-29t12:00:00z", "2024-02-29T24:00:00Z", "2024-02-29T12:00:00", "0001-01-01T00:00:00Z",
		"9999-12-31T23:59:59Z", "9999-12-31T23:59:59-01:00", "0000-01-01T00:00:00+01:00", "1969-12-31T23:59:59Z",
	}
	words = []string{
		"", "a", "b", "c", "ab", "ba", "abc", "AB", "a-b", "A b", " a", "héé", "é", "😀", "12", "0", "-1", "1.5", "a\"\n", "a\n", "<&>", "50%",
		"10.0.0.1", "::1", "10.0.0.0/8", "https://a/b", "1.2.3", "1Gi", "True", "Ready",
	}
	spans = []string{
		"0", "0s", "1ms", "999ms", "1s", "89s", "90s", "1m30s", "1m30s1ms", "1.5m", "59m", "1h", "60m", "1h1ms", "-5s", "-6s", "1µs", "1d",
		"1w", "7d1ms", "30d", "720h", "4w2d1s", "1y", "366d", "199y", "99999h", "", "1", "1s1h",
	}
	versions = []string{
		"0.9.9", "0.9.10", "1.1.9", "1.2.0-0", "1.2.0-rc.1", "1.2.0", "1.2.3", "1.2.3+b", "1.3.0-0", "1.10.0", "1.10.1", "2.0.0-rc.1", "2.0.0",
		"3.0.0", "3.0.0+b", "3.0.1", "1.2", "01.2.3",
	}
	amounts = []string{
		"0", "1", "2", "-1", "499m", "500m", "0.5", "1k", "1001", "1e3", "64Mi", "67108863", "1Gi", "1024Mi", "1073741825", "2G", "1n", "0.1n", "9Ei", "1e30",
		"+1", "1.", "1K", "", "1e999", "1000E", "999E", "1000e999", "1000e99", "1.5Gi",
	}
	integers = []int64{-2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 1 << 31, 1<<53 + 1, math.MaxInt64, math.MinInt64}
	numbers  = []float64{-1.5, -1, 0, 0.1, 0.3, 0.5, 1, 1.5, 2, 2.5, 3, 4, 4.5, 6, 1e-7, 16777217, 1e19, 1e39}
	// strays are put anywhere, whatever the type.
	strays = []any{nil, nil, nil, true, int64(0), int64(1), 2.5, json.Number("1.0"), json.Number("9223372036854775808"), "", "a", []any{}, []any{"a"}, map[string]any{}, map[string]any{"a": nil}}
	keys   = []string{"a", "a", "b", "b", "ab", "abc", "A", "", "x.y", "é"}
)

func anys[T any](values []T) []any {
	out := make([]any, len(values))
	for i, v := range values {
		out[i] = v
	}
	return out
}

// scalarsNear returns values of a scalar's JSON type, at and on both sides of each of its limits.
func scalarsNear(t *model.Type) []any {
	values := limitsOf(t.Constraints)
	if t.Default != "" {
		values = append(values, t.Default.Unstructured())
	}
	switch s := t.Shape.(type) {
	case model.Bool:
		return []any{true, false}
	case model.Integer:
		return append(values, anys(integers)...)
	case model.Number:
		return append(values, anys(numbers)...)
	case model.IntOrString:
		return slices.Concat(values, anys(integers[:10]), anys(words[:6]), []any{"50%", "1", "1000%"})
	case model.Quantity:
		return slices.Concat(values, anys(amounts), []any{int64(0), int64(2), int64(1001), int64(math.MaxInt64)})
	case model.String:
		if s.Scalar != "" {
			return append(values, measuresOf(s.Scalar)...)
		}
	case model.Any:
		if s.Resource {
			return []any{resource(nil), resource(map[string]any{"name": "A b"}), resource(map[string]any{"name": "a/b"}), map[string]any{"kind": "Pod"}}
		}
		return append(values, strays...)
	}
	if special := formatted[t.Constraints.Format]; special != nil {
		return append(values, anys(special)...)
	}
	return append(values, anys(words)...)
}

func resource(metadata map[string]any) map[string]any {
	object := map[string]any{"apiVersion": "v1", "kind": "Pod"}
	if metadata != nil {
		object["metadata"] = metadata
	}
	return object
}

func measuresOf(scalar model.Scalar) []any {
	row := scalar.Row()
	switch row.Order {
	case model.ByDuration:
		return anys(spans)
	case model.ByVersion:
		values := make([]any, len(versions))
		for i, v := range versions {
			values[i] = row.Prefix + v
		}
		return values
	}
	return append(anys(row.Samples), anys(words)...)
}

func limitsOf(c *model.Constraints) (values []any) {
	for _, e := range c.Enum {
		values = append(values, e.Value.Unstructured())
	}
	for _, bound := range []*model.Bound{c.Min, c.Max} {
		if bound == nil {
			continue
		}
		for step := int64(-1); step <= 1; step++ {
			near := new(big.Rat).Add(bound.Value, big.NewRat(step, 1))
			digits, _ := near.FloatPrec()
			values = append(values, json.Number(near.FloatString(digits)))
		}
	}
	for _, length := range []*int64{c.Length.Min, c.Length.Max} {
		if length != nil && *length < 64 {
			for n := max(*length-1, 0); n <= *length+1; n++ {
				values = append(values, strings.Repeat("a", int(n)), strings.Repeat("é", int(n)))
			}
		}
	}
	for _, logic := range c.Logic {
		for _, branch := range logic.Branches {
			values = append(values, limitsOf(branch)...)
		}
	}
	return values
}

// metadata has what an object's metadata may become.
var metadata = []model.Value{
	`{"name":"a"}`, `{"name":"a"}`, `{"name":"d"}`, `{"name":"abcde"}`, `{"name":"A"}`, `{}`, `{"generateName":"a-"}`,
	`{"name":"a","namespace":"b"}`, `{"name":"a","namespace":"B"}`, `{"name":"a","labels":{"k":"v"},"annotations":{"a/b":""}}`,
	`{"name":"a","labels":{"k":"a b"}}`, `{"name":"a","finalizers":["a/b"]}`,
	`{"name":"a","creationTimestamp":null}`, `{"name":"a","other":1}`, `{"name":"a","ownerReferences":[{"name":"b"}]}`,
}

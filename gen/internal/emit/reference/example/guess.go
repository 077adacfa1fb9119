package example

import (
	"encoding/base64"
	"iter"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// guesses yields values of a leaf's JSON type, the most readable first. Many will be invalid.
func guesses(t *model.Type, name string) iter.Seq[model.Value] {
	var given []model.Value
	for _, v := range []model.Value{t.Example, t.Default} {
		if v != "" {
			given = append(given, v)
		}
	}
	if enum := t.Constraints.Enum; len(enum) > 0 {
		var last []model.Value
		for _, e := range enum {
			if e.Value == `""` || e.Value == model.Null {
				last = append(last, e.Value)
			} else {
				given = append(given, e.Value)
			}
		}
		return slices.Values(append(given, last...))
	}
	return concat(slices.Values(given), byShape(t, name))
}

func byShape(t *model.Type, name string) iter.Seq[model.Value] {
	c := t.Constraints
	switch s := t.Shape.(type) {
	case model.Bool:
		return slices.Values([]model.Value{"false", "true"})
	case model.Integer:
		return numbers(c, name, true)
	case model.Number:
		return numbers(c, name, false)
	case model.Time:
		return texts(slices.Values([]string{"2026-01-02T03:04:05Z", "2026-06-01T00:00:00Z", "2025-01-01T00:00:00Z"}))
	case model.Bytes:
		return texts(mapped(words(&model.Constraints{}, name), func(w string) string { return base64.StdEncoding.EncodeToString([]byte(w)) }))
	case model.Quantity:
		return concat(texts(slices.Values(append(quantities(name), ends(c.Range, "")...))), numbers(c, name, true))
	case model.IntOrString:
		return concat(numbers(c, name, true), texts(words(c, name)))
	case model.String:
		if s.Scalar != "" {
			return texts(concat(scalars(s.Scalar, c, name), words(c, name)))
		}
		return texts(words(c, name))
	case model.Any:
		if s.Resource {
			return slices.Values([]model.Value{`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"example"}}`})
		}
	}
	return slices.Values([]model.Value{freeObject(c), `{}`})
}

// freeObject has the keys that an object of any content must have, or else one.
func freeObject(c *model.Constraints) model.Value {
	entries := map[string]string{}
	for _, key := range c.Required {
		entries[key] = "value"
	}
	if len(entries) == 0 {
		entries["key"] = "value"
	}
	for i := 2; c.Properties.Min != nil && int64(len(entries)) < min(*c.Properties.Min, maxSize); i++ {
		entries["key"+strconv.Itoa(i)] = "value"
	}
	return model.ValueOf(entries)
}

// suggested yields the values of t's JSON type that lie at or near what the clues mention.
func suggested(t *model.Type, name string, c *clues) iter.Seq[model.Value] {
	var near []string
	var amounts []model.Value
	for _, v := range c.values {
		if text, ok := v.Text(); ok {
			near = append(near, text)
		} else if n, ok := v.Number(); ok {
			amounts = append(amounts, v, number(offset(n, 1)), number(offset(n, -1)), number(new(big.Rat).Add(n, n)))
			if n.IsInt() && n.Num().IsInt64() {
				near = append(near, ofLength(n.Num().Int64()), ofLength(n.Num().Int64()+1))
			}
		}
	}
	for _, format := range c.formats {
		near = append(near, formatted(format)...)
	}
	affixed := mapped(slices.Values(near), func(text string) []string { return []string{text + "example", "example" + text} })
	strs := texts(concat(slices.Values(near), samples(c.patterns, t.Constraints.Length), flat(affixed)))
	whole := slices.DeleteFunc(slices.Clone(amounts), func(v model.Value) bool { return strings.Contains(string(v), ".") })
	switch t.Shape.(type) {
	case model.Integer:
		return slices.Values(whole)
	case model.Number:
		return slices.Values(amounts)
	case model.IntOrString, model.Quantity:
		return concat(slices.Values(whole), strs)
	case model.String, model.Time:
		return strs
	}
	return concat[model.Value]()
}

func numbers(c *model.Constraints, name string, whole bool) iter.Seq[model.Value] {
	return func(yield func(model.Value) bool) {
		step := big.NewRat(1, 1)
		if c.MultipleOf != nil {
			step = c.MultipleOf
		}
		points := []*big.Rat{big.NewRat(usualNumber(name), 1), big.NewRat(1, 1)}
		if c.Min != nil && c.Max != nil && !whole {
			middle := new(big.Rat).Add(c.Min.Value, c.Max.Value)
			points = slices.Insert(points, 0, middle.Quo(middle, big.NewRat(2, 1)))
		}
		start := new(big.Rat)
		for _, bound := range []*model.Bound{c.Max, c.Min} {
			if bound != nil && (bound == c.Min) == (bound.Value.Sign() > 0) {
				start = bound.Value // zero is out of range
			}
		}
		steps := new(big.Rat).Quo(start, step)
		base := new(big.Rat).SetInt(new(big.Int).Div(steps.Num(), steps.Denom()))
		try := func(n *big.Rat) bool { return whole && !n.IsInt() || !within(c, n) || yield(number(n)) }
		for _, n := range points {
			if !try(n) {
				return
			}
		}
		for _, k := range distances() {
			if n := offset(base, k); !try(n.Mul(n, step)) {
				return
			}
		}
		yield("0")
	}
}

// distances are counted in steps from the lowest value that makes sense.
func distances() []int64 {
	distances := []int64{0, 1, 2, 3, 5, 10, 100, 1000, -1, -2, -10}
	for k := range int64(maxSize / 4) {
		distances = append(distances, k+4)
	}
	return distances
}

// within spares the server's validator the numbers that are plainly out of range.
func within(c *model.Constraints, n *big.Rat) bool {
	return (c.Min == nil || n.Cmp(c.Min.Value) >= 0) && (c.Max == nil || n.Cmp(c.Max.Value) <= 0)
}

func offset(n *big.Rat, by int64) *big.Rat { return new(big.Rat).Add(n, big.NewRat(by, 1)) }

func number(n *big.Rat) model.Value { return model.Value(model.Decimal(n)) }

// words yields plain strings: by format, by name, in common styles, by pattern, and last numbered.
func words(c *model.Constraints, name string) iter.Seq[string] {
	usual := append(formatted(c.Format), usualText(name)...)
	styles := []string{"example", "Example", "example.com", "/example", "30s", "1", "v1", "EXAMPLE", "https://example.com", "example.com/example"}
	var sized []string
	for _, length := range []*int64{c.Length.Min, c.Length.Max} {
		if length != nil && (length == c.Length.Min || *length < int64(len("example"))) {
			sized = append(sized, ofLength(*length))
		}
	}
	numbered := func(yield func(string) bool) {
		for i := 2; i < maxSize/4 && yield("example"+strconv.Itoa(i)); i++ {
		}
	}
	return concat(slices.Values(usual), slices.Values(styles[:2]), slices.Values(sized), slices.Values(styles[2:]), samples(c.Patterns, c.Length), numbered)
}

func ofLength(n int64) string {
	n = max(0, min(n, maxLength))
	return strings.Repeat("example", int(n)/len("example")+1)[:n]
}

func scalars(s model.Scalar, c *model.Constraints, name string) iter.Seq[string] {
	row := s.Row()
	usual := row.Samples[:1]
	if row.Order == model.ByDuration {
		usual = []string{usualDuration(name), "5m", "1h", "30s", "24h", "1s"}
	}
	return slices.Values(slices.Concat(usual, ends(c.Range, row.Prefix), row.Samples))
}

// ends returns values at the ends of a range.
func ends(r model.Range, prefix string) []string {
	var values []string
	switch r := r.(type) {
	case *model.ValueRange:
		for _, end := range []*model.Bound{r.Min, r.Max} {
			if end != nil {
				values = append(values, end.Spelling)
			}
		}
	case *model.VersionRange:
		for _, interval := range r.Set {
			release, _, _ := strings.Cut(interval.From.String(), "-")
			values = append(values, prefix+release, prefix+interval.From.String())
		}
	}
	return values
}

func texts(values iter.Seq[string]) iter.Seq[model.Value] {
	return mapped(values, model.ValueOf[string])
}

func mapped[T, U any](values iter.Seq[T], f func(T) U) iter.Seq[U] {
	return func(yield func(U) bool) { values(func(v T) bool { return yield(f(v)) }) }
}

func flat[T any](groups iter.Seq[[]T]) iter.Seq[T] {
	return concat(slices.Collect(mapped(groups, slices.Values[[]T]))...)
}

func concat[T any](parts ...iter.Seq[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, part := range parts {
			for v := range part {
				if !yield(v) {
					return
				}
			}
		}
	}
}

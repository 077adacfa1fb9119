package cel

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// String is string().
func String(v any) string {
	switch v := v.(type) {
	case string:
		return v
	case bool:
		return strconv.FormatBool(v)
	case int64:
		return strconv.FormatInt(v, 10)
	case uint64:
		return strconv.FormatUint(v, 10)
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case []byte:
		return StringOfBytes(v)
	case time.Duration:
		return strconv.FormatFloat(v.Seconds(), 'f', -1, 64) + "s"
	case time.Time:
		return v.Format(time.RFC3339Nano)
	case Type:
		return string(v)
	}
	panic(noOverload)
}

// Format is format(), without the verb %e.
func Format(layout string, args []any) string {
	var out strings.Builder
	for {
		text, clause, found := strings.Cut(layout, "%")
		out.WriteString(text)
		if !found {
			return out.String()
		}
		rest := strings.TrimLeft(clause, ".0123456789")
		switch {
		case strings.HasPrefix(clause, "%"):
			out.WriteByte('%')
		case rest == "" || len(args) == 0:
			panic(fault("the format string does not fit its arguments"))
		default:
			out.WriteString(formatClause(rest[0], clause[:len(clause)-len(rest)], Sound(args[0])))
			args = args[1:]
		}
		layout = rest[1:]
	}
}

func formatClause(verb byte, precision string, arg any) string {
	if verb == 's' {
		return display(arg)
	}
	var verbs string
	switch v := arg.(type) {
	case int64, uint64:
		verbs = "dboxX"
	case string, []byte:
		verbs = "xX"
	case bool:
		verbs, arg = "b", If(v, 1, 0)
	case float64:
		if verb == 'f' {
			return fixedPoint(v, precision)
		}
	}
	if strings.IndexByte(verbs, verb) < 0 {
		panic(faultf("%%%c cannot format a value of type %s", verb, TypeOf(arg)))
	}
	return fmt.Sprintf("%"+string(verb), arg)
}

// fixedPoint groups thousands, as the API server's American locale does.
func fixedPoint(f float64, precision string) string {
	if math.IsInf(f, 0) {
		return If(f > 0, "∞", "-∞")
	}
	text := fmt.Sprintf("%"+If(precision == "", ".6", precision)+"f", math.Abs(f))
	whole, _, _ := strings.Cut(text, ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return If(f < 0, "-", "") + text
}

func display(v any) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case List:
		return "[" + strings.Join(Transform(v.items, literal), ", ") + "]"
	case Map:
		entries := Transform(Pairs(v), func(p Pair[any, any]) string { return literal(p.Key) + ":" + literal(p.Value) })
		slices.Sort(entries)
		return "{" + strings.Join(entries, ", ") + "}"
	}
	return String(v)
}

// literal shows a value inside a list or map.
func literal(v any) string {
	switch v := Sound(v).(type) {
	case string:
		return strconv.Quote(v)
	case []byte:
		return "b" + strconv.Quote(StringOfBytes(v))
	case float64:
		return strconv.FormatFloat(v, 'f', 6, 64)
	case time.Duration:
		return `duration("` + String(v) + `")`
	case time.Time:
		return `timestamp("` + String(v) + `")`
	}
	return display(v)
}

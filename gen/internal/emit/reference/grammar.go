package reference

import (
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/semrange"
)

// grammar says in words what the pattern of a duration, version, time or quantity admits.
func grammar(t *model.Type) []fact {
	return each(grammarOf(t.Shape), func(words string) fact { return state(words) })
}

func grammarOf(shape model.Shape) []string {
	switch s := shape.(type) {
	case model.String:
		return s.Scalar.Row().Grammar
	case model.Time:
		return []string{
			"Write the date, `T`, the time of day, and `Z` or an offset from UTC: `2026-01-02T03:04:05Z`, `2026-01-02T05:04:05+02:00`.",
			"The seconds may have up to nine decimals.",
		}
	case model.Quantity:
		return []string{
			"Write an integer, or a string with a number and an optional suffix: `2`, `\"1.5\"`, `500m`, `1Gi`.",
			"The suffixes are `n`, `u`, `m`, `k`, `M`, `G`, `T`, `P` and `E` for powers of 1000, `Ki`, `Mi`, `Gi`, `Ti`, `Pi` and `Ei` for powers of 1024, and exponents such as `e3`.",
		}
	}
	return nil
}

func versions(set semrange.Set) line {
	return joined(each(set, func(i semrange.Interval) line {
		from, to := code(i.From.String()), code(i.To.String())
		switch {
		case i.From == semrange.Point{} && i.To == semrange.End:
			return plain("any version")
		case i.From.Stage == semrange.Release && i.To == semrange.Point{Major: i.From.Major, Minor: i.From.Minor, Patch: i.From.Patch + 1}:
			return from
		case i.To == semrange.End:
			return say("at least %s", from)
		case i.From == semrange.Point{}:
			return say("below %s", to)
		}
		return say("at least %s and below %s", from, to)
	}), ", or ")
}

func formatName(format string) line {
	switch format {
	case "uri":
		return plain("a URI")
	case "email":
		return plain("an email address")
	case "hostname":
		return plain("a host name")
	case "ipv4", "ipv6":
		return plain("an IP" + format[2:] + " address")
	case "cidr":
		return plain("a network in CIDR notation")
	case "mac":
		return plain("a MAC address")
	case "uuid":
		return plain("a UUID")
	case "byte":
		return plain("base64 text")
	case "date":
		return say("a date, such as `2026-01-02`")
	case "date-time":
		return say("a time, such as `2026-01-02T03:04:05Z`")
	}
	return say("in the format %s", code(format))
}

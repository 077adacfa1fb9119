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
		return scalarGrammar(s.Scalar)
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

func scalarGrammar(s model.Scalar) []string {
	const digits = "The digits of each number are limited, so that no duration exceeds about 290 years."
	switch s {
	case model.GoDuration:
		return []string{
			"Write up to six numbers, each with a unit and without spaces: `30s`, `1.5h`, `1h30m`. Only `0` needs no unit.",
			"The units are `h`, `m`, `s`, `ms`, `us` (or `µs`) and `ns`. There is none for days.",
			"Numbers may have decimals, and the whole may have a sign.",
			digits,
		}
	case model.PromDuration:
		return []string{
			"Write whole numbers, each with a unit and without spaces or a sign: `30s`, `15d`, `1h30m`. Only `0` needs no unit.",
			"The units are `y` (365 days), `w`, `d`, `h`, `m`, `s` and `ms`, in this order and each at most once.",
			digits,
		}
	case model.NonZeroPromDuration:
		return append(scalarGrammar(model.PromDuration), "The duration must be above zero.")
	case model.SemVer:
		return versionGrammar("Write the major, minor and patch numbers with dots between them, and without a leading `v`: `1.2.3`.", "")
	case model.SemVerTag:
		return versionGrammar("Write `v`, then the major, minor and patch numbers with dots between them: `v1.2.3`.", "v")
	}
	return nil
}

func versionGrammar(first, prefix string) []string {
	return []string{
		first,
		"Each number has at most 15 digits and no leading zero.",
		"A pre-release may follow after `-`, and build data after `+`: `" + prefix + "1.2.3-rc.1+linux`. Both have letters, digits and hyphens, in parts with dots between them.",
		"A pre-release counts as lower than its release. Build data does not count.",
	}
}

// grammarPatterns returns those of t's patterns that its grammar stands for.
func grammarPatterns(t *model.Type) []string {
	switch patterns := t.Constraints.Patterns; {
	case grammarOf(t.Shape) == nil:
		return nil
	case t.Def != nil && t.Def.Origin().Package.Builtin:
		return t.Def.Origin().Type.Constraints.Patterns
	default: // bound to another Go type, so the vocabulary's definition is out of reach
		return patterns[:min(1, len(patterns))]
	}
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

package model

import (
	"slices"
	"time"

	"apigen.dev/apigen/templates/go/scalar"
)

// Scalars has a row for each scalar.
var Scalars = []ScalarRow{
	{
		Name: GoDuration, Parse: parserOf(scalar.ParseGoDuration),
		Order: ByDuration, Duration: durationOf[scalar.GoDuration],
		CEL: "duration(%s)", GoReader: "Duration",
		Samples:  durationSamples,
		Expected: `a duration such as "1.5h" or "300ms"`,
		Grammar: []string{
			"Write up to six numbers, each with a unit and without spaces: `30s`, `1.5h`, `1h30m`. Only `0` needs no unit.",
			"The units are `h`, `m`, `s`, `ms`, `us` (or `µs`) and `ns`. There is none for days.",
			"Numbers may have decimals, and the whole may have a sign.",
			cappedDigits,
		},
	},
	{
		Name: PromDuration, Parse: parserOf(scalar.ParsePromDuration),
		Order: ByDuration, Duration: durationOf[scalar.PromDuration], Least: "0",
		CEL: "duration(%s)", GoReader: "PromDuration", LongUnits: true,
		Samples:  durationSamples,
		Expected: `a duration in whole units, largest first, such as "15d" or "1h30m"`,
		Grammar:  promGrammar,
	},
	{
		Name: NonZeroPromDuration, Within: PromDuration, Parse: parserOf(scalar.ParseNonZeroPromDuration),
		Order: ByDuration, Duration: durationOf[scalar.NonZeroPromDuration], Least: "1ms",
		CEL: "duration(%s)", GoReader: "PromDuration", LongUnits: true,
		Samples:  durationSamples,
		Expected: `a duration above zero in whole units, largest first, such as "15d" or "1h30m"`,
		Grammar:  append(slices.Clip(promGrammar), "The duration must be above zero."),
	},
	{
		Name: SemVer, Parse: parserOf(scalar.ParseSemVer),
		Order:    ByVersion,
		CEL:      "semver(%s)",
		Samples:  []string{"1.2.3", "2.0.0", "1.0.0", "0.1.0"},
		Expected: `a semantic version such as "1.2.3"`,
		Grammar:  versionGrammar("Write the major, minor and patch numbers with dots between them, and without a leading `v`: `1.2.3`.", ""),
	},
	{
		Name: SemVerTag, Parse: parserOf(scalar.ParseSemVerTag),
		Order: ByVersion, Prefix: "v",
		CEL:      "semver(%s.substring(1))",
		Samples:  []string{"v1.2.3", "v2.0.0", "v1.0.0", "v0.1.0"},
		Expected: `a semantic version such as "v1.2.3"`,
		Grammar:  versionGrammar("Write `v`, then the major, minor and patch numbers with dots between them: `v1.2.3`.", "v"),
	},
	{
		Name: "DNSLabel", Parse: parserOf(scalar.ParseDNSLabel),
		Samples:  []string{"web-1", "example", "a"},
		NameEnds: []string{"namespace"},
		Expected: `a DNS label such as "web-1": lower-case letters, digits and hyphens`,
		Grammar:  []string{"Write lower-case letters, digits and hyphens, with no hyphen first or last: `web-1`."},
	},
	{
		Name: "DNSSubdomain", Parse: parserOf(scalar.ParseDNSSubdomain),
		Samples:  []string{"db.example.com", "example", "a"},
		Expected: `a DNS subdomain such as "db.example.com": lower-case letters, digits, hyphens and dots`,
		Grammar: []string{
			"Write DNS labels with dots between them: `db.example.com`.",
			"Each has lower-case letters, digits and hyphens, with no hyphen first or last.",
		},
	},
	{
		Name: "LabelKey", Parse: parserOf(scalar.ParseLabelKey),
		Samples:  []string{"app.kubernetes.io/name", "tier", "A_b.c"},
		Expected: `a label key such as "app.kubernetes.io/name"`,
		Grammar: []string{
			"Write a name, which may follow a DNS subdomain and `/`: `tier`, `app.kubernetes.io/name`.",
			"The name has up to 63 letters, digits, `-`, `_` and `.`, with a letter or digit first and last.",
		},
	},
	{
		Name: "LabelValue", Parse: parserOf(scalar.ParseLabelValue),
		Samples:  []string{"blue", "v1.2_A", ""},
		Expected: `a label value such as "blue": letters, digits, "-", "_" and "."`,
		Grammar:  []string{"Write letters, digits, `-`, `_` and `.`, with a letter or digit first and last: `blue`. It may be empty."},
	},
	{
		Name: "IP", Parse: parserOf(scalar.ParseIP),
		Samples:  []string{"192.0.2.1", "2001:db8::1", "::ffff:192.0.2.1"},
		NameEnds: []string{"ip", "ipaddress"},
		Expected: `an IP address such as "192.0.2.1" or "2001:db8::1"`,
		Grammar: []string{
			"Write an IPv4 or IPv6 address: `192.0.2.1`, `2001:db8::1`.",
			noZone,
		},
	},
	{
		Name: "IPv4", Within: "IP", Parse: parserOf(scalar.ParseIPv4),
		Samples:  []string{"192.0.2.1", "198.51.100.255"},
		Expected: `an IPv4 address such as "192.0.2.1"`,
		Grammar:  []string{"Write four numbers up to 255, with dots between them and no leading zeros: `192.0.2.1`."},
	},
	{
		Name: "IPv6", Within: "IP", Parse: parserOf(scalar.ParseIPv6),
		Samples:  []string{"2001:db8::1", "::", "2001:db8:0:0:0:0:0:AB"},
		Expected: `an IPv6 address such as "2001:db8::1"`,
		Grammar: []string{
			"Write an IPv6 address, in full or with `::`: `2001:db8::1`.",
			noZone,
		},
	},
	{
		Name: "CIDR", Parse: parserOf(scalar.ParseCIDR),
		Samples:  []string{"192.0.2.0/24", "2001:db8::/32", "192.0.2.7/32"},
		NameEnds: []string{"cidr"},
		Expected: `a network such as "192.0.2.0/24"`,
		Grammar: []string{
			"Write an IPv4 or IPv6 address, `/`, and the length of the prefix: `192.0.2.0/24`, `2001:db8::/32`.",
			noZone,
		},
	},
	{
		Name: "URL", Parse: parserOf(scalar.ParseURL),
		Samples:  []string{"https://example.com/hook", "postgres://user@db.example.com:5432/app?sslmode=require", "http://[2001:db8::1]:8080"},
		NameEnds: []string{"url"},
		Expected: `a URL with a scheme and a host, such as "https://example.com/hook"`,
		Grammar: []string{
			"Write a scheme, `://` and a host. A port, a path, a query and a fragment may follow: `https://example.com/hook`.",
			"The host is in ASCII, and a space is written `%20`.",
		},
	},
	{
		Name: "Percent", Parse: parserOf(scalar.ParsePercent),
		Samples:  []string{"25%", "100%", "0%"},
		NameEnds: []string{"percent", "percentage"},
		Expected: `a percentage from "0%" to "100%"`,
		Grammar:  []string{"Write a whole number from 0 to 100, then `%`: `25%`."},
	},
	{
		Name: "Cron", Parse: parserOf(scalar.ParseCron),
		Samples:  []string{"0 3 * * *", "*/15 8-18 * * MON-FRI", "@daily"},
		NameEnds: []string{"schedule", "cron"},
		Expected: `a cron schedule such as "0 3 * * MON-FRI" or "@daily", with each field in its range`,
		Grammar: []string{
			"Write the minute (0-59), hour (0-23), day of the month (1-31), month (1-12 or `JAN`-`DEC`) and day of the week (0-6 or `SUN`-`SAT`): `0 3 * * MON-FRI`.",
			"A field lists values, ranges from low to high, or `*`, with commas between them. Each may have a step: `*/15`.",
			"`@yearly`, `@annually`, `@monthly`, `@weekly`, `@daily`, `@midnight` or `@hourly` may stand for all five.",
		},
	},
	{
		Name: "ImageRef", Parse: parserOf(scalar.ParseImageRef),
		Samples:  []string{"registry.example.com/team/app:1.2.3", "app", "localhost:5000/app"},
		NameEnds: []string{"image"},
		Expected: `an image reference such as "registry.example.com/team/app:1.2.3"`,
		Grammar:  []string{"Write a repository in lower case. A registry may precede it, and a tag, a digest or both may follow: `registry.example.com/team/app:1.2.3`, `app@sha256:…`."},
	},
	{
		Name: "SemVerRange", Parse: parserOf(scalar.ParseSemVerRange),
		Samples:  []string{">=1.2.0 <2.0.0", "^1.2.0 || ~0.9.1", "1.2.3"},
		NameEnds: []string{"versionrange", "versionconstraint"},
		Expected: `a range of versions such as ">=1.2.0 <2.0.0 || ^3.1.0"`,
		Grammar: []string{
			"Write bounds with spaces for \"and\" and `||` for \"or\": `>=1.2.0 <2.0.0 || ^3.1.0`.",
			"A bound is one of `=`, `<`, `<=`, `>`, `>=`, `^` and `~`, then a version with three numbers, which is a release or ends in `-0`.",
		},
	},
}

func parserOf[T ~string](parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}

func durationOf[T interface {
	~string
	Duration() time.Duration
}](text string) time.Duration {
	return T(text).Duration()
}

const (
	cappedDigits = "The digits of each number are limited, so that no duration exceeds about 290 years."
	noZone       = "An address has no zone, and the decimal numbers in it have no leading zeros."
)

var (
	durationSamples = []string{"5m", "1h", "30s", "24h", "1s", "100ms", "720h"}
	promGrammar     = []string{
		"Write whole numbers, each with a unit and without spaces or a sign: `30s`, `15d`, `1h30m`. Only `0` needs no unit.",
		"The units are `y` (365 days), `w`, `d`, `h`, `m`, `s` and `ms`, in this order and each at most once.",
		cappedDigits,
	}
)

func versionGrammar(first, prefix string) []string {
	return []string{
		first,
		"Each number has at most 15 digits and no leading zero.",
		"A pre-release may follow after `-`, and build data after `+`: `" + prefix + "1.2.3-rc.1+linux`. Both have letters, digits and hyphens, in parts with dots between them.",
		"A pre-release counts as lower than its release. Build data does not count.",
	}
}

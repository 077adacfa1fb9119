package check

import (
	"net"
	"net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

// Each format is tested as the API server does it, which is often more loosely than the standard.

// IsBase64 tests the format "byte".
func IsBase64(s string) bool { return base64Text.Match(s) }

// IsURI tests the format "uri".
func IsURI(s string) bool {
	_, err := url.ParseRequestURI(s)
	return err == nil
}

// IsEmail tests the format "email".
func IsEmail(s string) bool {
	address, err := mail.ParseAddress(s)
	return err == nil && address.Address != ""
}

// IsIPv4 tests the format "ipv4".
func IsIPv4(s string) bool {
	return strings.Contains(s, ".") && net.ParseIP(withoutLeadingZeros(s)) != nil
}

// IsIPv6 tests the format "ipv6".
func IsIPv6(s string) bool { return strings.Contains(s, ":") && net.ParseIP(s) != nil }

// IsCIDR tests the format "cidr".
func IsCIDR(s string) bool {
	_, _, err := net.ParseCIDR(withoutLeadingZeros(s))
	return err == nil
}

// IsMAC tests the format "mac".
func IsMAC(s string) bool {
	_, err := net.ParseMAC(s)
	return err == nil
}

const (
	hostChar  = `[0-9\pL\pS]`
	hostLabel = hostChar + `([-0-9\pL\pS]{0,61}` + hostChar + `)?`
)

var (
	base64Text   = pattern.New(`^([0-9A-Za-z+/]{4})*[0-9A-Za-z+/]{2}([0-9A-Za-z+/][0-9A-Za-z+/=]|==)$`)
	hostname     = pattern.New(`^(` + hostChar + `-?` + hostChar + `*|(` + hostLabel + `\.)+\pL{2,})$`)
	clock        = pattern.New(`^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?([zZ]|[-+]\d\d:\d\d)$`)
	leadingZeros = pattern.New(`(^|[.:/])0+([[:xdigit:]])`)
	amount       = pattern.New(`(\d+)\s*([A-Za-zµ]+)`)
	timeUnit     = pattern.New(`^((ns|us|µs|ms|s|m|h|hr|d|w|wk)$|nano|micro|milli|sec|min|hour|day|week)`)
)

// IsHostname tests the format "hostname".
func IsHostname(s string) bool {
	if len(s) > 255 {
		return false
	}
	for label := range strings.SplitSeq(s, ".") {
		if len(label) > 63 {
			return false
		}
	}
	return hostname.Match(s)
}

func withoutLeadingZeros(s string) string {
	if !leadingZeros.Match(s) {
		return s
	}
	return leadingZeros.Regexp().ReplaceAllString(s, "$1$2")
}

// IsDate tests the format "date".
func IsDate(s string) bool {
	_, err := time.Parse(time.DateOnly, s)
	return err == nil
}

// IsDateTime ignores what follows a second "T", as the server does.
func IsDateTime(s string) bool {
	split := strings.IndexAny(s, "Tt")
	if split < 0 {
		return false
	}
	date, rest := s[:split], s[split+1:]
	if end := strings.IndexAny(rest, "Tt"); end >= 0 {
		rest = rest[:end]
	}
	return IsDate(date) && clock.Match(rest)
}

// IsDuration admits Go's durations, and any text with an amount of time somewhere in it.
func IsDuration(s string) (found bool) {
	if _, err := time.ParseDuration(s); err == nil {
		return true
	}
	for _, match := range amount.Regexp().FindAllStringSubmatch(s, -1) {
		if _, err := strconv.Atoi(match[1]); err != nil {
			return false
		}
		found = found || timeUnit.Match(strings.ToLower(match[2]))
	}
	return found
}

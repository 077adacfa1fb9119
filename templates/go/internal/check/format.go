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

// HasFormat reports whether s has a format as the API server understands it, which is often more
// loosely than the standard does. A format that the server does not know admits all.
func HasFormat(s, format string) bool {
	switch format {
	case "date-time", "datetime":
		return isDateTime(s)
	case "date":
		return isDate(s)
	case "duration":
		return isDuration(s)
	case "byte":
		return base64Text.Match(s)
	case "uri":
		_, err := url.ParseRequestURI(s)
		return err == nil
	case "email":
		address, err := mail.ParseAddress(s)
		return err == nil && address.Address != ""
	case "hostname":
		return isHostname(s)
	case "ipv4":
		return strings.Contains(s, ".") && net.ParseIP(withoutLeadingZeros(s)) != nil
	case "ipv6":
		return strings.Contains(s, ":") && net.ParseIP(s) != nil
	case "cidr":
		_, _, err := net.ParseCIDR(withoutLeadingZeros(s))
		return err == nil
	case "mac":
		_, err := net.ParseMAC(s)
		return err == nil
	case "k8s-short-name", "k8sshortname":
		return isLabel(s)
	case "k8s-long-name", "k8slongname":
		return isSubdomain(s)
	}
	if strings.Contains(format, "-") {
		return HasFormat(s, strings.ReplaceAll(format, "-", ""))
	}
	return hasCodeFormat(s, format)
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

func isHostname(s string) bool {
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

func isDate(s string) bool {
	_, err := time.Parse(time.DateOnly, s)
	return err == nil
}

// isDateTime ignores what follows a second "T", as the server does.
func isDateTime(s string) bool {
	split := strings.IndexAny(s, "Tt")
	if split < 0 {
		return false
	}
	date, rest := s[:split], s[split+1:]
	if end := strings.IndexAny(rest, "Tt"); end >= 0 {
		rest = rest[:end]
	}
	return isDate(date) && clock.Match(rest)
}

// isDuration admits Go's durations, and any text with an amount of time somewhere in it.
func isDuration(s string) (found bool) {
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

package scalar

import (
	"net/netip"
	"net/url"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

const (
	octet         = `(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])`
	ipv4          = `(` + octet + `\.){3}` + octet
	hexGroup      = `[0-9a-fA-F]{1,4}`
	groupAndColon = `(` + hexGroup + `:)`
	ipv6Head      = groupAndColon + `{6}|::` + groupAndColon + `{5}|(` + hexGroup + `)?::` + groupAndColon + `{4}|(` + groupAndColon + `?` + hexGroup + `)?::` + groupAndColon + `{3}|` +
		`(` + groupAndColon + `{0,2}` + hexGroup + `)?::` + groupAndColon + `{2}|(` + groupAndColon + `{0,3}` + hexGroup + `)?::` + groupAndColon + `|(` + groupAndColon + `{0,4}` + hexGroup + `)?::`
	ipv6      = `((` + ipv6Head + `)(` + groupAndColon + hexGroup + `|` + ipv4 + `)|(` + groupAndColon + `{0,5}` + hexGroup + `)?::` + hexGroup + `|(` + groupAndColon + `{0,6}` + hexGroup + `)?::)`
	urlEscape = `%[0-9a-fA-F]{2}`
	urlScheme = `[A-Za-z][-A-Za-z0-9+.]*:`
	urlUser   = `(([-A-Za-z0-9._~!$&'()*+,;=:]|` + urlEscape + `)*@)?`
	urlHost   = `([-A-Za-z0-9._~]+|\[` + ipv6 + `\])(:[0-9]{1,5})?`
	urlPath   = `(/([^\x00-\x20\x7f%?#]|` + urlEscape + `)*)?`
	urlTail   = `(\?[^\x00-\x20\x7f#]*)?(#([^\x00-\x20\x7f%#]|` + urlEscape + `)*)?`
)

var (
	ipv4Grammar = grammar{
		maxLength: 15,
		pattern:   pattern.New(`^` + ipv4 + `$`),
		expected:  `an IPv4 address, such as "192.0.2.1"`,
	}
	ipv6Grammar = grammar{
		maxLength: 45,
		pattern:   pattern.New(`^` + ipv6 + `$`),
		expected:  `an IPv6 address, such as "2001:db8::1"`,
	}
	ipGrammar = grammar{
		maxLength: 45,
		pattern:   pattern.New(`^(` + ipv4 + `|` + ipv6 + `)$`),
		expected:  `an IP address, such as "192.0.2.1" or "2001:db8::1"`,
	}
	cidrGrammar = grammar{
		maxLength: 49,
		pattern:   pattern.New(`^(` + ipv4 + `/(3[0-2]|[12]?[0-9])|` + ipv6 + `/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))$`),
		expected:  `a network, such as "192.0.2.0/24"`,
	}
	urlGrammar = grammar{
		maxLength: 2048,
		pattern:   pattern.New(`^` + urlScheme + `//` + urlUser + urlHost + urlPath + urlTail + `$`),
		expected:  `a URL with a scheme and a host, such as "https://example.com/hook"`,
	}
)

// IP is an IPv4 or IPv6 address.
type IP string

// ParseIP returns s if it is an IP.
func ParseIP(s string) (IP, error) { return parse[IP](&ipGrammar, s) }

// IsValid reports whether ip is an IP.
func (ip IP) IsValid() bool { return ipGrammar.admits(string(ip)) }

// Addr returns the address, or the zero Addr if ip is not valid.
func (ip IP) Addr() netip.Addr { return read(&ipGrammar, string(ip), netip.ParseAddr) }

// IPv4 is an IPv4 address, such as "192.0.2.1".
type IPv4 string

// ParseIPv4 returns s if it is an IPv4.
func ParseIPv4(s string) (IPv4, error) { return parse[IPv4](&ipv4Grammar, s) }

// IsValid reports whether ip is an IPv4.
func (ip IPv4) IsValid() bool { return ipv4Grammar.admits(string(ip)) }

// Addr returns the address, or the zero Addr if ip is not valid.
func (ip IPv4) Addr() netip.Addr { return read(&ipv4Grammar, string(ip), netip.ParseAddr) }

// IPv6 is an IPv6 address without a zone, such as "2001:db8::1".
type IPv6 string

// ParseIPv6 returns s if it is an IPv6.
func ParseIPv6(s string) (IPv6, error) { return parse[IPv6](&ipv6Grammar, s) }

// IsValid reports whether ip is an IPv6.
func (ip IPv6) IsValid() bool { return ipv6Grammar.admits(string(ip)) }

// Addr returns the address, or the zero Addr if ip is not valid.
func (ip IPv6) Addr() netip.Addr { return read(&ipv6Grammar, string(ip), netip.ParseAddr) }

// CIDR is an IP address and the length of a prefix, such as "192.0.2.0/24".
type CIDR string

// ParseCIDR returns s if it is a CIDR.
func ParseCIDR(s string) (CIDR, error) { return parse[CIDR](&cidrGrammar, s) }

// IsValid reports whether c is a CIDR.
func (c CIDR) IsValid() bool { return cidrGrammar.admits(string(c)) }

// Prefix returns the prefix as written, with its host bits, or the zero Prefix if c is not valid.
func (c CIDR) Prefix() netip.Prefix { return read(&cidrGrammar, string(c), netip.ParsePrefix) }

// URL is an absolute URL with a host, such as "https://example.com/hook".
type URL string

// ParseURL returns s if it is a URL.
func ParseURL(s string) (URL, error) { return parse[URL](&urlGrammar, s) }

// IsValid reports whether u is a URL.
func (u URL) IsValid() bool { return urlGrammar.admits(string(u)) }

// URL returns the parts, or nil if u is not valid.
func (u URL) URL() *url.URL { return read(&urlGrammar, string(u), url.Parse) }

func read[T any](g *grammar, s string, parse func(string) (T, error)) (value T) {
	if g.admits(s) {
		value, _ = parse(s) // it reads all that the pattern admits
	}
	return value
}

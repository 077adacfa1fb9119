// Package goname makes Go identifiers of JSON names and enum values.
//
// Its results are the generated Go API, so they must never change. That is why the tables are here
// and not in a library.
package goname

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var initialisms = strings.Fields(`ACL API ASCII CA CIDR CPU CSS DNS EOF GID GRPC GUID HTML HTTP HTTPS ID IP JSON JWT
	QPS RAM RPC SLA SMTP SQL SSH SSL TCP TLS TTL UDP UI UID URI URL UTF8 UUID VM XML XMPP XSRF XSS YAML`)

var symbols = map[string]string{
	"": "Empty", "*": "All", "=": "Equal", "==": "DoubleEqual", "!=": "NotEqual", "=~": "Matches", "!~": "NotMatches",
	"<": "Less", "<=": "LessOrEqual", ">": "Greater", ">=": "GreaterOrEqual", "!": "Not", "+": "Plus", "-": "Minus",
	"/": "Slash", ".": "Dot", "~": "Tilde",
}

// Exported returns the exported identifier for a name: "proxyUrl" gives ProxyURL.
func Exported(name string) string {
	id := Suffix(name)
	if !token.IsExported(id) {
		return "X" + id
	}
	return id
}

// Suffix returns a name or an enum value as the end of an identifier, so it may start with a digit.
func Suffix(name string) string {
	var id strings.Builder
	if len(name) > 1 && name[0] == '-' && unicode.IsDigit(rune(name[1])) {
		id.WriteString("Minus")
	}
	shouting := strings.Contains(name, "_") && name == strings.ToUpper(name)
	for _, word := range words(name) {
		// Keeps "1.10" apart from "11.0".
		if last, _ := utf8.DecodeLastRuneInString(id.String()); unicode.IsDigit(last) && unicode.IsDigit(firstRune(word)) {
			id.WriteByte('_')
		}
		if shouting {
			word = strings.ToLower(word)
		}
		id.WriteString(capitalize(word))
	}
	switch {
	case id.Len() > 0:
		return id.String()
	case symbols[name] != "":
		return symbols[name]
	}
	return "Symbol"
}

// words splits at anything but letters and digits, and before a capital that follows none.
func words(name string) (list []string) {
	for _, part := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		start, previous := 0, 'A'
		for i, r := range part {
			if unicode.IsUpper(r) && !unicode.IsUpper(previous) {
				list, start = append(list, part[start:i]), i
			}
			previous = r
		}
		list = append(list, part[start:])
	}
	return list
}

func capitalize(word string) string {
	upper := strings.ToUpper(word)
	if slices.Contains(initialisms, upper) {
		return upper
	}
	if stem, plural := strings.CutSuffix(word, "s"); plural && slices.Contains(initialisms, strings.ToUpper(stem)) {
		return strings.ToUpper(stem) + "s"
	}
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// Singular returns the name for one item of a list or map with the given name. It knows only
// regular plurals, and returns any other name as it is.
func Singular(name string) string {
	for _, rule := range [][2]string{
		{"ss", "ss"}, {"us", "us"}, {"is", "is"}, {"ias", "ias"}, {"ies", "y"}, {"sses", "ss"}, {"tuses", "tus"},
		{"iases", "ias"}, {"tches", "tch"}, {"shes", "sh"}, {"xes", "x"}, {"s", ""},
	} {
		if stem, found := strings.CutSuffix(name, rule[0]); found && stem != "" {
			return stem + rule[1]
		}
	}
	return name
}

// A Scope hands out identifiers that differ. Whoever asks first keeps the plain name.
type Scope map[string]bool

// Claim returns name, or else name with the lowest number that makes it free. Each of derived makes
// another identifier of it, which has to be free too and is claimed with it.
func (s Scope) Claim(name string, derived ...func(string) string) string {
	stem := name
	if last, _ := utf8.DecodeLastRuneInString(name); unicode.IsDigit(last) {
		stem += "_"
	}
	for n := 2; s[name] || slices.ContainsFunc(derived, func(derive func(string) string) bool { return s[derive(name)] }); n++ {
		name = stem + strconv.Itoa(n)
	}
	s[name] = true
	for _, derive := range derived {
		s[derive(name)] = true
	}
	return name
}

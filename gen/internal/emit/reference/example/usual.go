package example

import (
	"strings"
	"unicode"
)

// lastWord returns the word that says what a field holds: "url" of "proxyURL".
func lastWord(name string) string {
	start := 0
	for i := 1; i < len(name); i++ {
		if previous := rune(name[i-1]); unicode.IsUpper(rune(name[i])) && !unicode.IsUpper(previous) || previous == '_' || previous == '-' {
			start = i
		}
	}
	return strings.ToLower(name[start:])
}

// singular names an item after its list.
func singular(name string) string {
	if stem, ok := strings.CutSuffix(name, "sses"); ok {
		return stem + "ss"
	}
	return strings.TrimSuffix(name, "s")
}

// usualText returns what fields of such a name tend to hold. Hosts and addresses are from the
// ranges that are reserved for documentation.
func usualText(name string) []string {
	switch name {
	case "apiVersion":
		return []string{"v1"}
	case "objectKind":
		return []string{"ConfigMap"}
	case "emailAddress":
		return formatted("email")
	case "operator":
		return []string{"In"}
	case "dnsName", "commonName", "serverName":
		return []string{"app.example.com"}
	}
	switch lastWord(name) {
	case "url", "uri", "endpoint", "server", "repository":
		return []string{"https://example.com"}
	case "host", "hostname", "domain":
		return []string{"app.example.com"}
	case "address", "ip":
		return []string{"192.0.2.1"}
	case "cidr":
		return formatted("cidr")
	case "email":
		return formatted("email")
	case "image":
		return []string{"example.com/app:1.2.3"}
	case "namespace":
		return []string{"default"}
	case "path", "dir", "directory":
		return []string{"/example"}
	case "schedule", "cron":
		return []string{"0 3 * * *"}
	case "version":
		return []string{"1.2.3", "v1.2.3", "v1"}
	case "timeout", "interval", "duration", "period", "ttl", "delay", "retention":
		return []string{usualDuration(name)}
	case "kind":
		return []string{"Example"}
	case "group":
		return []string{"example.com"}
	case "port":
		return []string{"http"}
	case "key":
		return []string{"key"}
	case "value":
		return []string{"value"}
	case "protocol", "scheme":
		return []string{"HTTPS"}
	}
	return nil
}

func usualNumber(name string) int64 {
	switch lastWord(name) {
	case "port":
		return 8080
	case "seconds", "timeout":
		return 30
	case "replicas", "retries", "attempts":
		return 3
	case "percent", "percentage":
		return 50
	}
	return 1
}

func usualDuration(name string) string {
	switch lastWord(name) {
	case "timeout", "delay", "backoff":
		return "30s"
	case "ttl", "retention", "age", "duration":
		return "24h"
	}
	return "5m"
}

func quantities(name string) []string {
	if lastWord(name) == "cpu" {
		return []string{"500m", "2", "1Gi"}
	}
	return []string{"1Gi", "100Mi", "10Gi", "500m"}
}

// formatted returns values of a format that the server enforces.
func formatted(format string) []string {
	switch strings.ReplaceAll(format, "-", "") {
	case "uri":
		return []string{"https://example.com", "https://example.org/path"}
	case "email":
		return []string{"user@example.com", "admin@example.com"}
	case "hostname":
		return []string{"app.example.com"}
	case "ipv4":
		return []string{"192.0.2.1", "192.0.2.2"}
	case "ipv6":
		return []string{"2001:db8::1", "2001:db8::2"}
	case "cidr":
		return []string{"192.0.2.0/24", "2001:db8::/32"}
	case "mac":
		return []string{"00:00:5e:00:53:01"}
	case "uuid", "uuid4":
		return []string{"123e4567-e89b-42d3-a456-426614174000"}
	case "uuid3", "uuid5":
		return []string{"123e4567-e89b-" + format[len(format)-1:] + "2d3-a456-426614174000"}
	case "bsonobjectid":
		return []string{"0123456789abcdef01234567"}
	case "isbn", "isbn10":
		return []string{"0306406152"}
	case "isbn13":
		return []string{"9780306406157"}
	case "creditcard":
		return []string{"4111111111111111"}
	case "ssn":
		return []string{"000-12-3456"}
	case "hexcolor":
		return []string{"#336699"}
	case "rgbcolor":
		return []string{"rgb(51,102,153)"}
	case "byte":
		return []string{"ZXhhbXBsZQ=="}
	case "date":
		return []string{"2026-01-02", "2026-06-01"}
	case "datetime":
		return []string{"2026-01-02T03:04:05Z", "2026-06-01T00:00:00Z"}
	case "duration":
		return []string{"30s", "1h"}
	}
	return nil
}

package scalar

import "apigen.dev/apigen/templates/go/internal/pattern"

const (
	dnsLabel  = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`
	dnsName   = dnsLabel + `(\.` + dnsLabel + `)*`
	labelName = `[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?`
)

var (
	dnsLabelGrammar = grammar{
		maxLength: 63,
		pattern:   pattern.New(`^` + dnsLabel + `$`),
		expected:  `a DNS label, such as "web-1"`,
	}
	dnsSubdomainGrammar = grammar{
		maxLength: 253,
		pattern:   pattern.New(`^` + dnsName + `$`),
		expected:  `a DNS subdomain, such as "db.example.com"`,
	}
	labelKeyGrammar = grammar{
		maxLength: 317,
		pattern:   pattern.New(`^(` + dnsName + `/)?` + labelName + `$`),
		also:      pattern.New(`^[^/]{1,253}(/|$)`),
		expected:  `a label key, such as "app.kubernetes.io/name"`,
	}
	labelValueGrammar = grammar{
		maxLength:  63,
		pattern:    pattern.New(`^(` + labelName + `)?$`),
		mayBeEmpty: true,
		expected:   `a label value, such as "blue"`,
	}
)

// DNSLabel is a name as a namespace or a Service has it, such as "web-1".
type DNSLabel string

// ParseDNSLabel returns s if it is a DNSLabel.
func ParseDNSLabel(s string) (DNSLabel, error) { return parse[DNSLabel](&dnsLabelGrammar, s) }

// IsValid reports whether n is a DNSLabel.
func (n DNSLabel) IsValid() bool { return dnsLabelGrammar.admits(string(n)) }

// String returns the text.
func (n DNSLabel) String() string { return string(n) }

// DNSSubdomain is a name as most objects have it, such as "db.example.com".
type DNSSubdomain string

// ParseDNSSubdomain returns s if it is a DNSSubdomain.
func ParseDNSSubdomain(s string) (DNSSubdomain, error) {
	return parse[DNSSubdomain](&dnsSubdomainGrammar, s)
}

// IsValid reports whether n is a DNSSubdomain.
func (n DNSSubdomain) IsValid() bool { return dnsSubdomainGrammar.admits(string(n)) }

// String returns the text.
func (n DNSSubdomain) String() string { return string(n) }

// LabelKey is the key of a label, such as "app.kubernetes.io/name".
type LabelKey string

// ParseLabelKey returns s if it is a LabelKey.
func ParseLabelKey(s string) (LabelKey, error) { return parse[LabelKey](&labelKeyGrammar, s) }

// IsValid reports whether k is a LabelKey.
func (k LabelKey) IsValid() bool { return labelKeyGrammar.admits(string(k)) }

// String returns the text.
func (k LabelKey) String() string { return string(k) }

// LabelValue is the value of a label, such as "blue". It may be empty.
type LabelValue string

// ParseLabelValue returns s if it is a LabelValue.
func ParseLabelValue(s string) (LabelValue, error) { return parse[LabelValue](&labelValueGrammar, s) }

// IsValid reports whether v is a LabelValue.
func (v LabelValue) IsValid() bool { return labelValueGrammar.admits(string(v)) }

// String returns the text.
func (v LabelValue) String() string { return string(v) }

package apischema

import (
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// Name returns the name of a definition among those of all packages: "BackupV1Policy" for Policy in
// the Go package backup/v1. It depends on nothing else in the API, so it stays as the API grows.
func Name(def *model.Def) string { return Prefix(def.Package) + def.GoName }

// Prefix returns what the names of a package start with. The vocabulary's have nothing, and
// Kubernetes' have "K8s", so that a project may have a core/v1 of its own.
func Prefix(p *model.Package) string {
	if p == nil {
		return ""
	}
	path := p.GoDir
	if p.Builtin {
		_, path, _ = strings.Cut(p.Path, "/")
		if path == "api" {
			return ""
		}
	}
	var prefix strings.Builder
	for element := range strings.SplitSeq(path, "/") {
		prefix.WriteString(goname.Exported(element))
	}
	return prefix.String()
}

// A Scope hands out names that every SDK generator keeps apart, whatever it does to case and
// punctuation. They keep to the ASCII letters and digits, as a component's name must.
type Scope map[string]bool

// Claim returns the first of the names that is free, or else the first with a number.
func (s Scope) Claim(names ...string) string {
	for n := 0; ; n++ {
		var name string
		if n < len(names) {
			name = names[n]
		} else {
			name = names[0] + strconv.Itoa(n-len(names)+2)
		}
		name = ascii(name)
		if key := strings.ToLower(name); !s[key] {
			s[key] = true
			return name
		}
	}
}

// Has reports whether the name is taken.
func (s Scope) Has(name string) bool { return s[strings.ToLower(ascii(name))] }

func ascii(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, name)
}

package scalar

import (
	"strings"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

const (
	hostPart      = `[A-Za-z0-9]([-A-Za-z0-9]*[A-Za-z0-9])?`
	imageRegistry = `(` + hostPart + `(\.` + hostPart + `)+|\[[0-9a-fA-F:]+\])(:[0-9]+)?|` + hostPart + `:[0-9]+`
	pathPart      = `[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*`
	imageTag      = `[A-Za-z0-9_][-A-Za-z0-9_.]{0,127}`
	imageDigest   = `sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128}`
)

var imageGrammar = grammar{
	maxLength: 255,
	pattern:   pattern.New(`^((` + imageRegistry + `)/)?` + pathPart + `(/` + pathPart + `)*(:` + imageTag + `)?(@(` + imageDigest + `))?$`),
	expected:  `an image reference, such as "registry.example.com/team/app:1.2.3"`,
}

// ImageRef names a container image, such as "registry.example.com/team/app:1.2.3".
type ImageRef string

// ParseImageRef returns s if it is an ImageRef.
func ParseImageRef(s string) (ImageRef, error) { return parse[ImageRef](&imageGrammar, s) }

// IsValid reports whether r is an ImageRef.
func (r ImageRef) IsValid() bool { return imageGrammar.admits(string(r)) }

// Registry returns the host and port. It is empty where the container runtime picks the registry.
func (r ImageRef) Registry() string { return r.parts().registry }

// Repository returns the path below the registry, such as "team/app".
func (r ImageRef) Repository() string { return r.parts().repository }

// Tag returns what follows the ":". It is empty, not "latest", if there is none.
func (r ImageRef) Tag() string { return r.parts().tag }

// Digest returns what follows the "@", such as "sha256:…".
func (r ImageRef) Digest() string { return r.parts().digest }

type imageParts struct{ registry, repository, tag, digest string }

func (r ImageRef) parts() (p imageParts) {
	if !r.IsValid() {
		return p
	}
	var name string
	name, p.digest, _ = strings.Cut(string(r), "@")
	// As in container runtimes, a first part is a host only if it looks like one.
	if first, rest, found := strings.Cut(name, "/"); found && (strings.ContainsAny(first, ".:") || first == "localhost") {
		p.registry, name = first, rest
	}
	p.repository, p.tag, _ = strings.Cut(name, ":")
	return p
}

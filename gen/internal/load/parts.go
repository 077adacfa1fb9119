package load

import (
	"cmp"
	"regexp"
	"slices"

	"apigen.dev/apigen/gen/internal/load/source"
)

// withoutParts leaves out each package that only holds what the folders below it inherit.
func (l *loader) withoutParts(packages []*source.Package) []*source.Package {
	return slices.DeleteFunc(slices.Clone(packages), func(above *source.Package) bool {
		return slices.ContainsFunc(packages, func(p *source.Package) bool { return p.Inherits(above) && !l.isOwnVersion(above, p) })
	})
}

var kubernetesVersion = regexp.MustCompile(`^v[0-9]`)

// isOwnVersion reports whether a package has kinds in another version than the one that inherits them.
func (l *loader) isOwnVersion(above, heir *source.Package) bool {
	if !above.Mentions("api.#Resource") {
		return false
	}
	version := l.versionOf(above)
	return kubernetesVersion.MatchString(version) && version != l.versionOf(heir)
}

// versionOf returns "" for a package whose settings are missing or wrong, and reports nothing.
func (l *loader) versionOf(p *source.Package) string {
	decl := p.Lookup(packageField)
	if decl == nil {
		return ""
	}
	before := len(l.found)
	settings, ok := l.packageSettings(decl)
	if l.found = l.found[:before]; !ok {
		return ""
	}
	return cmp.Or(settings.Version, p.Name)
}

package importer

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
)

// Hints points out the strings in the files that look like durations or versions, with the type that
// would fit. An import never makes that change itself, since it changes what the server accepts.
// It also points out what admits no value at all.
func Hints(api *model.API, files []fileset.File) (found diag.List) {
	isDrafted := func(pos diag.Pos) bool {
		return slices.ContainsFunc(files, func(f fileset.File) bool { return f.Path == pos.File })
	}
	hint := func(pos diag.Pos, name string, t *model.Type) {
		scalar := likelyScalar(name, t)
		keep := keepingGoType(api, pos, scalar, t.Def != nil)
		switch {
		case admitsNothing(t.Constraints):
			found.Warnf(pos, "import-no-value", "the newest API server refuses every value of %s, in the original CRD too; to correct that, put what was meant in place of the matchN and any @verbatim", name)
		case scalar == "" && t.Def == nil && model.Suggest(name, t) != "":
			found.Warnf(pos, "looks-like-value", "api.#%s would fit %s", model.Suggest(name, t), name)
		case scalar == "":
		case t.Constraints.Format == "duration":
			found.Warnf(pos, "looks-like-duration", "%s has the format duration, which admits text that Go cannot read, such as \"1d\"; api.#%s would fit%s", name, scalar, keep)
		case scalar.IsDuration():
			found.Warnf(pos, "looks-like-duration", "%s looks like a duration; api.#%s would fit%s", name, scalar, keep)
		case scalar == model.SemVer && t.Constraints.Patterns == nil && t.Default == "":
			found.Warnf(pos, "looks-like-version", `%s looks like a version; api.#SemVer would fit, or api.#SemVerTag if it starts with "v"%s`, name, keep)
		default:
			found.Warnf(pos, "looks-like-version", "%s looks like a version; api.#%s would fit%s", name, scalar, keep)
		}
	}
	for _, p := range api.Packages {
		for _, def := range p.Defs {
			if def.Alias != nil || def.Binding != nil || !isDrafted(def.Pos) {
				continue
			}
			hint(def.Pos, "#"+def.Name, def.Type)
			if s, isStruct := def.Type.Shape.(*model.Struct); isStruct {
				for _, f := range s.Fields {
					if t := innermost(f.Type); t.Def == nil && !f.Implicit && isDrafted(f.Pos) {
						hint(f.Pos, f.Name, t)
					}
				}
			}
		}
	}
	return found
}

// keepingGoType shows how a type that has Go callers adopts a scalar.
func keepingGoType(api *model.API, pos diag.Pos, scalar model.Scalar, isDefinition bool) string {
	if !slices.ContainsFunc(api.Packages, func(p *model.Package) bool {
		return p.Go.Layout.Kubebuilder && path.Dir(p.Pos.File) == path.Dir(pos.File)
	}) {
		return ""
	}
	bounds, keep := `@range(">=1.0.0")`, "@go(type=string, transparent=true)"
	if scalar.IsDuration() {
		bounds = `@range(min="1s")`
	}
	if isDefinition {
		keep = "@goType(alias=false)"
	}
	return ": api.#" + string(scalar) + " " + bounds + " " + keep + " keeps the Go type"
}

func admitsNothing(c *model.Constraints) bool {
	return slices.ContainsFunc(c.Logic, func(l model.Logic) bool { return l.Op == model.Not && l.Branches[0].IsZero() })
}

func innermost(t *model.Type) *model.Type {
	if list, isList := t.Shape.(*model.List); isList && t.Def == nil && !admitsNothing(t.Constraints) {
		return innermost(list.Item)
	}
	return t
}

// likelyScalar goes by the pattern where there is one, and else by the name, default and description.
func likelyScalar(name string, t *model.Type) model.Scalar {
	c := t.Constraints
	if t.Shape != (model.String{}) || c.Enum != nil || c.Format != "" && c.Format != "duration" {
		return ""
	}
	if scalar, telling := byPatterns(c.Patterns); telling && (scalar != "" || c.Format == "") {
		return scalar
	}
	name, doc := strings.ToLower(name), strings.ToLower(t.Doc)
	ends := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	}
	fallback, _ := t.Default.Text()
	switch {
	case c.Format == "duration", ends("duration", "timeout", "interval", "period", "ttl", "delay", "renewbefore"),
		strings.Contains(doc, "parseduration"), strings.Contains(doc, "duration string"):
		return model.GoDuration
	case !ends("version") || ends("apiversion", "resourceversion", "tlsversion", "groupversion"):
	case strings.HasPrefix(fallback, "v") && strings.Count(fallback, ".") == 2:
		return model.SemVerTag
	case name == "version" && !strings.Contains(doc, "api") || strings.Count(fallback, ".") == 2 || strings.Contains(doc, "semver") || strings.Contains(doc, "semantic version"):
		return model.SemVer
	}
	return ""
}

// byPatterns tries samples on the patterns. They tell nothing if they admit any word.
func byPatterns(patterns []string) (_ model.Scalar, telling bool) {
	var compiled []*regexp.Regexp
	for _, pattern := range patterns {
		if re, err := regexp.Compile(pattern); err == nil {
			compiled = append(compiled, re)
		}
	}
	admits := func(text string) bool {
		return !slices.ContainsFunc(compiled, func(re *regexp.Regexp) bool { return !re.MatchString(text) })
	}
	switch duration := admits("30s") && admits("5m") && !admits("5x"); {
	case admits("word"):
		return "", false
	case duration && admits("1d") && !admits("0s"):
		return model.NonZeroPromDuration, true
	case duration && admits("1d"):
		return model.PromDuration, true
	case duration:
		return model.GoDuration, true
	case admits("1.2.3.4") || admits("1a"):
		return "", true
	case admits("1.2.3"):
		return model.SemVer, true
	case admits("v1.2.3"):
		return model.SemVerTag, true
	}
	return "", true
}

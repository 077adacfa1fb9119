package rule

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// firstError returns the one error that is reported. The rest usually follow from it.
func firstError(issues *cel.Issues) *cel.Error {
	pos := func(e *cel.Error) diag.Pos { return diag.Pos{Line: e.Location.Line(), Col: e.Location.Column()} }
	return slices.MinFunc(issues.Errors(), func(a, b *cel.Error) int { return pos(a).Compare(pos(b)) })
}

func doesNotCompile(text, what string, issues *cel.Issues, hint string) *problem {
	first := firstError(issues)
	return problemf("cel-compile", "the %s does not compile%s: %s%s", what, near(text, first), readable(first.Message), hint)
}

// explain words a type error.
func (s *scope) explain(text, what string, issues *cel.Issues) *problem {
	if len(s.provider.missed) > 0 {
		return s.explainMiss(s.provider.missed[0])
	}
	if needed, ok := s.oldestToAccept(text); ok {
		return problemf("cel-version", "%s %s, or do without it", newFeature(issues, what), s.cluster.Lacks(release.Feature(needed)))
	}
	first := firstError(issues)
	if name, ok := undeclared(first); ok {
		return doesNotCompile(text, what, issues, s.suggestName(name))
	}
	return doesNotCompile(text, what, issues, hintFor(readable(first.Message)))
}

func (s *scope) explainMiss(m miss) *problem {
	f := Select(m.object, m.ident)
	switch {
	case f != nil && !Visible(f.Type):
		return problemf("cel-untyped", "rules cannot see the field %q, since it holds JSON of any type (_); give it a type, or {...} for an object", f.Name)
	case f != nil:
		return problemf("cel-version", "%q is a reserved word in CEL: write __%[1]s__. Its bare form %s", m.ident, s.cluster.Lacks(release.BareKeywords))
	}
	if object, ok := m.object.Shape.(*model.Struct); ok {
		if object.Meta {
			return problemf("cel-field", "of metadata, rules see only name and generateName, not %q", m.ident)
		}
		if m.omitted() != nil {
			return problemf("cel-field", "the rule reads %q, which @omit or the end of a @depth takes out of this type; move the rule to that field, or to a parent", m.ident)
		}
	}
	var names []string
	for _, f := range Fields(m.object) {
		if escaped, ok := apiservercel.Escape(f.Name); ok {
			if strings.HasPrefix(f.Name, m.ident+"-") {
				return problemf("cel-field", "there is no field %q; in a rule, the field %q is written %s", m.ident, f.Name, escaped)
			}
			names = append(names, escaped)
		}
	}
	hint := diag.Suggest(m.ident, names)
	if hint == "" && len(names) > 0 {
		hint = "; the fields here are " + enumerate(names, "and")
	}
	return problemf("cel-field", "there is no field %q%s", m.ident, hint)
}

// oldestToAccept returns the first later cluster on which the text compiles.
func (s *scope) oldestToAccept(text string) (release.Release, bool) {
	accepts := func(c release.Release) bool {
		later := &scope{checker: s.checker, cluster: c, self: s.self, optional: s.optional}
		checked, issues := later.environment().Compile(text)
		return issues.Err() == nil && checkFunctions(checked.NativeRep(), c) == nil
	}
	if !accepts(release.Newest) {
		return 0, false
	}
	c := s.cluster + 1
	for c < release.Newest && !accepts(c) {
		c++
	}
	return c, true
}

// newFeature names the function that the cluster lacks.
func newFeature(issues *cel.Issues, what string) string {
	for _, e := range issues.Errors() {
		if name, ok := undeclared(e); ok {
			if slices.Contains([]string{"all", "exists", "exists_one", "existsOne"}, name) {
				return name + "() with two variables"
			}
			if isFunction(name) {
				return name + "()"
			}
		}
	}
	return "this " + what
}

func isFunction(name string) bool {
	env := environmentOf(release.Newest)
	return env.HasFunction(name) || slices.ContainsFunc(env.Macros(), func(m cel.Macro) bool { return m.Function() == name })
}

func undeclared(e *cel.Error) (name string, ok bool) {
	rest, ok := strings.CutPrefix(e.Message, "undeclared reference to '")
	name, _, _ = strings.Cut(rest, "'")
	return name, ok
}

func (s *scope) suggestName(name string) string {
	if Select(s.self, name) != nil {
		return "; write self." + name
	}
	functions := slices.Sorted(maps.Keys(s.env.Functions()))
	return diag.Suggest(name, append([]string{"self", "oldSelf", "all", "exists", "exists_one", "filter", "map", "has"}, functions...))
}

func hintFor(message string) string {
	switch {
	case regexp.MustCompile(`'_[=!]=_' applied to '\((list\()?self.*, (list\()?self`).MatchString(message):
		return "; objects at two places have two types, so compare them as dyn(a) == b"
	case strings.Contains(message, "int, double") || strings.Contains(message, "double, int"):
		return "; convert one side with double() or int()"
	case strings.Contains(message, "string, duration") || strings.Contains(message, "duration, string"):
		return "; read the string with duration()"
	case strings.Contains(message, "invalid duration argument"):
		return "; a literal takes Go's units, so write a day as '24h'"
	case strings.Contains(message, "optional_type"):
		return "; read an optional with value() or orValue()"
	}
	return ""
}

// near quotes the text at an error.
func near(text string, e *cel.Error) string {
	const width = 24
	lines := strings.Split(text, "\n")
	if e.Location.Line() < 1 || e.Location.Line() > len(lines) {
		return ""
	}
	line := []rune(lines[e.Location.Line()-1])
	at := min(max(e.Location.Column(), 0), len(line))
	return fmt.Sprintf(" near `%s`", strings.TrimSpace(string(line[max(at-width, 0):min(at+width, len(line))])))
}

// enumerate lists words in a sentence, and cuts a long list short.
func enumerate(words []string, conjunction string) string {
	const most = 12
	if len(words) > most {
		words = append(slices.Clone(words[:most-1]), fmt.Sprintf("%d more", len(words)-most+1))
	}
	return model.Series(words, conjunction)
}

package lint

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/version"

	"apigen.dev/apigen/gen/internal/model"
)

func versionName(p *model.Package) string {
	// Kubernetes ranks each name that it understands above each that it does not, such as "a".
	if p.Group == "" || version.CompareKubeAwareVersionStrings(p.Version, "a") > 0 {
		return ""
	}
	return fmt.Sprintf("version %q is one that Kubernetes ranks below all others; name it like v1, v1beta1 or v2alpha3", p.Version)
}

func kindName(k *model.Kind) string {
	switch name := k.Resource.Kind; {
	case !isCamel(name, unicode.IsUpper):
		return fmt.Sprintf("kind %s is not in CamelCase; rename it%s", name, renameTo(name, unicode.ToUpper))
	case strings.HasSuffix(name, "List"):
		return fmt.Sprintf("kind %s ends in List, so tools take it for a list of %s; rename it", name, strings.TrimSuffix(name, "List"))
	}
	return ""
}

func fieldName(m member) string {
	_, isBool := m.Type.Shape.(model.Bool)
	_, isTime := m.Type.Shape.(model.Time)
	property, asks := strings.CutPrefix(m.Name, "is")
	event, stamped := strings.CutSuffix(m.Name, "Timestamp")
	switch {
	case !isCamel(m.Name, unicode.IsLower):
		return fmt.Sprintf("field %q is not in lowerCamelCase; rename it%s", m.Name, renameTo(m.Name, unicode.ToLower))
	case isBool && asks && isCamel(property, unicode.IsUpper):
		return fmt.Sprintf(`field %q starts with "is", which Kubernetes' booleans do not; rename it%s`, m.Name, renameTo(property, unicode.ToLower))
	case isTime && stamped:
		return fmt.Sprintf(`field %q ends in "Timestamp", where Kubernetes has "Time"; rename it to %q`, m.Name, event+"Time")
	}
	return ""
}

// enumNames passes over values that are no words, such as "=~", "1.2" and "".
func enumNames(t *model.Type) string {
	var odd []string
	for _, e := range t.Enum() {
		text, _ := e.Value.Text()
		if first, _ := utf8.DecodeRuneInString(text); unicode.IsLetter(first) && !strings.ContainsAny(text, "./") && !isCamel(text, unicode.IsUpper) {
			odd = append(odd, text)
		}
	}
	if len(odd) == 0 {
		return ""
	}
	message := fmt.Sprintf("has the value %q, which is not in CamelCase; rename it%s", odd[0], renameTo(odd[0], unicode.ToUpper))
	if len(odd) > 1 {
		message += fmt.Sprintf(", and likewise %d more", len(odd)-1)
	}
	return message
}

func isSeparator(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

func isCamel(name string, starts func(rune) bool) bool {
	return name != "" && starts(rune(name[0])) && !strings.ContainsFunc(name, isSeparator)
}

// renameTo returns ` to "nameInCamelCase"`, or "" if the name suggests none.
func renameTo(name string, first func(rune) rune) string {
	var camel string
	for i, word := range strings.FieldsFunc(name, isSeparator) {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		initial := unicode.ToUpper(rune(word[0]))
		if i == 0 {
			initial = first(initial)
		}
		camel += string(initial) + word[1:]
	}
	if !isCamel(camel, unicode.IsLetter) || strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return ""
	}
	return fmt.Sprintf(" to %q", camel)
}

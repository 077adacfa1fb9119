package factor

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"apigen.dev/apigen/gen/internal/model/goname"
)

// longestName keeps a name readable, and fit for a file.
const longestName = 60

// vague are the names that say too little without that of their parent.
var vague = []string{"Spec", "Status", "Type", "Name", "Config", "Metadata", "Value", "Key", "Item", "Mode", "Ref", "Template", "Data", "State", "Options", "Policy"}

// A wish is the name that suits a shape best.
type wish struct {
	name string
	// rank is 2 for the name that its author gave the type, and 1 for a guess.
	rank int
}

// name names the shapes. Of those that wish for one name, the one with the best claim gets it, and the
// others put the name of their parent or kind before it.
func (f *factoring) name(shapes []*shape, taken []string) {
	scope := goname.Scope{"GroupVersion": true, "AddToScheme": true}
	for _, name := range taken {
		scope[name] = true
	}
	wishes, rivals := map[*shape]wish{}, map[string][]*shape{}
	for _, s := range f.shapes {
		if s.needsName() {
			wishes[s] = f.wishOf(s)
		}
	}
	for _, s := range shapes {
		rivals[wishes[s].name] = append(rivals[wishes[s].name], s)
	}
	byClaim := func(a, b *shape) int { return cmp.Or(wishes[b].rank-wishes[a].rank, len(b.uses)-len(a.uses)) }
	for name, all := range rivals {
		slices.SortStableFunc(all, byClaim)
		best := all[0]
		undisputed := len(all) == 1 || byClaim(best, all[1]) != 0 || wishes[best].rank > 1
		telling := wishes[best].rank > 1 || len(best.uses) > 5 || !slices.Contains(vague, name) && (len(best.uses) > 1 || lastWord(name) != name)
		if best.kind == "" && !scope[name] && undisputed && telling {
			best.name = scope.Claim(name)
		}
	}
	for _, s := range shapes {
		if s.kind != "" {
			s.name = s.kind
		} else if s.name == "" {
			s.name = scope.Claim(qualified(s, wishes, scope))
		}
	}
}

func qualified(s *shape, wishes map[*shape]wish, scope goname.Scope) string {
	at, name := s.uses[0], wishes[s].name
	parent := wishes[at.parent].name
	options := []string{join(parent, name), join(at.parent.name, name), join(fieldName(at), name), join(at.kind, name), join(at.kind, join(parent, name))}
	if slices.Contains(vague, parent) {
		options = options[1:]
	}
	for _, option := range options {
		if !scope[option] && option != name && len(option) <= longestName {
			return option
		}
	}
	if len(options[0]) <= longestName {
		return options[0]
	}
	return name
}

// join puts a parent's name before another, without repeating a word.
func join(parent, name string) string {
	if parent = strings.TrimSuffix(parent, "Spec"); strings.HasSuffix(name, "Status") {
		parent = strings.TrimSuffix(parent, "Status")
	}
	for i, r := range parent {
		if rest, overlaps := strings.CutPrefix(name, parent[i:]); overlaps && unicode.IsUpper(r) && (rest == "" || unicode.IsUpper(rune(rest[0]))) {
			return parent[:i] + name
		}
	}
	return parent + name
}

func (f *factoring) wishOf(s *shape) wish {
	if s.kind != "" {
		return wish{s.kind, 3}
	}
	atRoot := slices.DeleteFunc(slices.Clone(s.uses), func(u use) bool {
		return u.parent.kind == "" || u.element || u.field != "spec" && u.field != "status"
	})
	if len(atRoot) > 0 {
		return wish{commonKind(atRoot) + fieldName(atRoot[0]), 3}
	}
	if s.base == f.condition {
		return wish{"Condition", 2}
	}
	if name, votes := mostCommon(s.uses, namedInDoc); votes > 0 && (s.isStruct() || votes*4 >= len(s.uses)) {
		return wish{name, 2}
	}
	if name := upstreamName(s); name != "" {
		return wish{name, 2}
	}
	name, votes := mostCommon(s.uses, fieldName)
	if ending, more := mostCommon(s.uses, func(u use) string { return lastWord(fieldName(u)) }); votes*2 <= len(s.uses) && more*2 > len(s.uses) && !slices.Contains(vague, ending) {
		name = ending
	}
	if !s.isStruct() && votes*2 <= len(s.uses) && isDuration(&s.own) {
		name = "Duration"
	}
	return wish{name, 1}
}

// commonKind returns the words that the kinds end in, such as Route for HTTPRoute and TLSRoute, or else
// the kind that the others start with. Kinds that have neither in common share a "Common" one.
func commonKind(uses []use) string {
	shortest := slices.MinFunc(uses, func(a, b use) int { return len(a.kind) - len(b.kind) }).kind
	for i, r := range shortest {
		startsWord := i == 0 || unicode.IsUpper(r) && i+1 < len(shortest) && unicode.IsLower(rune(shortest[i+1]))
		if startsWord && !slices.ContainsFunc(uses, func(u use) bool { return !strings.HasSuffix(u.kind, shortest[i:]) }) {
			return shortest[i:]
		}
	}
	if slices.ContainsFunc(uses, func(u use) bool { return !strings.HasPrefix(u.kind, shortest) }) {
		return "Common"
	}
	return shortest
}

func isDuration(s *schema) bool {
	pattern, err := regexp.Compile(s.Pattern)
	return err == nil && pattern.MatchString("1h30m") && !pattern.MatchString("a1")
}

func fieldName(u use) string {
	name := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return ' '
		}
		return r
	}, u.field)
	name = goname.Exported(name[:min(len(name), longestName)])
	// A description knows the capitals of a name such as STS.
	if first, _, _ := strings.Cut(u.facets.Description, " "); len(first) == len(name) && strings.EqualFold(first, name) && first < name {
		name = first
	}
	if u.element {
		return goname.Singular(name)
	}
	return name
}

func lastWord(name string) string {
	i := strings.LastIndexFunc(name, unicode.IsUpper)
	for i > 0 && unicode.IsUpper(rune(name[i-1])) && !strings.ContainsFunc(name[i:], unicode.IsLower) {
		i--
	}
	return name[max(i, 0):]
}

var (
	// "HTTPHeader represents a header" and "A label selector requirement is".
	startsWithName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^(?:An? |The )?`?([A-Z][A-Za-z0-9]{2,50})`?\\s+(?:is|are|can|has|[a-z]+(?:es|ents|ins|ds|ts|rs|ws|ps|ls|ks|ms))\\s")
	})
	startsWithPhrase = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^An? ((?:[a-z]{2,15} ){2,3})is `) })
	humps            = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Z].*([a-z][A-Z]|[A-Z][a-z])`) })
)

// namedInDoc returns the name of the type that a description starts with, as Go's doc comments do.
func namedInDoc(u use) string {
	if !u.element {
		return "" // a field's doc starts with the name of the field
	}
	text, field := u.facets.Description, fieldName(u)
	if match := startsWithPhrase().FindStringSubmatch(text); match != nil {
		return goname.Exported(match[1])
	}
	if match := startsWithName().FindStringSubmatch(text); match != nil && (humps().MatchString(match[1]) || strings.Contains(field, match[1])) {
		return match[1]
	}
	return ""
}

// whereUsed describes a type that came without a description of its own.
func (s *shape) whereUsed() string {
	at := s.uses[0]
	if at.parent == nil {
		return ""
	}
	place := strings.TrimPrefix(at.parent.name+"."+strings.Join(strings.Fields(at.field), " "), ".")
	if at.element {
		place = "the items of " + place
	}
	if len(s.uses) > 1 {
		place += ", among others"
	}
	return fmt.Sprintf("%s is the type of %s.", s.name, place)
}

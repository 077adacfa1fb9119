package lower_test

import (
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/lower"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// A use is an attribute on a field of a type. beside is what the field is merged with, if not that type.
type use struct{ typ, attribute, beside string }

// uses has an entry for each row.
var uses = map[string][]use{
	"depth":     {{"string", "@depth(2)", ""}},
	"was":       {{"string", "@was(g)", ""}},
	"gate":      {{"string", "@gate(G)", ""}},
	"immutable": {{"string", "@immutable()", ""}},
	"go": {
		{"string", "@go(Other)", ""}, {"string", "@go(pointer=false)", ""}, {"string", "@go(omit=never)", ""},
		{"#Pair", "@go(Pair, embed=true)", ""}, {"string", `@go(type="net/netip".Addr)`, ""},
	},
	"goConst": {},                             // it stays with its definition
	"goField": {}, "goList": {}, "goType": {}, // and so do these
	"goTag":                 {{"string", `@goTag("yaml:f")`, ""}},
	"goMarker":              {{"string", `@goMarker("+a")`, ""}},
	"doc":                   {{"string", `@doc("text")`, ""}},
	"title":                 {{"string", `@title("text")`, ""}},
	"deprecated":            {{"string", "@deprecated()", ""}},
	"example":               {{"string", `@example("x")`, ""}},
	"externalDocs":          {{"string", `@externalDocs("https://example.com", "text")`, ""}},
	"trimDocs":              {{"string", "@trimDocs(all)", ""}},
	"range":                 {{"api.#GoDuration", `@range(max="1h")`, ""}},
	"listType":              {{"[...string]", "@listType(set)", ""}, {"[...#Pair]", "@listType(map, a)", ""}},
	"mapType":               {{"#Pair", "@mapType(atomic)", ""}},
	"cel":                   {{"string", `@cel("self != 'x'")`, ""}},
	"length":                {{"bytes", "@length(max=8)", ""}},
	"format":                {{"string", "@format(uri)", ""}},
	"embeddedResource":      {{"{...}", "@embeddedResource()", ""}},
	"optional":              {{"#Pair", "@optional(a)", "{b: <9}"}},
	"omit":                  {{"#Pair", "@omit(a)", "{b: <9}"}},
	"noDefault":             {{"#Pair", "@noDefault(b)", "{b?: <9}"}},
	"enum":                  {{"[...string]", `@enum(["a"])`, ""}},
	"required":              {{"{[string]: int}", "@required(k)", ""}},
	"nullable":              {{"string", "@nullable()", ""}},
	"preserveUnknownFields": {{"[...string]", "@preserveUnknownFields()", ""}},
	"bareIntOrString":       {{"int | string", "@bareIntOrString()", ""}},
	"uncheckedKeys":         {{"{[#Key]: int}", "@uncheckedKeys()", ""}},
	"verbatim":              {{"int", "@verbatim({minLength: 1})", ""}},
}

// TestNoAttributeIsLost puts each attribute on one of two declarations of a field, at the place of ATTR.
// The model must show it. In alternatives an error will do.
func TestNoAttributeIsLost(t *testing.T) {
	const one, other = "f?: TYPE ATTR\n", "f?: BESIDE\n"
	var merges []string
	for _, form := range []string{"A B", "{A} & {B}", `{t!: "a", A} | {t!: "b", B}`} {
		merges = append(merges, strings.NewReplacer("A", one, "B", other).Replace(form), strings.NewReplacer("A", other, "B", one).Replace(form))
	}
	for _, name := range lower.AttributeNames() {
		if uses[name] == nil {
			t.Errorf("@%s has no entry in uses", name)
		}
		for _, u := range uses[name] {
			for _, merge := range merges {
				mayRefuse := strings.Contains(merge, "|")
				with, found := u.load(t, merge, u.attribute)
				if found.Failed() {
					if !mayRefuse {
						t.Errorf("%s in %q: %v", u.attribute, merge, found)
					}
				} else if without, _ := u.load(t, merge, ""); sameModel(with, without) {
					t.Errorf("%s is lost in %q", u.attribute, merge)
				}
			}
		}
	}
}

func TestSameModelIgnoresOnlyPositions(t *testing.T) {
	if !sameModel(loadtest.Spec(t, "f?: api.#GoDuration, n?: <4", ""), loadtest.Spec(t, "\nf?: api.#GoDuration\nn?: <4", "")) {
		t.Error("two spellings of one schema differ, so a lost attribute would not show")
	}
}

func (u use) load(t *testing.T, merge, attribute string) (*model.API, diag.List) {
	if u.beside == "" {
		u.beside = u.typ
	}
	spec := strings.NewReplacer("TYPE", u.typ, "ATTR", attribute, "BESIDE", u.beside).Replace(merge)
	return loadtest.Load(t, "-- apigen.cue --\nchannels: all: gates: [\"G\"]\n"+loadtest.Thing(spec, "#Pair: {a!: string, b: int | *1}", `#Key: =~"^a"`))
}

func sameModel(a, b *model.API) bool {
	ignored := func(p cmp.Path) bool {
		return p.Last().Type() == reflect.TypeFor[diag.Pos]() || p.Last().Type().Kind() == reflect.Func
	}
	return cmp.Equal(a.Packages[0].Defs, b.Packages[0].Defs, cmp.FilterPath(ignored, cmp.Ignore()), cmp.Exporter(func(reflect.Type) bool { return true }),
		cmp.Comparer(func(a, b *model.Package) bool { return a.Path == b.Path }),
		cmp.Comparer(func(a, b *big.Rat) bool { return a == b || a != nil && b != nil && a.Cmp(b) == 0 }))
}

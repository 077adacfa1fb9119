package breaking

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// A template is CUE with choices, written «a¦b¦c».
type template string

// editions makes each choice, and then makes one or two of them anew.
func (t template) editions(r *rand.Rand) (texts [2]string) {
	parts := strings.FieldsFunc(" "+strings.ReplaceAll(string(t), "«", " «"), func(r rune) bool { return r == '«' || r == '»' })
	choices := len(parts) / 2
	changed := []int{r.IntN(choices), r.IntN(2 * choices)}
	for i, part := range parts {
		options := strings.Split(part, "¦")
		choice := r.IntN(len(options))
		texts[oldSide] += options[choice]
		if i%2 == 1 && slices.Contains(changed, i/2) {
			choice = (choice + 1 + r.IntN(len(options)-1)) % len(options)
		}
		texts[newSide] += options[choice]
	}
	return texts
}

// loadThing returns nil for a schema that is refused, as random choices may well be.
func loadThing(t *testing.T, spec, decls string) (*model.API, *rule.Set) {
	t.Helper()
	api, findings := loadtest.Load(t, loadtest.Thing(spec, decls))
	if findings.Failed() {
		return nil, nil
	}
	rules, findings := rule.Compile(api)
	if findings.Failed() {
		return nil, nil
	}
	return api, rules
}

// A family has the type of a field, and values at and around all its limits.
type family struct {
	name   string
	field  template
	values []string
}

// objects returns every object whose fields are absent or have one of the given values.
func objects(fields map[string]string) []string {
	all := []string{""}
	for name, values := range fields {
		for _, entries := range all {
			for value := range strings.FieldsSeq(values) {
				all = append(all, fmt.Sprintf("%s,%q:%s", entries, name, value))
			}
		}
	}
	for i, entries := range all {
		all[i] = "{" + strings.TrimPrefix(entries, ",") + "}"
	}
	return all
}

func quoted(words string) (values []string) {
	for word := range strings.SplitSeq(words, " ") {
		values = append(values, `"`+word+`"`)
	}
	return values
}

var families = []family{
	{"numbers", `«int32¦int64¦number¦(1 | 2 | 4)¦(2 | 4)» «¦& >0¦& >=1¦& >=0¦& >=2» «¦& <4¦& <=3¦& <=4¦& <=6» «¦¦& math.MultipleOf(2)¦& math.MultipleOf(4)» «¦¦& !=3¦& !=0» «¦¦| null¦| *2»`,
		strings.Fields("-4 -1 0 0.5 1 1.5 2 3 3.5 4 5 6 7 8 4294967296 null")},
	{"strings", `«string¦string¦("a" | "ab")¦("a" | "ab" | "b1")» «¦& =~"^[a-z]+$"¦& =~"^[a-z0-9]*$"¦& =~"^a"¦& =~"^(a|ab)$"» «¦& !~"1"¦& !=""¦& !="ab"» «¦& strings.MinRunes(1)¦& strings.MinRunes(2)» «¦& strings.MaxRunes(2)¦& strings.MaxRunes(3)» «¦¦| null» «¦¦¦@format(hostname)»`,
		append(quoted(" a b 1 - A é ab b1 a1 a- éé abc ab1 a-b abcd"), "null")},
	{"durations", `«api.#GoDuration¦api.#PromDuration¦api.#NonZeroPromDuration» «¦@range(min="0")¦@range(min="1m")¦@range(min="60s", max="24h")¦@range(min="1ms", max="1440m")¦@range(max="1h")¦@range(max="48h")»`,
		quoted(" 0 0s -1s 1ns 1ms 59s 1m 1h 1.5h 61m 24h 1d 25h 2d 49h 1y")},
	{"versions", `«api.#SemVer¦api.#SemVerTag» «¦@range(">=1.2.0")¦@range("^1.2.0")¦@range(">=1.2.0 <2.0.0")¦@range("~1.2.0 || ^2.0.0")¦@range(">1.2.0")¦@range("<3.0.0")»`,
		quoted("0.1.0 1.2.0-0 1.2.0 1.2.1-rc 1.3.0 2.0.0-rc.1 2.0.0 3.0.0 v0.1.0 v1.2.0 v1.3.0 v2.0.0-0 v2.0.0 v3.0.0")},
	// No array is among these: the server lets one pass for a string that has a format.
	{"mixed", `«api.#Quantity¦api.#Quantity @range(max="1Gi")¦api.#Quantity @range(min="1", max="1024Mi")¦api.#Quantity @range(max="1G")¦api.#IntOrString¦int32¦string¦bool¦bytes¦api.#Time¦_¦{...}»`,
		strings.Fields(`0 1 1.5 1073741824 1073741825 4294967296 "1Gi" "1G" "2Gi" "500m" "x" "" "YQ==" "2026-01-02T03:04:05Z" true {}`)},
	{"lists", `[... «string¦"a" | "b"¦=~"^a"¦string | null»] «¦& list.MinItems(1)» «¦& list.MaxItems(1)¦& list.MaxItems(2)» «¦@listType(set)¦@listType(atomic)»`,
		strings.Fields(`[] ["a"] ["b"] ["c"] [null] ["a","a"] ["a","b"] ["a","ab","ac"] ["a","b","a"]`)},
	{"maps", `{[ «string¦=~"^[ab]$"¦=~"^a"»]: «int32¦int32 & >0»} «¦& struct.MinFields(1)» «& struct.MaxFields(1)¦& struct.MaxFields(2)¦& struct.MaxFields(3)»`,
		objects(map[string]string{"a": "0 1", "b": "1", "c": "1"})},
	{"structs", `{«a?: int32¦a!: int32¦a: int32 | *1», b?: «int32¦int32 & >=a¦int32 & >a» «¦, c?: int32¦, c: int32 | *1¦, c!: int32» «¦¦, ...»} «¦& struct.MaxFields(2)¦& struct.MinFields(1)»`,
		objects(map[string]string{"a": "1 2", "b": "1 2", "c": `1 "x"`})},
	{"verbatim", `{«a?: int32¦a?: int32 & >0», b?: int32 «¦, c?: int32» «¦, matchN(1, [{a!: _}, {b!: _}])¦, matchN(>=1, [{a!: _}, {b!: _}])», ...} «¦@verbatim({type: ""})¦@verbatim({type: "", minLength: 2})¦@verbatim({type: "", maximum: 0})¦@verbatim({additionalProperties: true})¦@verbatim({minLength: 2})»`,
		append(objects(map[string]string{"a": "0 1", "b": "1", "c": `1 "x"`, "d": `{"e":1}`}), `"a"`, `"ab"`, "1", "true", "[]")},
	{"logic", `{m!: «"A" | "B"¦"A" | "B" | "C"», a?: int32, b?: int32 «¦, matchN(1, [{a!: _}, {b!: _}])¦, matchN(>=1, [{a!: _}, {b!: _}])¦, matchN(0, [{a!: _, b!: _}])¦, c?: bool, matchN(1, [{a!: _}, {b!: _}, {c!: _}])¦, c: bool | *true, matchN(1, [{a!: _}, {b!: _}, {c!: _}])», if «m == "A"¦m != "B"¦m == "B"» { «a!: _¦a?: >1¦a!: >0¦b!: _»}}`,
		objects(map[string]string{"m": `"A" "B" "C"`, "a": "0 1 2", "b": "1", "c": "true"})},
}

func TestSafeChangesRefuseNothing(t *testing.T) {
	for i, f := range families {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(6, uint64(i)))
			var safe, examples int
			for range *rounds {
				s, e := checkAgainstServer(t, f.field.editions(r), f.values)
				safe, examples = safe+s, examples+e
			}
			if t.Logf("%d objects passed safe changes, %d examples", safe, examples); safe == 0 || examples == 0 {
				t.Error("the test proves nothing")
			}
		})
	}
}

// checkAgainstServer returns the number of valid objects that it took through a change that spares
// stored objects, and the number of examples that the server confirmed.
func checkAgainstServer(t *testing.T, field [2]string, values []string) (safe, examples int) {
	before, old := serve(t, field[oldSide])
	after, now := serve(t, field[newSide])
	if before == nil || after == nil {
		return 0, 0
	}
	findings, _ := Compare(before, after)
	for _, f := range findings {
		if f.Example == "" || f.Example == model.Null || f.At != "demo/v1.Thing.spec.x"+detailOf(f.At) {
			continue
		}
		examples++
		_, was := old.Create(object(string(f.Example)))
		if _, is := now.Create(object(string(f.Example))); len(was) > 0 || len(is) == 0 {
			t.Errorf("%s\n%s\nthe example %s had the errors %v, and has %v", field[oldSide], field[newSide], f.Example, was, is)
		}
	}
	if slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule.Severity == diag.Error && f.Rule.Hurts&StoredObjects != 0 }) {
		return 0, examples
	}
	for _, value := range values {
		stored, errs := old.Create(object(value))
		if len(errs) > 0 {
			continue
		}
		safe++
		if _, errs := now.Create(stored); len(errs) > 0 {
			t.Errorf("%s\n%s\nis called safe, but refuses %s: %v", field[oldSide], field[newSide], value, errs)
		}
	}
	return safe, examples
}

// detailOf returns what follows the place in a key.
func detailOf(at string) string {
	if i := strings.IndexAny(at, "=:@"); i >= 0 {
		return at[i:]
	}
	return ""
}

func serve(t *testing.T, field string) (*model.API, *admit.Server) {
	api, rules := loadThing(t, "x?: "+field, "")
	if api == nil {
		return nil, nil
	}
	server, err := admit.New(crd.Unchecked(api.Resources[0], rules), "v1", api.Settings.Kubernetes)
	if err != nil {
		t.Fatalf("%s: %v", field, err)
	}
	return api, server
}

func object(value string) admit.Object {
	const format = `{"apiVersion": "demo.example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": {"x": %s}}`
	return model.Value(fmt.Sprintf(format, value)).Unstructured().(admit.Object)
}

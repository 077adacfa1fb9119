package install_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
	"apigen.dev/apigen/gen/internal/testkit/soak"
)

// wholeCheck is the linked server's verdict on the creation of the CRDs, rules and all.
func wholeCheck(t *testing.T, api *model.API, rules *rule.Set) (errs field.ErrorList) {
	for _, r := range api.Resources {
		external := crd.Unchecked(r, rules).DeepCopy()
		apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(external)
		var internal apiextensions.CustomResourceDefinition
		if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(external, &internal, nil); err != nil {
			t.Fatal(err)
		}
		errs = append(errs, validation.ValidateCustomResourceDefinition(t.Context(), &internal)...)
	}
	return errs
}

// verdicts returns ours and the server's. ok is false where an earlier stage refuses the project.
func verdicts(t *testing.T, archive string) (ours diag.List, theirs field.ErrorList, ok bool) {
	api, findings := loadtest.Load(t, archive)
	if findings.Failed() {
		return nil, nil, false
	}
	rules, findings := rule.Compile(api)
	if findings.Failed() {
		return nil, nil, false
	}
	_, ours = crd.Build(api, rules)
	return ours, wholeCheck(t, api, rules), true
}

// Random schemas have a bound on all that a rule reads. Raising those takes many over their budgets.
func TestVerdictIsThatOfTheWholeCheck(t *testing.T) {
	bound := regexp.MustCompile(`(Max(?:Items|Runes|Fields)\(\d+)\)`)
	refusals := map[bool]int{}
	for seed := range uint64(*schemas) {
		archive := bound.ReplaceAllString(soak.SchemaFor(seed, release.Newest), "${1}"+strings.Repeat("0", int(seed%6))+")")
		ours, theirs, ok := verdicts(t, archive)
		// The server overlooks a bad default below a map.
		ours = slices.DeleteFunc(ours, func(f diag.Finding) bool {
			return theirs == nil && f.Rule == "crd-default" && strings.Contains(f.Message, "[*]")
		})
		if ok && ours.Failed() != (theirs != nil) {
			t.Errorf("seed %d: we say %v, and the server %v\n%s", seed, ours, theirs, archive)
		} else if ok {
			refusals[ours.Failed()]++
		}
	}
	t.Logf("%d refused, %d accepted", refusals[true], refusals[false])
	if min(refusals[true], refusals[false]) < *schemas/10 {
		t.Error("too few of one verdict")
	}
}

// Rules at odd places are where our types could differ from the server's.
func TestOddPlacesGetTheServersVerdict(t *testing.T) {
	const bare = `{a?: int32, ...} @verbatim({type: ""}) @go(type="k8s.io/apimachinery/pkg/runtime".RawExtension)`
	for members, installs := range map[string]bool{
		`metadata?: {name?: string} @cel("self.name != 'a'")`:                                       false,
		`metadata?: name?: string @cel("self.contains('a')")`:                                       true,
		`metadata?: name?: string @cel("self.contains(self)")`:                                      false,
		`metadata?: name?: string @cel("self.contains(self)"), @cel("self.kind != ''")`:             true,
		`spec?: {x?: {...} @embeddedResource() @cel("self.metadata.name != self.kind")}`:            true,
		`spec?: {x?: {a?: int32, ...} @embeddedResource() @cel("has(self.metadata.generateName)")}`: true,
		`spec?: {"a b"?: {c?: int32 @cel("self > 0")}, @cel("true")}`:                               true,
		`spec?: {x?: [...{free?: _, n?: int32 @cel("self > 0")}] @cel("size(self) > 0")}`:           true,
		`spec?: {x?: {...} @verbatim({additionalProperties: true}) @cel("self == oldSelf")}`:        true,
		`spec?: {x?: ` + bare + ` @cel("has(self.a)")}`:                                             false,
		`spec?: {x?: ` + bare + `, @cel("has(self.x)")}`:                                            false,
		`spec?: {x?: [string]: {n: int32 | *1 @cel("self > 0")}}`:                                   true,
		`spec?: {x: [...#P] | *[{n: 0}]}, #P: {n!: int32 @cel("self > 0")}`:                         false,
		`spec?: {n: int32 | *1 @cel("oldSelf.hasValue()", optionalOldSelf=true)}`:                   false,
	} {
		api := loadtest.API(t, fmt.Sprintf(`-- apigen.cue --
kubernetes: %q
-- v1/thing.cue --
package v1
import "apigen.dev/api"
apigen: api.#Package & {group: "demo.example.com"}
#Thing: {api.#Resource, %s}
`, release.Newest, members))
		rules, findings := rule.Compile(api)
		if !findings.Failed() { // or else the rule is not in the CRD
			_, findings = crd.Build(api, rules)
			if theirs := wholeCheck(t, api, rules); installs != (theirs == nil) {
				t.Errorf("%s: the server says %v", members, theirs)
			}
		}
		if findings.Failed() == installs {
			t.Errorf("%s: we say %v", members, findings)
		}
	}
}

// A type that is sound at one place may be refused at another, so to have judged it once is not enough there.
func TestRepeatsGetTheServersVerdict(t *testing.T) {
	const first = `#P: {n?: int32 & >0, k!: #K | null}, #K: string, #D: {p?: #P, e?: #Mail}, #Mail: string @format(email)
a?: #P, d?: #D, `
	for fields, installs := range map[string]bool{
		`b?: #P, c?: [...#D], e?: [string]: #D`: true,
		`b?: [...#P] @listType(map, k)`:         false,
		`b?: [...#P] @listType(set)`:            false,
		`b: #D | *{e: "a@b.c"}`:                 true,
		`b: #D | *{e: "none"}`:                  false,
		`b: {e?: #Mail, ...} | *{e: "none"}`:    false,
		`b: #Mail | *"none"`:                    false,
	} {
		ours, theirs, ok := verdicts(t, loadtest.Thing(first+fields))
		if !ok || ours.Failed() == installs || (theirs == nil) != installs {
			t.Errorf("%s: loads %v; we say %v, and the server %v", fields, ok, ours, theirs)
		}
	}
}

// The largest bound that we accept is the largest that the server does.
func TestBudgetsEndWhereTheServersDo(t *testing.T) {
	for name, fields := range map[string]string{
		"runs":      `a?: [...#S] & list.MaxItems(%d), #S: string & strings.MaxRunes(30) @cel("self.matches('^a+$')")`,
		"reads":     `a?: {[string]: {b!: [...string & strings.MaxRunes(9)] & list.MaxItems(%d)}} & struct.MaxFields(7) @cel("self.all(k, self[k].b.all(s, s != k))")`,
		"unbounded": `a?: [...{n!: int32, s?: string & strings.MaxRunes(%d) @cel("self.contains('a')")}]`,
		"message":   `a?: [...int32] & list.MaxItems(%d) @cel("true", messageExpression="self.all(x, self.exists(y, x < y)) ? 'a' : 'b'")`,
		"durations": `a?: [...#D] & list.MaxItems(%d), #D: api.#PromDuration @range(min="90s", max="30d")`,
		"sum":       `#L: [...int32] & list.MaxItems(%d) @cel("self.all(x, x > 0)")` + "\na?: #L, b?: #L, c?: #L, d?: #L, e?: #L, f?: #L, g?: #L, h?: #L, i?: #L, j?: #L, k?: #L, l?: #L",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			project := func(n int) string {
				return loadtest.Thing(fmt.Sprintf(fields, n)) + "-- apigen.cue --\nkubernetes: \"" + release.Newest.String() + "\"\n"
			}
			fits, exceeds := 1, 1<<22
			for exceeds-fits > 1 {
				n := (fits + exceeds) / 2
				ours, theirs, ok := verdicts(t, project(n))
				if !ok || ours.Failed() != (theirs != nil) {
					t.Fatalf("with a bound of %d we say %v, and the server %v", n, ours, theirs)
				}
				if ours.Failed() {
					exceeds = n
				} else {
					fits = n
				}
			}
			if fits == 1 || exceeds == 1<<22 {
				t.Errorf("the budget ends outside the search, at %d", fits)
			}
		})
	}
}

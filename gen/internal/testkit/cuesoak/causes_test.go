package cuesoak_test

import (
	"os"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/testkit/cuesoak"
)

// examples has cases of each cause, so that one which has gone fails as well.
var examples = map[string][]string{
	"A field without a default is required":      {`#Spec: {f1: [...int]} on {}`, `#Spec: {f1: {f2: int | *1}} on {}`, `#Spec: {f1: "A"} on {}`, `#Spec: {f1: *1 | int} & {f1: 5} on {}`},
	"An integer or string has 32 bits":           {`#Spec: {f1?: int | string} on {"f1": 2147483648}`},
	"A default after its type does not widen it": {`#Spec: {f1?: {[string]: >3} | *{}, f1?: {[string]: <6}} on {"f1": {"k": 0}}`},
	"A default holds on any field":               {`#Spec: {f1!: int | *1} on {}`},
	"A default comes first, and only for an absent field": {
		`#Spec: {f1: bool | *true, f2!: bool, if f2 {f1: false}} on {"f2": true}`, `#Spec: {f1: *false | bool, _ok2: f1 & true} on {}`,
		`#Spec: {f1: struct.MinFields(1) | *{"k": 2}} on {"f1": {}}`,
	},
	"The evaluator contradicts itself": {
		`#Spec: {f1!: uint | string, f3!: string, if f3 != _|_ {f1!: !=4}, if f1 == _|_ {f3?: string}} on {"f1": 4, "f3": "a"}`,
		`#Spec: {#P1: _, f1!: #P1} & {#P1: {_p2: int, f4?: _#D3 & {f5!: [...matchN(2, [>=2, <=(int | *2)]) | matchN(2, [strings.HasSuffix("b"), strings.MinRunes(_p2)])]}} & {_p2: 1}}, _#D3: {f5!: [...1 | =~"^.{2}$"]} on {"f1": {"f4": {"f5": ["ab"]}}}`,
	},
	"Of two defaults, the later holds":            {`#Spec: {f1: (int | *1) & (int | *2)} on {}`},
	"A test on an absent field is false":          {`#Spec: {f1?: int, f2?: int, if f1 == 1 {f2!: _}} on {}`, `#Spec: {f1?: int, f2?: int & >=f1} on {"f2": 1}`},
	"The server drops a null":                     {`#Spec: {f1?: int} on {"f1": null}`},
	"One alternative that fits is enough":         {`#Spec: {f1?: int} | {f2?: int} on {}`},
	"A value of several types is checked in part": {`#Spec: {f1?: string | {f2?: int}} on {"f1": {"unknown": 1}}`},
	"A field has one type in all alternatives":    {`#Spec: {{f1!: int} | {f2!: int}, ...} on {"f1": 1, "f2": "a"}`, `#Spec: {f1!: {f2?: int, ...}} | {f3!: "B", f1!: {}} on {"f3": "B", "f1": {"unknown": 1}}`},
	"A struct stays a struct, and closed":         {`#Spec: {f1!: {f2?: int, if f2 != _|_ {f3!: int}}} on {"f1": 1}`, `#Spec: {f1?: [...{f2?: int}] & list.MaxItems(3)} on {"f1": [{"unknown": 1}]}`},
	"The server cuts the fraction off a bound":    {`#Spec: {f1?: >=1.5} on {"f1": 1}`, `#Spec: {f1?: <3.5} on {"f1": 3}`},
}

func TestCausesHoldAndStandInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/language.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(manual), "## Where stock CUE differs")
	section, _, _ = strings.Cut(section, "\n## ")
	if rows := strings.Count(section, "\n| ") - 1; rows != len(cuesoak.Causes) {
		t.Errorf("the manual lists %d differences, and the test knows %d", rows, len(cuesoak.Causes))
	}
	for _, cause := range cuesoak.Causes {
		if !strings.Contains(section, "| "+cause.Name+" |") || examples[cause.Name] == nil {
			t.Errorf("%q needs a row in the manual, and an example", cause.Name)
		}
		for _, line := range examples[cause.Name] {
			if trial, o := read(t, line); trial.Refusal != nil {
				t.Errorf("%s: %s", line, trial.Refusal)
			} else if out := trial.Judge(o); len(out.Causes) != 1 || out.Causes[0] != cause {
				t.Errorf("want the cause %q for %s", cause.Name, describe(trial, o))
			}
		}
	}
}

// TestMisreadingIsFound gives the server another schema than CUE, in ways that lie near a known cause.
func TestMisreadingIsFound(t *testing.T) {
	for written, misread := range map[string]string{
		`#Spec: {f1?: int & <5}`:                          `#Spec: {f1?: int & <=5} on {"f1": 5}`,
		`#Spec: {f1: int | *1}`:                           `#Spec: {f1: int} on {}`,
		`#Spec: {f1: _p1, _p1: int | *1}`:                 `#Spec: {f1: int} on {}`,
		`#Spec: {f1: int | *2}`:                           `#Spec: {f1: int | *1} on {}`,
		`#Spec: {f1?: int | null}`:                        `#Spec: {f1?: int} on {"f1": null}`,
		`#Spec: {f1?: int, ...} & struct.MaxFields(3)`:    `#Spec: {f1?: int} on {"unknown": 1}`,
		`#Spec: {f1!: int} | {f2!: int}`:                  `#Spec: {f1?: int, f2?: int} on {"f1": 1, "f2": 1}`,
		`#Spec: {f1?: int, f2?: int, if f1 > 1 {f2!: _}}`: `#Spec: {f1?: int, f2?: int} on {"f1": 2}`,
		`#Spec: {f1: {f2!: int} | *{"f2": 2}}`:            `#Spec: {f1!: {f2!: int}} on {}`,
		`#Spec: {f1!: int, if f1 != _|_ {f2?: <=5}}`:      `#Spec: {f1!: int, if f1 != _|_ {f2?: <5}} on {"f1": 1, "f2": 5}`,
		`#Spec: {f1?: matchN(2, [>1, <=5])}`:              `#Spec: {f1?: >1 & <5} on {"f1": 5}`,
		`#Spec: {f3?: int | null, {} | {f1!: int}, ...}`:  `#Spec: {f3?: int, {} | {f1!: int}, ...} on {"f3": null}`,
		`#Spec: {f1?: >=2.5}`:                             `#Spec: {f1?: >=1.5} on {"f1": 1}`,
	} {
		trial, o := read(t, misread)
		if trial.Schema = written; !trial.Judge(o).Unexplained {
			t.Errorf("reading it as %s passes:\n%s", misread, describe(trial, o))
		}
	}
}

func TestSeedDecidesSchema(t *testing.T) {
	if first := cuesoak.New(7).Schema; first != cuesoak.New(7).Schema || first == cuesoak.New(8).Schema {
		t.Error("a seed does not stand for one schema")
	}
}

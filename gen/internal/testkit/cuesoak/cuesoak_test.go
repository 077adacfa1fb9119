package cuesoak_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/cuesoak"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first schema; the others count up from it")
	schemas   = flag.Int("schemas", 150, "how many schemas to test")
	objects   = flag.Int("objects", 16, "how many objects to test for each schema")
	shrink    = flag.Int("shrink", 10, "how many differences to shrink and print")
	without   = flag.String("without", "", "pass over the schemas that match this pattern")
	oneCase   = flag.String("case", "", "schemas to judge, each on a line as: #Spec: {a?: int} on {\"a\": 1}")
	refusals  = flag.Int("refusals", 0, "for how many of the commonest refusals to print a small schema")
)

// mostRefused is the share of valid schemas that apigen may refuse, in percent.
const mostRefused = 9

// endless is the seed of a schema on which CUE's evaluator runs on and on. It cannot be stopped.
const endless = 19353

// A tally counts what a run has seen.
type tally struct {
	invalid, refused, unsound, barren, differing int
	objects, admitted                            int
	causes                                       map[*cuesoak.Cause]int
	refusals                                     map[string][]string
}

func TestAgreesWithCUE(t *testing.T) {
	project := cuesoak.Project(t.TempDir())
	sum := &tally{causes: map[*cuesoak.Cause]int{}, refusals: map[string][]string{}}
	unwanted := regexp.MustCompile(cmp.Or(*without, "^$"))
	for seed, left := *firstSeed, *schemas; left > 0; seed++ {
		if c := cuesoak.New(seed); !unwanted.MatchString(c.Schema) && seed != endless {
			sum.run(t, project, seed, c)
			left--
		}
	}
	t.Log(sum.report(project))
	for _, cause := range cuesoak.Causes {
		// A short run may meet a few schemas on which every object shows a cause.
		if most := cause.Ceiling*sum.objects/10_000 + 2**objects; sum.causes[cause] > most {
			t.Errorf("%q explains %d objects, above its ceiling of %d", cause.Name, sum.causes[cause], most)
		}
	}
	if most := *schemas*mostRefused/100 + 5; sum.refused > most {
		t.Errorf("apigen refuses %d schemas, above the ceiling of %d", sum.refused, most)
	}
	if most := *schemas/200 + 2; sum.unsound > most {
		t.Errorf("apigen reads %d schemas that CUE refuses, above the ceiling of %d", sum.unsound, most)
	}
	if sum.admitted*4 < sum.objects {
		t.Error("too few objects are valid for the boundaries to be reached")
	}
	if sum.differing > 0 {
		t.Errorf("the judges differ on %d schemas", sum.differing)
	}
}

func (sum *tally) run(t *testing.T, project cuesoak.Project, seed uint64, c cuesoak.Case) {
	trial, err := project.Try(c.Schema)
	if err != nil {
		t.Errorf("seed %d: %v\n%s", seed, err, cuesoak.OneLine(c.Schema))
		return
	}
	if cause := trial.RefusalCause(); cause != "" {
		if cuesoak.Invalid(c.Schema) != nil {
			sum.invalid++
			return
		}
		sum.refused++
		sum.refusals[cause] = append(sum.refusals[cause], c.Schema)
		return
	}
	before := sum.admitted
	for _, o := range c.Objects(*objects, trial.Faults) {
		out := trial.Judge(o)
		if sum.objects++; out.Admitted() {
			sum.admitted++
		}
		for _, cause := range out.Causes {
			sum.causes[cause]++
		}
		if out.Unexplained && trial.FailsInCUE(out) {
			sum.unsound++
			return
		}
		if out.Unexplained {
			if sum.differing++; sum.differing <= *shrink {
				t.Errorf("seed %d: %s", seed, reproduction(project, trial, o, out))
			}
			return
		}
	}
	if sum.admitted == before {
		sum.barren++
	}
}

func reproduction(project cuesoak.Project, trial *cuesoak.Trial, o cuesoak.Object, first cuesoak.Outcome) string {
	trial, o = project.Shrink(trial.Schema, o, func(t *cuesoak.Trial, o cuesoak.Object) bool {
		if t.Refusal != nil {
			return false
		}
		out := t.Judge(o)
		return out.Unexplained && out.Admitted() == first.Admitted() && !t.FailsInCUE(out)
	})
	return describe(trial, o)
}

func (sum *tally) report(project cuesoak.Project) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d schemas: %d refused by both, %d by apigen alone (%.1f%%), %d by CUE alone, %d without an admitted object, %d with a difference\n",
		*schemas, sum.invalid, sum.refused, 100*float64(sum.refused)/float64(*schemas), sum.unsound, sum.barren, sum.differing)
	fmt.Fprintf(&text, "%d objects, %d admitted", sum.objects, sum.admitted)
	for _, cause := range cuesoak.Causes {
		fmt.Fprintf(&text, "\n%6d known: %s", sum.causes[cause], cause.Name)
	}
	commonest := slices.SortedFunc(maps.Keys(sum.refusals), func(a, b string) int {
		return cmp.Or(len(sum.refusals[b])-len(sum.refusals[a]), strings.Compare(a, b))
	})
	for i, cause := range commonest[:min(len(commonest), max(10, *refusals))] {
		fmt.Fprintf(&text, "\n%6d refused: %s", len(sum.refusals[cause]), cause)
		if i < *refusals {
			shortest := slices.MinFunc(sum.refusals[cause], func(a, b string) int { return len(a) - len(b) })
			trial, _ := project.Shrink(shortest, nil, func(t *cuesoak.Trial, _ cuesoak.Object) bool { return t.RefusalCause() == cause })
			fmt.Fprintf(&text, "\n\t%s\n\t%s", cuesoak.OneLine(trial.Schema), trial.Refusal.Message)
		}
	}
	return text.String()
}

// TestCase prints both verdicts on the cases that -case gives.
func TestCase(t *testing.T) {
	if *oneCase == "" {
		t.Skip("give -case")
	}
	for line := range strings.Lines(*oneCase) {
		trial, o := read(t, line)
		if trial.Refusal != nil {
			t.Logf("%s\napigen refuses it: %s", strings.TrimSpace(line), trial.Refusal)
			continue
		}
		t.Log(describe(trial, o))
	}
}

// read takes a case in the form that describe prints.
func read(t *testing.T, line string) (*cuesoak.Trial, cuesoak.Object) {
	t.Helper()
	schema, text, _ := strings.Cut(line, " on ")
	o, _ := model.Value(text).Unstructured().(cuesoak.Object)
	trial, err := cuesoak.Project(t.TempDir()).Try(schema)
	if err != nil {
		t.Fatal(err)
	}
	return trial, o
}

func describe(trial *cuesoak.Trial, o cuesoak.Object) string {
	out := trial.Judge(o)
	text := fmt.Sprintf("%s on %s\nCUE %s\nthe server %s", cuesoak.OneLine(trial.Schema), model.ValueOf(o), out.CUE, out.Server)
	for _, cause := range out.Causes {
		text += "\nknown: " + cause.Name
	}
	return text
}

package soak_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/parallel"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
	"apigen.dev/apigen/gen/internal/testkit/soak"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first schema; the others count up from it")
	schemas   = flag.Int("schemas", 24, "how many schemas to test, not counting those that apigen refuses")
	objects   = flag.Int("objects", 500, "how many objects to test for each schema")
	show      = flag.String("show", "", "print one object of each schema for each exception that has this text")
)

func isShown(e gotest.Exception) bool { return *show != "" && strings.Contains(string(e), *show) }

// batchSize is how many schemas share one program. Linking costs as much as ten of them.
const batchSize = 64

// A tally counts what a run has seen.
type tally struct {
	sync.Mutex
	schemas, refused, barren        int
	objects, updates, valid, broken int
	accepted                        int
	exceptions                      map[gotest.Exception]int
}

func TestOneVerdict(t *testing.T) {
	sum := &tally{exceptions: map[gotest.Exception]int{}}
	seed := *firstSeed
	for left := *schemas; left > 0; left -= batchSize {
		t.Run(fmt.Sprint("from seed ", seed), func(t *testing.T) {
			module := gotest.New(t)
			var batch []*subject
			for ; len(batch) < min(left, batchSize); seed++ {
				if s := generate(t, module, seed, soak.Schema(seed)); s != nil {
					batch = append(batch, s)
				} else if sum.refused++; sum.refused > 3+*schemas/10 {
					t.Fatalf("apigen has refused %d schemas", sum.refused)
				}
			}
			ask := module.Start("-gcflags=" + gotest.ImportPath + "/seed...=-N -l -dwarf=false")
			parallel.Each(len(batch), func(i int) {
				s := batch[i]
				s.ask, batch[i] = ask, nil // its verdicts take memory
				s.run(t, sum)
			})
		})
		t.Log(sum) // so far
	}
	sum.checkCeilings(t)
	if sum.valid*4 < sum.objects {
		t.Error("too few objects are valid for the rules to be reached")
	}
}

func (s *subject) run(t *testing.T, sum *tally) {
	breeder := soak.NewBreeder(s.seed, s.oracle.Kind, func(object json.RawMessage) field.ErrorList { return s.oracle.Create(object).Errors })
	questions := make([]probe.Question, *objects)
	for i := range questions {
		c := breeder.Next()
		questions[i] = s.oracle.Question(s.key, c.Object, c.Old)
	}
	barren, reported, shown := true, false, map[gotest.Exception]bool{}
	for i, a := range s.ask(questions) {
		out := s.compare(questions[i], a)
		valid := s.oracle.Create(questions[i].Object).Errors == nil
		barren = barren && !valid
		sum.add(valid, a, out)
		if at := slices.IndexFunc(out.Exceptions, isShown); at >= 0 && !shown[out.Exceptions[at]] {
			shown[out.Exceptions[at]] = true
			t.Logf("seed %d, %s:\n%s\n%s", s.seed, out.Exceptions[at], questions[i].Object, a.Plain)
		}
		if out.Problems != nil && !reported {
			reported = true
			t.Error(s.reproduction(questions[i]))
		}
	}
	sum.Lock()
	defer sum.Unlock()
	if sum.schemas++; barren {
		sum.barren++
	}
}

func (s *subject) compare(q probe.Question, a probe.Answer) gotest.Outcome {
	out := s.oracle.Compare(q, a)
	if v := s.oracle.Create(q.Object); v.Errors == nil && !slices.Contains(out.Exceptions, gotest.ArrayForString) {
		s.askDocuments(v, &out)
	}
	return out
}

func (sum *tally) add(valid bool, a probe.Answer, out gotest.Outcome) {
	sum.Lock()
	defer sum.Unlock()
	sum.objects++
	if valid {
		sum.valid++
	}
	if a.PlainOld != nil && a.Decode == "" {
		sum.updates++
	}
	if a.WriteBack.Object != nil && out.Problems == nil && !slices.ContainsFunc(out.Exceptions, gotest.Exception.IsRefusal) {
		sum.accepted++
	}
	if out.Problems != nil {
		sum.broken++
	}
	for _, e := range out.Exceptions {
		sum.exceptions[e]++
	}
}

func (sum *tally) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d schemas (%d without a valid object; %d more were refused)\n", sum.schemas, sum.barren, sum.refused)
	fmt.Fprintf(&text, "%d objects (%d valid, %d written back unrefused, %d also judged as updates)\n", sum.objects, sum.valid, sum.accepted, sum.updates)
	fmt.Fprintf(&text, "%d differences", sum.broken)
	for _, e := range slices.Sorted(maps.Keys(sum.exceptions)) {
		fmt.Fprintf(&text, "\n%d known: %s", sum.exceptions[e], e)
	}
	return text.String()
}

func TestSeedDecidesSchema(t *testing.T) {
	if first := soak.Schema(7); first != soak.Schema(7) || first == soak.Schema(8) {
		t.Error("a seed does not stand for one schema")
	}
}

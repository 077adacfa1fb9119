//go:build e2e

package soak_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/testkit/apiserver"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
	"apigen.dev/apigen/gen/internal/testkit/soak"
)

// TestRealServer holds the judge of TestOneVerdict, and the Go write-back, against a kube-apiserver.
// The schemas name that server's release as their oldest cluster.
func TestRealServer(t *testing.T) {
	server := apiserver.Start(t)
	sum := &serverTally{counts: map[string]int{}}
	seed := *firstSeed
	for left := *schemas; left > 0; left -= batchSize {
		t.Run(fmt.Sprint("from seed ", seed), func(t *testing.T) {
			module := gotest.New(t)
			var batch []*visit
			for ; len(batch) < min(left, batchSize); seed++ {
				archive := soak.SchemaFor(seed, server.Release)
				if s := generate(t, module, seed, archive); s == nil {
					sum.add("schemas that apigen refused")
				} else if v := install(t, server, s, archive, sum); v != nil {
					batch = append(batch, v)
				}
				if seed > *firstSeed+uint64(10+2**schemas) {
					t.Fatal("too few schemas install")
				}
			}
			ask := module.Start("-gcflags=" + gotest.ImportPath + "/seed...=-N -l -dwarf=false")
			var clients sync.WaitGroup
			for part := range slices.Chunk(batch, 1+len(batch)/4) { // a request mostly waits
				clients.Go(func() {
					for _, v := range part {
						v.ask = ask
						v.run()
					}
				})
			}
			clients.Wait()
		})
	}
	t.Logf("Kubernetes %s\n%s", server.Release, sum)
	sum.checkCeilings(t)
}

// TestRealBudgets raises the bounds of random schemas, which takes many over the budgets for rules.
// The server must install just those that apigen accepts.
func TestRealBudgets(t *testing.T) {
	server := apiserver.Start(t)
	bound := regexp.MustCompile(`(Max(?:Items|Runes|Fields)\(\d+)\)`)
	verdicts := map[bool]int{}
	for seed := *firstSeed; seed < *firstSeed+uint64(*schemas); seed++ {
		archive := bound.ReplaceAllString(soak.SchemaFor(seed, server.Release), "${1}"+strings.Repeat("0", int(1+seed%6))+")")
		api, findings := loadtest.Load(t, archive)
		if findings.Failed() {
			continue
		}
		rules, findings := rule.Compile(api)
		if findings.Failed() {
			continue
		}
		_, findings = crd.Build(api, rules)
		ours, theirs, said := true, true, ""
		for _, f := range findings {
			ours = ours && f.Rule != "rule-cost"
		}
		for _, r := range api.Resources {
			if reply := server.Judge(crd.Unchecked(r, rules)); !reply.Accepted() {
				theirs, said = false, reply.String()
			}
		}
		if ours && findings.Failed() {
			continue // for another reason than cost
		}
		if verdicts[ours]++; ours != theirs {
			t.Errorf("seed %d: apigen says %v, and the server %q\n%s", seed, findings, said, archive)
		}
	}
	t.Logf("Kubernetes %s: %d schemas fit their budgets, and %d do not", server.Release, verdicts[true], verdicts[false])
}

// A serverTally counts what a run has seen, by name.
type serverTally struct {
	sync.Mutex
	counts map[string]int
}

func (sum *serverTally) add(name string) {
	sum.Lock()
	defer sum.Unlock()
	sum.counts[name]++
}

func (sum *serverTally) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(sum.counts)) {
		fmt.Fprintf(&text, "%7d %s\n", sum.counts[name], name)
	}
	return text.String()
}

func (sum *serverTally) checkCeilings(t *testing.T) {
	objects := sum.counts[string(create)]
	for _, e := range excuses {
		// One schema can show a cause in many of its objects, so a short run gets some slack.
		if n, most := sum.counts["known: "+e.cause], 25+objects*e.perThousand/1000; n > most {
			t.Errorf("%d requests show that %s, and the ceiling is %d", n, e.cause, most)
		}
	}
	if sum.counts[string(create)+", accepted"]*4 < objects {
		t.Error("too few objects are valid for the rules to be reached")
	}
}

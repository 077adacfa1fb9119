//go:build e2e

package apiserver_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
	"apigen.dev/apigen/gen/internal/testkit/apiserver"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// TestProbeCEL asks the server about every function and form. It must install just the rules that
// apigen accepts for its release, and give those the results of the linked code.
func TestProbeCEL(t *testing.T) {
	server := apiserver.Start(t)
	probes := functionProbes(t)
	for _, form := range forms {
		probes = append(probes, probe{form, true})
	}
	p := &prober{t: t, server: server, excused: map[string]int{}}
	for chunk := range slices.Chunk(probes, 500) {
		p.ask(chunk)
	}
	t.Logf("Kubernetes %s: %d rules run, %d refused by apigen; known differences: %v", server.Release, p.run, p.refused, p.excused)
	for _, known := range knownDifferences {
		if n := p.excused[known.cause]; n > known.most || n == 0 && server.Release < known.until {
			t.Errorf("%d probes show that %s; want 1 to %d", n, known.cause, known.most)
		}
	}
}

// knownDifferences are the exceptions in docs/rules.md. Each holds before some release.
var knownDifferences = []struct {
	cause string
	until release.Release
	rule  string
	most  int
}{
	{"a search for the empty string takes any offset", release.Newest, `ndexOf\('', `, 18},
}

type prober struct {
	t                    *testing.T
	server               *apiserver.Server
	groups, run, refused int
	excused              map[string]int
}

func (p *prober) differs(probe probe, format string, args ...any) {
	for _, known := range knownDifferences {
		if p.server.Release < known.until && regexp.MustCompile(known.rule).MatchString(probe.rule) {
			p.excused[known.cause]++
			return
		}
	}
	p.t.Errorf("%s: %s", probe.rule, fmt.Sprintf(format, args...))
}

// firstLine is where loadtest.Thing puts the first field.
const firstLine = 10

// generate puts each probe on a field of its own, and returns the refusals by the index of the probe.
func (p *prober) generate(probes []probe) (*model.API, *rule.Set, map[int]diag.Finding) {
	var fields strings.Builder
	for i, probe := range probes {
		typ := "int32"
		if strings.Contains(probe.rule, "self") {
			typ = "#Subject"
		}
		fmt.Fprintf(&fields, "f%d?: %s @cel(%s)\n", i, typ, strconv.Quote(probe.rule))
	}
	p.groups++
	archive := strings.Replace(loadtest.Thing(fields.String(), subject), "demo.", fmt.Sprintf("probe%d.", p.groups), 1)
	api := loadtest.API(p.t, fmt.Sprintf("%s-- apigen.cue --\nkubernetes: %q\n", archive, p.server.Release))
	rules, findings := rule.Compile(api)
	_, more := crd.Build(api, rules)
	refusals := map[int]diag.Finding{}
	for _, f := range append(findings, more...) {
		// A finding on cost may stand at a field of #Subject, and then names the rule's field.
		if field := fieldIndex.FindStringSubmatch(f.Message); field != nil {
			refusals[indexOf(field)] = f
		} else if (diag.List{f}).Failed() {
			refusals[f.Pos.Line-firstLine] = f
		}
	}
	return api, rules, refusals
}

var fieldIndex = regexp.MustCompile(`(?:spec\.|properties\[)f(\d+)`)

func indexOf(match []string) int {
	i, _ := strconv.Atoi(match[1]) // they are digits
	return i
}

func (p *prober) ask(probes []probe) {
	var refused []probe
	var reasons []diag.Finding
	api, rules, refusals := p.generate(probes)
	// One finding may stand for several rules, so more can come to light.
	for ; len(refusals) > 0; api, rules, refusals = p.generate(probes) {
		var rest []probe
		for i, probe := range probes {
			if f, found := refusals[i]; found {
				refused, reasons = append(refused, probe), append(reasons, f)
			} else {
				rest = append(rest, probe)
			}
		}
		if len(rest) == len(probes) {
			p.t.Fatal(refusals)
		}
		probes = rest
	}
	p.askRefused(refused, reasons)

	definition := crd.Unchecked(api.Resources[0], rules)
	if reply := p.server.Install(definition); !reply.Accepted() {
		p.t.Errorf("the server refuses the CRD with the code %d", reply.Code)
		for i, message := range blamed(reply) {
			p.t.Errorf("%s: only the server refuses it: %s", probes[i].rule, message)
		}
		return
	}
	defer p.server.Remove(definition)
	members := make([]string, len(probes))
	for i, probe := range probes {
		if members[i] = fmt.Sprintf(`"f%d": 0`, i); strings.Contains(probe.rule, "self") {
			members[i] = fmt.Sprintf(`"f%d": %s`, i, value)
		}
	}
	object := fmt.Sprintf(`{"apiVersion": "%s/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": {%s}}`, definition.Spec.Group, strings.Join(members, ", "))
	reply := p.server.Do(http.MethodPost, apiserver.Objects(definition, "v1")+apiserver.DryRun, []byte(object))
	failures := blamed(reply)
	if !reply.Accepted() && len(failures) == 0 {
		p.t.Fatal(reply)
	}
	for i, probe := range probes {
		p.run++
		if message, failed := failures[i]; failed == probe.holds {
			p.differs(probe, "it holds here: %v; the server says %q", probe.holds, message)
		}
	}
}

// askRefused sends the rules as they are written.
func (p *prober) askRefused(probes []probe, reasons []diag.Finding) {
	if probes == nil {
		return
	}
	api, _, _ := p.generate(probes)
	definition := crd.Unchecked(api.Resources[0], nil).DeepCopy()
	fields := definition.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties
	for i, probe := range probes {
		name := fmt.Sprint("f", i)
		field := fields[name]
		field.XValidations = apiextensionsv1.ValidationRules{{Rule: probe.rule}}
		fields[name] = field
	}
	failures := blamed(p.server.Judge(definition))
	for i, probe := range probes {
		if p.refused++; failures[i] == "" {
			p.differs(probe, "only apigen refuses it: %s", reasons[i].Message)
		}
	}
}

// blamed returns the end of the server's complaint about each probe's field.
func blamed(reply apiserver.Reply) map[int]string {
	messages := map[int]string{}
	for _, cause := range reply.Causes() {
		if field := fieldIndex.FindStringSubmatch(cause.Field); field != nil && !strings.Contains(cause.Message, "contributed to") {
			messages[indexOf(field)] = cause.Message[max(len(cause.Message)-200, 0):]
		}
	}
	return messages
}

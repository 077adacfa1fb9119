// Package validate holds manifests against a project's kinds: the work behind "apigen validate".
//
// Package manifest reads and package admit decides. This one picks the kind for each object, pairs
// it with its old version, and words the server's errors as findings. Documents go through in
// batches, each spread over the processors, so that memory does not grow with the number of files.
package validate

import (
	"cmp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/manifest"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
)

// A Finding is a problem in a manifest.
type Finding struct {
	diag.Finding
	// Field is the path of the field at fault, if there is one.
	Field string
}

// A Report is the outcome of a run.
type Report struct {
	// Findings are in the order of their positions.
	Findings []Finding
	// Each object is valid, invalid, or skipped as one of another group.
	Valid, Invalid, Skipped int
	// Updates counts the valid and invalid objects that had an old version.
	Updates int
}

// Run judges the objects in sources: as updates where old has one of the same name, and else as
// creations. It calls progress, unless that is nil, with the number of objects so far.
func Run(api *model.API, rules *rule.Set, sources, old []manifest.Source, progress func(objects int)) (Report, error) {
	j := &judge{kinds: newCatalog(api, rules), stored: store{}}
	if err := j.read(old, j.remember); err != nil {
		return Report{}, err
	}
	var failure error
	err := j.read(sources, func(batch []entry) {
		for _, v := range parallel.Map(batch, j.decide) {
			j.record(v)
			failure = cmp.Or(failure, v.err)
		}
		if progress != nil {
			progress(j.Valid + j.Invalid + j.Skipped)
		}
	})
	j.checkCoverage(len(old) > 0)
	slices.SortStableFunc(j.Findings, func(a, b Finding) int { return a.Pos.Compare(b.Pos) })
	return j.Report, cmp.Or(err, failure)
}

type judge struct {
	Report
	kinds  *catalog
	stored store
}

// A verdict is what is known of one object.
type verdict struct {
	findings []Finding
	// judged is set for an object of the project's groups, and skipped for one of another.
	judged, skipped, update bool
	err                     error
}

func (j *judge) record(v verdict) {
	j.Findings = append(j.Findings, v.findings...)
	switch {
	case v.skipped:
		j.Skipped++
	case slices.ContainsFunc(v.findings, isError):
		j.Invalid++
	case v.judged:
		j.Valid++
	}
	if v.update {
		j.Updates++
	}
}

func isError(f Finding) bool { return f.Severity == diag.Error }

// checkCoverage keeps a wrong path from passing as success.
func (j *judge) checkCoverage(withOld bool) {
	var findings diag.List
	switch {
	case j.Valid+j.Invalid+j.Skipped == 0 && !slices.ContainsFunc(j.Findings, isError):
		findings.Errorf(diag.Pos{}, "no-manifests", "the input holds no manifest; name files of YAML or JSON, or folders that have some")
	case withOld && j.Updates == 0 && j.Valid+j.Invalid > 0:
		findings.Warnf(diag.Pos{}, "old-unused", "no old object has the kind, namespace and name of a new one, so all were judged as creations")
	}
	j.add(findings)
}

func (j *judge) add(findings diag.List) {
	for _, f := range findings {
		j.Findings = append(j.Findings, Finding{Finding: f})
	}
}

const (
	// largestObject is what etcd stores by default.
	largestObject = 3 << 19
	// mostFindings holds for one object, as finding a position reads every key beside it.
	mostFindings = 1000
)

func (j *judge) decide(e entry) verdict {
	if e.APIVersion() == "" || e.Kind() == "" {
		return verdict{findings: []Finding{untyped(e)}}
	}
	if !j.kinds.hasGroup(groupOf(e.APIVersion())) {
		return verdict{findings: j.kinds.nearMiss(e), skipped: true}
	}
	k, findings := j.kinds.find(e)
	if k == nil {
		return verdict{findings: findings}
	}
	if e.Larger(largestObject) {
		return verdict{findings: append(findings, e.errorf("", manifest.TooLarge, "the object is past the 1.5 MiB that etcd stores"))}
	}
	old, problem := j.stored.find(e, k.Resource)
	if problem != nil {
		return verdict{findings: append(findings, *problem)}
	}
	server, err := k.server()
	if err != nil {
		return verdict{err: err}
	}
	obj := e.Value
	if old != nil && k.Status {
		obj = withStatus(obj, server.Stored(old))
	}
	stored, errs := server.Update(obj, old)
	for _, err := range explainLogic(k.Def.Type, stored, errs[:min(len(errs), mostFindings)]) {
		findings = append(findings, word(e, k.Def.Type, err))
	}
	return verdict{findings: findings, judged: true, update: old != nil}
}

// untyped only warns of a file in a folder that does not try to be a manifest, such as values.yaml.
func untyped(e entry) Finding {
	var missing []string
	for _, name := range []string{"apiVersion", "kind"} {
		if text, _ := e.Value[name].(string); text == "" {
			missing = append(missing, name)
		}
	}
	f := e.errorf("", manifest.NotAManifest, "this is not a manifest, as it has no %s", strings.Join(missing, " and no "))
	if e.found && len(missing) == 2 {
		f.Severity = diag.Warning
	}
	return f
}

// groupOf also takes an apiVersion that lacks its version for a group, to say so.
func groupOf(apiVersion string) string {
	group, _, _ := strings.Cut(apiVersion, "/")
	return group
}

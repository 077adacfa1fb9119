package gen

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/emit/golang/client"
	"apigen.dev/apigen/gen/internal/emit/jsonschema"
	"apigen.dev/apigen/gen/internal/emit/openapi"
	"apigen.dev/apigen/gen/internal/emit/reference"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/versions"
	"apigen.dev/apigen/gen/internal/parallel"
)

// Generate makes every output of the project that dir lies in, and writes nothing. The Output is nil
// if there is an error or the findings have failed.
func Generate(dir string) (_ *Output, _ Findings, err error) {
	defer catch(&err)
	p, findings, err := open(dir, golang.Prepare)
	if err != nil {
		return nil, nil, err
	}
	output, all := p.generate(findings)
	return output, all, nil
}

// generate goes on after the findings so far, so that one run reports everything.
func (p *project) generate(findings diag.List) (*Output, Findings) {
	if p.api == nil {
		return nil, publish(p.root, findings)
	}
	jobs, more := p.jobs()
	folders, reports := make([]fileset.Folder, len(jobs)), make([]diag.List, len(jobs))
	panics := make([]error, len(jobs))
	parallel.Each(len(jobs), func(i int) {
		defer catch(&panics[i])
		folders[i], reports[i] = jobs[i].run()
	})
	findings = slices.Concat(findings, more, versions.Check(p.api), slices.Concat(reports...))
	// Emitters run beside the checks, so one may trip over what another refuses, such as a bad plural.
	if err := cmp.Or(panics...); err != nil && !findings.Failed() {
		panic(err)
	}

	folders, misplaced := p.placeCRDs(folders)
	set, more := fileset.New(p.root, p.api.Settings.Out, folders)
	if findings = slices.Concat(findings, misplaced, more); findings.Failed() {
		return nil, publish(p.root, findings)
	}
	set.Edited = isEditedGoMod
	return &Output{p.root, set}, publish(p.root, findings)
}

// jobs lists the slowest emitters first, so that the processors finish together.
func (p *project) jobs() ([]job, diag.List) {
	s := p.api.Settings
	whole := edition{api: p.api, rules: p.rules}
	editions, findings := p.editions(s.Channels)
	var jobs []job
	add := func(emit emitter, output model.Output, judges bool, editions ...edition) {
		for _, e := range editions {
			jobs = append(jobs, job{emit, output, judges, e})
		}
	}
	var embedded []emitter
	for _, e := range editions {
		crds := sync.OnceValues(func() ([]fileset.File, diag.List) { return crd.Emit(e.api, e.rules) })
		add(func(*model.API, *rule.Set) ([]fileset.File, diag.List) { return crds() }, s.CRD.Output, true, e)
		if s.CRD.HelmDir != "" {
			add(func(*model.API, *rule.Set) ([]fileset.File, diag.List) {
				files, _ := crds() // the job above has the findings
				return crd.ForHelm(files), nil
			}, model.Output{Enabled: true, Dir: s.CRD.HelmDir}, false, e)
		}
		if s.Go.EmbedCRDs {
			embedded = append(embedded, func(api *model.API, _ *rule.Set) ([]fileset.File, diag.List) {
				files, _ := crds() // the job above has the findings
				return client.EmbedCRDs(api, e.channel, files)
			})
		}
	}
	add(p.emitGo, s.Go.Output, false, whole)
	add(reference.Emit, s.Docs, false, editions...)
	add(openapi.Emit, s.OpenAPI.Output, false, editions...)
	add(jsonschema.Emit, s.JSONSchema, false, editions...)
	for _, d := range s.Documents {
		emit := func(api *model.API, _ *rule.Set) ([]fileset.File, diag.List) { return jsonschema.Document(api, d) }
		if d.Schema == "" {
			add(emit, s.JSONSchema, false, editions...)
		} else {
			add(emit, model.Output{Enabled: true, Dir: path.Dir(d.Schema)}, false, whole)
		}
	}
	for _, emit := range embedded {
		add(emit, s.Go.Output, false, whole)
	}
	return jobs, findings
}

// An edition is the API as one channel has it, or all of it.
type edition struct {
	channel string
	api     *model.API
	rules   *rule.Set
}

// editions returns one for each channel, or the whole API if there are none.
func (p *project) editions(channels []model.Channel) ([]edition, diag.List) {
	if len(channels) == 0 {
		return []edition{{api: p.api, rules: p.rules}}, nil
	}
	editions := make([]edition, len(channels))
	findings := make([]diag.List, len(channels))
	parallel.Each(len(channels), func(i int) {
		e := edition{channel: channels[i].Name, api: p.api.ForChannel(channels[i])}
		e.rules, findings[i] = rule.Compile(e.api)
		editions[i] = e
	})
	return editions, slices.Concat(findings...)
}

type emitter func(*model.API, *rule.Set) ([]fileset.File, diag.List)

// A job is one emitter on one edition.
type job struct {
	emit   emitter
	output model.Output
	// judges marks an emitter whose findings count even if its output is off: an API whose CRD the
	// server would refuse is of no use in any form.
	judges bool
	edition
}

func (j job) run() (fileset.Folder, diag.List) {
	// An output that is off keeps its folder, where its old files are then orphans.
	folder := fileset.Folder{Dir: j.output.Dir}
	if !j.output.Enabled && !j.judges {
		return folder, nil
	}
	files, findings := j.emit(j.api, j.rules)
	if j.output.Enabled {
		folder.Sub, folder.Files = j.channel, files
	}
	return folder, findings
}

package gen

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/manifest"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/tool/validate"
)

// ValidateOptions say what [Validate] judges.
type ValidateOptions struct {
	// Paths are files and folders of YAML or JSON, or "-" for Stdin. Relative ones start at the
	// current folder, not at the project.
	Paths []string
	// Old holds, likewise, the objects that are stored already. One in Paths with the same kind,
	// namespace and name is judged as an update.
	Old   []string
	Stdin io.Reader
	// Channel names the CRDs to judge by. Without one, all gates are on.
	Channel string
	// Progress, unless nil, is called now and then with the number of objects so far.
	Progress func(objects int)
}

// A Tally counts the objects that [Validate] has read.
type Tally struct {
	Valid, Invalid int
	// Skipped objects are of groups that the project does not define.
	Skipped int
	// Updates are the objects that were judged against an old one.
	Updates int
}

// Validate judges manifests as an API server with the project's CRDs would, using that server's
// code and no cluster. A finding in a manifest has the file's path as it was given. If the project
// itself has errors, such as a CRD that cannot be installed, those are the findings, and no
// manifest is read.
func Validate(dir string, options ValidateOptions) (_ Tally, _ Findings, err error) {
	defer catch(&err)
	sources, old, err := options.sources()
	if err != nil {
		return Tally{}, nil, err
	}
	p, list, err := open(dir)
	if err != nil {
		return Tally{}, nil, err
	}
	if list.Failed() {
		return Tally{}, publish(p.root, list), nil
	}
	judge, list, err := p.installed(options.Channel)
	if err != nil {
		return Tally{}, nil, err
	}
	if list.Failed() {
		return Tally{}, publish(p.root, list), nil
	}
	report, err := validate.Run(judge.api, judge.rules, sources, old, options.Progress)
	if err != nil {
		return Tally{}, nil, err
	}
	var findings Findings
	for _, f := range report.Findings {
		findings = append(findings, Finding{
			File: filepath.FromSlash(f.Pos.File), Line: f.Pos.Line, Column: f.Pos.Col,
			Severity: Severity(f.Severity), Rule: f.Rule, Message: f.Message, Field: f.Field,
		})
	}
	return Tally{report.Valid, report.Invalid, report.Skipped, report.Updates}, findings, nil
}

// installed returns the edition of a channel, or the whole for none, and what Generate has to say of
// its CRDs. No verdict holds under a CRD that a cluster refuses.
func (p *project) installed(channel string) (edition, diag.List, error) {
	judge, channels := edition{api: p.api, rules: p.rules}, p.api.Settings.Channels
	if channel != "" {
		named, err := findChannel(channels, channel)
		if err != nil {
			return edition{}, nil, err
		}
		channels = []model.Channel{named}
	}
	editions, findings := p.editions(channels)
	if findings.Failed() {
		return edition{}, findings, nil
	}
	for _, e := range editions {
		_, more := crd.Emit(e.api, e.rules)
		findings = append(findings, more...)
	}
	if channel != "" {
		judge = editions[0]
	}
	return judge, findings, nil
}

func (o ValidateOptions) sources() (sources, old []manifest.Source, err error) {
	if slices.Contains(o.Paths, manifest.Stdin) && slices.Contains(o.Old, manifest.Stdin) {
		return nil, nil, errors.New("standard input cannot hold both the new and the old objects; put one side in a file")
	}
	if sources, err = manifest.Sources(o.Paths, o.Stdin); err != nil {
		return nil, nil, err
	}
	old, err = manifest.Sources(o.Old, o.Stdin)
	return sources, old, err
}

func findChannel(channels []model.Channel, name string) (model.Channel, error) {
	var names []string
	for _, c := range channels {
		if c.Name == name {
			return c, nil
		}
		names = append(names, c.Name)
	}
	if names == nil {
		return model.Channel{}, fmt.Errorf("there is no channel %q, as apigen.cue defines none", name)
	}
	return model.Channel{}, fmt.Errorf("there is no channel %q among %s%s", name, strings.Join(names, ", "), diag.Suggest(name, names))
}

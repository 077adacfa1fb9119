package gen

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/gosrc"
)

// ImportGoOptions say what [ImportGo] reads, and what it may overwrite.
type ImportGoOptions struct {
	// Packages are patterns as the go command takes them, such as "./api/..." or an import path.
	Packages []string
	// Bind makes the CUE refer to the existing Go types, so that none is generated. Kubernetes' own
	// packages then replace apigen's bindings in this project.
	Bind bool
	// Force allows it to overwrite files, and in place to change those that have uncommitted changes.
	Force bool
	// InPlace moves the packages to CUE where they are: it writes the CUE and apigen.cue, takes the
	// generated declarations out of the Go files, and generates. It does so only if the module then
	// compiles, its Go API stays compatible, and its CRDs give the same verdicts.
	InPlace bool
	// DryRun, with InPlace, makes all checks and returns the changes without making them.
	DryRun bool
	// Progress, unless nil, is told of each step as it starts.
	Progress func(step string)
}

// ImportGo writes CUE for Go types with kubebuilder markers, below the folder api of the project that
// dir lies in, or in place. It runs the go command in dir. It first generates from the CUE, and warns of all that the
// CRDs and the generated Go will not keep. It writes nothing if there is an error or the findings have failed.
func ImportGo(dir string, options ImportGoOptions) (_ Changes, _ Findings, err error) {
	defer catch(&err)
	if options.InPlace && options.Bind || options.DryRun && !options.InPlace {
		return Changes{}, nil, errors.New("an import in place cannot bind, and no other has a dry run")
	}
	root, err := findRoot(dir)
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return Changes{}, nil, err
	}
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	g := &goImport{ImportGoOptions: options, root: root, request: gosrc.Options{Root: root, Dir: dir, Patterns: options.Packages, Bind: options.Bind}}
	if options.InPlace {
		return g.move()
	}
	if err := g.settle(); err != nil || g.found.Failed() {
		return Changes{}, publish("", g.found), err
	}
	return g.write()
}

// A goImport is one run of [ImportGo].
type goImport struct {
	ImportGoOptions
	root    string
	before  *project
	request gosrc.Options
	// fitDescriptions is set once a CRD has been too large with all of them.
	fitDescriptions bool

	// The rest is the latest attempt. found has absolute paths. There is no trial if that has failed,
	// nor for bindings alone.
	result gosrc.Result
	found  diag.List
	trial  *trial
	// goFiles are those of the packages after a move.
	goFiles map[string][]byte
}

// settle drafts and tries the CUE, and goes on for as long as another draft would do better.
func (g *goImport) settle() error {
	g.before, g.request.NoKubernetesEnums = openIfAny(g.root), true
	if api := g.before.api; api != nil {
		g.request.Existing = api.Packages
		g.request.NoKubernetesEnums = !api.Settings.KubernetesEnums || !gosrc.UsesBindings(api.Packages)
		if g.InPlace {
			g.request.GoDir = filepath.Join(g.root, api.Settings.Go.Dir)
		}
	}
	g.Progress("compiling and reading " + strings.Join(g.Packages, " "))
	program, found, err := gosrc.Load(g.request)
	if g.found = found; program == nil {
		return err
	}
	g.Progress("generating from the CUE")
	for {
		if g.result, g.found, err = program.Convert(g.request); err != nil || g.found.Failed() {
			return err
		}
		if len(g.result.Files) == 0 {
			return fmt.Errorf("%s has no exported type that JSON can hold", strings.Join(g.Packages, " "))
		}
		if g.Bind && g.result.Originals == nil {
			return nil
		}
		if err := g.try(); err != nil || !g.amend() {
			return err
		}
	}
}

func (g *goImport) try() (err error) {
	draft := g.result.Draft
	if g.InPlace {
		err = g.prepareMove(&draft)
	} else {
		err = draft.CheckPaths(importer.Existing{Root: g.root, API: g.before.api})
	}
	if err != nil {
		return err
	}
	if g.fitDescriptions {
		draft.Settings = append(draft.Settings, `crd: descriptions: "fit"`)
	}
	if g.opensEnums() {
		draft.Settings = append(draft.Settings, "", "// As under controller-gen, a string such as a pull policy admits any value. Remove this to admit only Kubernetes' own.", "kubernetesEnums: false")
	}
	g.trial, err = tryDraft(g.root, draft)
	return err
}

// opensEnums reports whether the import has to set kubernetesEnums.
func (g *goImport) opensEnums() bool {
	return g.result.UsesEnums && g.request.NoKubernetesEnums && !g.hasSetting("kubernetesEnums")
}

// hasSetting reports whether apigen.cue names a setting outside a comment.
func (g *goImport) hasSetting(name string) bool {
	for line := range strings.Lines(string(readSource(filepath.Join(g.root, load.SettingsFile)))) {
		if code, _, _ := strings.Cut(line, "//"); strings.Contains(code, name+":") {
			return true
		}
	}
	return false
}

// amend changes the request after a trial, and reports whether there was a reason to.
func (g *goImport) amend() bool {
	tooLarge := slices.DeleteFunc(slices.Clone(g.result.Originals), func(o importer.Original) bool {
		return slices.Contains(g.request.NoCRD, o.CRD.Name) || !slices.ContainsFunc(g.trial.findings, func(f diag.Finding) bool {
			return f.Rule == "crd-too-large" && strings.Contains(f.Message, " "+o.CRD.Name+" ")
		})
	})
	switch {
	case len(tooLarge) > 0 && !g.fitDescriptions && !g.result.NoDescriptions && !g.hasSetting("descriptions"):
		g.fitDescriptions = true
	case len(tooLarge) > 0:
		for _, o := range tooLarge {
			g.request.NoCRD = append(g.request.NoCRD, o.CRD.Name)
		}
	case g.trial.findings.Failed() && g.result.RestatesRules:
		// controller-gen also puts those rules where the server refuses them. Their lack will be reported.
		g.request.NoUpstreamRules = true
	default:
		return g.InPlace && g.keepMismatches()
	}
	return true
}

func (g *goImport) mismatches() []gosrc.Mismatch {
	if g.trial.api == nil {
		return nil
	}
	var files []fileset.File
	for _, folder := range g.trial.folders {
		if folder.Dir == g.trial.api.Settings.Go.Dir {
			files = append(files, folder.Files...)
		}
	}
	return g.result.Mismatches(g.trial.api, files)
}

// settingsFindings explain the settings that the import has chosen.
func (g *goImport) settingsFindings() (found diag.List) {
	at := diag.Pos{File: filepath.Join(g.root, load.SettingsFile)}
	if g.opensEnums() {
		found.Warnf(at, "import-enums", "as before, the CRDs admit any string where Kubernetes' types list their values; to refuse others, remove kubernetesEnums: false")
	}
	if g.fitDescriptions {
		found.Warnf(at, "import-too-large", "a CRD is too large for a cluster with all its descriptions, so crd.descriptions is \"fit\"")
	}
	for _, name := range g.request.NoCRD {
		found.Warnf(at, "import-too-large", "no cluster could store the CRD %s, so its kind has crd: false; to get one, open its largest fields with {...} @go(type=#T)", name)
	}
	return found
}

// write ends an import that is not in place.
func (g *goImport) write() (Changes, Findings, error) {
	if g.trial == nil {
		changes, findings, err := importTypes(g.root, g.Force, g.result.Draft)
		return changes, append(publish("", g.found), findings...), err
	}
	explained := func(pos diag.Pos, rules ...string) bool {
		return slices.ContainsFunc(g.found, func(cause diag.Finding) bool {
			return cause.Pos.File == pos.File && cause.Pos.Line == pos.Line && slices.Contains(rules, cause.Rule)
		})
	}
	for _, m := range g.mismatches() {
		if !slices.ContainsFunc(g.found, func(cause diag.Finding) bool {
			return cause.Pos.File == m.Pos.File && strings.HasPrefix(cause.Rule, "import-go-") && strings.HasPrefix(cause.Message, m.Name+".")
		}) && !explained(m.Pos, "import-go-type") {
			g.found.Warnf(m.Pos, "import-go-type", "the generated %s has %s; --in-place keeps such a type in Go", m.Name, m.How)
		}
	}
	chosen := g.settingsFindings()
	changes, findings, err := finishImport(g.root, g.Force, g.before, g.trial)
	// A difference whose cause has been named at its line is no news.
	findings = slices.DeleteFunc(findings, func(f Finding) bool {
		return f.Rule == "import-difference" && explained(diag.Pos{File: filepath.ToSlash(f.File), Line: f.Line}, f.Rule, "import-recursion")
	})
	if !findings.Failed() {
		g.found = append(g.found, chosen...)
	}
	return changes, append(publish("", g.found), findings...), err
}

// importTypes writes types from which nothing generates until a kind uses them. So the trial names
// their folders as its sources.
func importTypes(root string, force bool, draft importer.Draft) (Changes, Findings, error) {
	if clashes := overwritten(root, draft.Files); clashes != nil && !force {
		return Changes{}, publish(root, clashes), nil
	}
	var sources []string
	for _, f := range draft.Files {
		if dir := strconv.Quote(path.Dir(f.Path)); strings.HasPrefix(f.Path, importer.Dir+"/") && !slices.Contains(sources, dir) {
			sources = append(sources, dir)
		}
	}
	var findings Findings
	if sources != nil {
		settings := []fileset.File{{Path: load.SettingsFile, Data: []byte("sources: [" + strings.Join(sources, ", ") + "]")}}
		trial, err := inCopy(root, func(copied string) (*trial, error) { return try(copied, draft, settings) })
		if err != nil {
			return Changes{}, nil, err
		}
		if draft, findings = trial.draft, publish(root, trial.findings); findings.Failed() {
			return Changes{}, findings, nil
		}
	}
	changes, err := scaffold(root, nil, draft.Files...)
	return changes, findings, err
}

package gen

import (
	"bytes"
	"cmp"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	"k8s.io/apimachinery/pkg/util/validation"

	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/templates/starter"
)

// InitOptions name the API of a new project.
type InitOptions struct {
	// Group is "demo.example.com" and Kind is "Widget", unless given.
	Group, Kind string
}

// Init starts a project in dir, with settings and a small API that generates as it stands. It also
// writes apigen's vocabulary to cue.mod/gen/apigen.dev, for CUE's own tools, and adds
// apimachinery to a go.mod in dir that lacks it.
//
// If dir lies in a project already, Init only brings that project's copy of the vocabulary up to date,
// and started is false. It overwrites nothing else.
func Init(dir string, options InitOptions) (_ Changes, started bool, err error) {
	defer catch(&err)
	group, kind := cmp.Or(options.Group, starter.Group), cmp.Or(options.Kind, starter.Kind)
	if err := checkNames(group, kind); err != nil {
		return Changes{}, false, err
	}
	root, err := findRoot(dir)
	if err != nil {
		return Changes{}, false, err
	}
	var seeds, replacing []fileset.File
	if started = !isProject(root); started {
		if seeds, err = starterFiles(group, kind); err != nil {
			return Changes{}, false, err
		}
		replacing = requireApimachinery(root)
	}
	changes, err := scaffold(root, seeds, replacing...)
	return changes, started && err == nil, err
}

// requireApimachinery returns root's go.mod with apimachinery added, if it lacks that. Left to itself,
// "go mod tidy" takes the newest release, and fails if that needs a newer Go than the user has.
func requireApimachinery(root string) []fileset.File {
	const apimachinery = "k8s.io/apimachinery"
	file, err := modfile.Parse("go.mod", readSource(filepath.Join(root, "go.mod")), nil)
	if err != nil || file.Module == nil || slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return r.Mod.Path == apimachinery }) {
		return nil
	}
	release := golang.OldestModules
	if file.Go != nil && version.Compare("go"+file.Go.Version, "go"+golang.BindingsGo) >= 0 {
		release = golang.BindingsModules
	}
	file.AddNewRequire(apimachinery, release, false)
	return []fileset.File{{Path: "go.mod", Data: modfile.Format(file.Syntax)}}
}

// scaffold writes the seeds below root, and the vocabulary into the CUE module around root. Unlike
// the seeds, the files of replacing overwrite what is there.
func scaffold(root string, seeds []fileset.File, replacing ...fileset.File) (Changes, error) {
	module := moduleRoot(root)
	moduleFile, replaced := scaffolding(root, replacing)
	files := []fileset.File{moduleFile}
	for _, f := range seeds {
		files = append(files, fileset.File{Path: rebase(f.Path, root, module), Data: f.Data})
	}
	changes, err := fileset.Scaffold(module, files, "cue.mod/gen/apigen.dev", replaced)
	if err != nil {
		return Changes{}, err
	}
	for _, names := range [][]string{changes.Created, changes.Updated, changes.Removed} {
		for i, name := range names {
			names[i] = rebase(name, module, root)
		}
	}
	return Changes{root, changes.Created, changes.Updated, changes.Removed}, nil
}

// scaffolding returns the file that starts a CUE module, and the given files with the vocabulary. Their
// paths are from the CUE module around root.
func scaffolding(root string, files []fileset.File) (moduleFile fileset.File, replaced []fileset.File) {
	module := moduleRoot(root)
	for _, f := range files {
		replaced = append(replaced, fileset.File{Path: rebase(f.Path, root, module), Data: f.Data})
	}
	// CUE's tools would unify apigen's bindings with the project's own.
	rebound := exists(filepath.Join(module, source.OwnBindings)) ||
		slices.ContainsFunc(replaced, func(f fileset.File) bool { return strings.HasPrefix(f.Path, source.OwnBindings+"/") })
	for _, f := range load.Vocabulary() {
		if !rebound || !strings.HasPrefix(f.Path, source.Builtin+"k8s/") {
			replaced = append(replaced, fileset.File{Path: path.Join("cue.mod/gen", f.Path), Data: f.Data})
		}
	}
	data, _ := starter.FS.ReadFile(starter.ModuleFile) // it is embedded
	return fileset.File{Path: starter.ModuleFile, Data: data}, replaced
}

// rebase turns a path that starts at one folder into one that starts at another.
func rebase(name, from, to string) string {
	rebased, _ := filepath.Rel(to, filepath.Join(from, name)) // one of the folders holds the other
	return filepath.ToSlash(rebased)
}

func checkNames(group, kind string) error {
	// The CRD's name has the plural before the group, and the kind of a list is a DNS label.
	const longestGroup, longestKind = 253 - 64, 63 - len("List")
	switch {
	case len(validation.IsDNS1123Subdomain(group)) > 0 || !strings.Contains(group, ".") || len(group) > longestGroup:
		return fmt.Errorf("%q cannot be a group; use a domain name in lower case, such as backup.example.com", group)
	case apihelpers.IsProtectedCommunityGroup(group):
		return fmt.Errorf("the group %s belongs to the Kubernetes project, whose approval its CRDs need; start with a domain of your own", group)
	case !regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`).MatchString(kind) || len(kind) > longestKind:
		return fmt.Errorf("%q cannot be a kind; use up to %d letters and digits that start with a capital, such as Backup", kind, longestKind)
	}
	return nil
}

// isProject reports whether root has settings, which are optional, or else CUE that imports apigen's.
func isProject(root string) bool {
	if exists(filepath.Join(root, load.SettingsFile)) {
		return true
	}
	found := false
	walkSources(root, func(name string, entry fs.DirEntry) error {
		if entry.IsDir() && (entry.Name() == "cue.mod" || exists(filepath.Join(name, load.SettingsFile))) {
			return fs.SkipDir
		}
		if filepath.Ext(name) == ".cue" && bytes.Contains(readSource(name), []byte(`"apigen.dev/`)) {
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// starterFiles returns the settings and the API of a new project.
func starterFiles(group, kind string) ([]fileset.File, error) {
	quoted := strconv.Quote(group)
	// The group's first label would name a folder that Go treats specially.
	if label, _, _ := strings.Cut(group, "."); label == "internal" || label == "vendor" {
		quoted += "\n\tgoDir: " + strconv.Quote(label+"api/v1")
	}
	inText := strings.NewReplacer(strconv.Quote(starter.Group), quoted, starter.Group, group, starter.Kind, kind)
	inPath := strings.NewReplacer(strings.ToLower(starter.Kind), strings.ToLower(kind))
	var files []fileset.File
	err := fs.WalkDir(starter.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == starter.ModuleFile {
			return err
		}
		data, err := starter.FS.ReadFile(name)
		files = append(files, fileset.File{Path: inPath.Replace(name), Data: []byte(inText.Replace(string(data)))})
		return err
	})
	return files, err
}

// Package godep finds the apigen project in a Go dependency, wherever the go command would build it from.
// It downloads nothing.
package godep

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// A Project is a library on disk.
type Project struct {
	Root string
	// Output is the import path of its Go output, if it was unpacked from there. Then Close removes it.
	Output  string
	scratch string
}

// Close removes what Find has unpacked.
func (p Project) Close() {
	if p.scratch != "" {
		_ = os.RemoveAll(p.scratch) // it is a temporary folder
	}
}

// Find returns the project with an import path, as the Go module around dir sees it.
func Find(dir, importPath, settingsFile string) (Project, error) {
	home, found := source.Nearest(dir, "go.mod")
	if !found {
		return Project{}, errors.New(`this project is in no Go module; run "go mod init"`)
	}
	archive, output, isVendored := vendored(home, importPath)
	if archive != "" {
		return unpack(archive, output, settingsFile)
	}
	root, err := download(home, importPath)
	switch archive = filepath.Join(root, model.SourcePackage, model.SourceArchive); {
	case err != nil && isVendored:
		return Project{}, fmt.Errorf(`vendor has its Go but not its CUE, which comes along if the library sets go: library: true; %w`, err)
	case err != nil:
		return Project{}, err
	case !source.Exists(filepath.Join(root, settingsFile)) && source.Exists(archive):
		return unpack(archive, importPath, settingsFile)
	}
	return Project{Root: root}, nil
}

// vendored returns the archive of a library's CUE under vendor, and the import path of its Go output.
func vendored(home, importPath string) (archive, output string, hasGo bool) {
	top, found := source.Nearest(home, "vendor/modules.txt")
	list, err := os.ReadFile(filepath.Join(top, "vendor/modules.txt"))
	if !found || err != nil {
		return "", "", false
	}
	// The modules above one are other people's, unless they share a workspace.
	if top != home && !source.Exists(filepath.Join(top, "go.work")) {
		return "", "", false
	}
	inModule := false
	for line := range strings.Lines(string(list)) {
		switch words := strings.Fields(line); {
		case len(words) > 1 && words[0] == "#":
			inModule = strings.HasPrefix(importPath+"/", words[1]+"/")
		case len(words) == 1 && inModule && strings.HasPrefix(words[0]+"/", importPath+"/"):
			hasGo = true
			if archive = filepath.Join(top, "vendor", words[0], model.SourceArchive); path.Base(words[0]) == model.SourcePackage && source.Exists(archive) {
				return archive, path.Dir(words[0]), true
			}
		}
	}
	return "", "", hasGo
}

// download returns the folder of an import path in the module cache, a replacement or the workspace.
func download(home, importPath string) (string, error) {
	var complaint string
	for name := importPath; name != "."; name = path.Dir(name) {
		list := exec.Command("go", "list", "-mod=readonly", "-m", "-e", "-json", "--", name)
		list.Dir, list.Env = home, append(os.Environ(), "GOPROXY=off", "GONOPROXY=none")
		out, err := list.Output()
		var module struct{ Version, Dir string }
		if exit, failed := errors.AsType[*exec.ExitError](err); failed && complaint == "" {
			complaint, _, _ = strings.Cut(string(exit.Stderr), "\n")
		} else if err != nil && !failed {
			return "", fmt.Errorf("finding it takes the go command: %w", err)
		}
		_ = json.Unmarshal(out, &module) // it prints nothing for some modules that it lacks
		if dir := filepath.Join(module.Dir, strings.TrimPrefix(importPath, name)); module.Dir != "" && source.Exists(dir) {
			return dir, nil
		} else if module.Dir != "" {
			return "", fmt.Errorf("the module %s has no such folder; correct the path", name)
		} else if module.Version != "" {
			return "", fmt.Errorf(`it is not in Go's module cache; run "go mod download %s"`, name)
		}
	}
	if complaint != "" {
		return "", fmt.Errorf(`run "go get %s" and "go mod download" (%s)`, importPath, complaint)
	}
	return "", fmt.Errorf(`go.mod does not require it; run "go get %s"`, importPath)
}

func unpack(name, output, settingsFile string) (p Project, err error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return p, err
	}
	archive := txtar.Parse(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	root := ""
	for i, f := range archive.Files {
		archive.Files[i].Data = bytes.ReplaceAll(bytes.TrimPrefix(f.Data, []byte("\t")), []byte("\n\t"), []byte("\n"))
		if path.Base(f.Name) == settingsFile {
			root = path.Dir(f.Name)
		}
	}
	// The search for cue.mod and go.mod ends at a repository's top.
	archive.Files = append(archive.Files, txtar.File{Name: ".git"})
	files, err := txtar.FS(archive)
	if err != nil || root == "" {
		return p, fmt.Errorf(`%s is damaged; run "go mod vendor"`, model.SourceArchive)
	}
	if p.scratch, err = os.MkdirTemp("", "apigen-library-"); err != nil {
		return p, err
	}
	p.Root, p.Output = filepath.Join(p.scratch, root), output
	if err = os.CopyFS(p.scratch, files); err != nil {
		p.Close()
	}
	return p, err
}

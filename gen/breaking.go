package gen

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/tool/breaking"
	"apigen.dev/apigen/gen/internal/tool/breaking/gitref"
)

// Breaking finds the changes that hurt stored objects, API clients or Go callers, between an earlier
// edition of the project and the one in dir. Against is the root folder of that edition, or a ref of
// the git repository that the project is in.
//
// A break is an [Error] and a risk a [Warning], each with its [Impact]. Those that breaking.accept
// in apigen.cue lists are only counted. A schema that is refused has only its own errors.
func Breaking(dir, against string) (_ Findings, accepted int, err error) {
	defer catch(&err)
	p, list, err := open(dir)
	if err != nil {
		return nil, 0, err
	}
	if list.Failed() {
		return publish(p.root, list), 0, nil
	}
	before, err := baseline(p.root, against)
	if err != nil {
		return nil, 0, err
	}
	changes, accepted := breaking.Compare(before, p.api)
	var findings Findings
	for _, change := range changes {
		f := publish(p.root, diag.List{change.Diag()})[0]
		if hurts := change.Rule.Hurts; hurts != 0 {
			f.Impact = &Impact{At: change.At, Hurts: hurts.IDs(), Channels: change.Channels, Example: json.RawMessage(change.Example)}
		}
		findings = append(findings, f)
	}
	return findings, accepted, nil
}

// baseline loads the edition that against names, for the project at root.
func baseline(root, against string) (*model.API, error) {
	var commit string
	repository, gitErr := gitref.Open(root)
	if gitErr == nil {
		commit = repository.Commit(against)
	}
	info, statErr := os.Stat(against)
	switch isDir := statErr == nil && info.IsDir(); {
	case isDir && commit != "":
		return nil, fmt.Errorf("%q is both a folder and a git ref; write %q for the folder or %q for the ref", against, "./"+against, against+"~0")
	case isDir:
		return loadBaseline(against, root, "in "+against)
	case commit != "":
		return loadCommit(repository, commit, against, root)
	case errors.Is(gitErr, gitref.ErrNoRepository):
		return nil, fmt.Errorf("%q is no folder, and the project is not in a git repository; name the folder of an earlier revision", against)
	case gitErr != nil:
		return nil, fmt.Errorf("%q is no folder, and git cannot look for it: %w", against, gitErr)
	}
	return nil, fmt.Errorf("%q is neither a folder nor a git ref; a shallow clone, as in CI, has to fetch it first", against)
}

func loadCommit(repository *gitref.Repository, commit, ref, current string) (*model.API, error) {
	scratch, err := os.MkdirTemp("", "apigen-breaking-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := repository.Export(commit, scratch); err != nil {
		return nil, err
	}
	root := filepath.Join(scratch, filepath.FromSlash(repository.Prefix))
	if _, err := os.Stat(root); err != nil {
		return nil, fmt.Errorf("there is no CUE below %s at %s; if the project has moved, check that ref out and name its folder", repository.Prefix, ref)
	}
	return loadBaseline(root, current, "at "+ref)
}

// loadBaseline does not look for apigen.cue above root: it might find the new edition's.
func loadBaseline(root, current, where string) (*model.API, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	api, list, err := load.Edition(root, current)
	if err != nil {
		return nil, fmt.Errorf("cannot load the project %s: %w", where, err)
	}
	var faults []error
	for _, f := range list.Sorted() {
		if f.Severity == diag.Error {
			faults = append(faults, errors.New(f.String()))
		}
	}
	if len(faults) > 0 {
		return nil, fmt.Errorf("cannot compare with the project %s:\n%w", where, errors.Join(faults...))
	}
	return api, nil
}

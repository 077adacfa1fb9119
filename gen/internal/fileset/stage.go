package fileset

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"apigen.dev/apigen/gen/internal/parallel"
)

// stagedName is where a file's new content waits. The name follows from the target's, so that a later
// run can find it, and is one that neither Go nor kubectl reads.
func stagedName(name string) string {
	sum := sha256.Sum256([]byte(path.Base(name)))
	return path.Join(path.Dir(name), fmt.Sprintf("%s%x.tmp", ownPrefix, sum[:8]))
}

// stage writes each file beside its target. If one fails, none is left.
func (t *tree) stage(files []File) error {
	folders, names, errs := make([]*os.Root, len(files)), make([]string, len(files)), make([]error, len(files))
	for i, f := range files {
		folders[i], names[i], errs[i] = t.reachOrMake(stagedName(f.Path))
	}
	parallel.Each(len(files), func(i int) {
		if errs[i] != nil {
			return
		}
		// Whatever has the name is replaced, and never written through.
		if errs[i] = writeIn(folders[i], names[i], os.O_EXCL, files[i].Data); errors.Is(errs[i], fs.ErrExist) {
			errs[i] = cmp.Or(folders[i].Remove(names[i]), writeIn(folders[i], names[i], os.O_EXCL, files[i].Data))
		}
	})
	for i, err := range errs {
		if err != nil {
			t.unstage(files)
			return fmt.Errorf("%w; nothing was changed", failure("write", files[i].Path, err))
		}
	}
	return nil
}

func (t *tree) unstage(files []File) {
	for _, f := range files {
		_ = t.remove(stagedName(f.Path)) // the next run tries again
	}
}

// probe sees whether the files can be removed, by writing to each of their folders.
func (t *tree) probe(names []string) error {
	probed := map[string]bool{}
	for _, name := range names {
		if probed[path.Dir(name)] {
			continue
		}
		probed[path.Dir(name)] = true
		if err := cmp.Or(t.write(stagedName(name), os.O_EXCL, nil), t.remove(stagedName(name))); err != nil {
			return fmt.Errorf("%w; nothing was changed", failure("remove", name, err))
		}
	}
	return nil
}

// commit removes the obsolete files and puts the staged ones in place, in their order. Removal comes
// first because an obsolete name may differ from a new one only in case.
func (t *tree) commit(staged []File, obsolete []string) error {
	for _, name := range obsolete {
		if err := t.remove(name); err != nil {
			t.unstage(staged)
			return failure("remove", name, err)
		}
	}
	for i, f := range staged {
		folder, rest, err := t.reach(f.Path)
		if err == nil {
			err = folder.Rename(stagedName(rest), rest)
		}
		if err != nil {
			t.unstage(staged[i:])
			return failure("replace", f.Path, err)
		}
	}
	for _, name := range obsolete {
		t.prune(name)
	}
	return nil
}

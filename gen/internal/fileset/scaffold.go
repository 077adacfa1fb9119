package fileset

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
)

// Scaffold writes the files that start a project, which are not outputs and so are in no list. Each
// of seeds is written unless something has its path already. The folder mirror is made to hold just
// the files of mirrored. All paths are relative to root, which has to exist.
func Scaffold(root string, seeds []File, mirror string, mirrored []File) (Changes, error) {
	unlock, err := lock(root)
	if err != nil {
		return Changes{}, err
	}
	defer unlock()
	s := scaffold{disk: newTree(root, ".")}
	defer s.disk.close()

	if err := s.add(seeds, false); err != nil {
		return Changes{}, err
	}
	if err := s.add(mirrored, true); err != nil {
		return Changes{}, err
	}
	if err := s.findStale(mirror, mirrored); err != nil {
		return Changes{}, failure("read", mirror, err)
	}
	if err := s.disk.stage(s.writes); err != nil {
		s.disk.unmake()
		return Changes{}, err
	}
	return s.changes, s.disk.commit(s.writes, s.changes.Removed)
}

type scaffold struct {
	disk    *tree
	writes  []File
	changes Changes
}

func (s *scaffold) add(files []File, replace bool) error {
	for _, f := range files {
		old, err := s.disk.read(f.Path)
		o, blocked := errors.AsType[*obstacle](err)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			s.changes.Created = append(s.changes.Created, f.Path)
		case blocked && (replace || o.path != f.Path):
			return fmt.Errorf("cannot write %s, because %w; move that out of the way", f.Path, o)
		case err != nil && !blocked:
			return failure("read", f.Path, err)
		case !replace || same(old, f.Data):
			continue
		default:
			s.changes.Updated = append(s.changes.Updated, f.Path)
		}
		s.writes = append(s.writes, f)
	}
	return nil
}

func (s *scaffold) findStale(dir string, files []File) error {
	current := map[string]bool{}
	for _, f := range files {
		current[f.Path] = true
	}
	for _, f := range s.writes {
		current[stagedName(f.Path)] = true // staging reuses the name
	}
	folder, _, err := s.disk.reach(path.Join(dir, "*"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return fs.WalkDir(folder.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !current[name] {
			s.changes.Removed = append(s.changes.Removed, name)
		}
		return err
	})
}

package fileset

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
)

// Changes are the differences between files in memory and on disk, by path.
type Changes struct {
	Created, Updated, Removed []string
}

// A plan is what it takes to make the disk agree with a Set.
type plan struct {
	*Set
	disk *tree

	// listed is what earlier runs wrote, and journaled what a killed one was about to write.
	listed, journaled map[string]bool
	interrupted       bool
	// unlisted says that there is no list, and strays are the generated files that it would not explain.
	unlisted bool
	strays   []string

	changes Changes
	// writes ends with the list, if that changes.
	writes   []File
	findings diag.List
}

func (p *plan) listPath() string    { return path.Join(p.out, listName) }
func (p *plan) journalPath() string { return path.Join(p.out, journalName) }

// withPlan calls do with the project locked.
func (s *Set) withPlan(do func(*plan) error) error {
	unlock, err := lock(s.root)
	if err != nil {
		return err
	}
	defer unlock()
	p := &plan{Set: s, disk: newTree(s.root, s.dirs...), listed: map[string]bool{}, journaled: map[string]bool{}}
	defer p.disk.close()
	if err := p.make(); err != nil {
		return err
	}
	return do(p)
}

func (p *plan) make() error {
	if err := p.readRecords(); err != nil {
		return err
	}
	if err := p.findOrphans(); err != nil {
		return err
	}
	removed := map[string]bool{}
	for _, name := range p.changes.Removed {
		removed[fold(name)] = true
	}
	for _, f := range append(slices.Clip(p.files), File{Path: p.listPath(), Data: encodeList(p.files)}) {
		if err := p.compare(f, removed[fold(f.Path)]); err != nil {
			return err
		}
	}
	if !p.findings.Failed() { // an obstacle may be a link, which the search would follow
		p.findStrays()
	}
	return nil
}

// read returns a file's content and whether it exists. It reports what stands in its way.
func (p *plan) read(name string) (data []byte, exists bool, err error) {
	data, err = p.disk.read(name)
	if o, ok := errors.AsType[*obstacle](err); ok {
		p.findings.Errorf(diag.Pos{File: o.path}, "foreign-file",
			"%s is in the way of the output; move it, or name another folder in apigen.cue", o.what)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, false, failure("read", name, err)
	}
	return data, err == nil, nil
}

func (p *plan) readRecords() error {
	list, exists, err := p.read(p.listPath())
	if err != nil {
		return err
	}
	p.unlisted = !exists
	names, err := decodeList(list)
	if err != nil {
		p.findings.Errorf(diag.Pos{File: p.listPath()}, "bad-file-list", "%v", err)
	}
	for _, name := range append(names, p.listPath()) {
		p.listed[name] = true
	}
	journal, exists, err := p.read(p.journalPath())
	p.interrupted = exists
	for _, name := range lines(journal) {
		p.journaled[name] = true
	}
	return err
}

func (p *plan) findOrphans() error {
	candidates := maps.Clone(p.listed)
	maps.Copy(candidates, p.journaled)
	delete(candidates, p.listPath())
	for _, f := range p.files {
		delete(candidates, f.Path)
	}
	for _, name := range slices.Sorted(maps.Keys(candidates)) {
		data, err := p.disk.read(name)
		switch {
		case err == nil && marked(data) && p.Edited != nil && p.Edited(File{name, data}):
			p.keep(name, "it has been edited")
		case err == nil && marked(data):
			p.changes.Removed = append(p.changes.Removed, name)
		case err == nil:
			p.keep(name, "it has lost apigen's mark")
		case errors.Is(err, errOutside):
			if _, err := os.Lstat(absolute(p.root, name)); err == nil {
				p.keep(name, "it lies in none of the output folders")
			}
		case errors.Is(err, fs.ErrPermission):
			return failure("read", name, err)
		}
	}
	return nil
}

func (p *plan) keep(name, reason string) {
	p.findings.Warnf(diag.Pos{File: name}, "kept-file",
		"this file is no longer generated, but stays because %s; delete it if you do not need it", reason)
}

// compare plans one file. If an orphan has its name in another case, what is on disk may be about
// to go.
func (p *plan) compare(f File, recased bool) error {
	old, exists, err := p.read(f.Path)
	switch {
	case err != nil:
		return err
	case !exists:
		p.changes.Created = append(p.changes.Created, f.Path)
	case same(old, f.Data) && !recased:
		return nil
	case p.listed[f.Path] || marked(old):
		p.changes.Updated = append(p.changes.Updated, f.Path)
	default:
		p.findings.Errorf(diag.Pos{File: f.Path}, "foreign-file",
			"an output has this path, but apigen did not write the file; move or delete it, or name another folder in apigen.cue")
	}
	p.writes = append(p.writes, f)
	return nil
}

func marked(data []byte) bool { return bytes.Contains(data, []byte(Mark)) }

// same overlooks the CRLF line ends that Git gives a checkout on Windows, as Git itself does.
func same(onDisk, want []byte) bool {
	return bytes.Equal(onDisk, want) || bytes.Equal(bytes.ReplaceAll(onDisk, []byte("\r\n"), []byte("\n")), want)
}

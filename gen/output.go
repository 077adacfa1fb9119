package gen

import "apigen.dev/apigen/gen/internal/fileset"

// An Output is all that a project generates, in memory. [Generate] makes it.
type Output struct {
	root string
	set  *fileset.Set
}

// A File is one generated file.
type File struct {
	// Path uses slashes and is relative to the project's root, such as "out/openapi/openapi.json".
	Path string
	Data []byte
}

// Changes lists what was done on disk, by paths like those of [File].
type Changes struct {
	// Root is the project's root, an absolute path.
	Root                      string
	Created, Updated, Removed []string
}

// Files returns the files in order of their paths. Their data is shared, and must not be changed.
func (o *Output) Files() []File {
	var files []File
	for _, f := range o.set.Files() {
		files = append(files, File{f.Path, f.Data})
	}
	return files
}

// Write brings the output folders up to date, and removes the files that are no longer generated.
//
// Unchanged files are not touched, and the others are replaced atomically. If a file that apigen did
// not write is in the way, the findings fail and nothing is written. Several processes may write at
// once.
func (o *Output) Write() (_ Changes, _ Findings, err error) {
	defer catch(&err)
	changes, findings, err := o.set.Write()
	return Changes{o.root, changes.Created, changes.Updated, changes.Removed}, publish(o.root, findings), err
}

// Check writes nothing, and has a finding for each file that Write would change, create or remove.
// Their rules are "changed-file", "missing-file" and "orphaned-file".
func (o *Output) Check() (_ Findings, err error) {
	defer catch(&err)
	findings, err := o.set.Check()
	return publish(o.root, findings), err
}

package validate

import (
	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/manifest"
	"apigen.dev/apigen/gen/internal/parallel"
)

// A batch is full at either limit. Both are large enough to keep the processors busy, and small
// enough for progress to move.
const (
	batchBytes   = 1 << 20
	batchObjects = 512
)

// An entry is an object and how it came in.
type entry struct {
	manifest.Object
	// found is its source's Found.
	found bool
}

type document struct {
	*manifest.Document
	found bool
}

// read hands the objects of the sources to use, a batch at a time, and records what is unreadable.
func (j *judge) read(sources []manifest.Source, use func([]entry)) error {
	var batch []document
	size := 0
	for _, source := range sources {
		documents, findings, err := source.Documents()
		if err != nil {
			return err
		}
		j.add(findings)
		for i, d := range documents {
			documents[i] = nil // a document keeps its syntax tree
			batch, size = append(batch, document{d, source.Found}), size+d.Size()
			if size >= batchBytes || len(batch) >= batchObjects {
				use(j.parse(batch))
				batch, size = nil, 0
			}
		}
	}
	use(j.parse(batch))
	return nil
}

func (j *judge) parse(batch []document) []entry {
	objects, findings := make([][]manifest.Object, len(batch)), make([]diag.List, len(batch))
	parallel.Each(len(batch), func(i int) { objects[i], findings[i] = batch[i].Parse() })
	var entries []entry
	for i, d := range batch {
		for n, f := range findings[i] {
			if d.found && f.Rule == manifest.NotAManifest && objects[i] == nil {
				findings[i][n].Severity = diag.Warning // such as a list of JSON patches
			}
		}
		j.add(findings[i])
		for _, o := range objects[i] {
			entries = append(entries, entry{o, d.found})
		}
	}
	return entries
}

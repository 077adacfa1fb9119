package manifest

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"apigen.dev/apigen/gen/internal/diag"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// A Source is a file, or standard input.
type Source struct {
	// Name is the path as it was given or found, or "<stdin>".
	Name string
	// Found marks a file that was not named itself, but lies in a folder that was.
	Found bool
	stdin io.Reader
}

// Sources lists the files at the paths, each once. Of a folder it takes the .yaml, .yml and .json
// files at any depth, except hidden ones.
func Sources(paths []string, stdin io.Reader) ([]Source, error) {
	var sources []Source
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := sourcesAt(path, stdin)
		if err != nil {
			return nil, err
		}
		for _, s := range found {
			key, err := filepath.Abs(s.Name)
			if err != nil {
				return nil, err
			}
			if !seen[key] {
				seen[key] = true
				sources = append(sources, s)
			}
		}
	}
	return sources, nil
}

func sourcesAt(path string, stdin io.Reader) ([]Source, error) {
	if path == Stdin && stdin != nil {
		return []Source{{Name: diag.Stdin, stdin: stdin}}, nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []Source{{Name: path}}, err
	}
	var sources []Source
	root := filepath.Clean(path) + string(filepath.Separator) // the separator follows a link
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && name != root && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return filepath.SkipDir
		case err != nil || hidden || !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
			return err
		}
		info, err := os.Stat(name)
		if err == nil && info.Mode().IsRegular() {
			sources = append(sources, Source{Name: name, Found: true})
		}
		return err
	})
	return sources, err
}

// Documents reads the source and splits it. The error is the system's.
func (s Source) Documents() ([]*Document, diag.List, error) {
	in := s.stdin
	if in == nil {
		file, err := os.Open(s.Name)
		if err != nil {
			return nil, nil, err
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil && info.Size() > MaxFile {
			return nil, s.tooLarge(), nil
		}
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), MaxFile+1))
	if err != nil {
		return nil, nil, fmt.Errorf("reading %s: %w", s.Name, err)
	}
	if len(data) > MaxFile {
		return nil, s.tooLarge(), nil
	}
	documents, findings := Split(filepath.ToSlash(s.Name), data)
	return documents, findings, nil
}

func (s Source) tooLarge() (findings diag.List) {
	findings.Errorf(diag.Pos{File: filepath.ToSlash(s.Name)}, TooLarge, "the file is past the limit of %d MiB; split it", MaxFile>>20)
	return findings
}

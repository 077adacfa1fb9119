package fileset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	listName = ownPrefix + "files"
	// The journal has one path a line, and exists only while a run writes or after it was killed.
	journalName = ownPrefix + "journal"

	formatLine = "format 1"
)

// encodeList returns the list of written files. Projects commit it, so every later release reads:
//
//	# comments
//	format 1
//	out/crd/backup.example.com_backups.yaml
func encodeList(files []File) []byte {
	return []byte("# " + Mark + "\n" +
		"# The files that apigen wrote, by which it finds obsolete ones. Commit it with them.\n" +
		formatLine + "\n" + encodePaths(files))
}

func encodePaths(files []File) string {
	var b strings.Builder
	for _, f := range files {
		b.WriteString(f.Path + "\n")
	}
	return b.String()
}

// decodeList returns the listed paths. They may be anything, such as the markers of a merge conflict.
func decodeList(data []byte) ([]string, error) {
	all := lines(data)
	at := slices.IndexFunc(all, func(line string) bool { return strings.HasPrefix(line, "format ") })
	switch {
	case len(all) == 0:
		return nil, nil
	case at < 0:
		return nil, errors.New("this is not apigen's list of written files; move or delete it, and apigen writes a new one")
	case strings.TrimSpace(all[at]) != formatLine:
		return nil, fmt.Errorf("the list has %q, but this apigen knows only %q; upgrade apigen", all[at], formatLine)
	}
	return all[at+1:], nil
}

func lines(data []byte) []string {
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
}

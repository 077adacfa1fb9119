package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"

	"apigen.dev/apigen/gen/internal/diag"
)

// A Document is one of YAML, or one value of a stream of JSON. It is safe for concurrent use.
type Document struct {
	start  diag.Pos
	text   []byte
	isJSON bool
	// tree has the positions. It is nil if the text does not parse.
	tree func() *yaml.Node
	wide func() []wideRune
	// garbled says that the text had bytes that are no UTF-8. As in kubectl, U+FFFD stands for them.
	garbled bool
}

const replacement = string(utf8.RuneError)

func newDocument(start diag.Pos, text []byte, isJSON bool) *Document {
	d := &Document{start: start, text: text, isJSON: isJSON, garbled: !utf8.Valid(text)}
	if d.garbled {
		d.text = bytes.ToValidUTF8(text, []byte(replacement))
	}
	d.tree, d.wide = sync.OnceValue(d.parseTree), sync.OnceValue(d.findWideRunes)
	return d
}

// Size is the length of the document's text.
func (d *Document) Size() int { return len(d.text) }

// Start returns the position of the document's first line.
func (d *Document) Start() diag.Pos { return d.start }

// Split cuts UTF-8 text into documents. What starts like JSON and is none is YAML in flow style.
func Split(file string, data []byte) ([]*Document, diag.List) {
	if kyaml.IsJSONBuffer(data) {
		if documents, ok := splitJSON(file, data); ok {
			return documents, nil
		}
	}
	return splitYAML(file, data)
}

func splitJSON(file string, data []byte) ([]*Document, bool) {
	var documents []*Document
	decoder := json.NewDecoder(bytes.NewReader(data))
	pos, done := diag.Pos{File: file, Line: 1, Col: 1}, 0
	for {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return documents, errors.Is(err, io.EOF)
		}
		start := int(decoder.InputOffset()) - len(value)
		pos, done = advance(pos, data[done:start]), start
		documents = append(documents, newDocument(pos, data[start:start+len(value)], true))
	}
}

func advance(pos diag.Pos, over []byte) diag.Pos {
	if last := bytes.LastIndexByte(over, '\n'); last >= 0 {
		return diag.Pos{File: pos.File, Line: pos.Line + bytes.Count(over, []byte("\n")), Col: len(over) - last}
	}
	pos.Col += len(over)
	return pos
}

// splitYAML cuts at each line that starts with "---". Kubernetes' reader does the same, but does
// not tell where.
func splitYAML(file string, data []byte) (documents []*Document, findings diag.List) {
	first, start, offset, number := 1, 0, 0, 0
	cut := func() {
		if text := data[start:offset]; len(bytes.TrimSpace(text)) > 0 {
			documents = append(documents, newDocument(diag.Pos{File: file, Line: first, Col: 1}, text, false))
		}
	}
	for line := range bytes.Lines(data) {
		number++
		if rest, separates := bytes.CutPrefix(line, []byte("---")); separates {
			if rest = bytes.TrimSpace(rest); len(rest) > 0 && rest[0] != '#' {
				findings.Errorf(diag.Pos{File: file, Line: number, Col: 1}, syntax, `kubectl allows only a comment after "---"; start a new line, and end lines with LF or CRLF`)
				return documents, findings
			}
			cut()
			first, start = number+1, offset+len(line)
		}
		offset += len(line)
	}
	cut()
	return documents, nil
}

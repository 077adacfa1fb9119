package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	kjson "k8s.io/apimachinery/pkg/util/json"
	strictjson "sigs.k8s.io/json"
	kyaml "sigs.k8s.io/yaml"

	"apigen.dev/apigen/gen/internal/diag"
)

// Parse returns the document's objects: none if it is empty, and many if it is a List.
func (d *Document) Parse() ([]Object, diag.List) {
	if findings := d.checkSize(); findings != nil {
		return nil, findings
	}
	toJSON := d.fromYAML
	if d.isJSON {
		toJSON = d.fromJSON
	}
	data, findings := toJSON()
	if findings != nil {
		return nil, findings
	}
	if d.garbled && bytes.Contains(data, []byte(replacement)) { // in a comment it does no harm
		before, _, _ := bytes.Cut(d.text, []byte(replacement))
		findings.Errorf(advance(d.start, before), syntax, "this is not text in UTF-8, and kubectl would store %q for each character that it cannot read; save it as UTF-8", replacement)
		return nil, findings
	}
	var value any
	if err := kjson.Unmarshal(data, &value); err != nil {
		return nil, d.unreadable(err)
	}
	if value == nil {
		return nil, nil
	}
	return d.objects(value, "", len(data))
}

func (d *Document) checkSize() (findings diag.List) {
	switch {
	case len(d.text) > MaxDocument:
		findings.Errorf(d.start, TooLarge, "the document is past the limit of %d MiB; put each object in a document of its own", MaxDocument>>20)
	case len(d.text) > maxValues && countValues(d.text) > maxValues:
		findings.Errorf(d.start, TooLarge, "the document is past the limit of %d lines, commas and opening brackets; put each object in a document of its own", maxValues)
	case !d.isJSON && bytes.Contains(d.text, []byte("&")) && bytes.Contains(d.text, []byte("*")) && d.tree() != nil:
		if expandedSize(d.tree(), map[*yaml.Node]int{}) > MaxDocument {
			findings.Errorf(d.start, TooLarge, "with its aliases expanded, the document is past the limit of %d MiB; use fewer aliases", MaxDocument>>20)
		}
	}
	return findings
}

// maxValues refuses a document of tiny values, which takes gigabytes to parse well within MaxDocument.
const maxValues = 1_500_000

// countValues counts the places where a value may start.
func countValues(text []byte) (n int) {
	for _, start := range []byte("\n,[{") {
		n += bytes.Count(text, []byte{start})
	}
	return n
}

// expandedSize stops counting just past the limit, which is also the size of a cycle. The YAML
// library has a guard too, but counts nodes alone, and so lets a long string be repeated.
func expandedSize(n *yaml.Node, anchored map[*yaml.Node]int) int {
	if n.Alias != nil {
		return anchored[n.Alias]
	}
	if n.Anchor != "" {
		anchored[n] = MaxDocument + 1
	}
	size := len(n.Value) + 1
	for _, child := range n.Content {
		size = min(size+expandedSize(child, anchored), MaxDocument+1)
	}
	if n.Anchor != "" {
		anchored[n] = size
	}
	return size
}

// fromJSON marshals the value anew, as kubectl does, which turns 1.0 into 1.
func (d *Document) fromJSON() ([]byte, diag.List) {
	var value any
	duplicates, err := strictjson.UnmarshalStrict(d.text, &value, strictjson.DisallowDuplicateFields)
	if err != nil {
		return nil, d.unreadable(err)
	}
	if len(duplicates) > 0 {
		return nil, d.duplicates(duplicates[0])
	}
	data, err := kjson.Marshal(value)
	if err != nil {
		return nil, d.unreadable(err)
	}
	return data, nil
}

func (d *Document) fromYAML() ([]byte, diag.List) {
	data, strictErr := kyaml.YAMLToJSONStrict(d.text)
	if strictErr == nil {
		return data, d.checkEnd()
	}
	if !strings.Contains(strictErr.Error(), "already set in map") {
		return nil, d.unreadable(strictErr)
	}
	// Strict parsing also refuses a key that overrides a merged one, which is what merging is for.
	if !bytes.Contains(d.text, []byte("<<")) || d.repeatedKeys(d.tree()) != nil {
		return nil, d.duplicates(strictErr)
	}
	data, err := kyaml.YAMLToJSON(d.text)
	if err != nil {
		return nil, d.unreadable(err)
	}
	return data, d.checkEnd()
}

// checkEnd finds text after the end of the first value, which kubectl drops in silence. That takes
// an end marker, a line break that the split does not know, or a value that is not in column 1.
func (d *Document) checkEnd() (findings diag.List) {
	if startsPlainly(d.text) && !bytes.Contains(d.text, []byte("\n...")) && !bytes.Contains(d.text, []byte("\r---")) {
		return nil
	}
	decoder := yaml.NewDecoder(bytes.NewReader(d.text))
	var first, second yaml.Node
	if decoder.Decode(&first) != nil {
		return nil
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		findings.Errorf(d.locate(""), syntax, `more text follows this document, and kubectl would ignore it; `+
			`check the indentation and brackets, put a line "---" between documents, and end lines with LF or CRLF`)
	}
	return findings
}

// startsPlainly reports whether the first line with content starts with a small letter, in column 1.
func startsPlainly(text []byte) bool {
	for line := range bytes.Lines(text) {
		if content := bytes.TrimSpace(line); len(content) > 0 && content[0] != '#' {
			return 'a' <= line[0] && line[0] <= 'z'
		}
	}
	return true
}

func (d *Document) duplicates(err error) diag.List {
	findings := d.repeatedKeys(d.tree())
	if findings == nil { // two spellings of one key, such as yes and true
		pos, text := d.splitError(err)
		findings.Errorf(pos, duplicateKey, "%s; remove one of the two", text)
	}
	return findings
}

func (d *Document) repeatedKeys(n *yaml.Node) (findings diag.List) {
	if n == nil {
		return nil
	}
	seen := map[string]*yaml.Node{}
	for i, child := range n.Content {
		if n.Kind != yaml.MappingNode || i%2 == 1 || child.Kind != yaml.ScalarNode || isMerge(child) {
			findings = append(findings, d.repeatedKeys(child)...)
			continue
		}
		if first := seen[child.Value]; first != nil {
			findings.Errorf(d.pos(child), duplicateKey, "the key %q is already set on line %d; remove one of the two", child.Value, d.pos(first).Line)
		}
		seen[child.Value] = cmp.Or(seen[child.Value], child)
	}
	return findings
}

func (d *Document) unreadable(err error) (findings diag.List) {
	pos, text := d.splitError(err)
	switch {
	case strings.Contains(text, "exceeded max depth"):
		findings.Errorf(pos, TooLarge, "the document is past the limit of 10000 levels of nesting")
	case strings.Contains(text, "excessive aliasing"):
		findings.Errorf(pos, TooLarge, "the document is past kubectl's limit on aliases; use fewer")
	case !d.isJSON && bytes.Contains(d.text, []byte("{{")):
		findings.Errorf(pos, syntax, `this looks like a template, not YAML; render it first, as in "helm template . | apigen validate -"`)
	case bytes.IndexByte(d.text, 0) >= 0:
		findings.Errorf(pos, syntax, "this is not text in UTF-8, or in UTF-16 with a byte order mark; save it as UTF-8")
	case strings.Contains(text, "cannot start any token") && bytes.Contains(d.text, []byte("\n\t")), strings.Contains(text, "tab character"):
		findings.Errorf(pos, syntax, "cannot read the YAML: %s; indent with spaces, not tabs", text)
	default:
		findings.Errorf(pos, syntax, "cannot read the YAML or JSON: %.200s", text)
	}
	return findings
}

// splitError takes the line number out of a parser's message, where it counts from the document.
func (d *Document) splitError(err error) (diag.Pos, string) {
	text := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "yaml: "), "unmarshal errors:"))
	text, _, _ = strings.Cut(text, "\n")
	number, rest, _ := strings.Cut(strings.TrimPrefix(text, "line "), ": ")
	if line, err := strconv.Atoi(number); err == nil {
		return diag.Pos{File: d.start.File, Line: d.start.Line + line - 1}, rest
	}
	return d.start, text
}

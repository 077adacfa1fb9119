package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"
)

const (
	// maxSize is the API server's limit on a request.
	maxSize = 3 << 20
	// maxExpansion limits the text that YAML's aliases may stand for.
	maxExpansion = 64 << 20
	// maxErrors limits the errors in one refusal.
	maxErrors = 1000
)

var errNoDocument = errors.New("there is no document")

// readDocument returns the one object in YAML or JSON text. Empty documents do not count. Both
// decoders refuse nesting beyond 10,000 levels.
func readDocument(data []byte) (map[string]any, error) {
	if len(data) <= 2*(maxSize+1) {
		data = fromUTF16(data)
	}
	if len(data) > maxSize {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d", len(data), maxSize)
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	documents, err := readAll(bytes.ToValidUTF8(data, []byte("\uFFFD")))
	switch {
	case err != nil && bytes.IndexByte(data, 0) >= 0, !utf8.Valid(data) && strings.Contains(fmt.Sprint(documents), "\uFFFD"):
		return nil, errors.New("it is not text in UTF-8, or in UTF-16 with a byte order mark; save it as UTF-8")
	case err != nil:
		return nil, err
	case len(documents) == 0:
		return nil, errNoDocument
	case len(documents) > 1:
		return nil, fmt.Errorf("there are %d documents; split them and parse each", len(documents))
	}
	object, ok := documents[0].(map[string]any)
	if !ok {
		return nil, fmt.Errorf("the document is of type %s, not an object", typeOf(documents[0]))
	}
	return object, nil
}

// fromUTF16 returns data in UTF-8 if it starts with the byte order mark of UTF-16, and else as it is.
func fromUTF16(data []byte) []byte {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(data) >= 2 && len(data)%2 == 0 && order.Uint16(data) == 0xFEFF {
			units := make([]uint16, len(data)/2)
			_, _ = binary.Decode(data, order, units) // the sizes agree
			return []byte(string(utf16.Decode(units[1:])))
		}
	}
	return data
}

func readAll(data []byte) (documents []any, err error) {
	if documents, ok := readJSON(data); ok {
		return documents, nil
	}
	reader := yaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(data)))
	for budget := maxExpansion; ; {
		text, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if budget -= expansion(text); budget < 0 {
			return nil, fmt.Errorf("its YAML aliases may expand beyond the limit of %d bytes; write them out", maxExpansion)
		}
		var document any
		if err := yaml.Unmarshal(text, &document); err != nil {
			return nil, err
		}
		if document != nil {
			documents = append(documents, document)
		}
	}
}

// readJSON reads a stream of JSON values. YAML would overlook all but the first.
func readJSON(data []byte) (documents []any, ok bool) {
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var text json.RawMessage
		if err := decoder.Decode(&text); err != nil {
			return documents, errors.Is(err, io.EOF)
		}
		var document any
		if kjson.Unmarshal(text, &document) != nil {
			return nil, false
		}
		documents = append(documents, document)
	}
}

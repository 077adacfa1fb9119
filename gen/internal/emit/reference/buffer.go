package reference

import (
	"bytes"
	"slices"
)

// A pageBuffer keeps a page in parts. One buffer that doubles would take three times the page's size.
type pageBuffer struct {
	bytes.Buffer
	parts [][]byte
}

// settle says that what has been written is final.
func (b *pageBuffer) settle() {
	const partSize = 16 << 10
	if b.Len() >= partSize {
		b.parts = append(b.parts, bytes.Clone(b.Bytes()))
		b.Reset()
	}
}

func (b *pageBuffer) page() []byte { return slices.Concat(append(b.parts, b.Bytes())...) }

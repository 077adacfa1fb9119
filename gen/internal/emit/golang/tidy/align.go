package tidy

import (
	"bytes"
	"unicode/utf8"
)

// cell ends a text that is aligned with those on the lines around it.
const cell = "\v"

// appendAligned appends text with each cell padded to the widest of its column, among the lines next to
// it that have that column too.
func appendAligned(out, text []byte) []byte {
	for {
		at := bytes.Index(text, []byte(cell))
		if at < 0 {
			return append(out, text...)
		}
		start := bytes.LastIndexByte(text[:at], '\n') + 1
		out, text = append(out, text[:start]...), text[start:]
		run, widest := 0, 0
		for line := range bytes.Lines(text) {
			before, _, found := bytes.Cut(line, []byte(cell))
			if !found {
				break
			}
			run, widest = run+len(line), max(widest, utf8.RuneCount(before))
		}
		padded := make([]byte, 0, 2*run)
		for line := range bytes.Lines(text[:run]) {
			before, after, _ := bytes.Cut(line, []byte(cell))
			padded = append(padded, before...)
			for range widest + 1 - utf8.RuneCount(before) {
				padded = append(padded, ' ')
			}
			padded = append(padded, after...)
		}
		out, text = appendAligned(out, padded), text[run:]
	}
}

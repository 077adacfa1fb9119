package cel

import (
	"encoding/base64"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Indexes into strings count code points.

// Length returns the number of code points.
func Length(s string) int64 { return int64(utf8.RuneCountInString(s)) }

// offset returns the byte at which a code point starts. The end of the string has one too.
func offset(s string, index int64) int {
	left := index
	for at := range s {
		if left == 0 {
			return at
		}
		left--
	}
	if left != 0 {
		panic(faultf("index out of range: %d", index))
	}
	return len(s)
}

// CharAt is charAt().
func CharAt(s string, index int64) string {
	s = From(s, index)
	_, size := utf8.DecodeRuneInString(s)
	return s[:size]
}

// From is substring() without an end.
func From(s string, start int64) string { return s[offset(s, start):] }

// Substring is substring().
func Substring(s string, start, end int64) string {
	if start > end {
		panic(faultf("invalid substring range. start: %d, end: %d", start, end))
	}
	return s[offset(s, start):offset(s, end)]
}

// IndexOf is indexOf().
func IndexOf(s, part string) int64 { return IndexFrom(s, part, 0) }

// IndexFrom is indexOf() with a start.
func IndexFrom(s, part string, start int64) int64 {
	at := offset(s, min(start, Length(s)))
	found := strings.Index(s[at:], part)
	if found < 0 {
		return -1
	}
	return Length(s[:at+found])
}

// LastIndexOf is lastIndexOf().
func LastIndexOf(s, part string) int64 {
	found := strings.LastIndex(s, part)
	if found < 0 {
		return -1
	}
	return Length(s[:found])
}

// LastIndexFrom is lastIndexOf() with the last index that counts.
func LastIndexFrom(s, part string, start int64) int64 {
	at := offset(s, min(start, Length(s)))
	if at == len(s) && part != "" {
		return -1
	}
	return LastIndexOf(s[:min(at+len(part), len(s))], part)
}

// LowerASCII is lowerAscii().
func LowerASCII(s string) string { return shiftLetters(s, 'A', 'a') }

// UpperASCII is upperAscii().
func UpperASCII(s string) string { return shiftLetters(s, 'a', 'A') }

func shiftLetters(s string, from, to rune) string {
	return strings.Map(func(r rune) rune {
		if from <= r && r < from+26 {
			return r - from + to
		}
		return r
	}, s)
}

// Limit returns the count that replace(), split() and findAll() take.
func Limit(n int64) int { return int(n) }

// Quote is strings.quote().
func Quote(s string) string {
	escapes := strings.NewReplacer("\a", `\a`, "\b", `\b`, "\f", `\f`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\v", `\v`, `\`, `\\`, `"`, `\"`)
	return `"` + escapes.Replace(s) + `"`
}

// Regexp compiles an expression that comes from the object.
func Regexp(source string) *regexp.Regexp { return must(regexp.Compile(source)) }

// Bytes reads a string of the format "byte". The API server's rules use the alphabet for URLs, so
// they have no result on text with + or /.
func Bytes(s string) []byte { return must(base64.URLEncoding.DecodeString(s)) }

// StringOfBytes is string().
func StringOfBytes(b []byte) string {
	if !utf8.Valid(b) {
		panic(fault("invalid UTF-8 in bytes, cannot convert to string"))
	}
	return string(b)
}

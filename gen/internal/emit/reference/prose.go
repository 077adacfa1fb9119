package reference

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A block is a part of an author's comment: a paragraph, an item of a list, or lines kept as they are.
type block struct {
	line line
	// marker is "-" or a number such as "2." on an item.
	marker   string
	verbatim string
	heading  bool
}

// flat returns the block as a part of one line.
func (b block) flat() line {
	if b.verbatim != "" {
		return code(strings.Join(strings.Fields(b.verbatim), " "))
	}
	return say("%s%s", plain(strings.TrimLeft(b.marker+" ", " ")), b.line)
}

// prose reads the layout of a comment: paragraphs, headings, lists, indented or fenced lines, `code`,
// links, and web addresses that stand alone. Nothing else in it has a meaning.
func prose(doc string) []block {
	if doc == "" {
		return nil
	}
	var blocks []block
	for rows := strings.Split(strings.ReplaceAll(doc, "\r\n", "\n"), "\n"); len(rows) > 0; {
		b, used := nextBlock(rows)
		if b.line != nil || b.verbatim != "" {
			blocks = append(blocks, b)
		}
		rows = rows[used:]
	}
	return blocks
}

func nextBlock(rows []string) (b block, used int) {
	until := func(ends func(string) bool) int {
		n := 1
		for n < len(rows) && !ends(rows[n]) {
			n++
		}
		return n
	}
	marker, first := cutMarker(rows[0])
	switch {
	case blank(rows[0]):
		return block{}, 1
	case fence(rows[0]):
		n := until(fence)
		return block{verbatim: verbatim(rows[1:n])}, min(n+1, len(rows))
	case rows[0][0] == '#' && headingStart.MatchString(rows[0]):
		return block{line: authored(strings.TrimLeft(rows[0], "#")), heading: true}, 1
	case marker == "" && indented(rows[0]):
		n := until(func(row string) bool { return blank(row) || !indented(row) })
		return block{verbatim: verbatim(rows[:n])}, n
	}
	n := until(func(row string) bool {
		next, _ := cutMarker(row)
		return blank(row) || fence(row) || next != ""
	})
	return block{line: authored(append([]string{first}, rows[1:n]...)...), marker: marker}, n
}

var (
	headingStart     = regexp.MustCompile(`^#{1,6} +[\pL\pN]`)
	markdownLink     = regexp.MustCompile(`\[([^][]+)\]\((https?://[^ ()]+)\)`)
	deprecationStart = regexp.MustCompile(`(?m)^(Deprecated|DEPRECATED):\s*\S`)
)

// cutDeprecation takes a paragraph that starts with "Deprecated:" out of a comment. The notice is its
// text, unless the author has stated another.
func cutDeprecation(doc, stated string) (rest, notice string) {
	if !strings.Contains(doc, "Deprecated:") && !strings.Contains(doc, "DEPRECATED:") {
		return doc, stated // far sooner than the pattern would
	}
	at := deprecationStart.FindStringIndex(doc)
	if at == nil || strings.Count(doc[:at[0]], "```")%2 == 1 {
		return doc, stated
	}
	notice, after, _ := strings.Cut(doc[at[0]+len("Deprecated:"):], "\n\n")
	if stated != "" && !slices.Equal(strings.Fields(stated), strings.Fields(notice)) {
		return doc, stated
	}
	return strings.TrimSpace(doc[:at[0]] + "\n\n" + after), notice
}

func blank(row string) bool { return strings.TrimSpace(row) == "" }

func indented(row string) bool { return strings.HasPrefix(row, "\t") || strings.HasPrefix(row, "    ") }

// fence reports whether the row opens or closes code: three backticks and at most a language.
func fence(row string) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(row), "```")
	return ok && strings.TrimFunc(rest, unicode.IsLetter) == ""
}

func cutMarker(row string) (marker, rest string) {
	word, rest, _ := strings.Cut(strings.TrimSpace(row), " ")
	switch {
	case rest == "":
	case word == "-", word == "*":
		return "-", rest
	case len(word) > 1 && len(word) <= 3 && strings.TrimLeft(word, "0123456789") == ".":
		return word, rest
	}
	return "", row
}

func verbatim(rows []string) string {
	return strings.Join(each(rows, func(row string) string {
		return visible(strings.TrimRight(strings.ReplaceAll(row, "\t", "    "), " \r"))
	}), "\n")
}

// authored makes one line of an author's text.
func authored(rows ...string) (out line) {
	text := visible(oneLine(rows))
	if !strings.Contains(text, "](") {
		return unlinked(text) // far sooner than the pattern would
	}
	done := 0
	for _, at := range markdownLink.FindAllStringSubmatchIndex(text, -1) {
		before, label, address := text[done:at[0]], text[at[2]:at[3]], text[at[4]:at[5]]
		isCodeOrImage := strings.Count(before, "`")%2 == 1 || strings.HasSuffix(before, "!")
		if label = strings.TrimSpace(strings.ReplaceAll(label, "`", "")); !isCodeOrImage && label != "" && webAddress(address) {
			out, done = append(append(out, unlinked(before)...), span{text: label, url: address}), at[1]
		}
	}
	return append(out, unlinked(text[done:])...)
}

// oneLine joins the words of the rows with single spaces.
func oneLine(rows []string) string {
	text := strings.TrimSpace(strings.Join(rows, " "))
	if strings.Contains(text, "  ") || !printableASCII(text) {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

// unlinked reads code and bare addresses.
func unlinked(text string) (out line) {
	spans := line(nil).ticked(text)
	if !strings.Contains(text, "://") {
		return spans
	}
	for _, s := range spans {
		if s.code || !strings.Contains(s.text, "://") {
			out = append(out, s)
			continue
		}
		for word := range strings.SplitAfterSeq(s.text, " ") {
			if address := strings.TrimRight(word, " .,;:!?"); webAddress(address) {
				out, word = append(out, span{text: address, url: address}), word[len(address):]
			}
			out = append(out, span{text: word})
		}
	}
	return out
}

// webAddress reports whether text is safe to link to in both formats as it is spelt.
func webAddress(text string) bool {
	if !strings.HasPrefix(text, "https://") && !strings.HasPrefix(text, "http://") {
		return false
	}
	u, err := url.Parse(text)
	return err == nil && u.Host != "" && u.User == nil && !strings.ContainsAny(text, " <>\"'`\\()[]{}|*")
}

// summary returns the first sentence of a comment, cut short if it is long.
func summary(doc string) line {
	const longest = 240
	first, _, _ := strings.Cut(strings.TrimSpace(doc), "\n\n")
	for i := 0; i+2 < len(first) && i < longest; i++ {
		if first[i] == '.' && (first[i+1] == ' ' || first[i+1] == '\n') && unicode.IsUpper(rune(first[i+2])) {
			return authored(first[:i+1])
		}
	}
	if len(first) <= longest {
		return authored(first)
	}
	end := longest
	for !utf8.RuneStart(first[end]) {
		end--
	}
	if space := strings.LastIndexAny(first[:end], " \n"); space > 0 {
		end = space
	}
	return authored(first[:end] + " …")
}

func paragraph(l line) []block {
	if len(l) == 0 {
		return nil
	}
	return []block{{line: l}}
}

package tidy

import (
	"go/token"
	"strings"
)

// list copies expressions with commas between them, and counts those that span lines.
func (p *printer) list(literals bool) (long int) {
	for more := true; more; more = p.accept(",", " ") {
		lines := p.lines
		if p.expression(literals); p.lines > lines {
			long++
		}
	}
	return long
}

// expression copies one. Without literals it is in the header of a statement, where a brace after a
// name opens the block, and gofmt strips parentheses.
func (p *printer) expression(literals bool) {
	bracketed := p.binary(1, literals)
	p.need(literals || !bracketed)
}

// precedence is zero for all but logic and comparisons. The spaces around arithmetic depend on the whole expression.
func precedence(word string) int {
	switch word {
	case "||":
		return token.LOR.Precedence()
	case "&&":
		return token.LAND.Precedence()
	case "==", "!=", "<", "<=", ">", ">=":
		return token.EQL.Precedence()
	}
	return 0
}

// binary copies operands and the operators that bind at least so tightly. It reports whether all of that
// stands in one pair of parentheses.
func (p *printer) binary(least int, literals bool) (bracketed bool) {
	bracketed = p.unary(literals)
	for own := precedence(p.word); own >= least && p.breaks == 0; own = precedence(p.word) {
		p.space()
		p.put("")
		indent := p.indent
		if p.breaks > 0 {
			p.indent++
			p.line()
		} else {
			p.space()
		}
		p.binary(own+1, literals)
		p.indent, bracketed = indent, false
	}
	return bracketed
}

func (p *printer) unary(literals bool) (bracketed bool) {
	switch p.word {
	case "!", "*", "&", "-":
		sign := p.word
		p.put("")
		p.need(p.word != sign || sign == "!" || sign == "*") // or the two would be one token
		p.unary(literals)
		return false
	}
	isType := false
	switch {
	case p.kind == literal:
		p.put("")
		return false
	case p.accept("(", ""):
		p.need(!p.binary(1, true))
		p.expect(")", "")
		bracketed = true
	case p.is("func"):
		p.function()
	case p.kind == name:
		p.put("")
	default:
		p.typ()
		isType = true
	}
	for p.suffix(literals || isType) {
		bracketed, isType = false, false
	}
	return bracketed
}

// function copies a function literal. One that returns on the line of its header stays there, if it is short.
func (p *printer) function() {
	start, lines := len(p.out), p.lines
	p.put("")
	p.signature()
	if body := p.following(); body.word != "return" || body.breaks > 0 {
		p.block()
		return
	}
	p.space()
	p.expect("{", " ")
	p.statement()
	const longest = 100
	p.need(p.lines == lines && len(p.out)-start-len(" { ") <= longest)
	p.space()
	p.expect("}", "")
}

// suffix copies a selector, an index, a call or the braces of a literal, if one comes next.
func (p *printer) suffix(literals bool) bool {
	switch {
	case p.accept(".", ""):
		if p.accept("(", "") {
			p.typ()
			p.expect(")", "")
		} else {
			p.name("")
		}
	case p.accept("[", ""):
		p.list(true)
		p.expect("]", "")
	case p.accept("(", ""):
		if !p.is(")") {
			p.list(true)
			p.accept("...", "")
		}
		p.expect(")", "")
	case literals && p.is("{"):
		p.composite()
	default:
		return false
	}
	return true
}

func (p *printer) composite() {
	p.put("")
	if p.breaks > 0 {
		p.each("}", false, func() {
			p.element(cell)
			p.expect(",", "")
		})
		return
	}
	for lines, more := p.lines, !p.is("}"); more; more = p.accept(",", " ") {
		late := p.lines > lines
		p.need(!p.element(" ") || !late) // gofmt may align that key with another line's
	}
	p.expect("}", "")
}

// element copies one of a composite literal, and reports whether it has a key.
func (p *printer) element(gap string) (keyed bool) {
	value := func() {
		if p.is("{") {
			p.composite()
		} else {
			p.expression(true)
		}
	}
	start, lines := len(p.out), p.lines
	if value(); !p.is(":") {
		return false
	}
	// Whether gofmt aligns a longer key depends on the lengths of the others.
	const longestKey = 40
	p.need(gap != cell || len(p.out)-start <= longestKey && p.lines == lines && !strings.Contains(string(p.out[start:]), "\t"))
	p.put(gap)
	at := len(p.out) - 1
	if value(); p.lines > lines {
		p.out[at] = ' '
	}
	return true
}

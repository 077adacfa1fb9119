package tidy

// typ copies a type that stands on one line.
func (p *printer) typ() {
	switch {
	case p.accept("*", ""):
		p.typ()
	case p.accept("[", ""):
		p.expect("]", "")
		p.typ()
	case p.accept("map", ""):
		p.expect("[", "")
		p.typ()
		p.expect("]", "")
		p.typ()
	case p.accept("func", ""):
		p.signature()
	case p.accept("struct", ""), p.accept("interface", ""):
		p.expect("{", "")
		p.expect("}", "")
	default:
		if p.name(""); p.accept(".", "") {
			p.name("")
		}
		if p.accept("[", "") {
			for p.typ(); p.accept(",", " "); {
				p.typ()
			}
			p.expect("]", "")
		}
	}
}

func (s scanner) startsType() bool {
	return s.breaks == 0 && (s.kind == name || s.kind == keyword || s.word == "*" || s.word == "[")
}

// namesType reports whether a field or parameter has a name before its type.
func (p *printer) namesType() bool {
	next := p.following()
	return p.kind == name && (next.startsType() || next.word == "...")
}

func (p *printer) signature() {
	p.parameters()
	switch {
	case p.is("("):
		p.space()
		p.need(p.parameters()) // gofmt strips the parentheses of a single type
	case p.startsType():
		p.space()
		p.typ()
	}
}

// parameters copies a list in parentheses, and reports whether it has more than a single type.
func (p *printer) parameters() (several bool) {
	p.expect("(", "")
	for more := !p.is(")"); more; more = p.accept(",", " ") {
		if p.namesType() {
			p.name(" ")
			several = true
		}
		p.accept("...", "")
		p.typ()
		several = several || p.is(",")
	}
	p.expect(")", "")
	return several
}

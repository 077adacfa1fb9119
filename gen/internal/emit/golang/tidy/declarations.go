package tidy

// paragraph copies a declaration that stands alone, and reports whether it could.
func (p *printer) paragraph() bool {
	p.breaks, p.indent = 0, 0
	p.comments()
	switch {
	case p.accept("func", " "):
		if p.is("(") {
			p.parameters()
			p.space()
		}
		p.name("")
		p.signature()
		p.block()
	case p.accept("type", " "):
		p.name(" ")
		p.accept("=", " ")
		if p.is("struct") && p.following().following().breaks > 0 && p.following().following().word != "}" {
			p.put(" ")
			p.expect("{", "")
			p.each("}", false, p.field)
		} else {
			p.typ()
		}
	case p.accept("const", " "), p.accept("var", " "):
		p.values()
	default:
		return false
	}
	p.out = append(p.out, '\n')
	return !p.stuck && (p.kind == end || p.breaks > 1)
}

func (p *printer) field() {
	if p.namesType() {
		p.name(cell)
	}
	p.typ()
	if p.kind == literal && p.breaks == 0 {
		p.out = append(p.out, cell...)
		p.put("")
	}
}

// values copies what follows const or var.
func (p *printer) values() {
	if !p.accept("(", "") {
		p.value(" ")
		return
	}
	// gofmt has rules of its own for a group in which only some have a type, or one spans lines.
	var typed, untyped bool
	p.each(")", false, func() {
		lines, hasType := p.lines, p.following().word != "="
		typed, untyped = typed || hasType, untyped || !hasType
		p.need(p.value(cell) && p.lines == lines && typed != untyped)
	})
}

// value copies one variable or constant, and reports whether it has a value.
func (p *printer) value(gap string) bool {
	p.name(gap)
	if !p.is("=") {
		if p.typ(); !p.is("=") {
			return false
		}
		p.out = append(p.out, gap...)
	}
	p.put(" ")
	p.expression(true)
	return true
}

// block copies a space, and statements in braces.
func (p *printer) block() {
	p.space()
	p.expect("{", "")
	p.each("}", true, p.statement)
}

func (p *printer) statement() {
	switch {
	case p.accept("if", " "):
		p.header()
		p.block()
		if p.is("else") {
			p.space()
			if p.following().word == "if" {
				p.put(" ")
				p.statement()
			} else {
				p.put("")
				p.block()
			}
		}
	case p.accept("for", " "):
		p.header()
		p.block()
	case p.accept("switch", " "):
		p.expression(false)
		p.space()
		p.expect("{", "")
		for more := true; more; more = p.word == "case" {
			p.clause()
		}
		p.line()
		p.expect("}", "")
	case p.accept("return", ""):
		if p.breaks == 0 {
			p.space()
			p.need(p.list(true) < 2) // gofmt indents those
		}
	case p.accept("var", " "):
		p.value(" ")
	case p.accept("defer", " "):
		p.expression(true)
	case p.accept("continue", ""), p.accept("break", ""):
	default:
		p.simple(true)
	}
}

// clause copies a case of a switch. Comments there may belong to either level.
func (p *printer) clause() {
	p.line()
	p.expect("case", " ")
	p.need(p.list(true) == 0)
	p.expect(":", "")
	for p.indent++; p.word != "case" && p.word != "}" && !p.stuck; {
		p.line()
		p.statement()
	}
	p.indent--
}

// header copies what stands between if or for and the block.
func (p *printer) header() {
	for p.simple(false); p.accept(";", " "); {
		p.simple(false)
	}
}

// simple copies an expression, an assignment or a range clause.
func (p *printer) simple(literals bool) {
	if p.is("range") {
		p.put(" ")
		p.expression(literals)
		return
	}
	p.list(literals)
	switch {
	case p.infix(":="), p.infix("="), p.infix("+="), p.infix("-="):
		p.accept("range", " ")
		p.list(literals)
	case p.accept("++", ""), p.accept("--", ""):
	}
}

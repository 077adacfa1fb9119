package diag

// A Budget bounds one kind of work in a project, since a few lines can ask for an exponential amount.
type Budget struct {
	Limit int
	// Message has a %d for the limit.
	Message string

	spent int
	// passed is where the limit was passed.
	passed Pos
}

// Spend counts work, and reports whether there is budget for it. Each refusal adds the same finding.
func (b *Budget) Spend(found *List, pos Pos, n int) bool {
	if !b.Exhausted() {
		b.spent, b.passed = b.spent+n, pos
	}
	if b.Exhausted() {
		found.Errorf(b.passed, "limit", b.Message, b.Limit)
	}
	return !b.Exhausted()
}

// Exhausted reports whether the limit has been passed.
func (b *Budget) Exhausted() bool { return b.spent > b.Limit }

// Aside returns what do adds to the list, and leaves the list as it was.
func (l *List) Aside(do func()) List {
	outer := *l
	*l = nil
	do()
	inner := *l
	*l = outer
	return inner
}

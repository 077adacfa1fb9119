package rules

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
)

// A subject is a value that rules are about, however the walk holds it.
type subject struct {
	t         *model.Type
	self, old func(*compiler) value
	hasOld    gotype.Cond
	// shown is the value in an error. It is nil for a list or an object.
	shown jen.Code
	at    jen.Code
	// typed is set where self is a Go value of its own type.
	typed *gotype.Expr
}

// rules prints the rules at a spot, and none below it.
func (w walker) rules(s spot) []jen.Code {
	sub := subject{t: s.in.Type, at: s.at, hasOld: gotype.False, typed: &s.in}
	sub.self = func(c *compiler) value {
		v := c.read(s.in)
		if object, ok := v.(stored); ok {
			object.root = s.root
			return object
		}
		return v
	}
	sub.old = sub.self // never evaluated
	if s.old != nil {
		sub.hasOld, sub.old = notNil(*s.old), func(c *compiler) value { return c.read(*s.old) }
	}
	switch sub.t.Shape.(type) {
	case *model.Struct, *model.List, *model.Map:
	case model.IntOrString:
		sub.shown = w.cel("IntOrString").Call(w.types.Wire(s.in))
	default:
		sub.shown = w.types.Wire(s.in)
	}
	statements := w.judge(sub)
	if s.old != nil && !w.readsOld(sub.t) {
		statements = append(statements, jen.Id("_").Op("=").Add(s.old.Raw()))
	}
	return statements
}

// readsOld reports whether the code for t is sure to use its old value, as Go wants of a variable.
func (w walker) readsOld(t *model.Type) bool {
	if _, isStruct := t.Shape.(*model.Struct); isStruct {
		return true // a parameter
	}
	if element, _ := gotype.Element(t); element != nil && w.needsOf(element) == (needs{rules: true, old: true}) {
		return true
	}
	return slices.ContainsFunc(w.set.For(t), func(r *rule.Rule) bool { return r.Transition && !r.ServerOnly && !r.OptionalOldSelf() })
}

// jsonRules prints the rules at the parameters of a jsonFunc.
func (w walker) jsonRules(t *model.Type) []jen.Code {
	param := func(name string) func(*compiler) value {
		return func(c *compiler) value { return dynamic(c.risk("Sound").Call(jen.Id(name))) }
	}
	sub := subject{t: t, at: jen.Id("at"), self: param("in"), old: param("old"), hasOld: gotype.Compare(jen.Id("old"), "!=", jen.Nil())}
	if name := structural.Node(t).Type; name != "object" && name != "array" {
		sub.shown = jen.Id("in")
	}
	return w.judge(sub)
}

func (w walker) judge(s subject) []jen.Code {
	var statements []jen.Code
	for _, r := range w.set.For(s.t) {
		if r.ServerOnly {
			continue
		}
		statement, unsupported := w.statement(s, r)
		if unsupported != "" {
			w.findings.Errorf(r.Pos, "cel-unsupported", "apigen cannot compile %s to Go; add serverOnly=true to leave this rule to the API server, or write it another way", unsupported)
		}
		statements = append(statements, statement)
	}
	return statements
}

// statement prints one rule. A rule that can have no result takes the longer form:
//
//	// self.a + 1 > 0
//	if ok, err := cel.Try(func() bool { return cel.Add(in.A, 1) > 0 }); err != nil {
//		at.Fault("object", "self.a + 1 > 0", err)
//	} else if !ok {
//		at.Fail(check.Failure{Message: "failed rule: self.a + 1 > 0"})
//	}
func (w walker) statement(s subject, r *rule.Rule) (code jen.Code, unsupported string) {
	if row := s.t.Scalar().Row(); r.Tree == nil && row.Order == model.ByDuration {
		return w.durationRange(s, row, r), ""
	}
	c := w.newCompiler(r.Tree)
	c.bind("self", func() value { return s.self(c) })
	c.bind("oldSelf", func() value { return s.old(c) })
	applies := gotype.True
	if r.OptionalOldSelf() {
		c.bind("oldSelf", func() value { return optional{s.hasOld, s.old(c)} })
	} else if r.Transition {
		applies = s.hasOld
	}

	var holds boolean
	if r.Tree == nil {
		holds = truth(c.inRange(s))
	} else {
		holds = c.test(r.Tree.Expr())
	}
	comment := jen.Null()
	if r.Origin == rule.FromAuthor {
		comment = gotype.Comment(r.Expr)
	}
	failure, unsupported := w.failure(s, r)
	fail := jen.Add(s.at).Dot("Fail").Call(failure)
	if c.unsupported != "" {
		unsupported = c.unsupported
	}
	if c.faults == 0 && !holds.IsTrue() {
		return jen.Add(comment).If(gotype.And(applies, holds.Not()).Code()).Block(fail), unsupported
	}
	fault := jen.Add(s.at).Dot("Fault").Call(gotype.Text(structural.Node(s.t).Type), gotype.Text(ruleName(r)), jen.Err())
	try := jen.If(jen.Id("ok, err").Op(":=").Add(w.cel("Try")).Call(holds.function(nil)), jen.Err().Op("!=").Nil()).
		Block(fault).Else().If(jen.Id("!ok")).Block(fail)
	return jen.Add(comment, when(applies, []jen.Code{try})), unsupported
}

// ruleName is what the API server calls a rule that has no result.
func ruleName(r *rule.Rule) string {
	if r.CRD.Message == "" {
		return strings.TrimSpace(r.Expr)
	}
	return r.Message
}

func (w walker) failure(s subject, r *rule.Rule) (code jen.Code, unsupported string) {
	message := gotype.Text(r.Message)
	if r.MessageTree != nil {
		c := w.messageCompiler(s, r)
		message = w.cel("Message").Call(function(nil, jen.String(), c.as(c.compile(r.MessageTree.Expr()), stringKind).code), message)
		unsupported = c.unsupported
	}
	fields := []jen.Code{jen.Id("Message:").Add(message)}
	if r.CRD.Reason != nil {
		name := "ErrorType" + strings.TrimPrefix(string(*r.CRD.Reason), "FieldValue")
		fields = append(fields, jen.Id("Reason:").Qual(gotype.Field, name))
	}
	if r.Path != "" {
		fields = append(fields, jen.Id("FieldPath:").Add(gotype.Text(r.Path)))
	}
	if s.shown != nil {
		fields = append(fields, jen.Id("Value:").Add(s.shown))
	}
	if r.Transition {
		fields = append(fields, jen.Id("Transition:").True())
	}
	return w.types.Check("Failure").Values(fields...), unsupported
}

// messageCompiler binds oldSelf as the API server does for a message: only where some rule at the
// place reads it, and never as an optional.
func (w walker) messageCompiler(s subject, r *rule.Rule) *compiler {
	hasOld := s.hasOld
	if !slices.ContainsFunc(w.set.For(s.t), func(r *rule.Rule) bool { return r.Transition }) {
		hasOld = gotype.False
	}
	c := w.newCompiler(r.MessageTree)
	c.bind("self", func() value { return s.self(c) })
	c.bind("oldSelf", func() value {
		old := s.old(c)
		if r.OptionalOldSelf() {
			old = dynamic(c.box(old))
		}
		return c.require(hasOld, old, "no such attribute: oldSelf")
	})
	return c
}

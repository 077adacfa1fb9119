package rules

import (
	"time"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/semrange"
)

// inRange holds where a subject lies in the range of its type, which is no duration.
func (c *compiler) inRange(s subject) gotype.Cond {
	row := s.t.Scalar().Row()
	r, _ := s.t.Constraints.Range.(*model.ValueRange)
	if row.Order == model.Unordered { // the loader admits a range on nothing else
		return c.quantityRange(s, r)
	}
	version := c.types.Scalar(string(row.Name)).Call(c.as(s.self(c), stringKind).code)
	if def := s.t.GoDef(); s.typed != nil && def != nil {
		if b := def.Origin().Binding; b != nil && b.Path == model.ScalarPackage {
			version = s.typed.Raw()
		}
	}
	return versionRange(version, row.Prefix, s.t.Constraints.Range.(*model.VersionRange).Set)
}

// durationRange prints the whole rule:
//
//	cel.AtLeast(at.Field("timeout"), *in.Timeout, cel.Duration, time.Second, "must be at least 1s")
func (w walker) durationRange(s subject, row model.ScalarRow, r *rule.Rule) jen.Code {
	c := w.newCompiler(nil)
	text := c.as(s.self(c), stringKind).code
	if s.typed != nil && !s.t.Opaque() {
		text = s.typed.Value()
	}
	helper, arguments := "Within", []jen.Code{s.at, text, w.cel(row.GoReader)}
	end := func(b *model.Bound, inwards time.Duration, otherwise string) {
		switch {
		case b == nil:
			helper = otherwise
		case b.Exclusive:
			arguments = append(arguments, durationLiteral(b.Duration()+inwards))
		default:
			arguments = append(arguments, durationLiteral(b.Duration()))
		}
	}
	ends := s.t.Constraints.Range.(*model.ValueRange)
	end(ends.Min, 1, "AtMost")
	end(ends.Max, -1, "AtLeast")
	return w.cel(helper).Call(append(arguments, gotype.Text(r.Message))...)
}

// durationLiteral prints 90*time.Second.
func durationLiteral(d time.Duration) *jen.Statement {
	names := []string{"Hour", "Minute", "Second", "Millisecond", "Microsecond"}
	for i, unit := range []time.Duration{time.Hour, time.Minute, time.Second, time.Millisecond, time.Microsecond} {
		switch {
		case d == unit:
			return jen.Qual("time", names[i])
		case d != 0 && d%unit == 0:
			return gotype.Int(int64(d/unit)).Op("*").Qual("time", names[i])
		}
	}
	return jen.Qual("time", "Duration").Call(gotype.Int(int64(d)))
}

// quantityRange prints cel.CompareQuantities(*in.Memory, cel.Quantity("64Mi")) >= 0.
func (c *compiler) quantityRange(s subject, r *model.ValueRange) gotype.Cond {
	var q jen.Code
	if s.typed != nil {
		q = s.typed.Value()
	} else {
		q = c.risk("QuantityOf").Call(c.box(s.self(c)))
	}
	limit := func(op string, end *model.Bound) gotype.Cond {
		if end == nil {
			return gotype.True
		}
		return gotype.Compare(c.cel("CompareQuantities").Call(q, c.cel("Quantity").Call(gotype.Text(end.Spelling))), end.Op(op), gotype.Int(0))
	}
	return gotype.And(limit(">", r.Min), limit("<", r.Max))
}

// versionRange prints in.Agent.Compare("1.2.0") >= 0 && in.Agent.Compare("2.0.0") < 0. What is no
// version precedes all that are, so the lower end refuses it.
func versionRange(version jen.Code, prefix string, set semrange.Set) gotype.Cond {
	limit := func(op string, p semrange.Point) gotype.Cond {
		if p == semrange.End {
			return gotype.True
		}
		return gotype.Compare(jen.Add(version).Dot("Compare").Call(gotype.Text(prefix+p.String())), op, gotype.Int(0))
	}
	var intervals []gotype.Cond
	for _, i := range set {
		intervals = append(intervals, gotype.And(limit(">=", i.From), limit("<", i.To)))
	}
	return gotype.Or(intervals...)
}

package lower

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/attribute"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// args are the arguments of an attribute, checked against its usage.
type args struct {
	*Lowerer
	*attributeRow
	pos    diag.Pos
	syntax *ast.Attribute
	// texts are the positional arguments without their quotes, and raw the same with them.
	texts, raw []string
	keyed      map[string]string
}

func (a *args) misused(format string, values ...any) {
	a.found.Errorf(a.pos, "bad-attribute", "@%s %s; write %s", a.name, fmt.Sprintf(format, values...), a.example)
}

// flag returns nil for a key that is not given.
func (a *args) flag(key string) *bool {
	text, given := a.keyed[key]
	if given && text != "true" && text != "false" {
		a.found.Errorf(a.pos, "bad-attribute", "%s in @%s must be true or false, not %s", key, a.name, text)
	}
	if !given {
		return nil
	}
	return new(text == "true")
}

// count returns nil for a key that is not given.
func (a *args) count(key string) *int64 {
	text, given := a.keyed[key]
	n, err := strconv.ParseUint(text, 10, 63)
	if given && err != nil {
		a.misused("takes a whole number for %s, not %s", key, text)
	}
	if err != nil {
		return nil
	}
	return new(int64(n))
}

func (a *args) isSet(key string) bool {
	set := a.flag(key)
	return set != nil && *set
}

// readAttribute returns nil for an attribute of another tool, and after a fault.
func (l *Lowerer) readAttribute(x *ast.Attribute) *args {
	attr, forOthers := ownPart(x.Text)
	a := &args{Lowerer: l, attributeRow: attributeNamed[attr.Name], pos: at(x), syntax: x, keyed: map[string]string{}}
	if forOthers || slices.Contains(l.foreign, attr.Name) {
		return nil
	}
	if a.attributeRow == nil {
		l.found.Errorf(a.pos, "unknown-attribute", "@%s is no attribute of apigen's%s", attr.Name,
			cmp.Or(diag.Suggest(attr.Name, slices.Sorted(maps.Keys(attributeNamed))), "; if it is another tool's, list it under foreignAttributes in apigen.cue"))
		return nil
	}
	for _, arg := range attr.Args {
		text, ok := arg.Text()
		_, twice := a.keyed[arg.Key]
		switch {
		case arg.Key == "type" && slices.Contains(a.keys, "type") && !twice:
			a.keyed[arg.Key] = arg.Raw
			continue
		case !ok:
			a.misused("cannot read %.60s as one string", arg.Raw)
		case arg.Key == "":
			a.texts, a.raw = append(a.texts, text), append(a.raw, arg.Raw)
			continue
		case !slices.Contains(a.keys, arg.Key):
			l.found.Errorf(a.pos, "bad-attribute", "@%s has no option %s%s", a.name, arg.Key, cmp.Or(diag.Suggest(arg.Key, a.keys), "; write "+a.example))
		case twice:
			a.misused("has %s twice", arg.Key)
		default:
			a.keyed[arg.Key] = text
			continue
		}
		return nil
	}
	if len(a.texts) < a.min || a.max != many && len(a.texts) > a.max {
		a.misused("cannot take %d arguments", len(a.texts))
		return nil
	}
	return a
}

// value reads a positional argument as a CUE literal. It returns "" if it has reported a fault.
func (a *args) value(i int) model.Value {
	if (attribute.Arg{Raw: a.raw[i]}).Quoted() {
		return model.ValueOf(a.texts[i])
	}
	if over := source.CheckLimits("", []byte(a.raw[i])); len(over) > 0 {
		a.found.Errorf(a.pos, over[0].Rule, "%s", over[0].Message)
		return ""
	}
	expr, err := parser.ParseExpr("", a.raw[i])
	if err != nil || !looksConstant(expr) && a.raw[i] != "{}" && !strings.ContainsAny(a.raw[i][:1], "{[") {
		a.misused("takes a value as CUE writes it, with strings in quotes, not %.60s", a.raw[i])
		return ""
	}
	reported := len(*a.found)
	v, _ := a.constants.Value(expr)
	for n := reported; n < len(*a.found); n++ {
		(*a.found)[n].Pos = a.pos
	}
	return v
}

// text returns a positional argument, or "" if it is not given.
func (a *args) text(i int) string {
	if i >= len(a.texts) {
		return ""
	}
	return a.texts[i]
}

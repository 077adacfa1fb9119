package model

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"
)

// Check returns the first way in which v breaks the type's shape, keywords or range. It leaves
// formats, list types and rules to the API server's code, which is too slow to ask about every
// default, and needs a whole CRD.
func (t *Type) Check(v Value) error {
	if v == Null && t.Nullable {
		return nil
	}
	return cmp.Or(t.checkShape(v), t.Constraints.Check(v), t.checkRange(v))
}

func (t *Type) checkShape(v Value) error {
	number, isNumber := v.Number()
	isInteger := isNumber && number.IsInt() && number.Num().IsInt64()
	isText := v[0] == '"'
	switch s := t.Shape.(type) {
	case Bool:
		return expect(v == "true" || v == "false", "true or false")
	case Integer:
		return expect(isInteger, "an integer")
	case Number:
		return expect(isNumber, "a number")
	case String:
		if s.Scalar != "" && isText && (&Constraints{Patterns: t.Constraints.Grammar}).Check(v) != nil && t.Def != nil {
			return fmt.Errorf("must be a valid %s", t.Def.Name)
		}
		return expect(isText, "a string")
	case Bytes, Time:
		return expect(isText, "a string")
	case Quantity, IntOrString:
		return expect(isText || isInteger, "an integer or a string")
	case Any:
		return expect(!s.Object || v[0] == '{', "an object")
	case *List:
		items, isList := v.List()
		for i, item := range items {
			if err := s.Item.Check(item); err != nil {
				return fmt.Errorf("item %d: %w", i, err)
			}
		}
		return expect(isList, "a list")
	}
	return t.checkObject(v)
}

func (t *Type) checkObject(v Value) error {
	entries, isObject := v.Object()
	s, isStruct := t.Shape.(*Struct)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		var err error
		if m, isMap := t.Shape.(*Map); isMap {
			err = cmp.Or(m.Key.Check(ValueOf(key)), m.Value.Check(entries[key]))
		} else if f := s.Field(key); f != nil {
			err = f.Type.Check(entries[key])
		} else if !s.Open && !s.Meta {
			err = errors.New("is no field")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	if isStruct && isObject {
		for _, f := range s.Fields {
			if f.Required && entries[f.Name] == "" {
				return fmt.Errorf("%s is required", f.Name)
			}
		}
	}
	return expect(isObject, "an object")
}

func expect(ok bool, what string) error {
	if !ok {
		return errors.New("must be " + what)
	}
	return nil
}

// Check returns the first keyword that v surely breaks. It passes over formats, and over what becomes a rule:
// a range means nothing without the type.
func (c *Constraints) Check(v Value) error {
	if c.Enum != nil && !slices.ContainsFunc(c.Enum, func(e EnumValue) bool { return e.Value == v }) {
		return fmt.Errorf("must be one of %s", EnumText(c.Enum))
	}
	if v == Null {
		return nil // the server asks no more of it
	}
	if c.Types != 0 && c.Types&v.JSONType() == 0 {
		return errors.New("must be " + c.Types.String())
	}
	for _, l := range c.Logic {
		if !l.Admits(v) {
			return errors.New(cmp.Or(l.Demand(), fmt.Sprint("must satisfy the alternatives on line ", l.Pos.Line)))
		}
	}
	if text, ok := v.Text(); ok {
		for _, pattern := range c.Patterns {
			if !compiled(pattern).MatchString(text) {
				return fmt.Errorf("must match %s", pattern)
			}
		}
		return c.Length.check(utf8.RuneCountInString(text), "characters")
	}
	if items, ok := v.List(); ok {
		for i := 0; i < len(items) && c.Item != nil; i++ {
			if err := c.Item.Check(items[i]); err != nil {
				return fmt.Errorf("item %d: %w", i, err)
			}
		}
		return c.Items.check(len(items), "items")
	}
	if entries, ok := v.Object(); ok {
		return c.checkEntries(entries)
	}
	if n, ok := v.Number(); ok {
		return c.checkNumber(n)
	}
	return nil
}

func (c *Constraints) checkEntries(entries map[string]Value) error {
	for _, name := range c.Required {
		if entries[name] == "" {
			return fmt.Errorf("%s is required", name)
		}
	}
	for _, f := range c.Fields {
		if v := entries[f.Name]; v != "" {
			if err := f.Constraints.Check(v); err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
		}
	}
	return c.Properties.check(len(entries), "fields")
}

func (c *Constraints) checkNumber(n *big.Rat) error {
	switch {
	case !c.Min.Admits(n, ">"):
		return errors.New("must be " + c.Min.Text(">"))
	case !c.Max.Admits(n, "<"):
		return errors.New("must be " + c.Max.Text("<"))
	case c.MultipleOf != nil && !new(big.Rat).Quo(n, c.MultipleOf).IsInt():
		return errors.New("must be a multiple of " + Decimal(c.MultipleOf))
	}
	return nil
}

// Admits gives v the benefit of the doubt, since a branch may fail on what Check passes over.
func (l Logic) Admits(v Value) bool {
	passed, surely := 0, 0
	for _, branch := range l.Branches {
		if branch.Check(v) != nil {
			continue
		}
		if passed++; !branch.hasUnchecked() {
			surely++
		}
	}
	switch l.Op {
	case AllOf:
		return passed == len(l.Branches)
	case AnyOf:
		return passed > 0
	case OneOf:
		return passed > 0 && surely <= 1
	}
	return surely == 0
}

// hasUnchecked reports whether c demands something, at any depth, that Check passes over.
func (c *Constraints) hasUnchecked() bool {
	return c.Format != "" || c.Range != nil || len(c.Comparisons)+len(c.Conditionals) > 0 || c.Item != nil && c.Item.hasUnchecked() ||
		slices.ContainsFunc(c.Fields, func(f FieldConstraints) bool { return f.Constraints.hasUnchecked() }) ||
		slices.ContainsFunc(c.Logic, func(l Logic) bool { return slices.ContainsFunc(l.Branches, (*Constraints).hasUnchecked) })
}

func (c Count) check(n int, unit string) error {
	switch {
	case c.Min != nil && int64(n) < *c.Min:
		return fmt.Errorf("must have at least %d %s", *c.Min, unit)
	case c.Max != nil && int64(n) > *c.Max:
		return fmt.Errorf("must have at most %d %s", *c.Max, unit)
	}
	return nil
}

var patterns sync.Map

// compiled remembers patterns, since one type is checked against many values. load has parsed them.
func compiled(pattern string) *regexp.Regexp {
	re, done := patterns.Load(pattern)
	if !done {
		re, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return re.(*regexp.Regexp)
}

// Defaulted returns v with the defaults that the server would add.
func (t *Type) Defaulted(v Value) Value {
	items, isList := v.List()
	entries, isObject := v.Object()
	switch s := t.Shape.(type) {
	case *List:
		for i, item := range items {
			items[i] = s.Item.Defaulted(item)
		}
	case *Map:
		for key, entry := range entries {
			entries[key] = s.Value.Defaulted(entry)
		}
	case *Struct:
		for _, f := range s.Fields {
			if entry := entries[f.Name]; entry != "" {
				entries[f.Name] = f.Type.Defaulted(entry)
			} else if isObject && f.Type.Default != "" {
				entries[f.Name] = f.Type.Default
			}
		}
	}
	switch {
	case isList:
		return ValueOf(items)
	case isObject:
		return ValueOf(entries)
	}
	return v
}

package structural

import (
	"math/big"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// Keywords returns the constraints that have a schema keyword. A schema has room for one pattern
// and one of each kind of logic, so the rest go into allOf, after its own branches.
func Keywords(c *model.Constraints) apiextensionsv1.JSONSchemaProps { return printer{}.keywords(c) }

// A printer that is worded puts what each logic demands into the title of its first branch. No CRD may have that.
type printer struct{ worded bool }

// keywords shares no memory with c: verbatim keywords are decoded over the result, and JSON writes through pointers.
func (pr printer) keywords(c *model.Constraints) props {
	p := props{
		Format:     c.Format,
		MultipleOf: float(c.MultipleOf),
		MinLength:  clone(c.Length.Min), MaxLength: clone(c.Length.Max),
		MinItems: clone(c.Items.Min), MaxItems: clone(c.Items.Max),
		MinProperties: clone(c.Properties.Min), MaxProperties: clone(c.Properties.Max),
		Required: slices.Clone(c.Required),
	}
	for _, e := range c.Enum {
		p.Enum = append(p.Enum, *rawJSON(e.Value))
	}
	if c.Min != nil {
		p.Minimum, p.ExclusiveMinimum = float(c.Min.Value), c.Min.Exclusive
	}
	if c.Max != nil {
		p.Maximum, p.ExclusiveMaximum = float(c.Max.Value), c.Max.Exclusive
	}
	pr.addChildren(&p, c)

	var more []props
	for i, pattern := range c.Patterns {
		if i == 0 {
			p.Pattern = pattern
		} else {
			more = append(more, props{Pattern: pattern})
		}
	}
	for _, logic := range slices.Concat(c.Logic, TypeTest(c.Types)) {
		if !pr.addLogic(&p, logic) {
			var own props
			pr.addLogic(&own, logic)
			more = append(more, own)
		}
	}
	p.AllOf = append(p.AllOf, more...)
	return p
}

// TypeTest returns logic that admits only the given types, or none for the empty set. A branch cannot
// state a type. But bounds that contradict each other refuse all values of one type and no other.
func TypeTest(types model.JSONTypes) []model.Logic {
	if types == 0 {
		return nil
	}
	others, none := &model.Constraints{}, model.Count{Min: new(int64(1)), Max: new(int64(0))}
	if types&model.JSONBool != 0 {
		others.Logic = []model.Logic{{Op: model.Not, Branches: []*model.Constraints{{Enum: []model.EnumValue{{Value: "true"}, {Value: "false"}}}}}}
	}
	if types&model.JSONNumber != 0 {
		others.Min, others.Max = &model.Bound{Value: big.NewRat(1, 1)}, &model.Bound{Value: new(big.Rat)}
	}
	if types&model.JSONString != 0 {
		others.Length = none
	}
	if types&model.JSONList != 0 {
		others.Items = none
	}
	if types&model.JSONObject != 0 {
		others.Properties = none
	}
	return []model.Logic{{Op: model.Not, Branches: []*model.Constraints{others}, Message: "must be " + types.String()}}
}

func (pr printer) addChildren(p *props, c *model.Constraints) {
	if c.Item != nil {
		p.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(pr.keywords(c.Item))}
	}
	if len(c.Fields) > 0 {
		p.Properties = make(map[string]props, len(c.Fields))
	}
	for _, f := range c.Fields {
		child := pr.keywords(f.Constraints)
		if earlier, twice := p.Properties[f.Name]; twice {
			child = props{AllOf: []props{earlier, child}}
		}
		p.Properties[f.Name] = child
	}
}

// addLogic puts the logic into its keyword, unless that is taken.
func (pr printer) addLogic(p *props, logic model.Logic) bool {
	var keyword *[]props
	switch logic.Op {
	case model.AllOf:
		keyword = &p.AllOf
	case model.AnyOf:
		keyword = &p.AnyOf
	case model.OneOf:
		keyword = &p.OneOf
	case model.Not:
		if p.Not != nil {
			return false
		}
		p.Not = &pr.branches(logic)[0]
		return true
	}
	if *keyword != nil {
		return false
	}
	*keyword = pr.branches(logic)
	return true
}

func (pr printer) branches(logic model.Logic) (branches []props) {
	for _, branch := range logic.Branches {
		branches = append(branches, pr.keywords(branch))
	}
	if pr.worded {
		branches[0].Title = logic.Demand()
	}
	return branches
}

func clone(n *int64) *int64 {
	if n == nil {
		return nil
	}
	return new(*n)
}

func float(r *big.Rat) *float64 {
	if r == nil {
		return nil
	}
	f, _ := r.Float64()
	return &f
}

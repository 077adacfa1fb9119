package structural

import (
	"math/big"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// Keywords returns the constraints that have a schema keyword. A schema has room for one pattern
// and one of each kind of logic, so the rest go into allOf, after its own branches.
func Keywords(c *model.Constraints) apiextensionsv1.JSONSchemaProps {
	p := props{
		Format:     c.Format,
		MultipleOf: float(c.MultipleOf),
		MinLength:  c.Length.Min, MaxLength: c.Length.Max,
		MinItems: c.Items.Min, MaxItems: c.Items.Max,
		MinProperties: c.Properties.Min, MaxProperties: c.Properties.Max,
		Required: c.Required,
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
	addChildren(&p, c)

	var more []props
	for i, pattern := range c.Patterns {
		if i == 0 {
			p.Pattern = pattern
		} else {
			more = append(more, props{Pattern: pattern})
		}
	}
	for _, logic := range c.Logic {
		if !addLogic(&p, logic) {
			var own props
			addLogic(&own, logic)
			more = append(more, own)
		}
	}
	p.AllOf = append(p.AllOf, more...)
	return p
}

func addChildren(p *props, c *model.Constraints) {
	if c.Item != nil {
		p.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(Keywords(c.Item))}
	}
	if len(c.Fields) > 0 {
		p.Properties = make(map[string]props, len(c.Fields))
	}
	for _, f := range c.Fields {
		child := Keywords(f.Constraints)
		if earlier, twice := p.Properties[f.Name]; twice {
			child = props{AllOf: []props{earlier, child}}
		}
		p.Properties[f.Name] = child
	}
}

// addLogic puts the logic into its keyword, unless that is taken.
func addLogic(p *props, logic model.Logic) bool {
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
		p.Not = new(Keywords(logic.Branches[0]))
		return true
	}
	if *keyword != nil {
		return false
	}
	for _, branch := range logic.Branches {
		*keyword = append(*keyword, Keywords(branch))
	}
	return true
}

func float(r *big.Rat) *float64 {
	if r == nil {
		return nil
	}
	f, _ := r.Float64()
	return &f
}

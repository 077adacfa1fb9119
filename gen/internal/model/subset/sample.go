package subset

import (
	"maps"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset/automaton"
)

// An example is there to be read, so none is made beyond these sizes.
const (
	mostItems   = 1100
	largestText = 1 << 17
)

type sampleKey struct {
	model.Identity
	count int
}

// Samples returns some values that t admits, null aside. It may find none.
func (p *Prover) Samples(t *model.Type) []model.Value { return p.distinct(t, guessCount) }

// distinct tries for count different values.
func (p *Prover) distinct(t *model.Type, count int) []model.Value {
	key := sampleKey{t.Identity(), max(count, guessCount)}
	if values, ok := p.samples[key]; ok {
		return values
	}
	s := p.newSolver(t, nil, new(automaton.Budget(Budget)))
	s.count = key.count
	guesses, _ := s.solve(constant(true))
	if KindsOf(t.Shape)&numbers != 0 {
		guesses = append(guesses, counting(t, count)...)
	}
	var values []model.Value
	for _, v := range guesses {
		if len(v) <= largestText && !slices.Contains(values, v) && admits(t, v) {
			values = append(values, v)
		}
	}
	if p.samples == nil {
		p.samples = map[sampleKey][]model.Value{}
	}
	p.samples[key] = slices.Clip(values)
	return p.samples[key]
}

// counting returns whole numbers from t's lower bound up.
func counting(t *model.Type, count int) []model.Value {
	var first int64
	if low := t.Constraints.Min; low != nil && low.Value.IsInt() {
		first = max(0, low.Value.Num().Int64())
	}
	values := make([]model.Value, count)
	for i := range values {
		values[i] = model.ValueOf(first + int64(i))
	}
	return values
}

// nth returns one of the values, starting over after the last, or none.
func nth(values []model.Value, n int) model.Value {
	if len(values) == 0 {
		return ""
	}
	return values[n%len(values)]
}

func (s *solver) lists(p *place, shape *model.List) []model.Value {
	var guesses []model.Value
	size := p.items(p.demand()).min
	for _, size := range []int64{size, size + 1} {
		if size > mostItems {
			break
		}
		wanted := 1
		if shape.ListType == model.ListSet || shape.ListType == model.ListMap {
			wanted = int(size)
		}
		if pool := s.distinct(shape.Item, wanted); len(pool) > 0 && int(size)*len(pool[0]) <= largestText {
			items := make([]model.Value, size)
			for i := range items {
				items[i] = nth(pool, i%max(wanted, 1))
			}
			guesses = append(guesses, model.ValueOf(items))
		}
	}
	return guesses
}

func (s *solver) maps(p *place, shape *model.Map) []model.Value {
	size := p.entries(p.demand()).min
	if size > mostItems {
		return nil
	}
	value, keys := nth(s.Samples(shape.Value), 0), s.distinct(shape.Key, int(size))
	if value == "" || len(keys) < int(size) || int(size)*len(value) > largestText {
		return nil
	}
	object := map[string]model.Value{}
	for _, key := range keys[:size] {
		name, _ := key.Text()
		object[name] = value
	}
	return []model.Value{model.ValueOf(object)}
}

// objects returns objects with as few fields as will do, and varying values in them.
func (s *solver) objects(p *place, shape *model.Struct) []model.Value {
	choices := s.choices(p, shape)
	var guesses []model.Value
	for n := range s.count {
		object := map[string]model.Value{}
		for i, name := range slices.Sorted(maps.Keys(choices)) {
			if len(choices[name]) == 0 {
				return nil
			}
			// Fields advance at different rates, so that both orders of a compared pair come up.
			object[name] = nth(choices[name], n+n/2*i)
		}
		guess := model.ValueOf(object)
		if len(guess) > largestText {
			break
		}
		guesses = append(guesses, guess)
	}
	return guesses
}

// choices returns the fields that an object needs, each with the values that it may take.
func (s *solver) choices(p *place, shape *model.Struct) map[string][]model.Value {
	d := p.demand()
	choices := map[string][]model.Value{}
	var spare []*model.Field
	for _, f := range shape.Fields {
		present, field := unknown, p.fields[f.Name]
		if field != nil {
			present, _ = field.present()
		}
		switch {
		case present == yes:
			choices[f.Name] = slices.DeleteFunc(s.guess(field), func(v model.Value) bool { return !admits(f.Type, v) })
		case f.Required && !f.Implicit || d.compares(f.Name):
			choices[f.Name] = s.Samples(f.Type)
		case f.Type.Default != "":
			choices[f.Name] = []model.Value{f.Type.Default}
		case present == unknown:
			spare = append(spare, f)
		}
	}
	for _, f := range spare {
		if int64(len(choices)) < p.entries(d).min {
			choices[f.Name] = s.Samples(f.Type)
		}
	}
	return choices
}

// compares reports whether the field has a part in a comparison that is to be broken.
func (d demand) compares(name string) bool {
	return slices.ContainsFunc(d.broken, func(c Claim) bool {
		return len(c.Comparisons) > 0 && (c.Comparisons[0].Left[0] == name || c.Comparisons[0].Right[0] == name)
	})
}

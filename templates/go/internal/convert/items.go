package convert

import "strconv"

// steps returns the step to each item. A list without keys goes by place, and so also has ids.
func (c *cell) steps(items []any, keys []string) (steps, ids []string) {
	if c.names != nil {
		return nameSteps(c.names), nil
	}
	if keys != nil {
		return keySteps(items, keys), nil
	}
	for i := range items {
		steps = append(steps, itemStep(strconv.Itoa(i)))
	}
	return steps, contentIDs(items)
}

// keySteps names items by their keys, or without keys by all they are. Repeats are numbered.
func keySteps(items []any, keys []string) []string {
	steps, count := make([]string, len(items)), make(map[string]int, len(items))
	for i, item := range items {
		id := exactID(keyOf(item, keys))
		if count[id]++; count[id] > 1 {
			id += "-" + strconv.Itoa(count[id])
		}
		steps[i] = itemStep(id)
	}
	return steps
}

func keyOf(item any, keys []string) any {
	fields, isObject := item.(map[string]any)
	if !isObject || keys == nil {
		return item
	}
	values := make([]any, len(keys))
	for i, key := range keys {
		values[i] = fields[key]
	}
	return values
}

func contentIDs(items []any) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = looseID(item)
	}
	return ids
}

// matchItems finds the notes on each item of a list.
func matchItems(items []any, keys []string, notes []source) [][]source {
	found := make([][]source, len(items))
	var steps, ids []string
	for _, s := range notes {
		nodes := make([]*node, len(items))
		switch {
		case s.old != nil:
			nodes = s.old.match(items, keys)
		case s.ids != nil:
			if ids == nil {
				ids = contentIDs(items)
			}
			for i, before := range align(s.ids, ids) {
				nodes[i] = s.below[itemStep(strconv.Itoa(before))]
			}
		case keys != nil:
			if steps == nil {
				steps = keySteps(items, keys)
			}
			for i, step := range steps {
				nodes[i] = s.below[step]
			}
		}
		for i, n := range nodes {
			if n != nil {
				found[i] = append(found[i], source{s.version, n})
			}
		}
	}
	return found
}

// align returns the place that each item of a list without keys had before, or -1. An item is known by
// its content. A run of unknown items is taken for an edited one of the same length and at the same spot.
func align(before, now []string) []int {
	a := alignment{was: make([]int, len(now)), is: make([]int, len(before))}
	for _, places := range [][]int{a.was, a.is} {
		for i := range places {
			places[i] = -1
		}
	}
	// Equal items are told apart by what stays in place.
	for i := 0; i < min(len(before), len(now)) && (before[i] == now[i] || len(before) == len(now)); i++ {
		if before[i] == now[i] {
			a.pair(i, i)
		}
	}
	for i, j := len(before)-1, len(now)-1; a.free(i, j) && before[i] == now[j]; i, j = i-1, j-1 {
		a.pair(i, j)
	}
	places := map[string][]int{}
	for i, id := range before {
		if a.is[i] < 0 {
			places[id] = append(places[id], i)
		}
	}
	for j, id := range now {
		if a.was[j] < 0 && len(places[id]) > 0 {
			a.pair(places[id][0], j)
			places[id] = places[id][1:]
		}
	}
	a.pairRun(0, 0)
	for i := range before {
		if a.is[i] >= 0 {
			a.pairRun(i+1, a.is[i]+1)
		}
	}
	return a.was
}

// An alignment has the old place of each new item, and the new place of each old one.
type alignment struct{ was, is []int }

func (a alignment) pair(i, j int) { a.is[i], a.was[j] = j, i }

func (a alignment) free(i, j int) bool { return unpaired(a.is, i) && unpaired(a.was, j) }

func unpaired(places []int, i int) bool { return i >= 0 && i < len(places) && places[i] < 0 }

func (a alignment) pairRun(i, j int) {
	n := 0
	for a.free(i+n, j+n) {
		n++
	}
	if !unpaired(a.is, i+n) && !unpaired(a.was, j+n) {
		for k := range n {
			a.pair(i+k, j+k)
		}
	}
}

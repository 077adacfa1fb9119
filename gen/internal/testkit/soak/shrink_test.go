package soak_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
	"apigen.dev/apigen/gen/internal/testkit/soak"
)

// reproduction drops parts of a question for as long as it has a problem, and describes what is left.
func (s *subject) reproduction(q probe.Question) string {
	problems := s.compare(q, s.ask([]probe.Question{q})[0]).Problems
	for shrunk := true; shrunk; {
		shrunk = false
		smaller := smallerQuestions(q)
		for i, q := range smaller {
			smaller[i] = s.oracle.Question(q.Key, q.Object, q.Old)
		}
		for i, a := range s.ask(smaller) {
			if found := s.compare(smaller[i], a).Problems; found != nil {
				q, problems, shrunk = smaller[i], found, true
				break
			}
		}
	}
	return fmt.Sprintf("make soak SEED=%d SCHEMAS=1 OBJECTS=%d\nobject: %s\nold:    %s\n%s\n%s",
		s.seed, *objects, q.Object, q.Old, strings.Join(problems, "\n"), soak.Schema(s.seed))
}

func smallerQuestions(q probe.Question) (smaller []probe.Question) {
	if q.Old != nil {
		smaller = append(smaller, probe.Question{Key: q.Key, Object: q.Object})
	}
	for _, object := range smallerValues(model.Value(q.Object), true) {
		smaller = append(smaller, probe.Question{Key: q.Key, Object: json.RawMessage(object), Old: q.Old})
	}
	for _, old := range smallerValues(model.Value(q.Old), true) {
		smaller = append(smaller, probe.Question{Key: q.Key, Object: q.Object, Old: json.RawMessage(old)})
	}
	return smaller
}

// smallerValues returns v without one entry or item, in each way. It works on text, to keep a 1.0.
func smallerValues(v model.Value, root bool) (smaller []model.Value) {
	entries, _ := v.Object()
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if root && name != "spec" && name != "status" {
			continue
		}
		edited := maps.Clone(entries)
		delete(edited, name)
		smaller = append(smaller, model.ValueOf(edited))
		for _, edited[name] = range smallerValues(entries[name], false) {
			smaller = append(smaller, model.ValueOf(edited))
		}
	}
	items, _ := v.List()
	for i := range items {
		edited := slices.Clone(items)
		smaller = append(smaller, model.ValueOf(slices.Delete(slices.Clone(items), i, i+1)))
		for _, edited[i] = range smallerValues(items[i], false) {
			smaller = append(smaller, model.ValueOf(edited))
		}
	}
	return smaller
}

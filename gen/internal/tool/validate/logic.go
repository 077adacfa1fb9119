package validate

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
)

// logicPath returns the path of an error of anyOf, oneOf, allOf or not, which the server has only in its text.
func logicPath(err *field.Error) (path, rest string, ok bool) {
	quoted, rest, ok := strings.Cut(err.Detail, `" must `)
	path, opens := strings.CutPrefix(quoted, `"`)
	return path, "must " + rest, ok && opens && err.Field == (*field.Path)(nil).String()
}

// unmet has, by path, the logic that an object fails and that has words of its own.
type unmet map[string][]model.Logic

// explainLogic replaces the errors that say only that some schema fails by what the object lacks.
func explainLogic(root *model.Type, object map[string]any, errs field.ErrorList) (explained field.ErrorList) {
	if !slices.ContainsFunc(errs, func(err *field.Error) bool { _, _, is := logicPath(err); return is }) {
		return errs
	}
	failed, told := unmet{}, map[string]bool{}
	failed.walk(root, object, "")
	for _, err := range errs {
		if l := failed.requiring(err); l != nil && l.Message != "" {
			told[parentOf(err.Field)+l.Message] = true
		}
	}
	for _, err := range errs {
		path, rest, isLogic := logicPath(err)
		switch l := failed.requiring(err); {
		case l != nil && l.Message != "":
			explained = append(explained, &field.Error{Type: err.Type, Field: err.Field, Detail: l.Message})
		case l != nil: // the field is only one of several that would do
		case !isLogic, !failed.covers(path) && !strings.Contains(rest, "(allOf)"): // the branches of an allOf speak for themselves
			explained = append(explained, err)
		default:
			for _, l := range failed[path] {
				if !told[path+l.Demand()] {
					told[path+l.Demand()] = true
					explained = append(explained, &field.Error{Type: err.Type, Field: path, BadValue: field.OmitValueType{}, Detail: l.Demand()})
				}
			}
		}
	}
	return explained
}

// covers reports whether there are words for path or for a value around it.
func (u unmet) covers(path string) bool {
	for ; u[path] == nil; path = parentOf(path) {
		if path == "" {
			return false
		}
	}
	return true
}

func parentOf(path string) string { return path[:max(0, strings.LastIndexAny(path, ".["))] }

// requiring returns the logic of which err reports a required field, or nil.
func (u unmet) requiring(err *field.Error) *model.Logic {
	parent := parentOf(err.Field)
	name := strings.TrimPrefix(err.Field[len(parent):], ".")
	for i, l := range u[parent] {
		// A message of its own is about the first branch.
		branches := l.Branches
		if l.Message != "" {
			branches = branches[:1]
		}
		if err.Type == field.ErrorTypeRequired && l.Op != model.Not && slices.ContainsFunc(branches, func(c *model.Constraints) bool { return slices.Equal(c.Required, []string{name}) }) {
			return &u[parent][i]
		}
	}
	return nil
}

func (u unmet) walk(t *model.Type, value any, path string) {
	if len(t.Constraints.Logic) > 0 || t.Constraints.Types != 0 {
		u.check(t.Constraints, model.ValueOf(value), path)
	}
	entries, _ := value.(map[string]any)
	switch s := t.Shape.(type) {
	case *model.List:
		items, _ := value.([]any)
		for i, item := range items {
			u.walk(s.Item, item, fmt.Sprintf("%s[%d]", path, i))
		}
	case *model.Map:
		for key, entry := range entries {
			u.walk(s.Value, entry, below(path, key))
		}
	case *model.Struct:
		for _, f := range s.Fields {
			if entry, found := entries[f.Name]; found {
				u.walk(f.Type, entry, below(path, f.Name))
			}
		}
	}
}

func below(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

// check notes what v fails of c, all of which it has to meet.
func (u unmet) check(c *model.Constraints, v model.Value, path string) {
	if v == model.Null {
		return
	}
	for _, l := range slices.Concat(structural.TypeTest(c.Types), c.Logic) {
		switch {
		case l.Admits(v):
		case l.Demand() != "":
			u[path] = append(u[path], l)
		case l.DemandsAll():
			for _, branch := range l.Branches {
				u.check(branch, v, path)
			}
		}
	}
	entries, _ := v.Object()
	for _, f := range c.Fields {
		if entry := entries[f.Name]; entry != "" {
			u.check(f.Constraints, entry, below(path, f.Name))
		}
	}
	items, _ := v.List()
	for i := 0; i < len(items) && c.Item != nil; i++ {
		u.check(c.Item, items[i], fmt.Sprintf("%s[%d]", path, i))
	}
}

package constant

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/format"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
)

// ownText is the file name of the schemas that settings are checked against.
const ownText = "<builtin>"

// reportAgainst reports each setting that does not fit its schema once, at the author's line. CUE
// gives an error for each alternative that it tried, with positions in the schema.
func (e *Evaluator) reportAgainst(at ast.Node, err error, value, schema cue.Value) {
	all := errors.Errors(err)
	pathOf := func(one errors.Error) string {
		return strings.Join(slices.DeleteFunc(one.Path(), func(s string) bool { return strings.HasPrefix(s, "#") }), ".")
	}
	seen := map[string]bool{}
	for _, one := range all {
		path := pathOf(one)
		if seen[path] || slices.ContainsFunc(all, func(other errors.Error) bool { return strings.HasPrefix(pathOf(other), path+".") }) {
			continue
		}
		seen[path] = true
		steps := slices.DeleteFunc(one.Path(), func(s string) bool { return strings.HasPrefix(s, "#") })
		pos, given := Position(value, steps...)
		if pos.File == "" {
			pos = source.Pos(at.Pos())
		}
		e.found.Errorf(pos, "bad-setting", "%s", mismatch(one, steps, given, schema))
	}
}

func mismatch(err errors.Error, steps []string, given, schema cue.Value) string {
	parent := schema
	for i, step := range steps {
		want, path := child(parent, step), strings.Join(steps[:i+1], ".")
		switch {
		case !want.Exists():
			return path + " is not a setting" + diag.Suggest(unquote(step), fieldNames(parent))
		case i < len(steps)-1:
			parent = want
		case !given.Exists():
			return path + " is required; add it"
		case want.IncompleteKind() == cue.BoolKind:
			return fmt.Sprintf("%s cannot be %v; it must be true or false", path, given)
		case want.IncompleteKind()&(cue.StructKind|cue.ListKind) == 0:
			text, _ := format.Node(want.Syntax(cue.Raw())) // the schema is ours
			// A default comes first there, and its mark would only puzzle.
			return fmt.Sprintf("%s cannot be %v; it must be %s", path, given, strings.TrimPrefix(string(text), "*"))
		}
	}
	message, args := err.Msg()
	return strings.Join(steps, ".") + " is wrong: " + fmt.Sprintf(message, args...)
}

// child returns the schema of a field or item.
func child(schema cue.Value, step string) cue.Value {
	if schema.IncompleteKind() == cue.ListKind {
		return schema.LookupPath(cue.MakePath(cue.AnyIndex))
	}
	return schema.LookupPath(cue.MakePath(cue.Str(unquote(step)).Optional()))
}

func fieldNames(schema cue.Value) (names []string) {
	for fields, _ := schema.Fields(cue.Optional(true)); fields != nil && fields.Next(); {
		names = append(names, fields.Selector().Unquoted())
	}
	return names
}

// Position returns the place of a setting, or of its nearest parent that the author wrote, and the
// setting itself if it exists. A step is a field name or an index.
func Position(v cue.Value, steps ...string) (pos diag.Pos, at cue.Value) {
	for _, step := range steps {
		selector := cue.Str(unquote(step))
		if index, err := strconv.Atoi(step); err == nil && v.Kind() == cue.ListKind {
			selector = cue.Index(index)
		}
		if v = v.LookupPath(cue.MakePath(selector)); !v.Exists() {
			break
		}
		if p := source.Pos(v.Pos()); p.Line > 0 {
			pos = p
		}
	}
	return pos, v
}

func unquote(step string) string {
	if name, err := strconv.Unquote(step); err == nil {
		return name
	}
	return step
}

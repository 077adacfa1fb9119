package load

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/client-go/util/jsonpath"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// metadataTypes gives the column type of each field that the server keeps in metadata.
var metadataTypes = map[string]string{
	"name": "string", "generateName": "string", "namespace": "string", "uid": "string", "resourceVersion": "string",
	"generation": "integer", "deletionGracePeriodSeconds": "integer", "creationTimestamp": "date", "deletionTimestamp": "date",
	"labels": "string", "annotations": "string", "finalizers": "string", "ownerReferences": "string", "managedFields": "string",
}

func (l *loader) column(k *model.Kind, c column, pos diag.Pos) model.Column {
	out := model.Column{Path: model.JSONPath{Pos: pos, Text: c.JSONPath}, Name: c.Name, Type: c.Type, Format: c.Format, Description: c.Description, Priority: c.Priority, Unchecked: c.Unchecked}
	found, err := follow(k.Def.Type, &out.Path)
	// kubectl prints anything as a string, and an integer as a number.
	fits := found == "" || c.Type == "" || c.Type == "string" || c.Type == found || c.Type == "number" && found == "integer" || c.Type == "date" && found == "string"
	switch {
	case c.Unchecked:
	case err != nil:
		l.found.Errorf(pos, "bad-path", "the column %s would stay empty: %v", c.Name, err)
	case !fits:
		l.found.Errorf(pos, "bad-path", "the column %s would stay empty: its type is %s, and that of %s is %s; remove the type", c.Name, c.Type, c.JSONPath, found)
	}
	out.Type = cmp.Or(c.Type, found, "string")
	if out.Type == "object" {
		out.Type = "string"
	}
	return out
}

// typedPath checks that path leads to a field of one of the given column types.
func (l *loader) typedPath(k *model.Kind, path model.JSONPath, types ...string) model.JSONPath {
	if found, err := follow(k.Def.Type, &path); err != nil {
		l.found.Errorf(path.Pos, "bad-path", "%v", err)
	} else if found != "" && !slices.Contains(types, found) {
		l.found.Errorf(path.Pos, "bad-path", "%s must be a field of type %s, and is of type %s", path.Text, strings.Join(types, " or "), found)
	}
	return path
}

// follow returns the column type at a path, or "" where the schema does not say. It adds the gates
// on the way to the path.
func follow(root *model.Type, path *model.JSONPath) (string, error) {
	parsed, err := jsonpath.Parse("", "{"+path.Text+"}")
	if err != nil || !strings.HasPrefix(path.Text, ".") {
		return "", fmt.Errorf("%s is no JSONPath; write one such as .spec.size", path.Text)
	}
	return walk(root, parsed.Root.Nodes, path)
}

func walk(t *model.Type, nodes []jsonpath.Node, path *model.JSONPath) (string, error) {
	if len(nodes) == 0 {
		return columnType(t), nil
	}
	list, isList := t.Shape.(*model.List)
	_, isAny := t.Shape.(model.Any)
	switch node := nodes[0].(type) {
	case *jsonpath.ListNode:
		return walk(t, slices.Concat(node.Nodes, nodes[1:]), path)
	case *jsonpath.FieldNode:
		return walkField(t, node.Value, nodes[1:], path)
	case *jsonpath.ArrayNode, *jsonpath.FilterNode:
		if filter, filters := node.(*jsonpath.FilterNode); filters && isList {
			if _, err := walk(list.Item, filter.Left.Nodes, path); err != nil {
				return "", err
			}
		}
		if isList {
			return walk(list.Item, nodes[1:], path)
		}
		if !isAny {
			return "", fmt.Errorf("%s indexes a field that is no list", path.Text)
		}
	}
	return "", nil
}

func walkField(t *model.Type, name string, rest []jsonpath.Node, path *model.JSONPath) (string, error) {
	var names []string
	switch s := t.Shape.(type) {
	case model.Any:
		return "", nil
	case *model.Map:
		return walk(s.Value, rest, path)
	case *model.List:
		return "", fmt.Errorf("%s takes the field %s of a list; select an item first, as in [0] or [*]", path.Text, name)
	case *model.Struct:
		f := s.Field(name)
		switch {
		case s.Meta && metadataTypes[name] != "" && len(rest) == 0:
			return metadataTypes[name], nil
		case f == nil && s.Open, s.Meta && metadataTypes[name] != "":
			return "", nil
		case s.Meta:
			names = slices.Sorted(maps.Keys(metadataTypes))
		case f != nil:
			path.Gates = append(path.Gates, f.Gate)
			return walk(f.Type, rest, path)
		default:
			names = s.Names()
		}
	}
	return "", fmt.Errorf("%s names the field %s, which the schema does not have%s", path.Text, name, diag.Suggest(name, names))
}

func columnType(t *model.Type) string {
	switch t.Shape.(type) {
	case model.Bool:
		return "boolean"
	case model.Integer:
		return "integer"
	case model.Number:
		return "number"
	case model.Time:
		return "date"
	case model.String, model.Bytes:
		return "string"
	case *model.List, *model.Map, *model.Struct:
		return "object"
	}
	return ""
}

package lint

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// A rule has a check for each sort of node that it looks at. A check returns the cause and the way
// out, or "". That of a value leaves out the subject, which only the walk knows.
type rule struct {
	// id is in users' settings, so it never changes.
	id      string
	pkg     func(*model.Package) string
	kind    func(*model.Kind) string
	columns func([]model.Column) string
	field   func(member) string
	value   func(*model.Type) string
	// advice makes a warning of what a check of anything but a value finds.
	advice bool
}

// A member is a field in its struct.
type member struct {
	*model.Field
	parent *model.Struct
	// inStatus means that the parent is the status of a kind.
	inStatus bool
}

var rules = []rule{
	{id: "missing-doc", kind: kindDoc, field: fieldDoc},
	{id: "unbounded-string", value: stringBound},
	{id: "unbounded-list", value: listBound},
	{id: "unbounded-map", value: mapBound},
	{id: "missing-list-type", value: listType},
	{id: "version-name", pkg: versionName},
	{id: "kind-name", kind: kindName},
	{id: "field-name", field: fieldName},
	{id: "enum-name", value: enumNames},
	{id: "conditions", field: conditions},
	{id: "unsafe-integer", value: integerBounds},
	{id: "vocabulary", field: vocabulary, advice: true},
	{id: "missing-age", columns: ageColumn, advice: true},
}

// IDs returns the ids of all rules, in the order of the manual.
func IDs() []string {
	ids := make([]string, len(rules))
	for i, r := range rules {
		ids[i] = r.id
	}
	return ids
}

func kindDoc(k *model.Kind) string {
	if k.Def.Type.Doc != "" {
		return ""
	}
	return fmt.Sprintf("kind %s has no description for kubectl explain; put a comment above #%s", k.Resource.Kind, k.Def.Name)
}

func ageColumn(columns []model.Column) string {
	if slices.ContainsFunc(columns, func(c model.Column) bool { return c.Path.Text == ".metadata.creationTimestamp" }) {
		return ""
	}
	return `with columns of its own, a kind loses the AGE of kubectl get; add {name: "Age", jsonPath: ".metadata.creationTimestamp"}`
}

func fieldDoc(m member) string {
	// Everyone knows what these two are for.
	if m.Type.Doc != "" || m.parent.Resource && (m.Name == "spec" || m.Name == "status") {
		return ""
	}
	return fmt.Sprintf("field %q has no description for kubectl explain; put a comment above it", m.Name)
}

func vocabulary(m member) string {
	name := model.Suggest(m.Name, m.Type)
	if name == "" {
		return ""
	}
	return fmt.Sprintf("field %q looks like an api.#%s, which the server checks and Go can read; use that type if it fits", m.Name, name)
}

func stringBound(t *model.Type) string {
	c := t.Constraints
	if c.Length.Max != nil || len(t.Enum()) > 0 {
		return ""
	}
	switch t.Shape.(type) {
	case model.Bytes:
		return "has no limit on its length; add one on its base64 text, such as @length(max=4096)"
	case model.String:
		if !slices.Contains([]string{"date", "date-time", "ipv4", "ipv6", "cidr", "mac", "uuid"}, c.Format) {
			return "has no limit on its length; add one, such as & strings.MaxRunes(253)"
		}
	}
	return ""
}

func listBound(t *model.Type) string {
	if _, ok := t.Shape.(*model.List); !ok || t.Constraints.Items.Max != nil {
		return ""
	}
	return "has no limit on its items; add one, such as & list.MaxItems(64)"
}

func mapBound(t *model.Type) string {
	if _, ok := t.Shape.(*model.Map); !ok || t.Constraints.Properties.Max != nil {
		return ""
	}
	return "has no limit on its entries; add one, such as & struct.MaxFields(64)"
}

func listType(t *model.Type) string {
	list, ok := t.Shape.(*model.List)
	if !ok || list.ListType != "" {
		return ""
	}
	merged := "@listType(set)"
	if _, ofStructs := list.Item.Shape.(*model.Struct); ofStructs {
		merged = "@listType(map, KEY)"
	}
	return "does not say how server-side apply merges it; add " + merged + " to merge items, or @listType(atomic) to replace the list"
}

func conditions(m member) string {
	list, isList := m.Type.Shape.(*model.List)
	switch ofConditions := isList && isCondition(list.Item); {
	case !ofConditions && m.Name == "conditions" && m.inStatus: // in a spec the word may mean anything
		return "status.conditions is not what kubectl wait and other tools expect; write conditions?: [...api.#Condition] @listType(map, type)"
	case !ofConditions:
		return ""
	case list.ListType != model.ListMap || !slices.Equal(list.Keys, []string{"type"}):
		return fmt.Sprintf("the conditions in %q are not keyed by their type, so controllers overwrite each other's; use @listType(map, type)", m.Name)
	case m.Required && m.Type.Default == "":
		return fmt.Sprintf("the conditions in %q are required, but a new object has none; make the field optional with ?", m.Name)
	}
	return ""
}

func isCondition(t *model.Type) bool {
	if t.Def == nil {
		return false
	}
	b := t.Def.Origin().Binding
	return b != nil && b.Name == "Condition" && strings.HasSuffix(b.Path, "/meta/v1")
}

// largestSafe is the largest integer that no other one rounds to in a float64.
const largestSafe = 1<<53 - 1

func integerBounds(t *model.Type) string {
	if _, ok := t.Shape.(model.Integer); !ok {
		return ""
	}
	c := t.Constraints
	fits := isSafe(c.Min) && isSafe(c.Max)
	if enum := t.Enum(); len(enum) > 0 {
		fits = !slices.ContainsFunc(enum, func(e model.EnumValue) bool {
			n, isNumber := e.Value.Number()
			return isNumber && !isSafe(&model.Bound{Value: n})
		})
	}
	if fits {
		return ""
	}
	return fmt.Sprintf("admits integers that JavaScript rounds; use int32, or keep it within >=-%d & <=%[1]d", int64(largestSafe))
}

func isSafe(b *model.Bound) bool {
	if b == nil {
		return false
	}
	limit := big.NewRat(largestSafe, 1)
	if b.Exclusive {
		limit.SetInt64(largestSafe + 1)
	}
	return new(big.Rat).Abs(b.Value).Cmp(limit) <= 0
}

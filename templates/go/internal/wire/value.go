package wire

import (
	"encoding/json"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"apigen.dev/apigen/templates/go/internal/check"
)

// Admits reports whether what v marshals to has all its defaults and passes s. It serves the values
// that generated code knows only by their JSON.
func (s *Schema) Admits(v any) bool {
	tree, err := check.Tree(v)
	if err != nil || tree == nil {
		return false
	}
	p := preparer{marshalled: true}
	p.value(tree, s, false, nil)
	if p.changed || len(p.errs) > 0 || len(embeddedResources(tree, s, nil)) > 0 {
		return false
	}
	var result verdict
	result.judge(tree, s, false, nil, nil)
	return len(result.errs) == 0 && len(duplicates(tree, s)) == 0
}

// Default gives *v the defaults of s, through its JSON. It leaves alone a value from which that
// would drop a field.
func Default[T any](v *T, s *Schema) {
	tree, err := check.Tree(v)
	if err != nil {
		return
	}
	p := preparer{marshalled: true}
	if p.value(tree, s, false, nil); !p.changed || len(p.errs) > 0 {
		return
	}
	var defaulted T
	if data, err := json.Marshal(tree); err == nil && kjson.Unmarshal(data, &defaulted) == nil {
		*v = defaulted
	}
}

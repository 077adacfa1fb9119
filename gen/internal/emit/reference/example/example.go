// Package example finds a valid and readable manifest for a kind.
//
// A value is built from the leaves up. A leaf is the first that passes among its @example, default,
// enum, and guesses from its name, format, bounds and patterns. An object starts with its required
// fields; where that breaks a union or a rule, a short search edits what the broken constraint
// mentions; then the optional fields that have an @example are added. Each type is solved once,
// so the work grows only as the API does.
//
// Every verdict is the API server's own code. Compiling a whole CRD for it would take longer than
// all the rest of a run, so each value meets only its own keywords and rules, and the finished
// manifest then meets package admit with a schema that is cut down to its fields.
package example

import (
	"errors"
	"maps"
	"slices"

	"go.yaml.in/yaml/v2"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// A Builder remembers the values that it has found. It is not safe for concurrent use.
type Builder struct {
	judge
	values map[request]*node
}

// New returns a Builder for the API that rules was compiled from.
func New(api *model.API, rules *rule.Set) *Builder {
	return &Builder{newJudge(api.Settings.Kubernetes, rules), map[request]*node{}}
}

// An Example is valid.
type Example struct {
	YAML string
	// Guessed has the paths of the values that come from apigen and not from the author.
	Guessed []string
}

// Manifest returns one that the API server accepts as a new object of k. The error names the field
// for which the search found no value.
func (b *Builder) Manifest(k *model.Kind) (Example, error) {
	root, found, err := b.search(k.Resource.Kind, func() *node { return b.root(k) })
	if err == nil {
		err = b.admit(k, root, []byte(found.YAML))
	}
	if err != nil {
		return Example{}, err
	}
	found.Guessed = slices.DeleteFunc(found.Guessed, func(path string) bool { return path == "apiVersion" || path == "kind" || path == "metadata.name" })
	return found, nil
}

// Document returns a valid value of a definition. The error is like that of Manifest.
func (b *Builder) Document(def *model.Def) (Example, error) {
	_, found, err := b.search(def.Name, func() *node { return b.value(def.Type, def.Name) })
	return found, err
}

func (b *Builder) search(name string, find func() *node) (*node, Example, error) {
	b.effort = 0
	root := find()
	if b.exhausted() {
		clear(b.values) // some have had no search
	}
	if !root.valid() {
		return nil, Example{}, errors.New(name + root.blame())
	}
	text, _ := yaml.Marshal(root.ordered()) // it holds only JSON's types
	return root, Example{string(text), root.guessed("", "")}, nil
}

func (b *Builder) root(k *model.Kind) *node {
	t := k.Def.Type
	s := t.Shape.(*model.Struct)
	given, _ := t.Example.Object()
	fixed := map[string]model.Value{}
	maps.Copy(fixed, given)
	fixed["apiVersion"], fixed["kind"] = model.ValueOf(k.Def.Package.APIVersion()), model.ValueOf(k.Resource.Kind)
	var members []member
	for _, f := range s.Fields {
		if v, ok := fixed[f.Name]; ok {
			members = append(members, member{f.Name, b.parse(f.Type, v)})
		} else if f.Required || f.Name == "metadata" {
			members = append(members, member{f.Name, b.value(f.Type, f.Name)})
		}
	}
	n := b.repair(b.object(t, members), searchBudget)
	if !n.valid() || given != nil {
		return n
	}
	if spec := s.Field("spec"); spec != nil {
		n = b.offer(n, spec)
	}
	return b.enrich(n)
}

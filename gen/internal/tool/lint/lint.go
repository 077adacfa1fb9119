// Package lint holds an API against Kubernetes' conventions.
//
// A type is judged where it is used, since a use may add the bound that its definition lacks. The
// finding goes to the line where one edit fixes it: the definition if that has the fault too. Types
// from the vocabulary and from Kubernetes are not the author's to fix, and are not entered.
package lint

import (
	"fmt"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// Check returns the findings of all the rules that the settings leave on.
func Check(api *model.API) diag.List {
	l := &linter{files: map[string]bool{}, used: map[*model.Def]bool{}, entered: map[*model.Struct]bool{}, statuses: statuses(api)}
	l.enable(api.Settings.Lint)
	for _, pkg := range api.Packages {
		for _, def := range pkg.Defs {
			l.files[def.Pos.File] = l.files[def.Pos.File] || !def.Inline
		}
	}
	for _, pkg := range api.Packages {
		l.apply(pkg.Pos, func(r rule) string { return call(r.pkg, pkg) })
		for _, kind := range pkg.Kinds {
			l.apply(kind.Def.Pos, func(r rule) string { return call(r.kind, kind) })
			if n := len(kind.Columns); n > 0 {
				l.apply(kind.Columns[n-1].Path.Pos, func(r rule) string { return call(r.columns, kind.Columns) })
			}
			l.definition(kind.Def)
		}
	}
	// What no kind uses is there for other projects, or for Go.
	for _, pkg := range api.Packages {
		for _, def := range pkg.Defs {
			if !def.Inline && !l.used[def] {
				l.definition(def)
			}
		}
	}
	return l.findings.Sorted()
}

type linter struct {
	rules []rule
	// files are the project's own.
	files    map[string]bool
	used     map[*model.Def]bool
	entered  map[*model.Struct]bool
	statuses map[*model.Struct]bool
	findings diag.List
}

func statuses(api *model.API) map[*model.Struct]bool {
	found := map[*model.Struct]bool{}
	for _, resource := range api.Resources {
		for _, kind := range resource.Versions {
			if status := kind.Def.Type.Shape.(*model.Struct).Field("status"); status != nil {
				s, _ := status.Type.Shape.(*model.Struct)
				found[s] = true
			}
		}
	}
	return found
}

func (l *linter) enable(settings model.Lint) {
	for _, id := range settings.Disable {
		if !slices.Contains(IDs(), id) {
			l.findings.Errorf(settings.Pos, "unknown-lint-rule", "lint.disable names the unknown rule %q%s", id, suggest(id))
		}
	}
	l.rules = slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return slices.Contains(settings.Disable, r.id) })
}

func suggest(id string) string {
	if suggestion := diag.Suggest(id, IDs()); suggestion != "" {
		return suggestion
	}
	return fmt.Sprintf("; the rules are %q", IDs())
}

// apply reports what each rule has to say.
func (l *linter) apply(pos diag.Pos, say func(rule) string) {
	for _, r := range l.rules {
		if message := say(r); message != "" && r.advice {
			l.findings.Warnf(pos, r.id, "%s", message)
		} else if message != "" {
			l.findings.Errorf(pos, r.id, "%s", message)
		}
	}
}

func call[T any](check func(T) string, node T) string {
	if check == nil {
		return ""
	}
	return check(node)
}

func (l *linter) definition(def *model.Def) {
	l.value(def.Pos, "#"+def.Name, def.Type)
}

// value judges a type and all below it. The subject is what a message calls it.
func (l *linter) value(pos diag.Pos, subject string, t *model.Type) {
	def := t.Def
	for d := def; d != nil; d = d.Alias {
		l.used[d] = true
	}
	if def != nil && def.Origin().Package.Builtin {
		return
	}
	for _, r := range l.rules {
		if fault := call(r.value, t); fault != "" {
			at, name := pos, subject
			for d := def; d != nil && !d.Inline && call(r.value, d.Type) == fault; d = d.Alias {
				at, name = d.Pos, "#"+d.Name
			}
			l.findings.Errorf(at, r.id, "%s %s", name, fault)
		}
	}
	if def != nil && !def.Inline && t.Shape == def.Type.Shape {
		pos, subject = def.Pos, "#"+def.Name
	}
	switch s := t.Shape.(type) {
	case *model.List:
		l.value(l.own(s.Item.Pos, pos), "an item of "+subject, s.Item)
	case *model.Map:
		l.used[s.Key.Def] = true // no keyword bounds a key
		l.value(l.own(s.Value.Pos, pos), "a value of "+subject, s.Value)
	case *model.Struct:
		l.fields(s)
	}
}

func (l *linter) own(pos, fallback diag.Pos) diag.Pos {
	if l.files[pos.File] {
		return pos
	}
	return fallback
}

func (l *linter) fields(s *model.Struct) {
	if s.Meta || l.entered[s] {
		return
	}
	l.entered[s] = true
	for _, f := range s.Fields {
		if !l.files[f.Pos.File] || f.Implicit || isUpstream(s, f) {
			continue
		}
		l.apply(f.Pos, func(r rule) string { return call(r.field, member{f, s, l.statuses[s]}) })
		l.value(f.Pos, fmt.Sprintf("field %q", f.Name), f.Type)
	}
}

// isUpstream reports whether Kubernetes declares the field, and the author has only narrowed it.
func isUpstream(s *model.Struct, f *model.Field) bool {
	if s.Resource && (f.Name == "apiVersion" || f.Name == "kind" || f.Name == "metadata") {
		return true
	}
	return slices.ContainsFunc(s.GoEmbeds, func(def *model.Def) bool {
		origin := def.Origin()
		declared, ok := origin.Type.Shape.(*model.Struct)
		return ok && origin.Package.Builtin && declared.Field(f.Name) != nil
	})
}

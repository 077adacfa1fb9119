package gosrc

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/goedit"
	"apigen.dev/apigen/gen/internal/model"
)

// A Moved is a Go package whose types the CUE takes over.
type Moved struct {
	// Path is its import path, and Dir its folder. CUEDir is that of its CUE, from the project's root.
	Name, Path, Dir, CUEDir string
	// Types and Constants are the declarations that are generated from now on.
	Types     map[string]Outline
	Constants map[string]bool
	// Imports has the name of each package that it imports, by path.
	Imports map[string]string
}

// An Outline is a type's declaration: a line for each field, or one for all of another type. A line has
// the spellings that mean the same.
type Outline struct {
	pos   diag.Pos
	lines [][]string
}

func (c *converter) outlineOf(obj *types.TypeName) Outline {
	out := Outline{pos: c.pos(obj.Pos())}
	switch {
	case obj.IsAlias():
		out.lines = [][]string{{"an alias"}}
	case !isStruct(obj.Type()):
		out.lines = [][]string{c.spellings(obj.Type().Underlying(), types.ExprString(c.info(obj).RawSpec.Type))}
	case c.structOwner(obj) != nil:
		s := obj.Type().Underlying().(*types.Struct)
		for i, f := range c.fieldsOf(c.structOwner(obj)) {
			var line []string
			for _, text := range c.spellings(f.Type(), f.typeText) {
				line = append(line, fieldLine(f.Name(), f.Embedded(), text, s.Tag(i)))
			}
			out.lines = append(out.lines, line)
		}
	}
	return out
}

// spellings returns the type as it is written, with its aliases resolved, and with its instances spelt out.
func (c *converter) spellings(t types.Type, written string) []string {
	instances := words.ReplaceAllStringFunc(written, func(name string) string {
		for full, text := range c.instances {
			if strings.HasSuffix(full, "."+name) {
				return text
			}
		}
		return name
	})
	return []string{plainType(written), plainType(unaliased(t)), plainType(instances)}
}

func unaliased(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return "*" + unaliased(t.Elem())
	case *types.Slice:
		return "[]" + unaliased(t.Elem())
	case *types.Map:
		return "map[" + unaliased(t.Key()) + "]" + unaliased(t.Elem())
	default:
		return typeText(t)
	}
}

var (
	words    = regexp.MustCompile(`\w+`)
	synonyms = regexp.MustCompile(`\b(byte|rune|any)\b`)
)

// plainType leaves out the packages, which have other names or paths in generated code.
func plainType(text string) string {
	return synonyms.ReplaceAllStringFunc(qualifiers.ReplaceAllString(text, ""), func(name string) string {
		return map[string]string{"byte": "uint8", "rune": "int32", "any": "interface{}"}[name]
	})
}

// fieldLine spells a field so that two are equal if they marshal alike and tell other tools the same.
func fieldLine(name string, embedded bool, typeText, tag string) string {
	json, options, hasComma := strings.Cut(reflect.StructTag(tag).Get("json"), ",")
	if json == "-" && hasComma {
		json = "-," // a field of that name, and no hidden one
	}
	for _, option := range []string{"omitempty", "omitzero", "string"} {
		if slices.Contains(strings.Split(options, ","), option) && json != "-" && (json != "" || !embedded) {
			json += "," + option
		}
	}
	if embedded {
		name = ""
	} else if !ast.IsExported(name) {
		json = "-"
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s json:%q %s", name, typeText, json, strings.Join(otherTags(tag), " ")))
}

func generatedOutline(spec *ast.TypeSpec) (lines []string) {
	s, isStruct := spec.Type.(*ast.StructType)
	if spec.Assign.IsValid() {
		return []string{"an alias"}
	} else if !isStruct {
		return []string{plainType(types.ExprString(spec.Type))}
	}
	for _, f := range s.Fields.List {
		name, tag := goedit.TypeName(f.Type), ""
		if f.Names != nil {
			name = f.Names[0].Name
		}
		if f.Tag != nil {
			tag, _ = strconv.Unquote(f.Tag.Value) // it has been parsed
		}
		lines = append(lines, fieldLine(name, f.Names == nil, plainType(types.ExprString(f.Type)), tag))
	}
	return lines
}

// A Mismatch is a type that is generated otherwise than it was declared.
type Mismatch struct {
	Pos diag.Pos
	// Path and Name are those of the Go type, and How says what differs.
	Path, Name, How string
}

// Mismatches holds the generated Go, by its paths below the Go output, against the types that it
// replaces. It reads both as Go, and so shares nothing with what has turned one into the other.
func (r Result) Mismatches(api *model.API, files []fileset.File) (found []Mismatch) {
	for _, m := range r.Moved {
		specs := map[string]*ast.TypeSpec{}
		at := slices.IndexFunc(api.Packages, func(p *model.Package) bool { return path.Dir(p.Pos.File) == m.CUEDir })
		for _, f := range files {
			if at < 0 || f.Path != path.Join(api.Packages[at].GoDir, api.Settings.Go.FilePrefix+"types.go") {
				continue
			}
			parsed, _ := goedit.Parse(f.Path, f.Data) // it is formatted Go
			for _, d := range parsed.Decls() {
				specs[d.Name], _ = d.Node.(*ast.TypeSpec)
			}
		}
		for name, was := range m.Types {
			if how := was.against(specs[name]); how != "" && len(specs) > 0 {
				found = append(found, Mismatch{was.pos, m.Path, name, how})
			}
		}
	}
	slices.SortFunc(found, func(a, b Mismatch) int { return a.Pos.Compare(b.Pos) })
	return found
}

// against returns the first difference, or "".
func (o Outline) against(spec *ast.TypeSpec) string {
	if spec == nil {
		return "another name"
	}
	now := generatedOutline(spec)
	for i := range max(len(o.lines), len(now)) {
		switch {
		case i >= len(now):
			return "no `" + o.lines[i][0] + "`"
		case i >= len(o.lines):
			return "`" + now[i] + "` too"
		case !slices.Contains(o.lines[i], now[i]):
			return "`" + now[i] + "` in place of `" + cmp.Or(o.lines[i]...) + "`"
		}
	}
	return ""
}

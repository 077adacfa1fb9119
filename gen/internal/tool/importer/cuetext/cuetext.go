// Package cuetext prints schemas as the CUE that an author would have written.
//
// It is the inverse of package load, and shared by the importers. They decide what gets a name and
// which file it goes into; this package decides only the spelling. Its input is Kubernetes' own
// schema type, with two additions: a $ref names a definition, which the keywords beside it narrow,
// and an Extra carries what a schema has no keyword for.
//
// It prints text and leaves the layout to CUE's formatter, which places comments more reliably in
// text than in a syntax tree that was built by hand.
package cuetext

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/format"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// A Schema is a type, or without Type and Ref only keywords that narrow one.
type Schema = apiextensionsv1.JSONSchemaProps

// A Package is one folder of CUE.
type Package struct {
	// Dir is relative to the project's root, with slashes.
	Dir, Name string
	Files     []File
	// RawUntyped makes an object or list that states no type raw JSON in Go, which holds any value.
	RawUntyped bool
	extras     map[string]Extra
}

// A File holds settings and definitions, in that order.
type File struct {
	// Name ends in ".cue".
	Name string
	// Head is a comment at the top, such as a licence, and Doc the one above the package clause.
	Head, Doc string
	// Group makes the package a version of an API group. One file is enough to state it.
	Group *Group
	Kinds []Kind
	Defs  []Def
}

// A Def is a definition. The schema's description is its doc.
type Def struct {
	// Name is without the "#".
	Name   string
	Schema Schema
	// Kind embeds api.#Resource. Of apiVersion, kind and metadata, only what adds to that is printed.
	Kind bool
}

// An Extra is what the caller adds to one schema. Attributes are given as CUE, such as "@go(Name)".
type Extra struct {
	// Order lists the fields that come first. The others follow by name, the required before the rest.
	Order []string
	// Embeds are the references, as Ref makes them, that a struct embeds before its own fields.
	Embeds []string
	// Among stand between the fields. One of Embeds that is here too stands only here.
	Among []Inset
	// Attributes follow the field or definition. Those of list items go into braces.
	Attributes []string
	// Inner attributes stand inside the braces of a struct, and go into braces with any other type
	// that has too many for one line.
	Inner []string
	// Key is the type of a map's keys, where that is more than a string.
	Key *Schema
	// EnumDocs has the doc of each value, in the order of the enum.
	EnumDocs []string
	// EnumNames has the Go constants that are named beside a value, by its Literal.
	EnumNames map[string]string
}

// An Inset is an embedded reference or an attribute that follows a field, or with no After comes before all.
type Inset struct{ After, Embed, Attribute string }

// Attach gives s the extra, in place of any that it had. It is kept under s.ID, so copies of s share it.
func (p *Package) Attach(s *Schema, extra Extra) {
	if p.extras == nil {
		p.extras = map[string]Extra{}
	}
	s.ID = strconv.Itoa(len(p.extras))
	p.extras[s.ID] = extra
}

// Extra returns what is attached to s.
func (p *Package) Extra(s *Schema) Extra { return p.extras[s.ID] }

// Vocabulary is the import path of apigen's own definitions.
const Vocabulary = "apigen.dev/api"

// Ref returns the $ref of a definition. The import path is empty within the package itself.
func Ref(importPath, name string) *string { return new(importPath + "#" + name) }

// Print returns the package's files, formatted.
func (p *Package) Print() ([]fileset.File, error) {
	defs := map[string]*Schema{}
	for _, f := range p.Files {
		for i, d := range f.Defs {
			defs[*Ref("", d.Name)] = &f.Defs[i].Schema
		}
	}
	var files []fileset.File
	for _, f := range p.Files {
		pr := &printer{Package: p, defs: defs, imports: map[string]string{}, hidden: goname.Scope{}}
		for _, name := range reserved {
			pr.hidden[name] = true
		}
		name := path.Join(p.Dir, f.Name)
		data, err := format.Source([]byte(pr.file(f)))
		if err != nil {
			return nil, fmt.Errorf("cannot print %s: %w", name, err)
		}
		files = append(files, fileset.File{Path: name, Data: data})
	}
	return files, nil
}

// A printer prints one file.
type printer struct {
	*Package
	defs map[string]*Schema
	// imports maps each path to its name in this file.
	imports map[string]string
	// hidden are the names that a label without quotes would hide.
	hidden goname.Scope
}

func (p *printer) file(f File) string {
	body := p.body(f)
	if len(p.hidden) > len(reserved) {
		body = p.body(f) // a label may have come before the import that it hides
	}
	return paragraphs(comment(f.Head), comment(f.Doc), "package "+p.Name, p.importBlock(), body) + "\n"
}

func (p *printer) body(f File) string {
	var parts []string
	if f.Group != nil {
		parts = append(parts, p.group(f.Group))
	}
	for _, k := range f.Kinds {
		parts = append(parts, kindSettings(k))
	}
	for _, d := range f.Defs {
		parts = append(parts, p.definition(d))
	}
	return paragraphs(parts...)
}

func (p *printer) importBlock() string {
	var standard, others []string
	for _, importPath := range slices.Sorted(maps.Keys(p.imports)) {
		spec := strconv.Quote(importPath)
		if name := p.imports[importPath]; name != path.Base(importPath) {
			spec = name + " " + spec
		}
		if strings.Contains(importPath, ".") {
			others = append(others, spec)
		} else {
			standard = append(standard, spec)
		}
	}
	specs := paragraphs(strings.Join(standard, "\n"), strings.Join(others, "\n"))
	switch len(p.imports) {
	case 0:
		return ""
	case 1:
		return "import " + specs
	}
	return "import (\n" + specs + "\n)"
}

// builtin imports one of the packages whose names are reserved, and returns its member.
func (p *printer) builtin(importPath, member string) string {
	p.imports[importPath] = path.Base(importPath)
	return path.Base(importPath) + "." + member
}

func (p *printer) reference(ref string) string {
	importPath, name, _ := strings.Cut(ref, "#")
	switch {
	case importPath == "":
		return "#" + name
	case importPath == Vocabulary:
		return p.builtin(importPath, "#"+name)
	case p.imports[importPath] == "":
		p.imports[importPath] = p.hidden.Claim(importName(importPath))
	}
	return p.imports[importPath] + ".#" + name
}

var (
	versionName = lazyPattern(`^v[0-9]`)
	notInName   = lazyPattern(`^[^a-z]+|[^a-z0-9]`)
)

// importName follows Kubernetes' habit: "k8s/core/v1" is corev1.
func importName(importPath string) string {
	importPath, _, _ = strings.Cut(importPath, ":")
	name := path.Base(importPath)
	if versionName().MatchString(name) {
		name = path.Base(path.Dir(importPath)) + name
	}
	if name = notInName().ReplaceAllString(strings.ToLower(name), ""); name == "" {
		return "pkg"
	}
	return name
}

// paragraphs joins the parts that are not empty with empty lines.
func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

package gosrc

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"apigen.dev/apigen/gen/internal/goedit"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

var schemaMarker = regexp.MustCompile(`^\+(optional$|required$|nullable$|(listType|listMapKey|mapType|structType|versionName)\b|` +
	`kubebuilder:(validation|default|example|title|externalDocs|pruning|resource|subresource|printcolumn|selectablefield|` +
	`storageversion|unservedversion|deprecatedversion|skipversion|metadata|object)\b)`)

// IsSchemaMarker reports whether the CUE says in its own way what a marker does.
func IsSchemaMarker(marker string) bool { return schemaMarker.MatchString(marker) }

// markersIn returns the markers of other generators among the comments between two places.
func markersIn(fset *token.FileSet, file *ast.File, after, before token.Pos) (found []string) {
	for _, group := range file.Comments {
		if group.End() > before || after.IsValid() && position(fset, group.Pos()).Line <= position(fset, after).Line || group.Pos() < after {
			continue
		}
		for _, c := range group.List {
			if marker := goedit.Marker(c.Text); marker != "" && !IsSchemaMarker(marker) && !goedit.IsFileWide(c.Text) && !strings.HasPrefix(marker, "+build") {
				found = append(found, marker)
			}
		}
	}
	return found
}

// endBefore returns the end of the last of the nodes that lies before pos, or else start.
func endBefore[N ast.Node](nodes []N, start, pos token.Pos) token.Pos {
	for _, node := range nodes {
		if node.End() <= pos {
			start = max(start, node.End())
		}
	}
	return start
}

func (p *program) typeMarkers(obj *types.TypeName) []string {
	info := p.info(obj)
	after := endBefore(info.RawFile.Decls, info.RawFile.Name.End(), info.RawDecl.Pos())
	if info.RawDecl.Lparen.IsValid() {
		after = endBefore(info.RawDecl.Specs, info.RawDecl.Lparen, info.RawSpec.Pos())
	}
	return markersIn(p.fset, info.RawFile, after, info.RawSpec.Pos())
}

// A goField is a field of a struct with all that the source says of it.
type goField struct {
	*types.Var
	tag  tag
	info markers.FieldInfo
	// tags are those other than json, each as "key:value", and markers those of other generators.
	tags, markers []string
	// typeText is the type with each package as a quoted import path.
	typeText string
}

// fieldsOf returns the fields of the struct that owner declares.
func (p *program) fieldsOf(owner *types.TypeName) (fields []goField) {
	info, s := p.info(owner), owner.Type().Underlying().(*types.Struct)
	syntax := info.RawSpec.Type.(*ast.StructType).Fields
	for i, f := range info.Fields {
		fields = append(fields, goField{
			s.Field(i), tagOf(s, i), f, otherTags(s.Tag(i)),
			markersIn(p.fset, info.RawFile, endBefore(syntax.List, syntax.Opening, f.RawField.Pos()), f.RawField.Pos()),
			qualifiedText(p.ident(owner).Package, info.RawFile, f.RawField.Type),
		})
	}
	return fields
}

var tagEntry = regexp.MustCompile(`([^\s:"]+):("(?:[^"\\]|\\.)*")`)

func otherTags(tag string) (tags []string) {
	for _, m := range tagEntry.FindAllStringSubmatch(tag, -1) {
		if value, err := strconv.Unquote(m[2]); err == nil && m[1] != "json" {
			tags = append(tags, m[1]+":"+value)
		}
	}
	return tags
}

// importsOf returns the packages that a file imports, by their names there.
func importsOf(pkg *loader.Package, file *ast.File) map[string]*loader.Package {
	byName := map[string]*loader.Package{}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // it compiles
		if imported := pkg.Imports()[path]; imported != nil && spec.Name != nil {
			byName[spec.Name.Name] = imported
		} else if imported != nil {
			byName[imported.Name] = imported
		}
	}
	return byName
}

var packageNames = regexp.MustCompile(`\w+\.\b`)

// qualifiedText prints a type with import paths in place of package names. It goes by the syntax, as
// controller-tools checks only the packages that JSON reaches.
func qualifiedText(pkg *loader.Package, file *ast.File, expr ast.Expr) string {
	imports := importsOf(pkg, file)
	return packageNames.ReplaceAllStringFunc(types.ExprString(expr), func(name string) string {
		if imported := imports[strings.TrimSuffix(name, ".")]; imported != nil {
			return strconv.Quote(imported.PkgPath) + "."
		}
		return name
	})
}

// attribute prints one whose first arguments are quoted, and nothing if there are none.
func attribute(name string, texts ...string) []string {
	if texts == nil {
		return nil
	}
	return []string{"@" + name + "(" + strings.Join(quoted(texts), ", ") + ")"}
}

func quoted(texts []string) (spelt []string) {
	for _, text := range texts {
		spelt = append(spelt, cuetext.Quote(text))
	}
	return spelt
}

// described prints @goField or @goList for a member that is no field of the JSON, unless there is nothing to say.
func (f goField) described(name string, options ...string) []string {
	args := slices.Concat(quoted(f.tags), quoted(f.markers), options)
	if f.info.Doc != "" {
		args = append(args, "doc="+cuetext.Block(f.info.Doc))
	}
	if args == nil {
		return nil
	}
	return []string{"@" + name + "(" + strings.Join(append([]string{f.Name()}, args...), ", ") + ")"}
}

// hidden spells a field that is not in the JSON.
func (at site) hidden(f goField) []string {
	for node := range ast.Preorder(f.info.RawField.Type) {
		id, isName := node.(*ast.Ident)
		if !isName || at.options.InPlace {
			continue
		}
		if obj := at.packages[f.Pkg().Path()].TypesInfo.Uses[id]; obj != nil && obj.Parent() == f.Pkg().Scope() && !at.willGenerate(obj) {
			at.warn("import-go-field", "needs %s, which the generated package will lack, so the generated struct lacks the field; import with --in-place to keep both", id.Name)
			return nil
		}
	}
	options := []string{"type=" + f.typeText}
	if f.Embedded() {
		options = append(options, "embed=true")
	}
	return f.described("goField", options...)
}

func (at site) willGenerate(obj types.Object) bool {
	name, isType := obj.(*types.TypeName)
	return isType && name.Exported() && !isList(name) && at.unfit(name.Type()) == nil
}

// declarationNotes returns the attributes for what a type's declaration says to other tools.
func (at site) declarationNotes(obj *types.TypeName) []string {
	notes := attribute("goMarker", at.typeMarkers(obj)...)
	kind, isKind := at.kinds[obj]
	if !isKind && isStruct(obj.Type()) && !obj.IsAlias() && at.isObject(obj) {
		notes = append(notes, "@goType(object=true)")
	}
	if isKind {
		if list, _ := obj.Pkg().Scope().Lookup(kind.CRD.Spec.Names.ListKind).(*types.TypeName); list != nil && isList(list) && at.whyStays(list) == "" {
			notes = append(notes, at.listNotes(list)...)
		}
	}
	return notes
}

// isObject reports whether a generator gives a type DeepCopyObject.
func (p *program) isObject(obj *types.TypeName) bool {
	info := p.info(obj)
	root := slices.ContainsFunc(info.RawFile.Comments, func(group *ast.CommentGroup) bool {
		return endBefore(info.RawFile.Decls, token.NoPos, info.RawDecl.Pos()) < group.Pos() && group.End() < info.RawSpec.Pos() &&
			!info.RawDecl.Lparen.IsValid() && objectMarker.MatchString(group.Text())
	})
	return root || p.hasGenerated(obj, "DeepCopyObject")
}

var (
	objectMarker = regexp.MustCompile(`(?m)^\+(kubebuilder:object:root(:?=true)?|k8s:deepcopy-gen:interfaces=.*runtime\.Object.*)$`)
	usualListDoc = regexp.MustCompile(`^\w+ (contains|is) (a )?list of \w+( objects| resources)?\.?$`)
)

// IsUsualListDoc reports whether a comment says no more than that of a generated list.
func IsUsualListDoc(doc string) bool { return usualListDoc.MatchString(doc) }

func (at site) listNotes(list *types.TypeName) (notes []string) {
	if !isStructLiteral(at.declaredAs(list)) {
		return nil
	}
	args := quoted(at.typeMarkers(list))
	if doc := at.info(list).Doc; doc != "" && !IsUsualListDoc(doc) {
		args = append(args, "doc="+cuetext.Block(doc))
	}
	if args != nil {
		notes = []string{"@goList(" + strings.Join(args, ", ") + ")"}
	}
	for _, f := range at.fieldsOf(list) {
		var options []string
		usual, isUsual := map[string]string{"TypeMeta": "", "ListMeta": "empty", "Items": "never"}[f.Name()]
		if omit := f.tag.omit(); usual != "" && omit != usual {
			options = []string{"omit=" + omit}
		}
		if isUsual {
			notes = append(notes, f.described("goList", options...)...)
		}
	}
	return notes
}

// packageMarkers returns those of other generators above the package clauses.
func (p *program) packageMarkers(pkg *loader.Package) (found []string) {
	for _, file := range pkg.Syntax {
		found = append(found, markersIn(p.fset, file, token.NoPos, file.Package)...)
	}
	if group := p.parser.GroupVersions[pkg].Group; group != "" {
		found = append(found, "+groupName="+group)
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

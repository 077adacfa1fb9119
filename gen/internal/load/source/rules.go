package source

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
)

// IsSchemaFile reports whether CUE's tools would load a file of that name as part of a package.
func IsSchemaFile(name string) bool {
	return strings.HasSuffix(name, ".cue") && name[0] != '.' && name[0] != '_' &&
		!strings.HasSuffix(name, "_tool.cue") && !strings.HasSuffix(name, "_test.cue")
}

// OtherTools are the attributes that CUE's own converters write. They say nothing of what is valid.
var OtherTools = []string{"protobuf", "xml", "toml", "jsonschema"}

// packageName returns "" for a file that belongs to no package, and "_" for one that CUE leaves out.
func packageName(f *file) string {
	// What does not parse this far is reported if the file turns out to matter.
	header, _ := parser.ParseFile(f.name, f.text, parser.PackageClauseOnly)
	if header == nil {
		return ""
	}
	if built, _ := isBuilt(header); !built {
		return "_"
	}
	return header.PackageName()
}

// head returns the attributes above the package clause, which alone decide whether a file is built.
func head(syntax *ast.File) (attrs []*ast.Attribute) {
	for _, decl := range syntax.Decls {
		switch decl := decl.(type) {
		case *ast.Attribute:
			attrs = append(attrs, decl)
		case *ast.CommentGroup:
		default:
			return attrs
		}
	}
	return attrs
}

// isBuilt heeds @ignore, and @if with no tag set. A file with a fault in them counts as built.
func isBuilt(syntax *ast.File) (built bool, found diag.List) {
	built, seen := true, false
	for _, attr := range head(syntax) {
		switch name, body := attr.Split(); {
		case name == "ignore":
			return false, nil
		case name == "if" && seen:
			found.Errorf(Pos(attr.Pos()), "bad-attribute", "a file has one @if at most; join the two with &&")
		case name == "if":
			var valid bool
			if built, valid = holdsWithoutTags(body); !valid {
				found.Errorf(Pos(attr.Pos()), "bad-attribute", "@if takes tags joined by &&, || and !, as in @if(prod && !debug)")
			}
			seen = true
		}
	}
	return built || found != nil, found
}

func holdsWithoutTags(condition string) (holds, valid bool) {
	if CheckLimits("", []byte(condition)) != nil {
		return false, false
	}
	expr, err := parser.ParseExpr("", condition)
	valid = err == nil
	var eval func(ast.Expr) bool
	eval = func(expr ast.Expr) bool {
		switch x := expr.(type) {
		case *ast.Ident:
			return false
		case *ast.ParenExpr:
			return eval(x.X)
		case *ast.UnaryExpr:
			valid = valid && x.Op == token.NOT
			return !eval(x.X)
		case *ast.BinaryExpr:
			valid = valid && (x.Op == token.LAND || x.Op == token.LOR)
			a, b := eval(x.X), eval(x.Y)
			return a && b || x.Op == token.LOR && (a || b)
		}
		valid = false
		return false
	}
	holds = eval(expr)
	return holds, valid
}

// parseSchema parses a file, and takes out the attributes that are about the file itself.
func (f *file) parseSchema() diag.List {
	found := f.parse()
	if f.syntax == nil {
		return found
	}
	_, found = isBuilt(f.syntax)
	above := head(f.syntax)
	var kept []ast.Decl
	afterField := false
	for _, decl := range f.syntax.Decls {
		attr, isAttribute := decl.(*ast.Attribute)
		switch {
		case !isAttribute:
			_, isField := decl.(*ast.Field)
			kept, afterField = append(kept, decl), afterField || isField
		case attr.Name() == "if" || attr.Name() == "ignore":
			if !slices.Contains(above, attr) {
				found.Warnf(Pos(attr.Pos()), "misplaced-attribute", "@%s counts only above the package clause, so this file is read; move it up, or remove it", attr.Name())
			}
		case slices.Contains(OtherTools, attr.Name()):
		case attr.Name() != "go" || afterField: // after a field, @go has slipped off its line
			kept = append(kept, decl)
		}
	}
	f.syntax.Decls = kept
	return found
}

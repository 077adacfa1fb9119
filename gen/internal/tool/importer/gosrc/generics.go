package gosrc

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"apigen.dev/apigen/gen/internal/goedit"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// maxInstances ends the instances of a type that holds ever larger ones of itself.
const maxInstances = 1000

// instantiate gives each instance of a generic type in a package's types a declaration, such as
// EntryPhase for Entry[Phase], since controller-tools reads no type parameters. It changes the syntax,
// and so has to come before the package is checked.
func (p *program) instantiate(pkg *loader.Package) {
	pkg.NeedSyntax()
	for i := 0; i < len(pkg.Syntax) && len(p.instances) < maxInstances; i++ { // an instance may hold more
		file := pkg.Syntax[i]
		astutil.Apply(file, func(c *astutil.Cursor) bool {
			switch node := c.Node().(type) {
			case *ast.FuncDecl, *ast.ValueSpec:
				return false
			case *ast.TypeSpec:
				return node.TypeParams == nil
			case *ast.Field:
				return node.Tag != nil && !strings.Contains(node.Tag.Value, `json:"-"`)
			case *ast.IndexExpr:
				p.replaceInstance(c, pkg, file, node.X, []ast.Expr{node.Index})
			case *ast.IndexListExpr:
				p.replaceInstance(c, pkg, file, node.X, node.Indices)
			default:
				return true
			}
			return false
		}, nil)
	}
}

func (p *program) replaceInstance(c *astutil.Cursor, pkg *loader.Package, file *ast.File, generic ast.Expr, args []ast.Expr) {
	g := findGeneric(pkg, file, generic)
	if g == nil {
		return
	}
	expr := c.Node().(ast.Expr)
	text := ownNames.ReplaceAllStringFunc(qualifiedText(pkg, file, expr), func(name string) string {
		if name[0] == '"' || token.IsKeyword(name) || types.Universe.Lookup(name) != nil {
			return name
		}
		return strconv.Quote(pkg.PkgPath) + "." + name
	})
	name := goname.Exported(strings.NewReplacer("[]", " List ", "*", " Ptr ").Replace(qualifiers.ReplaceAllString(types.ExprString(expr), "")))
	key := func() string { return pkg.PkgPath + "." + name }
	for p.instances[key()] != text && declares(pkg, name) {
		name += "Instance"
	}
	if p.instances[key()] == "" {
		instance := g.instance(p.fset, name, args, file)
		if instance == nil {
			return
		}
		p.instances[key()], pkg.Syntax = text, append(pkg.Syntax, instance)
	}
	c.Replace(&ast.Ident{NamePos: expr.Pos(), Name: name})
}

var (
	ownNames   = regexp.MustCompile(`"[^"]*"\.\w+|[A-Za-z_]\w*`)
	qualifiers = regexp.MustCompile(`("[^"]*"|\w+)\.`)
)

// A generic is the declaration of a type with parameters.
type generic struct {
	pkg  *loader.Package
	file *ast.File
	decl *ast.GenDecl
	spec *ast.TypeSpec
	// qualifier is the name of its package where it is used, with a dot, unless that is its own.
	qualifier string
}

func findGeneric(pkg *loader.Package, file *ast.File, expr ast.Expr) *generic {
	qualifier := qualifiers.FindString(types.ExprString(expr))
	if qualifier != "" {
		if pkg = importsOf(pkg, file)[strings.TrimSuffix(qualifier, ".")]; pkg == nil {
			return nil
		}
		pkg.NeedSyntax()
	}
	g := findType(pkg, goedit.TypeName(expr))
	if g == nil || g.spec.TypeParams == nil {
		return nil
	}
	g.qualifier = qualifier
	return g
}

func findType(pkg *loader.Package, name string) *generic {
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			decl, isGroup := decl.(*ast.GenDecl)
			for i := 0; isGroup && i < len(decl.Specs); i++ {
				if spec, isType := decl.Specs[i].(*ast.TypeSpec); isType && spec.Name.Name == name {
					return &generic{pkg: pkg, file: file, decl: decl, spec: spec}
				}
			}
		}
	}
	return nil
}

func declares(pkg *loader.Package, name string) bool { return findType(pkg, name) != nil }

// instance returns a file that declares the type for the arguments, on the lines of the generic one.
// user is the file in which the arguments are written.
func (g *generic) instance(fset *token.FileSet, name string, args []ast.Expr, user *ast.File) *ast.File {
	tokens := fset.File(g.spec.Pos())
	source, err := os.ReadFile(tokens.Name())
	if err != nil || len(source) != tokens.Size() {
		return nil
	}
	text := "package " + user.Name.Name
	for _, spec := range slices.Concat(user.Imports, g.file.Imports) {
		if line := "; import " + strings.TrimPrefix(spec.Name.String(), "<nil>") + " " + spec.Path.Value; !strings.Contains(text, line) {
			text += line
		}
	}
	var doc string
	for _, group := range []*ast.CommentGroup{g.decl.Doc, g.spec.Doc} {
		if group != nil {
			doc = string(source[tokens.Offset(group.Pos()):tokens.Offset(group.End())]) + "\n"
		}
	}
	text += strings.Repeat("\n", max(1, tokens.Line(g.spec.Pos())-1-strings.Count(doc, "\n"))) + doc + "type " + name + " "
	done := g.spec.Type.Pos()
	for _, id := range typeNamesIn(g.spec.Type) {
		text, done = text+string(source[tokens.Offset(done):tokens.Offset(id.Pos())])+g.spell(id.Name, args), id.End()
	}
	text += string(source[tokens.Offset(done):tokens.Offset(g.spec.Type.End())]) + "\n" + g.methods(name)
	file, err := parser.ParseFile(fset, tokens.Name(), text, parser.ParseComments)
	if err != nil {
		return nil
	}
	return file
}

// spell returns what stands for a name of the generic type's body in the instance.
func (g *generic) spell(name string, args []ast.Expr) string {
	var params []string
	for _, f := range g.spec.TypeParams.List {
		for _, id := range f.Names {
			params = append(params, id.Name)
		}
	}
	if i := slices.Index(params, name); i >= 0 && i < len(args) {
		return types.ExprString(args[i])
	} else if declares(g.pkg, name) {
		return g.qualifier + name
	}
	return name
}

// typeNamesIn returns the names in a type that are neither qualified nor those of fields.
func typeNamesIn(expr ast.Expr) (ids []*ast.Ident) {
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			ids = append(ids, typeNamesIn(node.Type)...)
		case *ast.Ident:
			ids = append(ids, node)
		case *ast.SelectorExpr:
		default:
			return true
		}
		return false
	})
	return ids
}

// methods declares those by which the generic type marshals itself.
func (g *generic) methods(name string) (text string) {
	for _, file := range g.pkg.Syntax {
		for _, decl := range file.Decls {
			f, isFunc := decl.(*ast.FuncDecl)
			if isFunc && f.Recv != nil && receiver(f) == g.spec.Name.Name && slices.Contains(marshalMethods, f.Name.Name) {
				text += fmt.Sprintf("func (%s) %s%s\n", name, f.Name, strings.TrimPrefix(types.ExprString(f.Type), "func"))
			}
		}
	}
	return text
}

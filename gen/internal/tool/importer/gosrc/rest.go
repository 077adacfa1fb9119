package gosrc

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
)

// reportRest names what a package declares and the generated one will not, in one warning.
func (c *converter) reportRest(pkg *loader.Package) {
	const shown = 8
	var names []string
	var first ast.Node
	for _, file := range pkg.Syntax {
		for i := 0; i < len(file.Decls) && !ast.IsGenerated(file); i++ {
			if rest := c.restOf(pkg, file.Decls[i]); rest != nil {
				names, first = append(names, rest...), cmp.Or(first, ast.Node(file.Decls[i]))
			}
		}
	}
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	if names != nil {
		c.found.Warnf(c.pos(first.Pos()), "import-left-behind", "the generated Go will lack %s; keep what you need in a file of your own beside it, or import with --in-place", strings.Join(names, ", "))
	}
}

func (c *converter) restOf(pkg *loader.Package, decl ast.Decl) (names []string) {
	if f, is := decl.(*ast.FuncDecl); is {
		switch name := f.Name.Name; {
		case f.Recv == nil && name != "init":
			return []string{"func " + name}
		case f.Recv != nil && !IsDeepCopy(name):
			return []string{"method " + receiver(f) + "." + name}
		}
		return nil
	}
	group, _ := decl.(*ast.GenDecl)
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if obj, is := pkg.TypesInfo.Defs[spec.Name].(*types.TypeName); is && c.defs[obj] == nil && c.kindListedBy(obj) == nil {
				names = append(names, "type "+obj.Name())
			}
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				obj, _ := pkg.TypesInfo.Defs[name].(*types.Const)
				if !c.kept[obj] && !slices.Contains([]string{"_", "GroupVersion", "SchemeGroupVersion", "SchemeBuilder", "AddToScheme"}, name.Name) {
					names = append(names, group.Tok.String()+" "+name.Name)
				}
			}
		}
	}
	return names
}

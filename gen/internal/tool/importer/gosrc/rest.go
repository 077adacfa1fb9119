package gosrc

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
)

// reportRest names what a package declares and the generated one will not, in one warning a file.
func (c *converter) reportRest(pkg *loader.Package) {
	for _, file := range pkg.Syntax {
		if ast.IsGenerated(file) {
			continue
		}
		var names []string
		var first ast.Node
		for _, decl := range file.Decls {
			if rest := c.restOf(pkg, decl); rest != nil {
				if names = append(names, rest...); first == nil {
					first = decl
				}
			}
		}
		if names != nil {
			c.found.Warnf(c.pos(first.Pos()), "import-left-behind", "the generated Go will lack %s; keep what you need in a file of your own beside it", strings.Join(names, ", "))
		}
	}
}

func (c *converter) restOf(pkg *loader.Package, decl ast.Decl) (names []string) {
	if f, is := decl.(*ast.FuncDecl); is {
		switch name := f.Name.Name; {
		case f.Recv == nil && name != "init":
			return []string{"func " + name}
		case f.Recv != nil && !slices.Contains([]string{"DeepCopy", "DeepCopyInto", "DeepCopyObject"}, name):
			return []string{"method " + receiver(f) + "." + name}
		}
		return nil
	}
	group, _ := decl.(*ast.GenDecl)
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if obj, is := pkg.TypesInfo.Defs[spec.Name].(*types.TypeName); is && c.defs[obj] == nil && !c.checkList(obj) {
				names = append(names, "type "+obj.Name())
			}
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				obj, _ := pkg.TypesInfo.Defs[name].(*types.Const)
				if !c.kept[obj] && !slices.Contains([]string{"_", "GroupVersion", "AddToScheme"}, name.Name) {
					names = append(names, group.Tok.String()+" "+name.Name)
				}
			}
		}
	}
	return names
}

// checkList reports whether obj is the list of a kind, and warns if the generated one will differ.
func (c *converter) checkList(obj *types.TypeName) bool {
	kind := c.kindListedBy(obj)
	if kind == nil {
		return false
	}
	items, _, _ := types.LookupFieldOrMethod(obj.Type(), false, nil, "Items")
	if items == nil || !types.Identical(items.Type(), types.NewSlice(kind.Type())) {
		c.found.Warnf(c.pos(obj.Pos()), "import-go-type", "%s gets Items of type []%s, as every generated list has", obj.Name(), kind.Name())
	}
	return true
}

package gosrc

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"apigen.dev/apigen/gen/internal/goedit"
)

// IsDeepCopy reports whether a method is one of the deep copy that apigen generates.
func IsDeepCopy(method string) bool {
	return method == "DeepCopy" || method == "DeepCopyInto" || method == "DeepCopyObject"
}

// hasDeepCopy reports whether a type has DeepCopyInto.
func (p *program) hasDeepCopy(obj *types.TypeName) bool {
	_, has := p.deepCopyMethods(obj)[obj.Name()+".DeepCopyInto"]
	return has
}

// hasGenerated reports whether a type has that method of the deep copy in a generated file.
func (p *program) hasGenerated(obj *types.TypeName, method string) bool {
	return p.deepCopyMethods(obj)[obj.Name()+"."+method]
}

// deepCopyMethods says of those in obj's package whether they are generated. They are usually in a
// file which controller-tools hides from itself by a build tag.
func (p *program) deepCopyMethods(obj *types.TypeName) map[string]bool {
	pkg := p.ident(obj).Package
	if p.copiers[pkg] == nil {
		p.copiers[pkg] = map[string]bool{}
		files := slices.Clone(pkg.Syntax)
		for _, name := range pkg.IgnoredFiles {
			if file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution|parser.ParseComments); err == nil {
				files = append(files, file)
			}
		}
		for _, file := range files {
			for _, decl := range file.Decls {
				if f, is := decl.(*ast.FuncDecl); is && f.Recv != nil && IsDeepCopy(f.Name.Name) {
					p.copiers[pkg][receiver(f)+"."+f.Name.Name] = ast.IsGenerated(file)
				}
			}
		}
	}
	return p.copiers[pkg]
}

func receiver(f *ast.FuncDecl) string { return goedit.TypeName(f.Recv.List[0].Type) }

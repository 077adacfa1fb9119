package gosrc

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// enumMarker makes an enum of a type's constants in Kubernetes' own OpenAPI.
const enumMarker = "enum"

// A goConstant is a constant of a named type.
type goConstant struct {
	*types.Const
	value model.Value
	doc   string
	// excluded keeps the value out of the enum.
	excluded bool
	// movable says that it can be taken out of its file with no loss.
	movable bool
}

// isEnum reports whether a type's constants are its enum. controller-gen reads only +k8s:enum, so
// +enum holds just in Kubernetes' bindings.
func (c *converter) isEnum(obj *types.TypeName) bool {
	marked := c.info(obj).Markers
	return marked.Get("k8s:enum") != nil || marked.Get(enumMarker) != nil && c.inBindings
}

// constantsOf returns a type's constants: those of its own package, then those of the imported ones.
func (c *converter) constantsOf(obj *types.TypeName) []goConstant {
	own := c.ident(obj).Package
	all := c.constantsIn(own)[obj]
	for _, pkg := range c.roots {
		if pkg != own {
			all = slices.Concat(all, c.constantsIn(pkg)[obj])
		}
	}
	return all
}

func (c *converter) constantsIn(pkg *loader.Package) map[*types.TypeName][]goConstant {
	if c.constants[pkg] != nil {
		return c.constants[pkg]
	}
	found := map[*types.TypeName][]goConstant{}
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			if decl, is := decl.(*ast.GenDecl); is && decl.Tok == token.CONST {
				addConstants(found, pkg, decl, c.isPlainFile(file) && !isCounted(decl))
			}
		}
	}
	c.constants[pkg] = found
	return found
}

// isCounted reports whether the values in a group of constants depend on their places.
func isCounted(decl *ast.GenDecl) bool {
	for node := range ast.Preorder(decl) {
		if spec, is := node.(*ast.ValueSpec); is && spec.Values == nil {
			return true
		} else if id, is := node.(*ast.Ident); is && id.Name == "iota" {
			return true
		}
	}
	return false
}

// isLiteral reports whether a constant is written as "a" or T("a"), and so follows no other.
func isLiteral(spec *ast.ValueSpec) bool {
	if len(spec.Values) != 1 {
		return false
	}
	value := spec.Values[0]
	if call, is := value.(*ast.CallExpr); is && len(call.Args) == 1 {
		value = call.Args[0]
	}
	_, is := value.(*ast.BasicLit)
	return is
}

func addConstants(found map[*types.TypeName][]goConstant, pkg *loader.Package, decl *ast.GenDecl, movable bool) {
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		comment := cmp.Or(spec.Doc, spec.Comment)
		if comment == nil && !decl.Lparen.IsValid() {
			comment = decl.Doc
		}
		for _, name := range spec.Names {
			obj, isConstant := pkg.TypesInfo.Defs[name].(*types.Const)
			if !isConstant || name.Name == "_" || valueOf(obj) == "" {
				continue
			}
			if named, is := types.Unalias(obj.Type()).(*types.Named); is {
				found[named.Obj()] = append(found[named.Obj()], goConstant{
					obj, valueOf(obj), withoutMarkers(comment.Text()), strings.Contains(comment.Text(), "+k8s:enumExclude"),
					movable && isLiteral(spec) && !strings.Contains("\n"+comment.Text(), "\n+"),
				})
			}
		}
	}
}

func valueOf(obj *types.Const) model.Value {
	switch v := obj.Val(); v.Kind() {
	case constant.String:
		return model.ValueOf(constant.StringVal(v))
	case constant.Bool, constant.Int:
		return model.Value(v.ExactString())
	case constant.Float:
		f, _ := constant.Float64Val(v)
		return model.ValueOf(f)
	}
	return ""
}

func withoutMarkers(doc string) string {
	doc, _, _ = strings.Cut(doc, "\n---")
	lines := slices.DeleteFunc(strings.Split(doc, "\n"), func(line string) bool { return strings.HasPrefix(line, "+") || strings.HasPrefix(line, "TODO") })
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// enumValues are sorted, as Kubernetes publishes them.
func (c *converter) enumValues(obj *types.TypeName) (enum []apiextensionsv1.JSON) {
	for _, k := range c.constantsOf(obj) {
		raw, _ := json.Marshal(k.value) // as controller-tools escapes its own values
		if v := (apiextensionsv1.JSON{Raw: raw}); !k.excluded && !hasValue(enum, v) {
			enum = append(enum, v)
		}
	}
	return sorted(enum)
}

func canonical(v apiextensionsv1.JSON) model.Value {
	return model.ValueOf(model.Value(v.Raw).Unstructured())
}

// enumDocs gives each value the doc of its first constant. Kubernetes' own text stays in Kubernetes.
func (c *converter) enumDocs(obj *types.TypeName, enum []apiextensionsv1.JSON) []string {
	if isKubernetes(c.ident(obj).Package) {
		return nil
	}
	constants, docs := c.constantsOf(obj), make([]string, len(enum))
	for i, v := range enum {
		if first := slices.IndexFunc(constants, func(k goConstant) bool { return k.value == canonical(v) }); first >= 0 {
			docs[i] = constants[first].doc
		}
	}
	return docs
}

// nameConstants names the constants that apigen would not declare by itself, and keeps it from declaring
// any that the package lacks. In place, those that are no values of an enum stay in Go.
func (at site) nameConstants(obj *types.TypeName, s *spelling) {
	if _, isBasic := obj.Type().Underlying().(*types.Basic); !isBasic {
		return
	}
	inEnum := func(k goConstant) bool {
		return slices.ContainsFunc(s.Enum, func(v apiextensionsv1.JSON) bool { return canonical(v) == k.value })
	}
	constants := slices.DeleteFunc(slices.Clone(at.constantsIn(at.ident(obj).Package)[obj]), func(k goConstant) bool {
		return !k.Exported() || at.options.InPlace && (!k.movable || !inEnum(k))
	})
	complete := !slices.ContainsFunc(s.Enum, func(v apiextensionsv1.JSON) bool {
		return !slices.ContainsFunc(constants, func(k goConstant) bool { return k.value == canonical(v) })
	})
	if !complete {
		s.extra.Attributes = append(s.extra.Attributes, "@goType(constants=false)")
	}
	s.extra.EnumNames = map[string]string{}
	for i, k := range constants {
		at.kept[k.Const] = true
		sameValue := func(other goConstant) bool { return other.value == k.value }
		first, only := !slices.ContainsFunc(constants[:i], sameValue), !slices.ContainsFunc(constants[i+1:], sameValue)
		text, isText := k.value.Text()
		args := []string{k.Name(), cuetext.Literal([]byte(k.value))}
		switch {
		case complete && inEnum(k) && first && only && isText && k.Name() == obj.Name()+goname.Suffix(text) && at.claimants(k) == 1:
			continue
		case inEnum(k) && first && s.Default == nil && len(s.Enum) > 1 && s.Type != "number":
			s.extra.EnumNames[args[1]] = k.Name()
			continue
		case k.doc != "" && (!inEnum(k) || !first):
			args = append(args, cuetext.Block(k.doc))
		}
		s.extra.Inner = append(s.extra.Inner, "@goConst("+strings.Join(args, ", ")+")")
	}
}

// claimants counts the enum values in its package after which apigen would give a constant k's name.
func (at site) claimants(k goConstant) (n int) {
	for end := range k.Name() {
		obj, isType := k.Pkg().Scope().Lookup(k.Name()[:end]).(*types.TypeName)
		if !isType || isStruct(obj.Type()) || at.unfit(obj.Type()) != nil {
			continue
		}
		for _, v := range at.schemaOf(obj).Enum {
			if text, _ := canonical(v).Text(); obj.Name()+goname.Suffix(text) == k.Name() {
				n++
			}
		}
	}
	return n
}

// defaultByRef returns the constant that +default=ref(NAME) or +default=ref(PATH.NAME) names, which
// controller-tools passes over. So only Kubernetes' bindings get that default.
func (at site) defaultByRef(m member) *apiextensionsv1.JSON {
	for line := range strings.Lines(m.info.RawField.Doc.Text()) {
		ref, is := strings.CutPrefix(strings.TrimSpace(line), "+default=ref(")
		if !is {
			continue
		}
		ref = strings.TrimSuffix(ref, ")")
		if !isKubernetes(at.packages[m.Pkg().Path()]) {
			at.warn("import-marker", "has the default ref(%s), which controller-gen passes over, so the CUE has none either; to get it, add | *VALUE", ref)
		}
		if !at.home.bare {
			return nil
		}
		pkg, name := at.packages[m.Pkg().Path()], ref
		if dot := strings.LastIndex(ref, "."); dot >= 0 {
			pkg, name = at.packages[ref[:dot]], ref[dot+1:]
		}
		if pkg != nil {
			at.parser.Checker.Check(pkg)
			if obj, is := pkg.Types.Scope().Lookup(name).(*types.Const); is && valueOf(obj) != "" {
				raw, _ := json.Marshal(valueOf(obj)) // it is JSON
				return &apiextensionsv1.JSON{Raw: raw}
			}
		}
	}
	return nil
}

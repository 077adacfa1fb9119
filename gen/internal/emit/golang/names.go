package golang

import (
	"path"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
)

// The members of a Go struct that generated code cannot do without, beside its fields.
var (
	structMethods = []string{"DeepCopy", "DeepCopyInto", "MarshalJSON", "UnmarshalJSON", model.UnknownFields}
	kindMethods   = []string{"DeepCopyObject", "Default", "Validate", "ValidateUpdate"}
	// promoted come from TypeMeta and ObjectMeta, so a field at their depth takes them away too.
	promoted = []string{"APIVersion", "Kind", "GetObjectKind", "GetObjectMeta"}
)

// checkMembers reports the names in a struct that clash because of what it embeds, or that hide a method
// which makes a kind an object. Package load has kept the struct's own fields apart.
func (e *emitter) checkMembers(def *model.Def, s *model.Struct) {
	taken := slices.Clone(structMethods)
	if s.Resource {
		taken = append(taken, kindMethods...)
	}
	if ownMetadata(s) != nil {
		taken = slices.Concat(taken, promoted, []string{"TypeMeta", "ObjectMeta"})
	}
	for _, f := range ownFields(s) {
		taken = append(taken, f.Go.Name)
		e.checkAccessor(def, f.Go.Name, f.Pos)
		if inner, isStruct := f.Type.Shape.(*model.Struct); isStruct && f.Go.Anonymous {
			e.checkPromoted(def, s, inner)
		}
	}
	for _, embed := range s.GoEmbeds {
		name := gotype.EmbeddedName(embed)
		if slices.Contains(taken, name) {
			e.findings.Errorf(def.Pos, "go-embed", "Go names an embedded struct after its type, and %s has another member called %s; rename #%s or that member with @go(Name)", def.GoName, name, embed.Name)
		}
		taken = append(taken, name)
		e.checkAccessor(def, name, def.Pos)
		if inner, isStruct := embed.Origin().Type.Shape.(*model.Struct); isStruct {
			e.checkPromoted(def, s, inner)
		}
	}
	if embedsTwice(s) {
		e.checkSharedFields(def, s)
	}
}

// checkSharedFields reports a field that two embedded structs declare with different Go types.
func (e *emitter) checkSharedFields(def *model.Def, s *model.Struct) {
	for _, f := range s.Fields {
		if f.Go.Embed == nil {
			continue
		}
		inner, isStruct := f.Go.Embed.Origin().Type.Shape.(*model.Struct)
		if isStruct && inner.Field(f.Name) != nil && !sameGoType(f.Type, inner.Field(f.Name).Type) {
			e.findings.Errorf(def.Pos, "go-embed", "two structs that %s embeds declare %q with different Go types; give both one definition for it, or remove embed=true", def.GoName, f.Name)
		}
	}
}

func sameGoType(a, b *model.Type) bool {
	if a.GoDef() != nil || b.GoDef() != nil {
		return a.GoDef() != nil && b.GoDef() != nil && a.GoDef().Origin() == b.GoDef().Origin()
	}
	x, _ := gotype.Element(a)
	y, _ := gotype.Element(b)
	if x != nil && y != nil {
		return sameGoType(x, y)
	}
	return a.Shape == b.Shape
}

// checkPromoted looks at the members that Go promotes from a struct in a resource.
func (e *emitter) checkPromoted(def *model.Def, s, inner *model.Struct) {
	if ownMetadata(s) == nil {
		return
	}
	check := func(name string, pos diag.Pos) {
		if slices.Contains(promoted, name) {
			e.findings.Errorf(def.Pos, "go-embed", "%s needs %s for itself, and a struct that it embeds has a member of that name at %s; rename that with @go(Name), or remove embed=true", def.GoName, name, pos)
		} else {
			e.checkAccessor(def, name, def.Pos)
		}
	}
	for _, f := range ownFields(inner) {
		check(f.Go.Name, f.Pos)
	}
	for _, embed := range inner.GoEmbeds {
		check(gotype.EmbeddedName(embed), embed.Pos)
	}
}

// checkAccessor reports a member of a kind that hides a method of metav1.Object, such as GetName.
func (e *emitter) checkAccessor(def *model.Def, name string, pos diag.Pos) {
	if e.kindOf(def) == nil {
		return
	}
	if _, hides := reflect.TypeFor[metav1.Object]().MethodByName(name); hides {
		report := e.findings.Warnf
		if e.settings.Go.Client {
			report = e.findings.Errorf
		}
		report(pos, "go-name", "the Go name %s hides the method that each client calls on a %s; give that field or definition another with @go(Name)", name, def.GoName)
	}
}

// checkFolders reports each of the API's packages that lies where generated conversions go.
func checkFolders(api *model.API, conversions []fileset.File) (findings diag.List) {
	for _, pkg := range api.Packages {
		if slices.ContainsFunc(conversions, func(f fileset.File) bool { return strings.EqualFold(path.Dir(f.Path), pkg.GoDir) }) {
			findings.Errorf(pkg.Pos, "go-name", "the generated conversions need the Go package %s; rename this package, or set goDir in its apigen field", pkg.GoDir)
		}
	}
	return findings
}

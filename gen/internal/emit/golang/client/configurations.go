package client

import (
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// configurations knows which types have an apply configuration, and what it is called.
type configurations struct {
	printer   *gotype.Printer
	byPackage map[*model.Package][]*configuration
	byDef     map[*model.Def]*configuration
}

// A configuration is that of a struct that the project declares.
type configuration struct {
	def               *model.Def
	name, constructor string
	// extract and extractStatus are set for a kind.
	extract, extractStatus string
}

func nameConfigurations(api *model.API, printer *gotype.Printer) *configurations {
	all := &configurations{printer, map[*model.Package][]*configuration{}, map[*model.Def]*configuration{}}
	for _, pkg := range api.Packages {
		taken := names{}
		for _, def := range pkg.Defs {
			if _, isStruct := def.Type.Shape.(*model.Struct); isStruct && gotype.Declared(def) && !gotype.IsAlias(def) {
				c := &configuration{def: def, name: taken.take(def.GoName + "ApplyConfiguration"), constructor: taken.take(def.GoName)}
				all.byPackage[pkg], all.byDef[def] = append(all.byPackage[pkg], c), c
			}
		}
		for _, kind := range pkg.Kinds {
			if c := all.byDef[kind.Def]; c != nil {
				c.extract, c.extractStatus = taken.take("Extract"+kind.Def.GoName), taken.take("Extract"+kind.Def.GoName+"Status")
			}
		}
	}
	return all
}

func (all *configurations) of(pkg *model.Package) []*configuration {
	if all == nil {
		return nil
	}
	return all.byPackage[pkg]
}

// typeOf prints the configuration of a struct. It returns nil for any other type, and for a struct
// that can only be set as a whole.
func (all *configurations) typeOf(t *model.Type) *jen.Statement {
	def := t.GoDef()
	if def == nil {
		return nil
	}
	def = def.Origin()
	if c := all.byDef[def]; c != nil {
		return jen.Qual(all.printer.Path(path.Join(def.Package.GoDir, applyDir)), c.name)
	}
	if importPath := clientGoPackage(def); importPath != "" {
		return jen.Qual(importPath, def.Binding.Name+"ApplyConfiguration")
	}
	return nil
}

// clientGoPackage returns the package in which client-go has a configuration for def, or "".
func clientGoPackage(def *model.Def) string {
	if _, isStruct := def.Type.Shape.(*model.Struct); !isStruct || def.Binding == nil {
		return ""
	}
	b := def.Binding
	if b.Path == gotype.MetaV1 && slices.Contains(metaConfigurations, b.Name) {
		return metaV1Apply
	}
	dir, isAPI := strings.CutPrefix(b.Path, "k8s.io/api/")
	lacking := slices.Contains(unconfiguredPackages, dir) || dir == "core/v1" && slices.Contains(unconfiguredCore, b.Name)
	if isAPI && !lacking && def.Package != nil && def.Package.Builtin {
		return "k8s.io/client-go/applyconfigurations/" + dir
	}
	return ""
}

// client-go has configurations only for what can be part of a stored object. A test compiles every
// built-in binding, and so holds these lists against it.
var (
	metaConfigurations   = []string{"Condition", "LabelSelector", "LabelSelectorRequirement", "ObjectMeta", "OwnerReference"}
	unconfiguredPackages = []string{"authentication/v1", "authorization/v1", "autoscaling/v1", "scheduling/v1alpha3"}
	unconfiguredCore     = []string{
		"AvoidPods", "Binding", "NodeProxyOptions", "PodAttachOptions", "PodExecOptions", "PodLogOptions", "PodPortForwardOptions",
		"PodProxyOptions", "PodSignature", "Preconditions", "PreferAvoidPodsEntry", "RangeAllocation", "SerializedReference",
		"ServiceProxyOptions",
	}
)

// collection returns the list or map that t is in Go, or nil. A named one counts as its elements
// do, so that they can be configurations.
func collection(t *model.Type) model.Shape {
	if t.Opaque() {
		return nil
	}
	if def := t.GoDef(); def != nil {
		t = def.Origin().Type
	}
	switch t.Shape.(type) {
	case *model.List, *model.Map:
		return t.Shape
	}
	return nil
}

// valueType prints the type of a value inside a configuration.
func (f *file) valueType(isPointer bool, t *model.Type) *jen.Statement {
	value := f.configs.typeOf(t)
	switch s := collection(t).(type) {
	case *model.List:
		value = jen.Index().Add(f.valueType(s.Pointers, s.Item))
	case *model.Map:
		value = jen.Map(f.Type(s.Key)).Add(f.valueType(s.Pointers, s.Value))
	}
	if value == nil {
		value = f.Type(t)
	} else if def := t.GoDef(); def != nil {
		if importPath := clientGoPackage(def.Origin()); importPath != "" {
			f.out.ImportAlias(importPath, gotype.ImportName(importPath)+"apply")
		}
	}
	if isPointer {
		return pointer(value)
	}
	return value
}

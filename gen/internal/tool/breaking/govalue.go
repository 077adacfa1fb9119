package breaking

import (
	"slices"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A goValue is a constant or a function.
type goValue struct {
	name string
	// of identifies the type of a constant, or the one that a function is for.
	of    string
	value model.Value
}

func constantsIn(pkg *model.Package, name namer) map[string]goValue {
	constants := map[string]goValue{}
	for _, def := range pkg.Defs {
		for _, constant := range constantsOf(def, name) {
			constants[constant.name] = constant
		}
	}
	return constants
}

func constantsOf(def *model.Def, name namer) (constants []goValue) {
	for _, constant := range def.Constants {
		v := goValue{name: constant.GoName, of: "untyped", value: constant.Value}
		if gotype.Declared(def) {
			v.of = name(def).identity
		}
		constants = append(constants, v)
	}
	return constants
}

func constantChanges(old goValue, constants map[string]goValue) []change {
	switch now, kept := constants[old.name]; {
	case !kept:
		return []change{goConstantRemoved.saying("it was removed or renamed")}
	case old.value != now.value:
		return []change{goConstantChanged.saying("the value went from %s to %s", brief(old.value), brief(now.value))}
	case old.of != now.of:
		return []change{goConstantChanged.saying("the type went from %s to %s", old.of, now.of)}
	}
	return nil
}

func functionsIn(pkg *model.Package, name namer) map[goValue]bool {
	functions := map[goValue]bool{}
	for _, def := range pkg.Defs {
		for _, function := range functionsOf(def, name) {
			functions[function] = true
		}
	}
	return functions
}

// functionsOf returns the functions that come with a definition. A kind's methods come and go with
// its parser.
func functionsOf(def *model.Def, name namer) []goValue {
	var names []string
	if slices.ContainsFunc(def.Package.Kinds, func(k *model.Kind) bool { return k.Def == def }) {
		names = []string{"Parse" + def.GoName}
	} else if gotype.Declared(def) && len(def.Constants) > 0 && len(def.Type.Constraints.Enum) > 0 {
		names = []string{"Parse" + def.GoName, def.GoName + "Values"}
	}
	var functions []goValue
	for _, function := range names {
		functions = append(functions, goValue{name: function, of: name(def).identity})
	}
	return functions
}

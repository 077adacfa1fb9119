package breaking

import (
	"cmp"
	"path"
	"slices"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A goComparison compares what the generated Go exports. Declarations are paired by their Go names,
// which is all that a caller knows of them.
type goComparison struct {
	*comparison
	// declared has the new edition's types and aliases by their Go keys.
	declared map[string]*model.Def
	equality equality
}

// goKey returns a key such as "backup/v1.BackupSpec".
func goKey(def *model.Def) string { return def.Package.GoDir + "." + def.GoName }

func (c *comparison) golang() {
	if !c.before.Settings.Go.Enabled || !c.goOutput(c.before.Settings.Go, c.after.Settings.Go) {
		return
	}
	g := &goComparison{c, map[string]*model.Def{}, equality{}}
	for _, def := range c.after.defs {
		if gotype.Declared(def) {
			g.declared[goKey(def)] = def
		}
	}
	for _, old := range c.before.Packages {
		now := find(c.after.Packages, func(p *model.Package) bool { return p.GoDir == old.GoDir })
		if now != nil {
			g.pkg(old, now)
		} else if len(old.Defs) > 0 {
			p := place{at: old.GoDir, subject: "Go package " + old.GoDir, pos: c.after.packagePos(old, old.Pos)}
			c.report(p, goPackageRemoved.saying("it was removed or has moved"))
		}
	}
	if old := scalarUser(c.before.API); old != nil && scalarUser(c.after.API) == nil {
		p := place{at: model.ScalarPackage, subject: "Go package " + model.ScalarPackage, pos: c.after.packagePos(old, old.Pos)}
		c.report(p, goPackageRemoved.saying("it is no longer generated, since none of its types is in use"))
	}
}

// scalarUser returns a package that imports package scalar, or nil.
func scalarUser(api *model.API) *model.Package {
	return find(api.Packages, func(pkg *model.Package) bool { return len(pkg.ScalarTypes()) > 0 })
}

// goOutput compares the settings, and reports whether any Go is left.
func (c *comparison) goOutput(old, now model.GoOutput) bool {
	lost := func(setting, format string, args ...any) {
		c.report(place{at: "go." + setting, subject: "Go packages", pos: settingsPos}, goPackageRemoved.saying(format, args...))
	}
	if !now.Enabled {
		lost("enabled", "none is generated any more")
		return false
	}
	// The import path is not compared as a whole: it depends on where a copy of the project lies.
	if old.Module != "" && now.Module != "" && old.Module != now.Module {
		lost("module", "their module went from %s to %s", old.Module, now.Module)
	} else if (old.Module == "" || now.Module == "") && path.Clean(old.Dir) != path.Clean(now.Dir) {
		lost("dir", "they moved from %s to %s", old.Dir, now.Dir)
	}
	if old.Client && !now.Client {
		lost("client", "the client is no longer generated")
	}
	if old.ApplyConfigurations && !now.ApplyConfigurations {
		lost("applyConfigurations", "the apply configurations are no longer generated")
	}
	if old.EmbedCRDs && !now.EmbedCRDs {
		lost("embedCRDs", "the CRDs are no longer embedded")
	}
	return true
}

// member returns the place of a name in a package. The heir, which may be nil, gives the position.
func member(pkg *model.Package, what, name string, heir *model.Def) place {
	p := place{at: pkg.GoDir + "." + name, subject: "Go " + what + " " + path.Base(pkg.GoDir) + "." + name, pos: pkg.Pos}
	if heir != nil {
		p.pos = heir.Pos
	}
	return p
}

func (g *goComparison) pkg(old, now *model.Package) {
	constants, functions := constantsIn(now, g.afterType), functionsIn(now, g.afterType)
	var outer *model.Def // the heir of the definition that the inline ones after it lie in
	for _, def := range old.Defs {
		if !def.Inline {
			outer = g.after.defs[keyOf(def)]
		}
		namesake, heir := g.declared[goKey(def)], cmp.Or(g.after.defs[keyOf(def)], outer)
		if gotype.Declared(def) && namesake == nil {
			g.report(member(now, "type", def.GoName, heir), goTypeRemoved.saying("it was removed or renamed"))
			continue // with all that belongs to it
		}
		if gotype.Declared(def) {
			g.declaration(member(now, "type", def.GoName, namesake), def, namesake)
		}
		for _, constant := range constantsOf(def, g.beforeType) {
			g.report(member(now, "constant", constant.name, heir), constantChanges(constant, constants)...)
		}
		for _, function := range functionsOf(def, g.beforeType) {
			if !functions[function] {
				g.report(member(now, "function", function.name, heir), goFunctionRemoved.saying("it was removed"))
			}
		}
	}
	g.scheme(old, now)
}

// scheme compares what a package has for being a version of a group.
func (g *goComparison) scheme(old, now *model.Package) {
	if old.Group != "" && now.Group == "" {
		g.report(member(now, "function", "AddToScheme", nil), goFunctionRemoved.saying("it was removed, and so was GroupVersion"))
	}
	for _, kind := range old.Kinds {
		namesake := g.declared[goKey(kind.Def)]
		kept := slices.ContainsFunc(now.Kinds, func(k *model.Kind) bool { return k.Def == namesake && k.ListGoName == kind.ListGoName })
		if namesake != nil && !kept && !gotype.IsAlias(kind.Def) {
			g.report(member(now, "type", kind.ListGoName, namesake), goTypeRemoved.saying("it was removed or renamed"))
		}
	}
}

// declaration compares two types of one name. An alias under the old name keeps a renamed type alive.
func (g *goComparison) declaration(p place, old, now *model.Def) {
	if gotype.IsAlias(old) && !gotype.IsAlias(now) && g.beforeType(old).identity != goKey(now) {
		g.report(p, goTypeChanged.saying("it stood for %s, and is now a type of its own", g.beforeType(old).text))
		return
	}
	if gotype.IsAlias(old) {
		g.report(p, typeDifference(goTypeChanged, g.beforeType(old), g.afterType(now))...)
		return
	}
	if !gotype.Declared(now.Origin()) || gotype.IsAlias(now.Origin()) {
		g.report(p, goTypeChanged.saying("it was a type of its own, and now stands for %s", g.afterType(now).text))
		return
	}
	now = now.Origin()
	from, wasStruct := old.Type.Shape.(*model.Struct)
	to, isStruct := now.Type.Shape.(*model.Struct)
	if wasStruct && isStruct {
		g.structs(p, from, to)
		return
	}
	g.report(p, typeDifference(goTypeChanged, underlying(old.Type, g.beforeType), underlying(now.Type, g.afterType))...)
}

func typeDifference(rule *Rule, old, now goType) []change {
	switch {
	case old.identity == now.identity:
		return nil
	case old.text == now.text:
		return []change{rule.saying("the type went from %s to %s", old.identity, now.identity)}
	}
	return []change{rule.saying("the type went from %s to %s", old.text, now.text)}
}

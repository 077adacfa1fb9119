package compat

import (
	"path"
	"slices"

	"apigen.dev/apigen/gen/internal/golang/gotype"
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

func (g *goComparison) pkg(old, now *model.Package) {
	at := func(what, name string, heir *model.Def) place {
		p := place{at: old.GoDir + "." + name, subject: "Go " + what + " " + path.Base(old.GoDir) + "." + name, pos: now.Pos}
		if heir != nil {
			p.pos = heir.Pos
		}
		return p
	}
	constants, functions := constantsIn(now, g.afterType), functionsIn(now, g.afterType)
	for _, def := range old.Defs {
		heir := g.declared[goKey(def)]
		if gotype.Declared(def) && heir == nil {
			g.report(at("type", def.GoName, g.after.defs[keyOf(def)]), goTypeRemoved.saying("it was removed or renamed"))
			continue // with all that belongs to it
		}
		if gotype.Declared(def) {
			g.declaration(at("type", def.GoName, heir), def, heir)
		}
		heir = g.after.defs[keyOf(def)]
		for _, constant := range constantsOf(def, g.beforeType) {
			g.report(at("constant", constant.name, heir), constantChanges(constant, constants)...)
		}
		for _, function := range functionsOf(def, g.beforeType) {
			if !slices.Contains(functions, function) {
				g.report(at("function", function.name, heir), goFunctionRemoved.saying("it was removed"))
			}
		}
	}
	for _, kind := range old.Kinds {
		heir := g.declared[goKey(kind.Def)]
		if heir != nil && !slices.ContainsFunc(now.Kinds, func(k *model.Kind) bool { return k.Def == heir && k.ListGoName == kind.ListGoName }) {
			g.report(at("type", kind.ListGoName, heir), goTypeRemoved.saying("it was removed or renamed"))
		}
	}
}

// declaration compares two types of one name. An alias under the old name keeps a renamed type alive.
func (g *goComparison) declaration(p place, old, now *model.Def) {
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

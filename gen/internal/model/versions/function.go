package versions

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// A Function is one that the author writes.
type Function struct {
	Name    string
	In, Out *model.Type
	// Optional says that the result may be absent.
	Optional bool
	// Sets names the fields of Out that the function sets, where it takes that struct as an argument.
	Sets []string
	// Written says that it is in the author's files already.
	Written bool
}

// A namer names the functions of all kinds, so that those which share a struct share its functions.
type namer struct {
	scopes map[string]goname.Scope
	names  map[nameKey]string
}

// A nameKey has the name that a function would like, and what tells it from others that would too.
type nameKey struct {
	scope, name string
	from, to    model.Identity
}

func newNamer() *namer { return &namer{map[string]goname.Scope{}, map[nameKey]string{}} }

func (n *namer) claim(key nameKey) string {
	if n.scopes[key.scope] == nil {
		n.scopes[key.scope] = goname.Scope{}
	}
	if n.names[key] == "" {
		n.names[key] = n.scopes[key.scope].Claim(key.name)
	}
	return n.names[key]
}

func lowerFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

func (p *planner) written() model.Handwritten { return p.Resource.Storage().Def.Package.Conversions }

// hasFunctionFrom reports whether the author has a function with the stem that starts at a version.
func (p *planner) hasFunctionFrom(v int, stem string) bool {
	for name := range p.written().Names {
		if strings.HasPrefix(name, lowerFirst(stem)+goname.Exported(p.version(v))+"To") {
			return true
		}
	}
	return false
}

// name gives a function its name, which may follow either end. It is the one that is written, or else that
// of the storage version. So moving the storage version renames nothing.
func (p *planner) name(f *Function, e pair, stems [2]string, owners [2]model.Identity) *Function {
	ends := [2]int{e.from, e.to}
	order := []int{0, 1}
	if e.to == p.Storage {
		order = []int{1, 0}
	}
	for _, end := range order {
		scope := p.Resource.Storage().Def.Package.ConversionDir() + "/" + p.version(ends[end])
		name := lowerFirst(stems[end]) + goname.Exported(p.version(e.from)) + "To" + goname.Exported(p.version(e.to))
		name = p.names.claim(nameKey{scope, name, owners[0], owners[1]})
		if written := p.written().Has(name); f.Name == "" || written && !f.Written {
			f.Name, f.Written = name, written
		}
	}
	return f
}

// valueFunction is the function from one form of a value to another.
func (p *planner) valueFunction(from, to *Form, e pair) *Function {
	f := &Function{In: from.Type, Out: to.Type, Optional: to.Decl != nil && !to.Decl.Required}
	return p.name(f, e, [2]string{from.site.stem, to.site.stem}, [2]model.Identity{from.site.owner, to.site.owner})
}

func (p *planner) warnUnlinked(to *Form, e pair, f *Function) {
	if p.Resource.Conversion.Strategy == model.Generated {
		p.warn(to.site, "conversion-unlinked", "cannot hold all that %s writes there, and is then absent; write the function %s in the conversion package, and generate again",
			p.version(e.from), f.Name)
	}
}

package install

import (
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A place is a type at one path of a kind.
type place struct {
	t *model.Type
	// path is as in a manifest, such as "spec.steps[*].name". It is empty at the root.
	path   string
	parent *place
}

func (at *place) field(f *model.Field) *place {
	return &place{f.Type, strings.TrimPrefix(at.path+"."+f.Name, "."), at}
}

func (at *place) element(t *model.Type) *place { return &place{t, at.path + "[*]", at} }

func (at *place) String() string {
	if at.parent == nil {
		return at.t.Def.Name
	}
	return at.path
}

// follow goes down a path in the server's spelling, such as ".properties[spec].items.default". It
// returns the last place on it, and the rest.
func (at *place) follow(path string) (*place, string) {
	switch s := at.t.Shape.(type) {
	case *model.List:
		if rest, ok := strings.CutPrefix(path, ".items"); ok {
			return at.element(s.Item).follow(rest)
		}
	case *model.Map:
		if rest, ok := strings.CutPrefix(path, ".additionalProperties"); ok {
			return at.element(s.Value).follow(rest)
		}
	case *model.Struct:
		for _, f := range s.Fields {
			if rest, ok := strings.CutPrefix(path, ".properties["+f.Name+"]"); ok && (rest == "" || rest[0] == '.') {
				return at.field(f).follow(rest)
			}
		}
	}
	return at, path
}

// position returns the first of the candidates that the author wrote, or else the nearest such
// place from at upwards.
func (p *project) position(at *place, candidates ...diag.Pos) diag.Pos {
	for ; at != nil; at = at.parent {
		candidates = append(candidates, at.t.Pos)
	}
	if i := slices.IndexFunc(candidates, func(pos diag.Pos) bool { return p.files[pos.File] }); i >= 0 {
		return candidates[i]
	}
	return candidates[len(candidates)-1]
}

// cutIndex reads prefix+"[3]" from the start of path.
func cutIndex(path, prefix string) (index int, rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, prefix+"[")
	digits, rest, _ := strings.Cut(rest, "]")
	index, err := strconv.Atoi(digits)
	return index, rest, ok && err == nil
}

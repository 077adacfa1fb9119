package golang

import (
	"cmp"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A member is one field of a Go struct, before it is printed.
type member struct {
	// name is the Go name, and field the name in JSON, if it has one.
	name, field string
	// code is the name and the type, and json the text of that key of the tag.
	code      *jen.Statement
	json, doc string
	model.GoNotes
	embedded bool
}

// printMembers returns the lines of a struct. An empty one sets off each field that has a comment, and
// the embedded types at the top.
func printMembers(members []member) (lines []jen.Code) {
	setOff, atTop := false, true
	for _, m := range members {
		doc := withMarkers(m.doc, m.Markers)
		if len(lines) > 0 && (setOff || doc != "" || atTop && !m.embedded) {
			lines = append(lines, jen.Empty())
		}
		lines, setOff, atTop = append(lines, gotype.Comment(doc).Add(m.code, m.tag())), doc != "", atTop && m.embedded
	}
	return lines
}

func (m member) tag() *jen.Statement {
	text := m.Tags
	if m.json != "" {
		text = strings.TrimSpace(`json:"` + m.json + `" ` + text)
	}
	switch {
	case text == "":
		return jen.Null()
	case strconv.CanBackquote(text):
		return jen.Id("`" + text + "`")
	}
	return jen.Lit(text)
}

func withMarkers(doc string, markers ...string) string {
	return strings.Join(slices.DeleteFunc(append([]string{doc}, markers...), func(line string) bool { return line == "" }), "\n")
}

// arrange adds what @goField says to the members of def, and puts them in the order of its source.
func (e *emitter) arrange(def *model.Def, members []member) []member {
	for _, own := range def.Go.Members {
		i := slices.IndexFunc(members, func(m member) bool { return m.name == own.Name })
		switch described := own.Doc != "" || own.GoNotes != (model.GoNotes{}); {
		case own.Type != "" && i >= 0 && own.Name != "_":
			e.findings.Errorf(def.Pos, "go-name", "the Go name %s is taken in this struct; give @goField another", own.Name)
		case own.Type != "":
			members = append(members, hiddenMember(own))
		case described && (i < 0 || !members[i].embedded):
			e.findings.Errorf(def.Pos, "bad-attribute", "@goField names %s, which Go does not embed here; give it a type=…, or embed that definition with @go(embed=true)", own.Name)
		case described:
			members[i].doc, members[i].Tags, members[i].Markers = own.Doc, cmp.Or(own.Tags, members[i].Tags), withMarkers(own.Markers, members[i].Markers)
		}
	}
	// One that the source does not list stays behind the one before it.
	places, last := map[*jen.Statement]int{}, -1
	for _, m := range members {
		if i := slices.IndexFunc(def.Go.Members, func(own model.GoMember) bool {
			return m.field != "" && own.JSON == m.field || m.field == "" && own.Name == m.name
		}); i >= 0 {
			last = i
		}
		places[m.code] = last
	}
	slices.SortStableFunc(members, func(a, b member) int { return cmp.Compare(places[a.code], places[b.code]) })
	return members
}

func hiddenMember(own model.GoMember) member {
	m := member{name: own.Name, code: jen.Null(), doc: own.Doc, GoNotes: own.GoNotes}
	if !own.Embedded {
		m.code.Id(own.Name)
	}
	if own.Embedded || token.IsExported(own.Name) {
		m.json = "-"
	}
	m.code.Add(gotype.Qualified(own.Type))
	return m
}

// listMembers returns the fields of a kind's list, and the comment of the list itself.
func listMembers(kind *model.Kind) (members []member, comment string) {
	def, markers := kind.Def, ""
	doc := kind.ListGoName + " is a list of " + def.GoName + " objects."
	members = []member{
		{name: "TypeMeta", code: jen.Qual(gotype.MetaV1, "TypeMeta"), json: ",inline", embedded: true},
		{name: "ListMeta", field: "metadata", code: jen.Qual(gotype.MetaV1, "ListMeta"), json: "metadata,omitempty", embedded: true},
		{name: "Items", field: "items", code: jen.Id("Items").Index().Id(def.GoName), json: "items"},
	}
	for _, own := range def.Go.List {
		i := slices.IndexFunc(members, func(m member) bool { return m.name == own.Name })
		if i < 0 {
			doc, markers = cmp.Or(own.Doc, doc), withMarkers(markers, own.Markers)
		} else if members[i].doc, members[i].GoNotes = own.Doc, own.GoNotes; own.Omit != nil {
			members[i].json = members[i].field + *own.Omit
		}
	}
	return members, withMarkers(doc, markers)
}

package golang

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// emitTypes prints types.go:
//
//	// BackupSpec says what to copy.
//	type BackupSpec struct {
//		// How often to run.
//		Interval scalar.PromDuration `json:"interval"`
//	}
func (e *emitter) emitTypes() {
	out := e.newSource("types.go")
	out.empty = false
	if !e.pkg.Own.Documented || e.pkg.Go.Markers != nil {
		out.file.PackageComment(gotype.CommentText(withMarkers(e.packageDoc(), e.pkg.Go.Markers...)))
	}
	places := placesOf(e.pkg.Defs)
	for _, def := range e.pkg.Defs {
		if gotype.Declared(def) && !e.staysInGo(def) {
			out.declare(withMarkers(docOf(e.typeDoc(def), def.Type.Deprecated), e.typeMarkers(def))).Type().Id(def.GoName).Add(e.declaration(def))
		}
		emitConstants(out, def, places[def])
		if kind := e.kindOf(def); kind != nil {
			e.emitList(out, kind)
		}
		e.settle()
	}
}

// typeDoc puts the name of an alias at the start of a comment that it has inherited.
func (e *emitter) typeDoc(def *model.Def) string {
	for from := def.Alias; from != nil && from.Type.Doc == def.Type.Doc && !e.pkg.Go.Layout.Kubebuilder; from = from.Alias {
		if rest, named := strings.CutPrefix(def.Type.Doc, from.Name+" "); named {
			return def.GoName + " " + rest
		}
	}
	return def.Type.Doc
}

func (e *emitter) packageDoc() string {
	name := path.Base(e.pkg.GoDir)
	summary := fmt.Sprintf("Package %s has the types of the API %s.", name, e.pkg.APIVersion())
	if e.pkg.Group == "" {
		summary = fmt.Sprintf("Package %s has types that several APIs share.", name)
	}
	if strings.HasPrefix(e.pkg.Doc, "Package "+name+" ") {
		return e.pkg.Doc
	}
	return paragraphs(summary, e.pkg.Doc)
}

// kindOf returns the kind whose Go type def declares, or nil.
func (e *emitter) kindOf(def *model.Def) *model.Kind {
	for _, kind := range e.pkg.Kinds {
		if kind.Def == def && !gotype.IsAlias(def) {
			return kind
		}
	}
	return nil
}

func (e *emitter) declaration(def *model.Def) *jen.Statement {
	s, isStruct := def.Type.Shape.(*model.Struct)
	switch {
	case def.Binding != nil:
		return jen.Op("=").Add(e.Binding(def.Binding))
	case def.Alias != nil:
		return jen.Op("=").Add(e.Def(def.Alias))
	case gotype.IsAlias(def):
		return jen.Op("=").Add(e.Underlying(def.Type))
	case def.Type.Forms() != nil:
		return formsStruct()
	case isStruct:
		e.checkMembers(def, s)
		return jen.Struct(printMembers(e.arrange(def, e.structFields(s)))...)
	}
	return e.Underlying(def.Type)
}

func (e *emitter) structFields(s *model.Struct) (members []member) {
	if metadata := ownMetadata(s); metadata != nil {
		members = append(members,
			member{name: "TypeMeta", code: jen.Qual(gotype.MetaV1, "TypeMeta"), json: ",inline", embedded: true},
			member{name: "ObjectMeta", field: "metadata", code: jen.Qual(gotype.MetaV1, "ObjectMeta"), json: fieldTag(metadata), GoNotes: e.fieldNotes(metadata), embedded: true})
	}
	inline := ",inline"
	if embedsTwice(s) {
		inline = "-" // methods marshal the struct, and go vet would object to the tags
	}
	for _, embed := range s.GoEmbeds {
		members = append(members, member{name: gotype.EmbeddedName(embed), code: e.Def(embed), json: inline, embedded: true})
	}
	for _, f := range ownFields(s) {
		members = append(members, member{name: f.Go.Name, field: f.Name, code: e.fieldName(f).Add(e.FieldType(f)), json: fieldTag(f), doc: e.fieldDoc(f), GoNotes: e.fieldNotes(f)})
		if f.Go.Supplied != "" {
			members = append(members, member{name: f.Go.Supplied, code: jen.Id(f.Go.Supplied).String(), json: "-", doc: suppliedDoc(f)})
		}
		if f.Go.Absent != "" {
			doc := fmt.Sprintf("%s leaves %s out of the JSON while it is zero. Decoding sets it if there is no %q.", f.Go.Absent, f.Go.Name, f.Name)
			members = append(members, member{name: f.Go.Absent, code: jen.Id(f.Go.Absent).Bool(), json: "-", doc: doc})
		}
	}
	if s.Open {
		members = append(members, member{name: model.UnknownFields, code: jen.Id(model.UnknownFields).Map(jen.String()).Qual(gotype.Runtime, "RawExtension"),
			json: "-", doc: model.UnknownFields + " holds the fields that the schema does not list."})
	}
	return members
}

// fieldName prints nothing for a field that Go names after its type.
func (e *emitter) fieldName(f *model.Field) *jen.Statement {
	if !f.Go.Anonymous {
		return jen.Id(f.Go.Name)
	}
	// Methods that marshal the field would be promoted, and then marshal the whole struct.
	s, isStruct := f.Type.Shape.(*model.Struct)
	if !isStruct || f.Type.Opaque() || f.Type.Def.Origin().Binding == nil && needsJSONMethods(s) {
		e.findings.Errorf(f.Pos, "go-embed", "Go can embed only a plain struct that does not marshal itself; remove embed=true")
	} else if name := gotype.EmbeddedName(f.Type.Def); name != f.Go.Name {
		e.findings.Errorf(f.Pos, "go-embed", "Go names an embedded field after its type; write @go(%s, embed=true)", name)
	}
	return jen.Null()
}

// ownMetadata returns the field for which the Go struct embeds TypeMeta and ObjectMeta, or nil.
func ownMetadata(s *model.Struct) *model.Field {
	if f := s.Field("metadata"); s.Resource && f != nil && f.Go.Embed == nil {
		return f
	}
	return nil
}

// ownFields returns the fields that the Go struct declares by name.
func ownFields(s *model.Struct) []*model.Field {
	return slices.DeleteFunc(slices.Concat(s.Fields, s.Omitted), func(f *model.Field) bool {
		return f.Go.Embed != nil || s.Resource && isTypeOrObjectMeta(f)
	})
}

func isTypeOrObjectMeta(f *model.Field) bool {
	return f.Name == "apiVersion" || f.Name == "kind" || f.Name == "metadata"
}

// hasUnknownFields reports whether the Go type of t has the field UnknownFields.
func hasUnknownFields(t *model.Type) bool {
	def := t.Def.Origin()
	s, isStruct := def.Type.Shape.(*model.Struct)
	return isStruct && s.Open && def.Binding == nil && gotype.Declared(def)
}

// fieldTag returns the text of the key json.
func fieldTag(f *model.Field) string {
	switch {
	case !gotype.FitsTag(f.Name):
		return "-"
	case f.Go.Both:
		return f.Name + ",omitempty,omitzero"
	case f.Go.Omit == model.OmitNever:
		return f.Name
	}
	return f.Name + "," + string(f.Go.Omit)
}

func (e *emitter) fieldDoc(f *model.Field) string {
	const longest = 80
	var name, limits, fallback string
	if !gotype.FitsTag(f.Name) {
		name = fmt.Sprintf("Its name in JSON is %q.", f.Name)
	}
	if value := defaultOf(f.Type); value != "" && len(value) <= longest {
		fallback = "The default is " + string(value) + "."
	}
	if !e.pkg.Go.Layout.Kubebuilder { // whose comments other generators turn into descriptions
		limits = limitsOf(f)
	}
	return docOf(paragraphs(f.Type.OwnDoc(), name, strings.TrimSpace(limits+"\n"+fallback)), f.Type.Deprecated)
}

func docOf(doc, deprecated string) string {
	if notice := "Deprecated: " + deprecated; deprecated != "" && !strings.Contains(doc, notice) {
		return paragraphs(doc, notice)
	}
	return doc
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

func (e *emitter) emitList(out *source, kind *model.Kind) {
	members, doc := listMembers(kind)
	out.declare(doc).Type().Id(kind.ListGoName).Struct(printMembers(members)...)
}

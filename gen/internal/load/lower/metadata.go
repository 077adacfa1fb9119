package lower

import (
	"slices"

	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// metadataFields are those of ObjectMeta whose Go types a schema can spell.
var metadataFields = map[string]kinds{
	"name": kindString, "generateName": kindString, "namespace": kindString,
	"labels": kindStruct, "annotations": kindStruct, "finalizers": kindList,
}

// metadata finishes the metadata of a resource, which is an ObjectMeta whatever the author says of it.
func (l *Lowerer) metadata(v *value) (*model.Type, traits) {
	meta := l.objectMetaDef()
	t := &model.Type{Pos: v.pos, Def: meta, Shape: meta.Type.Shape, Constraints: meta.Type.Constraints, Notes: v.notes.model()}
	l.checkVerbatim(t)
	if o := v.body.object; o != nil && o.elem != nil && l.resolved(o.elem).body != top {
		l.found.Errorf(o.elem.pos, "metadata", "a CRD cannot constrain all fields of metadata with a pattern; write name: T or generateName?: T")
	}
	if v.body == broken || v.body.object == nil || len(v.body.object.fields) == 0 && v.body.unconstrained() {
		return t, traits{}
	}
	s := &model.Struct{Meta: true}
	var found traits
	for _, f := range v.body.object.fields {
		fv := l.resolved(f.value)
		if fv.body == broken || metadataFields[f.name] != fv.body.kinds || fv.body.isStruct() || fv.body.special != nil {
			l.found.Errorf(f.pos, "metadata", "of metadata, a schema can constrain the strings name and generateName, and in an embedded resource also namespace, labels, annotations and finalizers; remove %s", f.name)
			continue
		}
		plain := fv.with(func(v *value) { v.def = nil })
		ft, traits := l.finish(plain)
		found.add(traits)
		s.Fields = append(s.Fields, &model.Field{
			Pos: f.pos, Name: f.name, Type: ft, Required: isRequired(f, fv), Immutable: fv.immutable,
			Go: model.GoField{Name: goname.Exported(f.name), Omit: model.OmitEmpty},
		})
	}
	for _, f := range meta.Type.Shape.(*model.Struct).Fields {
		if !slices.Contains(s.Names(), f.Name) {
			s.Fields = append(s.Fields, f)
		}
	}
	t.Shape, t.Constraints = s, l.constraints(v, s, found.faulty)
	return t, found
}

func (l *Lowerer) objectMetaDef() *model.Def {
	if l.objectMeta != nil {
		return l.objectMeta
	}
	none := &model.Constraints{}
	s := &model.Struct{Meta: true}
	for _, name := range []string{"name", "generateName"} {
		s.Fields = append(s.Fields, &model.Field{
			Name: name, Implicit: true, Type: &model.Type{Shape: model.String{}, Constraints: none},
			Go: model.GoField{Name: goname.Exported(name), Omit: model.OmitEmpty},
		})
	}
	l.objectMeta = &model.Def{
		Package: l.pkg(l.module.Import(source.Builtin + "api")).model, Name: "ObjectMeta", GoName: "ObjectMeta",
		Binding: &model.Binding{Path: "k8s.io/apimachinery/pkg/apis/meta/v1", Name: "ObjectMeta", Transparent: true},
	}
	l.objectMeta.Type = &model.Type{Def: l.objectMeta, Shape: s, Constraints: none}
	return l.objectMeta
}

package gosrc

import (
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"regexp"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/tool/importer"
)

type crdObject = apiextensionsv1.CustomResourceDefinition

// A resource is a kind in all its versions, with the CRD that controller-gen makes of them.
type resource struct {
	made     *crdObject
	versions []*types.TypeName
	// left says that the CRD in the repository is not generated.
	left bool
}

// An Installation is what the CRDs in the repository say of how controller-gen is run.
type Installation struct {
	// CRDFiles has the file of each CRD that is generated from now on, by its name. Copies are the other files with one of them.
	CRDFiles map[string]string
	Copies   []string
	// NoDescriptions is controller-gen's maxDescLen=0.
	NoDescriptions bool
	// bareMetadata is its default of giving an embedded ObjectMeta no fields.
	bareMetadata bool
	// installedAsGuessed has the types that are in such a CRD with the schema that controller-gen gives them.
	installedAsGuessed map[*types.TypeName]bool
	// opened has the fields of a kind that the CRD leaves open.
	opened map[*types.TypeName][]string
	// relaxed has the paths from a kind to the fields that controller-gen requires, and the CRD does not.
	relaxed map[*types.TypeName][]string
}

// followInstalled holds the CRDs in the repository against controller-gen's. Projects patch those, and
// the cluster must see no change. So the import takes over what the CUE can say, and else leaves the file alone.
func (c *converter) followInstalled(resources []*resource) {
	byKind := map[string]*resource{}
	var groups []string
	for _, r := range resources {
		byKind[importer.GroupKind(r.made)], groups = r, append(groups, r.made.Spec.Group)
	}
	if c.installed == nil {
		c.installed = importer.FindInstalled(c.options.Repository, slices.Compact(groups))
	}
	candidates := slices.DeleteFunc(slices.Clone(c.installed), func(i importer.Installed) bool { return byKind[importer.GroupKind(i.CRD)] == nil })
	chosen := importer.Choose(candidates, func(i importer.Installed) bool {
		made := byKind[importer.GroupKind(i.CRD)].made
		return disagreement(made, i.CRD, hasBareMetadata(made, i.CRD)) == ""
	})
	c.NoDescriptions = len(chosen) > 0
	for kind, i := range chosen {
		c.bareMetadata = c.bareMetadata || hasBareMetadata(byKind[kind].made, i.CRD)
		c.NoDescriptions = c.NoDescriptions && !isDescribed(i.CRD)
	}
	for _, r := range resources {
		if i, exists := chosen[importer.GroupKind(r.made)]; exists {
			c.follow(r, i)
		}
	}
	for _, i := range candidates {
		if r := byKind[importer.GroupKind(i.CRD)]; i.File != c.CRDFiles[r.made.Name] && !r.left && !slices.Contains(c.Copies, i.File) {
			c.Copies = append(c.Copies, i.File)
		}
	}
}

func (c *converter) follow(r *resource, i importer.Installed) {
	for _, obj := range r.versions {
		version := c.parser.GroupVersions[c.ident(obj).Package].Version
		c.relaxed[obj] = relax(rootOf(r.made, version), rootOf(i.CRD, version), "")
	}
	differs := disagreement(r.made, i.CRD, c.bareMetadata)
	if differs == "" {
		for _, obj := range r.versions {
			reach(obj.Type(), c.installedAsGuessed)
		}
	} else if opened, fields := withOpenFields(r.made, i.CRD); disagreement(opened, i.CRD, c.bareMetadata) == "" {
		r.made = opened
		for _, obj := range r.versions {
			c.opened[obj] = fields[c.parser.GroupVersions[c.ident(obj).Package].Version]
		}
		c.found.Warnf(diag.Pos{File: i.File}, "import-open", "this CRD leaves fields of %s open, so the CUE does too, with their Go types; to have them checked, write #T in place of {...} @go(type=#T)", r.made.Spec.Names.Kind)
	} else {
		r.left = true
		c.found.Warnf(diag.Pos{File: i.File}, "import-crd-left", "this CRD is not what controller-gen makes of the Go types (%s), so it stays as it is, and %s has crd: false; keep it up to date by hand, or say the rest in CUE and remove that setting", differs, r.made.Spec.Names.Kind)
	}
	r.made = withFrameOf(r.made, i.CRD)
	if !r.left && i.Alone {
		c.CRDFiles[r.made.Name] = i.File
	}
}

// withFrameOf returns made with the names, metadata and conversion of the installed CRD.
func withFrameOf(made, installed *crdObject) *crdObject {
	out := *made
	out.Name, out.Spec.Names, out.Spec.Conversion = installed.Name, installed.Spec.Names, installed.Spec.Conversion
	out.Labels, out.Annotations = installed.Labels, maps.Clone(installed.Annotations)
	delete(out.Annotations, "controller-gen.kubebuilder.io/version")
	return &out
}

// disagreement returns the first difference that could change a verdict, or "".
func disagreement(made, installed *crdObject, bareMetadata bool) string {
	return importer.Disagreement(byMessages(withFrameOf(installed, installed).DeepCopy()), byMessages(asWritten(withFrameOf(made, installed), bareMetadata)))
}

var (
	oneOfMessage = regexp.MustCompile(`^(exactly|at most|at least) one of the fields in \[.*] (must|may) be set$`)
	oneOfRule    = regexp.MustCompile(`^(\[(has\(self\.\w+\),?)+]\.filter\(x,x==true\)\.size\(\)|(\(has\(self\.\w+\)\?1:0\)\+?)+) [=<>]= 1$|^(has\(self\.\w+\)( ?\|\| ?)?)+$`)
)

// byMessages leaves only the message of each rule that ExactlyOneOf and its kin stand for, which each
// release of controller-gen spells in its own way.
func byMessages(object *crdObject) *crdObject {
	for _, v := range object.Spec.Versions {
		crd.EditSchema(v.Schema.OpenAPIV3Schema, visitor(func(s *schema) {
			for i, r := range s.XValidations {
				if oneOfMessage.MatchString(r.Message) && oneOfRule.MatchString(r.Rule) {
					s.XValidations[i].Rule = ""
				}
			}
		}))
	}
	return object
}

// asWritten finishes a CRD as controller-gen does before it writes it.
func asWritten(made *crdObject, bareMetadata bool) *crdObject {
	made = made.DeepCopy()
	crd.FixTopLevelMetadata(*made)
	text := schema{Type: "string"}
	texts := schema{Type: "object", AdditionalProperties: withValues(text)}
	for _, v := range made.Spec.Versions {
		crd.EditSchema(v.Schema.OpenAPIV3Schema, visitor(func(s *schema) {
			if isObjectMeta(s) && bareMetadata {
				s.Properties = nil
			} else if isObjectMeta(s) {
				s.Properties = map[string]schema{"name": text, "namespace": text, "labels": texts, "annotations": texts, "finalizers": {Type: "array", Items: withItems(text)}}
			}
		}))
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(made)
	return made
}

type visitor func(*schema)

func (v visitor) Visit(s *schema) crd.SchemaVisitor {
	if s != nil {
		v(s)
	}
	return v
}

func isDescribed(installed *crdObject) (described bool) {
	for _, v := range installed.Spec.Versions {
		crd.EditSchema(v.Schema.OpenAPIV3Schema, visitor(func(s *schema) { described = described || s.Description != "" }))
	}
	return described
}

// rootOf returns the schema of a version, or an empty one.
func rootOf(object *crdObject, version string) *schema {
	for _, v := range object.Spec.Versions {
		if v.Name == version {
			return v.Schema.OpenAPIV3Schema
		}
	}
	return &schema{}
}

func hasBareMetadata(made, installed *crdObject) bool {
	var isBare func(ours, theirs *schema, depth int) bool
	isBare = func(ours, theirs *schema, depth int) bool {
		if ours == nil || theirs == nil {
			return false
		} else if isObjectMeta(ours) {
			return depth > 1 && theirs.Type == "object" && len(theirs.Properties) == 0 && !isRaw(theirs)
		}
		for name, field := range ours.Properties {
			if other, has := theirs.Properties[name]; has && isBare(&field, &other, depth+1) {
				return true
			}
		}
		return isBare(itemsOf(ours), itemsOf(theirs), depth+1) || isBare(valuesOf(ours), valuesOf(theirs), depth+1)
	}
	return slices.ContainsFunc(made.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return isBare(v.Schema.OpenAPIV3Schema, rootOf(installed, v.Name), 0)
	})
}

// relax makes optional each field below the top of ours that is optional in theirs, and returns their paths.
func relax(ours, theirs *schema, prefix string) (paths []string) {
	if ours == nil || theirs == nil || ours.Type != theirs.Type || isObjectMeta(ours) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(ours.Properties)) {
		field := ours.Properties[name]
		other, has := theirs.Properties[name]
		if !has || !token.IsIdentifier(name) && !token.IsKeyword(name) {
			continue
		}
		if at := slices.Index(ours.Required, name); at >= 0 && prefix != "" && !slices.Contains(theirs.Required, name) {
			ours.Required, paths = slices.Delete(slices.Clone(ours.Required), at, at+1), append(paths, prefix+name)
		}
		paths = append(paths, relax(&field, &other, prefix+name+".")...)
		ours.Properties[name] = field
	}
	return slices.Concat(paths, relax(itemsOf(ours), itemsOf(theirs), prefix), relax(valuesOf(ours), valuesOf(theirs), prefix))
}

func openObject() schema { return schema{Type: "object", XPreserveUnknownFields: new(true)} }

// withOpenFields opens the fields at the top of made that the installed CRD has open, and lists them by version.
func withOpenFields(made, installed *crdObject) (*crdObject, map[string][]string) {
	made, opened := made.DeepCopy(), map[string][]string{}
	for _, v := range made.Spec.Versions {
		for name, field := range rootOf(installed, v.Name).Properties {
			ours := v.Schema.OpenAPIV3Schema.Properties
			if field.Description = ""; reflect.DeepEqual(field, openObject()) && len(ours[name].Properties) > 0 {
				ours[name], opened[v.Name] = openObject(), append(opened[v.Name], name)
			}
		}
	}
	return made, opened
}

// reach adds the named types in the JSON of t.
func reach(t types.Type, seen map[*types.TypeName]bool) {
	if named, is := types.Unalias(t).(*types.Named); is {
		if seen[named.Obj()] {
			return
		}
		seen[named.Obj()] = true
	}
	switch t := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		reach(t.Elem(), seen)
	case *types.Struct:
		for i := range t.NumFields() {
			if !tagOf(t, i).skipped {
				reach(t.Field(i).Type(), seen)
			}
		}
	}
}

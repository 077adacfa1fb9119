package gosrc

import (
	"cmp"
	"go/types"
	"maps"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// findKinds has controller-tools make a CRD of each type that embeds TypeMeta and ObjectMeta.
func (c *converter) findKinds() {
	versions := map[runtimeschema.GroupKind][]*types.TypeName{}
	var order []runtimeschema.GroupKind
	for _, pkg := range c.roots {
		for _, obj := range c.kindsIn(pkg) {
			key := runtimeschema.GroupKind{Group: c.parser.GroupVersions[pkg].Group, Kind: obj.Name()}
			if versions[key] == nil {
				order = append(order, key)
			}
			versions[key] = append(versions[key], obj)
		}
	}
	if c.found.Failed() {
		return
	}
	// controller-tools would add the versions in the packages that these only import.
	all := c.parser.GroupVersions
	for _, key := range order {
		c.parser.GroupVersions = map[*loader.Package]runtimeschema.GroupVersion{}
		for _, obj := range versions[key] {
			c.parser.GroupVersions[c.ident(obj).Package] = all[c.ident(obj).Package]
		}
		c.parser.NeedCRDFor(key, nil)
		maps.Copy(all, c.parser.GroupVersions)
		c.parser.GroupVersions = all
		c.addKind(new(c.parser.CustomResourceDefinitions[key]), versions[key])
	}
	c.found = append(c.found, c.newErrors()...)
}

func (c *converter) kindsIn(pkg *loader.Package) (kinds []*types.TypeName) {
	if c.rebinds && isKubernetes(pkg) {
		return nil // the server has them built in
	}
	for _, obj := range declaredIn[*types.TypeName](pkg) {
		if obj.IsAlias() || !obj.Exported() || !embeds(obj.Type(), typeMeta) || !embeds(obj.Type(), objectMeta) {
			continue
		}
		switch fault := c.unfit(obj.Type()); {
		case c.info(obj) == nil, c.info(obj).Markers.Get("kubebuilder:skipversion") != nil:
		case fault != nil:
			c.found.Errorf(c.pos(cmp.Or(fault.at, types.Object(obj)).Pos()), "import-no-schema", "%s has no schema, since %s; give the field a json tag and a type that JSON can hold, or the tag json:\"-\"", obj.Name(), fault.reason)
		case c.parser.GroupVersions[pkg].Group == "":
			c.found.Errorf(c.pos(obj.Pos()), "no-group", "%s is a kind, and its package has no group; put // +groupName=example.com above the package clause", obj.Name())
		default:
			kinds = append(kinds, obj)
		}
	}
	return kinds
}

func (c *converter) addKind(crd *apiextensionsv1.CustomResourceDefinition, versions []*types.TypeName) {
	const approval = apiextensionsv1.KubeAPIApprovedAnnotation
	if apihelpers.IsProtectedCommunityGroup(crd.Spec.Group) && crd.Annotations[approval] == "" {
		if crd.Annotations == nil {
			crd.Annotations = map[string]string{}
		}
		crd.Annotations[approval] = "unapproved"
		c.found.Warnf(diag.Pos{}, "import-difference", "the server refuses a CRD of %s without the annotation %s, so the kinds that lacked it have it as \"unapproved\"; put the approval's address there", crd.Spec.Group, approval)
	}
	byIndex := map[int]*types.TypeName{}
	for _, obj := range versions {
		for i, v := range crd.Spec.Versions {
			if v.Name == c.parser.GroupVersions[c.ident(obj).Package].Version {
				c.kinds[obj] = cuetext.Kind{CRD: crd, Version: &crd.Spec.Versions[i]}
				byIndex[i] = obj
			}
		}
	}
	c.originals = append(c.originals, c.original(crd, byIndex))
}

// kindListedBy returns the kind for which apigen declares a list type of that name, or nil.
func (c *converter) kindListedBy(list *types.TypeName) *types.TypeName {
	for obj, kind := range c.kinds {
		if obj.Pkg() == list.Pkg() && kind.CRD.Spec.Names.ListKind == list.Name() {
			return obj
		}
	}
	return nil
}

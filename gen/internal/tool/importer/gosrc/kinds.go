package gosrc

import (
	"cmp"
	"go/types"
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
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
	var resources []*resource
	for _, key := range order {
		c.parser.GroupVersions = map[*loader.Package]runtimeschema.GroupVersion{}
		for _, obj := range versions[key] {
			c.parser.GroupVersions[c.ident(obj).Package] = all[c.ident(obj).Package]
		}
		c.parser.NeedCRDFor(key, nil)
		maps.Copy(all, c.parser.GroupVersions)
		c.parser.GroupVersions = all
		resources = append(resources, &resource{made: new(c.parser.CustomResourceDefinitions[key]).DeepCopy(), versions: versions[key]})
	}
	if c.found = append(c.found, c.newErrors()...); c.found.Failed() {
		return
	}
	if c.options.InPlace {
		c.followInstalled(resources)
	}
	for _, r := range resources {
		c.addKind(r)
	}
}

func (c *converter) kindsIn(pkg *loader.Package) (kinds []*types.TypeName) {
	if c.rebinds && isKubernetes(pkg) {
		return nil // the server has them built in
	}
	for _, obj := range declaredIn[*types.TypeName](pkg) {
		if !isResource(obj) {
			continue
		}
		switch fault := c.unfit(obj.Type()); {
		case c.info(obj) == nil:
		case c.info(obj).Markers.Get("kubebuilder:skipversion") != nil:
			if group := c.parser.GroupVersions[pkg].Group; group != "" && fault == nil {
				c.addSkipped(obj, group)
			}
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

// addSkipped adds a version that is in no CRD.
func (c *converter) addSkipped(obj *types.TypeName, group string) {
	crd := &crdObject{Spec: apiextensionsv1.CustomResourceDefinitionSpec{Group: group}}
	crd.Spec.Names.Kind, crd.Spec.Names.ListKind = obj.Name(), obj.Name()+"List"
	if marker, given := c.info(obj).Markers.Get("kubebuilder:resource").(crdmarkers.Resource); given {
		crd.Spec.Names.Plural, crd.Spec.Scope = marker.Path, apiextensionsv1.ResourceScope(marker.Scope)
	}
	c.kinds[obj] = cuetext.Kind{CRD: crd, Version: &apiextensionsv1.CustomResourceDefinitionVersion{Served: true, Storage: true}, NoCRD: true}
}

func (c *converter) addKind(r *resource) {
	crd, versions := r.made, r.versions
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
				c.kinds[obj] = cuetext.Kind{CRD: crd, Version: &crd.Spec.Versions[i], NoCRD: r.left || slices.Contains(c.options.NoCRD, crd.Name)}
				byIndex[i] = obj
			}
		}
	}
	if !r.left {
		c.originals = append(c.originals, c.original(crd, byIndex))
	}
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

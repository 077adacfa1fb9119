package example

import (
	"errors"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
)

// admit has the server judge the manifest as printed. That adds what no single value shows:
// metadata, embedded resources and the scale subresource. The rules have run already.
func (j *judge) admit(k *model.Kind, root *node, text []byte) error {
	schema := cutDown(k.Def.Type, []any{root.json})
	schema.XEmbeddedResource = false
	version := apiextensionsv1.CustomResourceDefinitionVersion{Name: k.Version(), Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &schema}}
	if k.Scale != nil {
		version.Subresources = &apiextensionsv1.CustomResourceSubresources{Scale: &apiextensionsv1.CustomResourceSubresourceScale{
			SpecReplicasPath: k.Scale.SpecReplicas.Text, StatusReplicasPath: k.Scale.StatusReplicas.Text,
		}}
	}
	var crd apiextensionsv1.CustomResourceDefinition
	crd.Spec.Group, crd.Spec.Names.Kind, crd.Spec.Scope = k.Resource.Group, k.Resource.Kind, apiextensionsv1.NamespaceScoped
	crd.Spec.Versions = append(crd.Spec.Versions, version)

	var manifest admit.Object
	server, err := admit.New(&crd, k.Version(), j.cluster)
	if err != nil || yaml.Unmarshal(text, &manifest) != nil {
		return errors.New(k.Resource.Kind)
	}
	if _, errs := server.Create(manifest); len(errs) > 0 {
		return errors.New(k.Resource.Kind + "." + strings.TrimPrefix(errs[0].Field, "."))
	}
	return nil
}

// cutDown returns the schema of t without rules, and with only the fields that the values have.
func cutDown(t *model.Type, values []any) apiextensionsv1.JSONSchemaProps {
	p := structural.Node(&model.Type{Shape: t.Shape, Constraints: t.Constraints, Nullable: t.Nullable, Default: t.Default})
	var items []any
	entries := map[string][]any{}
	for _, v := range values {
		switch v := v.(type) {
		case []any:
			items = append(items, v...)
		case map[string]any:
			for name, entry := range v {
				entries[name] = append(entries[name], entry)
			}
		}
	}
	switch s := t.Shape.(type) {
	case *model.List:
		p.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(cutDown(s.Item, items))}
	case *model.Map:
		all := slices.Concat(slices.Collect(maps.Values(entries))...)
		p.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(cutDown(s.Value, all))}
	case *model.Struct:
		p.Properties = map[string]apiextensionsv1.JSONSchemaProps{}
		for _, f := range s.Fields {
			if entries[f.Name] != nil {
				p.Properties[f.Name] = cutDown(f.Type, entries[f.Name])
			}
		}
	}
	return p
}

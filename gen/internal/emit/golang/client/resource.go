package client

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"
)

// resourceNames are the fields and methods that the configuration of a resource cannot do without.
var resourceNames = []string{
	"APIVersion", "Kind", "ObjectMeta", "WithAPIVersion", "WithKind",
	"GetAPIVersion", "GetKind", "GetName", "GetNamespace", "IsApplyConfiguration",
}

// A metadataSetter passes its argument on to the method of the same name that metadata has.
type metadataSetter struct {
	name, doc       string
	param, argument jen.Code
}

func metadataSetters() []metadataSetter {
	one := func(name, json string, goType jen.Code) metadataSetter {
		return metadataSetter{"With" + name, "sets metadata." + json + ".", jen.Id("value").Add(goType), jen.Id("value")}
	}
	list := func(name, json string, item jen.Code) metadataSetter {
		return metadataSetter{"With" + name, "adds to metadata." + json + ".", jen.Id("values").Op("...").Add(item), jen.Id("values").Op("...")}
	}
	entries := func(name string) metadataSetter {
		doc := "adds to metadata." + strings.ToLower(name) + "."
		return metadataSetter{"With" + name, doc, jen.Id("entries").Map(jen.String()).String(), jen.Id("entries")}
	}
	return []metadataSetter{
		one("Name", "name", jen.String()),
		one("Namespace", "namespace", jen.String()),
		one("UID", "uid", jen.Qual(typesPath, "UID")),
		one("ResourceVersion", "resourceVersion", jen.String()),
		entries("Labels"),
		entries("Annotations"),
		list("OwnerReferences", "ownerReferences", pointer(jen.Qual(metaV1Apply, "OwnerReferenceApplyConfiguration"))),
		list("Finalizers", "finalizers", jen.String()),
	}
}

// emitResource prints the methods for apiVersion, kind and metadata. The getters of a kind are those
// that client-go and controller-runtime ask for.
//
//	func (b *BackupApplyConfiguration) WithLabels(entries map[string]string) *BackupApplyConfiguration
//	func (b *BackupApplyConfiguration) GetName() *string
func (b *builder) emitResource() {
	b.setter("WithAPIVersion", "sets apiVersion.", jen.Id("value").String(), field("APIVersion").Op("=").Op("&").Id("value"))
	b.setter("WithKind", "sets kind.", jen.Id("value").String(), field("Kind").Op("=").Op("&").Id("value"))
	for _, s := range metadataSetters() {
		// A field of the same name beside metadata comes first.
		if !b.setters[s.name] {
			b.setter(s.name, s.doc, s.param, field("ObjectMeta").Dot(s.name).Call(s.argument))
		}
	}
	if b.kind == nil {
		return
	}
	getter := func(name, json string, value jen.Code) {
		b.method("b", b.name, "Get"+name, fmt.Sprintf("returns %s, or nil.", json)).Params().Op("*").String().Block(jen.Return(value))
	}
	getter("APIVersion", "apiVersion", field("APIVersion"))
	getter("Kind", "kind", field("Kind"))
	getter("Name", "metadata.name", field("ObjectMeta").Dot("Name"))
	getter("Namespace", "metadata.namespace", field("ObjectMeta").Dot("Namespace"))
	b.method("b", b.name, "IsApplyConfiguration", "marks the configuration of a whole object.").Params().Block()
}

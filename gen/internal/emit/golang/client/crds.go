package client

import (
	"path"
	"strings"

	"github.com/dave/jennifer/jen"
	"golang.org/x/mod/module"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
)

// EmbedCRDs returns a Go package with copies of the CRD files of a channel, which may be "":
//
//	//go:embed *.yaml
//	var FS embed.FS
//
//	func All() []*apiextensionsv1.CustomResourceDefinition
func EmbedCRDs(api *model.API, channel string, crds []fileset.File) ([]fileset.File, diag.List) {
	if len(crds) == 0 {
		return nil, nil
	}
	dir, which := strings.ReplaceAll(channel, "-", "_")+"crds", "the API"
	if channel != "" {
		which = "the channel " + channel
	}
	const apiextensions = "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	const yaml = "k8s.io/apimachinery/pkg/util/yaml"
	printer := gotype.New(api, dir)
	f := &file{Printer: printer, out: printer.NewFile()}
	f.out.ImportAlias(apiextensions, "apiextensionsv1")
	f.out.ImportName(yaml, "yaml")
	f.packageDoc("Package " + dir + " has the CRDs of " + which + ", for tests and installers.")

	// Each file is named, since a pattern would take in whatever else is put into the folder.
	files, embed := make([]fileset.File, len(crds)), f.declare("FS holds a YAML file for each CRD.").Comment("//").Line()
	for i, crd := range crds {
		name := crd.Path
		if module.CheckFilePath(name) != nil { // go:embed refuses a name that Windows reserves, such as aux.*
			name = "crd-" + name
		}
		files[i] = fileset.File{Path: path.Join(dir, name), Data: crd.Data}
		embed.Comment("//go:embed " + name).Line()
	}
	embed.Var().Id("FS").Qual("embed", "FS")

	crd := jen.Qual(apiextensions, "CustomResourceDefinition")
	f.declare("All returns new copies of the CRDs, in order of their files' names.").
		Func().Id("All").Params().Params(jen.Id("all").Index().Add(pointer(crd))).Block(
		jen.List(jen.Id("files"), jen.Id("_")).Op(":=").Id("FS").Dot("ReadDir").Call(jen.Lit(".")).Comment("embedded files do not fail"),
		jen.For(jen.List(jen.Id("_"), jen.Id("file")).Op(":=").Range().Id("files")).Block(
			jen.List(jen.Id("data"), jen.Id("_")).Op(":=").Id("FS").Dot("ReadFile").Call(jen.Id("file").Dot("Name").Call()),
			jen.Id("crd").Op(":=").Add(empty(crd)),
			jen.If(jen.Err().Op(":=").Qual(yaml, "Unmarshal").Call(jen.Id("data"), jen.Id("crd")), jen.Err().Op("!=").Nil()).
				Block(jen.Panic(jen.Err())),
			jen.Id("all").Op("=").Append(jen.Id("all"), jen.Id("crd"))),
		jen.Return(jen.Id("all")))
	return append(files, printer.Render(path.Join(dir, "crds.go"), f.out)), claim(api, dir, "embedCRDs")
}

package importer

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"apigen.dev/apigen/gen/internal/kube/manifest"
	"apigen.dev/apigen/gen/internal/model"
)

// An Installed is a CRD in a file of the repository. Clusters have that, and not what controller-gen
// would write today.
type Installed struct {
	// File is absolute.
	File string
	CRD  *apiextensionsv1.CustomResourceDefinition
	// Alone says that the file has nothing else.
	Alone bool
	Size  int
}

// Walk visits the files below top, but for hidden ones, other people's code and test data.
func Walk(top string, visit func(name string)) {
	_ = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error { // what cannot be read is of no use
		switch base := filepath.Base(name); {
		case err != nil:
		case entry.IsDir() && name != top && (base[0] == '.' || slices.Contains([]string{"vendor", "node_modules", "testdata"}, base)):
			return fs.SkipDir
		case entry.Type().IsRegular():
			visit(name)
		}
		return nil
	})
}

// Relative returns the way from one absolute path to another, with slashes, or "" if there is none.
func Relative(from, to string) string {
	rel, _ := filepath.Rel(from, to)
	return filepath.ToSlash(rel)
}

// FindInstalled returns the CRDs of the groups in the YAML files below top.
func FindInstalled(top string, groups []string) (found []Installed) {
	Walk(top, func(name string) {
		if ext := filepath.Ext(name); ext != ".yaml" && ext != ".yml" {
			return
		}
		text, err := os.ReadFile(name)
		mentions := func(group string) bool { return bytes.Contains(text, []byte(group)) }
		if err == nil && mentions("CustomResourceDefinition") && mentions("openAPIV3Schema") && slices.ContainsFunc(groups, mentions) {
			found = append(found, crdsIn(name, len(text))...)
		}
	})
	return found
}

// crdsIn passes over what it cannot read, such as a Helm template.
func crdsIn(name string, size int) (found []Installed) {
	sources, err := manifest.Sources([]string{name}, nil)
	if err != nil || len(sources) != 1 {
		return nil
	}
	documents, findings, _ := sources[0].Documents()
	var objects []manifest.Object
	for _, d := range documents {
		more, faults := d.Parse()
		objects, findings = append(objects, more...), append(findings, faults...)
	}
	for _, o := range objects {
		crd := new(definition)
		if o.Kind() != "CustomResourceDefinition" || kjson.Unmarshal([]byte(model.ValueOf(o.Value)), crd) != nil || crd.Spec.Names.Kind == "" ||
			slices.ContainsFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
				return v.Schema == nil || v.Schema.OpenAPIV3Schema == nil
			}) {
			continue
		}
		apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd)
		found = append(found, Installed{name, crd, len(objects) == 1 && len(findings) == 0, size})
	}
	return found
}

// Choose returns the file that controller-gen has most likely written for each CRD, by its group and
// kind: that in the folder with the most CRDs for which agrees holds, or else with the most detail. A
// bundle is taken only for a CRD that has no file of its own.
func Choose(candidates []Installed, agrees func(Installed) bool) map[string]Installed {
	type score struct{ agreeing, generated, size int }
	scores := map[string]score{}
	hasFile := map[string]bool{}
	for _, c := range candidates {
		hasFile[GroupKind(c.CRD)] = hasFile[GroupKind(c.CRD)] || c.Alone
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c Installed) bool { return !c.Alone && hasFile[GroupKind(c.CRD)] })
	for _, c := range candidates {
		s := scores[filepath.Dir(c.File)]
		if s.size += c.Size; agrees(c) {
			s.agreeing++
		}
		if strings.HasSuffix(filepath.ToSlash(filepath.Dir(c.File)), "crd/bases") {
			s.generated = 1
		}
		scores[filepath.Dir(c.File)] = s
	}
	slices.SortStableFunc(candidates, func(x, y Installed) int {
		a, b := scores[filepath.Dir(x.File)], scores[filepath.Dir(y.File)]
		return cmp.Or(a.generated-b.generated, a.agreeing-b.agreeing, a.size-b.size, len(y.File)-len(x.File))
	})
	chosen := map[string]Installed{}
	for _, c := range candidates {
		chosen[GroupKind(c.CRD)] = c
	}
	return chosen
}

// GroupKind names a CRD by what its Go type fixes.
func GroupKind(crd *apiextensionsv1.CustomResourceDefinition) string {
	return crd.Spec.Names.Kind + "." + crd.Spec.Group
}

// Package crdsrc reads CustomResourceDefinitions, and drafts the CUE that generates them.
//
// The API server's own validation judges each CRD first. So all later steps meet only structural
// schemas, and names that are DNS labels and thus safe in a path.
package crdsrc

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/manifest"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

type definition = apiextensionsv1.CustomResourceDefinition

const (
	crdKind     = "CustomResourceDefinition"
	renderFirst = `this looks like a Helm template; render it first, as in "helm template --include-crds . | apigen import crd -"`
	// mostErrors keeps a mistake in a much repeated type from filling the screen.
	mostErrors = 20
)

// staleAnnotations are those that describe how the CRD was made or applied, not the CRD.
var staleAnnotations = []string{"kubectl.kubernetes.io/last-applied-configuration", "controller-gen.kubebuilder.io/version"}

// A reading is what one document holds.
type reading struct {
	originals []importer.Original
	// others are the objects that are no CRD.
	others   []manifest.Object
	findings diag.List
}

// Read returns the CRDs in the sources, ordered by name. Other objects beside them are passed over, as
// is a file in a folder that has no CRD. The error is the system's.
func Read(sources []manifest.Source) (originals []importer.Original, findings diag.List, err error) {
	documents := make([][]*manifest.Document, len(sources))
	split := make([]diag.List, len(sources))
	for i, s := range sources {
		if documents[i], split[i], err = s.Documents(); err != nil {
			return nil, nil, err
		}
	}
	readings := parallel.Map(slices.Concat(documents...), readDocument)
	for i, s := range sources {
		all := reading{findings: split[i]}
		for _, r := range readings[:len(documents[i])] {
			all = reading{append(all.originals, r.originals...), append(all.others, r.others...), append(all.findings, r.findings...)}
		}
		readings = readings[len(documents[i]):]
		originals, findings = append(originals, all.originals...), append(findings, all.judge(s)...)
	}
	if originals == nil && !findings.Failed() {
		findings.Errorf(diag.Pos{}, "not-a-crd", "there is no %s in the .yaml, .yml and .json files there; name the folder or the files that have them", crdKind)
	}
	slices.SortStableFunc(originals, func(a, b importer.Original) int { return strings.Compare(a.CRD.Name, b.CRD.Name) })
	return originals, append(findings, checkDistinct(originals)...), nil
}

// judge returns the findings about a whole source.
func (r reading) judge(s manifest.Source) diag.List {
	findings := slices.DeleteFunc(r.findings, func(f diag.Finding) bool { return s.Found && f.Rule == manifest.NotAManifest })
	for i, f := range findings {
		if strings.Contains(f.Message, "helm template") {
			findings[i].Rule, findings[i].Message = "helm-template", renderFirst
		}
	}
	switch {
	case r.originals != nil || findings.Failed() || s.Found:
	case r.others == nil:
		findings.Errorf(diag.Pos{File: s.Name}, "not-a-crd", "this is empty, and has no %s", crdKind)
	case r.others[0].Kind() == "":
		findings.Errorf(r.others[0].Pos(""), "not-a-crd", "this has no kind, so it is no %s", crdKind)
	default:
		findings.Errorf(r.others[0].Pos("kind"), "not-a-crd", `this is of kind %.63s, not a %s; to get a CRD from a cluster, run "kubectl get crd NAME -o yaml"`, r.others[0].Kind(), crdKind)
	}
	return findings
}

func readDocument(d *manifest.Document) (r reading) {
	if d.HoldsLarger(crdKind, maxRequest) { // parsing it would take seconds
		return reading{findings: tooLarge(d.Start())}
	}
	objects, findings := d.Parse()
	r.findings = findings
	for _, o := range objects {
		if o.Kind() != crdKind {
			r.others = append(r.others, o)
			continue
		}
		crd, findings := decode(o)
		if crd != nil {
			findings = append(findings, check(crd, o)...)
		}
		if r.findings = append(r.findings, findings...); !findings.Failed() {
			o.Value = nil // it is large, and positions do not need it
			r.originals = append(r.originals, importer.Original{CRD: crd, Pos: o.Pos})
		}
	}
	return r
}

func decode(o manifest.Object) (_ *definition, findings diag.List) {
	switch version := o.APIVersion(); version {
	case apiextensionsv1.SchemeGroupVersion.String():
	case apiextensionsv1.GroupName + "/v1beta1":
		findings.Errorf(o.Pos("apiVersion"), "crd-v1beta1", "this is a v1beta1 CRD, which Kubernetes has not served since 1.22; "+
			`make a v1 one with the tool that made this, or export it from a cluster with "kubectl get crd NAME -o yaml"`)
		return nil, findings
	default:
		findings.Errorf(o.Pos("apiVersion"), "not-a-crd", "a %s has the apiVersion %s, not %.80q", crdKind, apiextensionsv1.SchemeGroupVersion, version)
		return nil, findings
	}
	if path := templateIn(o.Value); path != "" {
		findings.Errorf(o.Pos(path), "helm-template", renderFirst)
		return nil, findings
	}
	if findings = checkLimits(o); findings != nil {
		return nil, findings
	}
	var crd definition
	spec := o.Value["spec"]
	if err := kjson.Unmarshal([]byte(model.ValueOf(map[string]any{"metadata": o.Value["metadata"], "spec": spec})), &crd); err != nil {
		path, problem := search(o, unreadable)
		findings.Errorf(o.Pos(cmp.Or(path, "spec")), "crd-refused", "the API server cannot read this CRD: %.300s", cmp.Or(problem, err.Error()))
		return nil, findings
	}
	for _, v := range crd.Spec.Versions {
		if v.Schema != nil {
			dropBlankItems(v.Schema.OpenAPIV3Schema)
		}
	}
	ignored(&findings, o, "spec", spec, model.ValueOf(crd.Spec).Unstructured())
	crd.ObjectMeta = metav1.ObjectMeta{Name: crd.Name, Labels: crd.Labels, Annotations: crd.Annotations}
	maps.DeleteFunc(crd.Annotations, func(key, _ string) bool { return slices.Contains(staleAnnotations, key) })
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&crd)
	return &crd, findings
}

// dropBlankItems removes the "items" that decode to no schema, such as [] and true, and so are not stored.
func dropBlankItems(s *schema) {
	if s == nil {
		return
	}
	if s.Items != nil && s.Items.Schema == nil && len(s.Items.JSONSchemas) == 0 {
		s.Items = nil
	} else if s.Items != nil {
		dropBlankItems(s.Items.Schema)
	}
	if s.AdditionalProperties != nil {
		dropBlankItems(s.AdditionalProperties.Schema)
	}
	for name, child := range s.Properties {
		dropBlankItems(&child)
		s.Properties[name] = child
	}
	for _, branch := range branches(s) {
		dropBlankItems(branch)
	}
}

// templateIn returns the path of a template that hides in a quoted string. Schemas are left out, as
// their descriptions may well speak of templates.
func templateIn(crd map[string]any) string {
	action := regexp.MustCompile(`\{\{-?\s*(\$?\.(Values|Release|Chart)\b|(include|template|tpl|if|toYaml|printf) )`)
	spec, _ := crd["spec"].(map[string]any)
	metadata, _ := crd["metadata"].(map[string]any)
	annotations, _ := metadata["annotations"].(map[string]any)
	annotations = maps.Clone(annotations)
	delete(annotations, staleAnnotations[0])
	parts := map[string]any{
		"metadata.name": metadata["name"], "metadata.labels": metadata["labels"], "metadata.annotations": annotations,
		"spec.group": spec["group"], "spec.scope": spec["scope"], "spec.conversion": spec["conversion"],
	}
	for _, path := range slices.Sorted(maps.Keys(parts)) {
		if action.MatchString(string(model.ValueOf(parts[path]))) {
			return path
		}
	}
	return ""
}

// ignored warns once of each key that given has, and that decoding has not kept.
func ignored(findings *diag.List, o manifest.Object, path string, given, kept any) {
	switch given := given.(type) {
	case []any:
		items, _ := kept.([]any)
		for i := range min(len(given), len(items)) {
			ignored(findings, o, fmt.Sprintf("%s[%d]", path, i), given[i], items[i])
		}
	case map[string]any:
		fields, _ := kept.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(given)) {
			if other, has := fields[key]; has {
				ignored(findings, o, path+"["+key+"]", given[key], other)
				continue
			}
			message := fmt.Sprintf("the API server knows no %.80q here, and drops it wherever this CRD has it; so does the import", key)
			empty := slices.Contains([]model.Value{model.Null, "false", "0", `""`, "[]", "{}"}, model.ValueOf(given[key]))
			if !empty && len(*findings) < mostErrors && !slices.ContainsFunc(*findings, func(f diag.Finding) bool { return f.Message == message }) {
				findings.Warnf(o.Pos(path+"["+key+"]"), "import-ignored", "%s", message)
			}
		}
	}
}

// IsRefused reports whether the API server would not create a CRD.
func IsRefused(crd *apiextensionsv1.CustomResourceDefinition) bool {
	errs, err := refusals(crd)
	return err != nil || len(errs) > 0
}

func refusals(crd *definition) (field.ErrorList, error) {
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(crd, &internal, nil); err != nil {
		return nil, err
	}
	errs := validation.ValidateCustomResourceDefinition(context.Background(), &internal)
	// The input has no status, so a complaint about it echoes another.
	return slices.DeleteFunc(errs, func(err *field.Error) bool { return strings.HasPrefix(err.Field, "status.") }), nil
}

// check asks the API server's code whether it would create crd.
func check(crd *definition, o manifest.Object) (findings diag.List) {
	errs, err := refusals(crd)
	if err != nil {
		findings.Errorf(o.Pos("spec"), "crd-refused", "the API server cannot read this CRD: %.300v", err)
	}
	slices.SortStableFunc(errs, func(a, b *field.Error) int { return cmp.Compare(a.Field, b.Field) })
	for _, err := range errs[:min(len(errs), mostErrors)] {
		// The server moves a schema that all versions have up into spec.
		path := strings.Replace(err.Field, "spec.validation", "spec.versions[0].schema", 1)
		if _, isText := err.BadValue.(string); !isText {
			err.BadValue = field.OmitValueType{}
		}
		findings.Errorf(o.Pos(path), "crd-refused", "the API server refuses this CRD: %.300s: %.400s", path, err.ErrorBody())
	}
	return findings
}

// checkDistinct refuses a CRD that comes twice, and two that define one kind.
func checkDistinct(originals []importer.Original) (findings diag.List) {
	first := map[string]importer.Original{}
	for _, o := range originals {
		kind := "the kind " + cuetext.Kind{CRD: o.CRD}.Name() + " of " + o.CRD.Spec.Group
		for _, key := range []string{"the CRD " + o.CRD.Name, kind} {
			if other, twice := first[key]; twice {
				findings.Errorf(o.Pos("metadata.name"), "duplicate-crd", "%s is also at %s; import only one of the two", key, other.Pos("metadata.name"))
				break
			}
			first[key] = o
		}
	}
	return findings
}

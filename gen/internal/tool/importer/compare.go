package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

type (
	definition = apiextensionsv1.CustomResourceDefinition
	schema     = cuetext.Schema
)

// Compare warns of all that the API's CRDs say otherwise than the originals. It passes over order, white
// space in descriptions, defaults that are spelt out, and the limits that let Go decode a value.
func Compare(originals []Original, api *model.API, rules *rule.Set) diag.List {
	return slices.Concat(parallel.Map(originals, func(o Original) (found diag.List) {
		r := resourceNamed(api, o.CRD.Name)
		if r == nil {
			found.Errorf(o.Pos("metadata.name"), "import-unused", "the project would not generate %s; add \"./%s/...\" to sources in apigen.cue", o.CRD.Name, Dir)
			return found
		}
		for _, d := range differences(o.CRD, crd.Unchecked(r, rules), o.Intended) {
			found.Warnf(o.Pos(d.path), "import-difference", "%s", d)
		}
		return found
	})...)
}

// Changed has an error for each of the originals whose generated CRD could give another verdict.
func Changed(originals []Original, api *model.API, rules *rule.Set) (found diag.List) {
	for _, o := range originals {
		if r := resourceNamed(api, o.CRD.Name); r != nil {
			for _, d := range slices.DeleteFunc(differences(o.CRD, crd.Unchecked(r, rules), o.Intended), difference.isText) {
				found.Errorf(o.Pos(d.path), "import-verdict", "%s, so a cluster could judge an object otherwise than before; change the Go type or its markers, or import without --in-place", d)
			}
		}
	}
	return found
}

// Disagreement describes the first difference between two CRDs that could change a verdict, or returns "".
func Disagreement(installed, made *apiextensionsv1.CustomResourceDefinition) string {
	found := slices.DeleteFunc(differences(installed, made, nil), difference.isText)
	if len(found) == 0 {
		return ""
	}
	d := found[0]
	place := strings.TrimPrefix(schemaSteps.ReplaceAllString(d.path, ""), ".")
	if d.keyword == "properties" {
		has, _ := d.was.Object()
		lacks, _ := d.now.Object()
		if place = strings.TrimSuffix(place, d.keyword); len(has) > 0 {
			return "it adds the field " + place + slices.Min(slices.Collect(maps.Keys(has)))
		} else if len(lacks) > 0 {
			return "it lacks the field " + place + slices.Min(slices.Collect(maps.Keys(lacks)))
		}
	}
	return "it differs in " + place
}

// schemaSteps are the parts of a path in a CRD that the path in an object lacks.
var schemaSteps = regexp.MustCompile(`^.*openAPIV3Schema|properties\[|](\.items|\.additionalProperties)*`)

// Bystanders has an error for each CRD that the draft is not about, and that it would change or remove.
func Bystanders(d Draft, before *model.API, rulesBefore *rule.Set, after *model.API, rulesAfter *rule.Set) (found diag.List) {
	for _, was := range before.Resources {
		if slices.ContainsFunc(d.Originals, func(o Original) bool { return o.CRD.Name == was.Name() }) ||
			d.WholeFiles && slices.ContainsFunc(d.Files, func(f fileset.File) bool { return f.Path == was.Storage().Def.Pos.File }) {
			continue
		}
		now := resourceNamed(after, was.Name())
		if now == nil || differences(crd.Unchecked(was, rulesBefore), crd.Unchecked(now, rulesAfter), nil) != nil {
			found.Errorf(was.Pos, "import-conflict", "the import would change or remove %s, which shares its files; import that along with the others", was.Name())
		}
	}
	return found
}

func resourceNamed(api *model.API, name string) *model.Resource {
	if i := slices.IndexFunc(api.Resources, func(r *model.Resource) bool { return r.Name() == name }); i >= 0 {
		return api.Resources[i]
	}
	return nil
}

// A difference is one keyword that changed, at its first path.
type difference struct {
	path, keyword string
	was, now      model.Value
	others        int
}

func (d difference) isText() bool {
	return slices.Contains([]string{"description", "title", "example", "externalDocs"}, d.keyword)
}

func (d difference) String() string {
	text := fmt.Sprintf("the generated CRD has %s: %.200s here, in place of %.200s", d.keyword, d.now, d.was)
	if d.now == "" {
		text = fmt.Sprintf("the generated CRD lacks %s: %.200s here", d.keyword, d.was)
	} else if d.was == "" {
		text = fmt.Sprintf("the generated CRD adds %s: %.200s here", d.keyword, d.now)
	}
	if d.others > 0 {
		text += fmt.Sprintf(", and likewise in %d more of its places", d.others)
	}
	return text
}

type comparison struct {
	intended func(was, now *schema)
	found    []difference
}

func differences(was, now *definition, intended func(was, now *schema)) []difference {
	c := comparison{intended: intended}
	c.values("metadata", frame(was.Labels, was.Annotations), frame(now.Labels, now.Annotations))
	c.values("spec", model.ValueOf(withoutVersions(was)), model.ValueOf(withoutVersions(now)))
	versions := map[string]apiextensionsv1.CustomResourceDefinitionVersion{}
	for _, v := range now.Spec.Versions {
		versions[v.Name] = v
	}
	for i, v := range was.Spec.Versions {
		path := fmt.Sprintf("spec.versions[%d]", i)
		other, kept := versions[v.Name]
		if delete(versions, v.Name); !kept {
			c.add(path, "the version", model.ValueOf(v.Name), "")
			continue
		}
		c.values(path, withoutSchema(v), withoutSchema(other))
		c.schemas(path+".schema.openAPIV3Schema", withoutTypeMeta(*v.Schema.OpenAPIV3Schema), withoutTypeMeta(*other.Schema.OpenAPIV3Schema))
	}
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		c.add("spec.versions", "the version", "", model.ValueOf(name))
	}
	return c.found
}

func frame(labels, annotations map[string]string) model.Value {
	return model.ValueOf(struct {
		Labels      map[string]string `json:"labels,omitempty"`
		Annotations map[string]string `json:"annotations,omitempty"`
	}{labels, annotations})
}

func withoutVersions(d *definition) apiextensionsv1.CustomResourceDefinitionSpec {
	bare := definition{Spec: d.Spec}
	bare.Spec.Versions, bare.Spec.Conversion = nil, d.Spec.Conversion.DeepCopy()
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&bare)
	return bare.Spec
}

func withoutSchema(v apiextensionsv1.CustomResourceDefinitionVersion) model.Value {
	v.Schema, v.Subresources = nil, cmp.Or(v.Subresources, &apiextensionsv1.CustomResourceSubresources{})
	return model.ValueOf(v)
}

// withoutTypeMeta drops what the server knows of every kind, whether or not the CRD says it.
func withoutTypeMeta(root schema) schema {
	root.Properties = maps.Clone(root.Properties)
	for _, name := range []string{"apiVersion", "kind", "metadata"} {
		f := root.Properties[name]
		if cuetext.IsStandardDoc(name, f.Description) {
			f.Description = ""
		}
		if delete(root.Properties, name); !cuetext.IsEmpty(&f) && !reflect.DeepEqual(f, schema{Type: f.Type}) {
			root.Properties[name] = f
		}
	}
	return root
}

func (c *comparison) add(path, keyword string, was, now model.Value) {
	for i, d := range c.found {
		if d.keyword == keyword && d.was == was && d.now == now {
			c.found[i].others++
			return
		}
	}
	c.found = append(c.found, difference{path: path, keyword: keyword, was: was, now: now})
}

// values compares two JSON objects, key by key.
func (c *comparison) values(path string, was, now model.Value) {
	before, _ := model.ValueOf(was.Unstructured()).Object()
	after, _ := model.ValueOf(now.Unstructured()).Object()
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if before[key] != after[key] {
			c.add(path+"."+key, key, before[key], after[key])
		}
	}
}

func (c *comparison) schemas(path string, was, now schema) {
	if c.intended != nil {
		c.intended(&was, &now)
	}
	if was.Default != nil && now.Default != nil && !bytes.Equal(was.Default.Raw, now.Default.Raw) {
		was.Default, now.Default = expandedDefault(was), expandedDefault(now)
	}
	c.children(path, &was, &now)
	forgive(&was, &now)
	before, _ := was.Marshal() // it fails for no schema, and is much quicker than JSON
	if after, _ := now.Marshal(); !bytes.Equal(before, after) {
		c.values(path, model.ValueOf(was), model.ValueOf(now))
	}
}

// children compares the schemas that both have below them, and takes those out.
func (c *comparison) children(path string, was, now *schema) {
	if was.Items != nil && now.Items != nil && was.Items.Schema != nil && now.Items.Schema != nil {
		c.schemas(path+".items", *was.Items.Schema, *now.Items.Schema)
		was.Items, now.Items = nil, nil
	}
	if a, b := was.AdditionalProperties, now.AdditionalProperties; a != nil && b != nil && a.Schema != nil && b.Schema != nil {
		c.schemas(path+".additionalProperties", *a.Schema, *b.Schema)
		was.AdditionalProperties, now.AdditionalProperties = nil, nil
	}
	before, after := was.Properties, maps.Clone(now.Properties)
	was.Properties = map[string]schema{}
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if other, both := after[name]; both {
			c.schemas(path+".properties["+name+"]", before[name], other)
			delete(after, name)
		} else {
			was.Properties[name] = before[name]
		}
	}
	now.Properties = after
}

// forgive removes the differences that the import is meant to make.
func forgive(was, now *schema) {
	for _, s := range []*schema{was, now} {
		s.Required = slices.Compact(slices.Sorted(slices.Values(s.Required)))
		s.XValidations = slices.SortedStableFunc(slices.Values(s.XValidations), func(a, b apiextensionsv1.ValidationRule) int {
			return cmp.Or(strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message), strings.Compare(a.MessageExpression, b.MessageExpression))
		})
		if s.Format == "int32" || s.XIntOrString {
			*s = cuetext.Without32(*s)
		}
	}
	// A place without a description takes that of a type of the vocabulary.
	supplied := was.Description == "" && (was.XIntOrString || cuetext.IsTime(was))
	if supplied || was.Description != now.Description && slices.Equal(strings.Fields(was.Description), strings.Fields(now.Description)) {
		now.Description = was.Description
	}
	if cuetext.IsTime(was) && cuetext.IsTime(now) || cuetext.IsQuantity(was) && cuetext.IsQuantity(now) {
		now.Pattern = was.Pattern
		if was.MaxLength == nil {
			now.MaxLength = nil
		}
	}
}

// expandedDefault returns the default of s with those of its fields, as the server would store it.
func expandedDefault(s schema) *apiextensionsv1.JSON {
	var internal apiextensions.JSONSchemaProps
	if apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&s, &internal, nil) != nil {
		return s.Default
	}
	structural, err := structuralschema.NewStructural(&internal)
	if err != nil {
		return s.Default
	}
	value := model.Value(s.Default.Raw).Unstructured()
	defaulting.Default(value, structural)
	return &apiextensionsv1.JSON{Raw: []byte(model.ValueOf(value))}
}

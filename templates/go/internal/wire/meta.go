package wire

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	names "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/templates/go/internal/check"
)

// malformedResources finds what the server cannot read, and after which it judges nothing.
func malformedResources(tree any, s *Schema) (errs field.ErrorList) {
	walk(tree, s, nil, func(v any, s *Schema, path *field.Path) {
		resource, isObject := v.(map[string]any)
		if !isObject || !s.Resource && path != nil {
			return
		}
		for _, name := range []string{"apiVersion", "kind"} {
			if v, found := resource[name]; found && !hasType(v, String) {
				errs = append(errs, field.Invalid(path.Child(name), shown(v), "must be a string"))
			}
		}
		if _, err := decodeMeta(resource["metadata"]); err != nil {
			errs = append(errs, field.Invalid(path.Child("metadata"), shown(resource["metadata"]), err.Error()))
		}
	})
	return errs
}

func decodeMeta(raw any) (*metav1.ObjectMeta, error) {
	meta := new(metav1.ObjectMeta)
	data, _ := json.Marshal(raw) // it was JSON a moment ago
	return meta, json.Unmarshal(data, meta)
}

// readMeta decodes the metadata of a resource, and puts it back in its normal form.
func readMeta(resource map[string]any, path *field.Path) (meta *metav1.ObjectMeta, errs field.ErrorList) {
	raw, found := resource["metadata"]
	if !found {
		return new(metav1.ObjectMeta), nil
	}
	meta, err := decodeMeta(raw)
	if err != nil {
		return nil, field.ErrorList{field.TypeInvalid(path, shown(raw), err.Error())}
	}
	entries, _ := raw.(map[string]any)
	err = runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(entries, new(metav1.ObjectMeta), true)
	if strict, ok := runtime.AsStrictDecodingError(err); ok {
		for _, unknown := range strict.Errors() {
			name := strings.Trim(strings.TrimPrefix(unknown.Error(), "unknown field "), `"`)
			errs = append(errs, unknownField(path.Child(name)))
		}
	}
	normal := check.As[map[string]any](meta)
	if meta.CreationTimestamp.IsZero() {
		delete(normal, "creationTimestamp")
	}
	resource["metadata"] = normal
	return meta, errs
}

// generatedName stands in for the name that the server makes of a prefix and five random letters.
func generatedName(prefix string) string { return prefix[:min(len(prefix), 58)] + "xxxxx" }

// validateMeta checks the metadata of a whole object. The namespace may come from the request.
func validateMeta(meta, old *metav1.ObjectMeta, namespaced bool) field.ErrorList {
	path := field.NewPath("metadata")
	meta.Generation, meta.ManagedFields = 0, nil // the server overwrites them
	if !namespaced {
		meta.Namespace = "" // the server clears it
	}
	errs := validation.ValidateObjectMeta(meta, meta.Namespace != "", validation.NameIsDNSSubdomain, path)
	return append(errs, validateMetaChange(meta, old)...)
}

// validateMetaChange leaves out what the server fills in or sets itself, such as resourceVersion.
func validateMetaChange(meta, old *metav1.ObjectMeta) (errs field.ErrorList) {
	if old == nil {
		return nil
	}
	immutable := func(name, now, before string) {
		if now != before && now != "" && before != "" {
			errs = append(errs, field.Invalid(field.NewPath("metadata", name), now, validation.FieldImmutableErrorMsg))
		}
	}
	immutable("name", meta.Name, old.Name)
	immutable("namespace", meta.Namespace, old.Namespace)
	immutable("uid", string(meta.UID), string(old.UID))
	if old.DeletionTimestamp != nil {
		errs = append(errs, validation.ValidateNoNewFinalizers(meta.Finalizers, old.Finalizers, field.NewPath("metadata", "finalizers"))...)
	}
	return errs
}

// embeddedResources checks each resource in a tree but skip, and normalises its metadata.
func embeddedResources(tree any, s, skip *Schema) (errs field.ErrorList) {
	walk(tree, s, nil, func(v any, s *Schema, path *field.Path) {
		if resource, ok := v.(map[string]any); ok && s.Resource && (s != skip || path != nil) {
			errs = append(errs, validateEmbedded(resource, path)...)
		}
	})
	return errs
}

func validateEmbedded(resource map[string]any, path *field.Path) field.ErrorList {
	meta, errs := readMeta(resource, path.Child("metadata"))
	if meta != nil {
		if meta.Name == "" {
			meta.Name = "unnamed" // an embedded resource needs none
		}
		errs = append(errs, validation.ValidateObjectMeta(meta, meta.Namespace != "", pathSegment, path.Child("metadata"))...)
	}
	for _, name := range []string{"apiVersion", "kind"} {
		v, found := resource[name]
		text, _ := v.(string)
		if !found {
			errs = append(errs, field.Required(path.Child(name), ""))
		} else if problem := typeMetaProblem(name, text); problem != "" {
			errs = append(errs, field.Invalid(path.Child(name), shown(v), problem))
		}
	}
	return errs
}

func typeMetaProblem(name, text string) string {
	if text == "" {
		return "must be a string that is not empty"
	}
	if name == "kind" {
		if problems := names.IsDNS1035Label(strings.ToLower(text)); len(problems) > 0 {
			return "in lower case, " + strings.Join(problems, "; ")
		}
	} else if _, err := schema.ParseGroupVersion(text); err != nil {
		return err.Error()
	}
	return ""
}

// pathSegment admits a name that can stand between two slashes of a URL.
func pathSegment(name string, prefix bool) []string {
	if !prefix && (name == "." || name == "..") {
		return []string{"may not be " + strconv.Quote(name)}
	}
	if strings.ContainsAny(name, "/%") {
		return []string{`may not contain "/" or "%"`}
	}
	return nil
}

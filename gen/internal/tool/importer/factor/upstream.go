package factor

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// An upstreamType is a struct of Kubernetes' core API.
type upstreamType struct {
	name string
	// docs has an entry for each field.
	docs map[string][]string
}

// upstreamTypes are those that CRDs most often hold copies of.
var upstreamTypes = sync.OnceValue(func() (types []upstreamType) {
	seen := map[reflect.Type]bool{}
	var walk func(reflect.Type)
	walk = func(t reflect.Type) {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct || seen[t] {
			return
		}
		seen[t] = true
		types = append(types, upstreamType{t.Name(), fieldDocs(t)})
		for f := range t.Fields() {
			walk(f.Type)
		}
	}
	walk(reflect.TypeFor[struct {
		Selector  metav1.LabelSelector
		Local     corev1.LocalObjectReference
		Reference corev1.ObjectReference
		Secret    corev1.SecretReference
		Pod       corev1.PodTemplateSpec
		Claim     corev1.PersistentVolumeClaim
		Service   corev1.Service
	}]())
	return types
})

func fieldDocs(t reflect.Type) map[string][]string {
	docs := map[string][]string{}
	var texts map[string]string
	if documented, ok := reflect.Zero(t).Interface().(interface{ SwaggerDoc() map[string]string }); ok {
		texts = documented.SwaggerDoc()
	}
	for f := range t.Fields() {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" {
			docs[name] = opening(texts[name])
		} else if f.Anonymous && f.Type.Kind() == reflect.Struct {
			maps.Copy(docs, fieldDocs(f.Type))
		}
	}
	return docs
}

// opening returns the first words of a description, which seldom change between releases.
func opening(text string) []string {
	words := strings.Fields(strings.ToLower(text[:min(len(text), 1000)]))
	return words[:min(len(words), 120)]
}

func sharedWords(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// upstreamName returns the name of the Kubernetes type that s is a copy of, or "". A copy may be of
// an older release, and so lack fields.
func upstreamName(s *shape) (name string) {
	if !s.isStruct() {
		return ""
	}
	names, openings := s.fieldNames(), map[string][]string{}
	for field, n := range s.fields {
		openings[field] = opening(n.facets.Description)
	}
	best := 0
	for _, t := range upstreamTypes() {
		if len(names)*3 < len(t.docs)*2 || slices.ContainsFunc(names, func(field string) bool { _, has := t.docs[field]; return !has }) {
			continue
		}
		alike, words := 0, 0
		for field, text := range openings {
			n := sharedWords(text, t.docs[field])
			if words += n; n > 0 && n >= min(8, len(t.docs[field])) {
				alike++
			}
		}
		// Without descriptions, only several fields are evidence, and those of a condition are everywhere.
		evident := alike*2 >= len(names) || s.described == 0 && !strings.HasSuffix(t.name, "Condition") && (len(names) > 3 || len(names) > 1 && len(names) == len(t.docs) && len(strings.Join(names, "")) > 20)
		if score := 100*(words+1) - (len(t.docs) - len(names)); evident && score > best {
			name, best = t.name, score
		}
	}
	return name
}

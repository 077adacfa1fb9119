package check

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

const dnsLabel = `[a-z0-9]([a-z0-9-]*[a-z0-9])?`

var (
	label      = pattern.New(`^` + dnsLabel + `$`)
	subdomain  = pattern.New(`^(` + dnsLabel + `\.)*` + dnsLabel + `$`)
	labelValue = pattern.New(`^[[:alnum:]]([\w.-]*[[:alnum:]])?$`)
	kindName   = pattern.New(`^[[:alpha:]]([[:alnum:]-]*[[:alnum:]])?$`)
)

// IsLabel tests the format "k8s-short-name".
func IsLabel(s string) bool { return len(s) <= 63 && label.Match(s) }

// IsSubdomain tests the format "k8s-long-name".
func IsSubdomain(s string) bool { return len(s) <= 253 && subdomain.Match(s) }

func isLabelValue(s string) bool { return len(s) <= 63 && labelValue.Match(s) }

func isQualifiedName(s string) bool {
	if prefix, name, found := strings.Cut(s, "/"); found {
		return IsSubdomain(prefix) && isLabelValue(name)
	}
	return isLabelValue(s)
}

// IsPlainMeta reports whether metadata is beyond doubt, and is much quicker than apimachinery, which
// has the last word on the rest. It admits a missing name, and skips what the server overwrites.
func IsPlainMeta(m *metav1.ObjectMeta) bool {
	return (m.Name == "" || IsSubdomain(m.Name)) &&
		(m.GenerateName == "" || IsSubdomain(strings.TrimSuffix(m.GenerateName, "-")) && len(m.GenerateName) <= 253) &&
		(m.Namespace == "" || IsLabel(m.Namespace)) &&
		arePlainLabels(m.Labels) && arePlainAnnotations(m.Annotations) &&
		(len(m.OwnerReferences) == 0 || len(validation.ValidateOwnerReferences(m.OwnerReferences, nil)) == 0) &&
		(len(m.Finalizers) == 0 || len(validation.ValidateFinalizers(m.Finalizers, nil)) == 0)
}

// IsPlainResource is IsPlainMeta for a resource inside another, which has to say what it is.
func IsPlainResource(t *metav1.TypeMeta, m *metav1.ObjectMeta) bool {
	group, version, hasGroup := strings.Cut(t.APIVersion, "/")
	return IsSubdomain(group) && (!hasGroup || IsLabel(version)) && len(t.Kind) <= 63 && kindName.Match(t.Kind) &&
		m.Generation >= 0 && len(m.ManagedFields) == 0 && IsPlainMeta(m)
}

func arePlainLabels(labels map[string]string) bool {
	for key, value := range labels {
		if !isQualifiedName(key) || value != "" && !isLabelValue(value) {
			return false
		}
	}
	return true
}

func arePlainAnnotations(annotations map[string]string) bool {
	size := 0
	for key, value := range annotations {
		if size += len(key) + len(value); !isQualifiedName(key) {
			return false
		}
	}
	return size <= validation.TotalAnnotationSizeLimitB
}

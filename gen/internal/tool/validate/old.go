package validate

import (
	"maps"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
)

// A store holds the old objects by their name, and then by their namespace.
type store map[objectName]map[string]admit.Object

type objectName struct{ group, kind, name string }

func nameOf(e entry) (_ objectName, namespace string) {
	u := unstructured.Unstructured{Object: e.Value}
	return objectName{groupOf(e.APIVersion()), e.Kind(), u.GetName()}, u.GetNamespace()
}

// remember stores a batch of old objects. Of two with one name the later stays, as in a cluster.
func (j *judge) remember(batch []entry) {
	for _, e := range batch {
		name, namespace := nameOf(e)
		switch {
		case e.APIVersion() == "" || e.Kind() == "":
			j.Findings = append(j.Findings, untyped(e))
		case !j.kinds.hasGroup(name.group) || name.name == "":
		case j.kinds.kinds[typeMeta{e.APIVersion(), e.Kind()}] == nil:
			j.Findings = append(j.Findings, j.kinds.unknown(e))
		case j.stored[name] == nil:
			j.stored[name] = map[string]admit.Object{namespace: e.Value}
		default:
			j.stored[name][namespace] = e.Value
		}
	}
}

// find returns the old version of an object, or nil. A missing namespace matches any, as a manifest
// often lacks the one that "kubectl get" prints.
func (s store) find(e entry, r *model.Resource) (admit.Object, *Finding) {
	name, namespace := nameOf(e)
	candidates := s[name]
	old := candidates[namespace]
	switch {
	case old != nil:
	case namespace != "" && r.Namespaced:
		old = candidates[""]
	case len(candidates) > 1:
		return nil, new(e.errorf("metadata.namespace", "old-ambiguous", "old objects of this name are in %d namespaces; say which is meant", len(candidates)))
	default:
		for _, only := range candidates {
			old = only
		}
	}
	if old == nil || old["apiVersion"] == e.APIVersion() {
		return old, nil
	}
	if r.Conversion.Webhook != nil {
		return nil, new(e.errorf("apiVersion", "old-version", "the old object is in %s, which only the webhook can convert; give it in %s", old["apiVersion"], e.APIVersion()))
	}
	old = maps.Clone(old)
	old["apiVersion"] = e.APIVersion()
	return old, nil
}

// withStatus gives a manifest that says nothing of its status the stored one, which only the status
// subresource can change. Go marshals an unset status as {}.
func withStatus(obj, stored admit.Object) admit.Object {
	if fields, isObject := obj["status"].(admit.Object); obj["status"] != nil && (!isObject || len(fields) > 0) {
		return obj
	}
	obj = maps.Clone(obj)
	delete(obj, "status")
	if status, ok := stored["status"]; ok {
		obj["status"] = status
	}
	return obj
}

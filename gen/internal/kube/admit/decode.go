package admit

import (
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const unknownField = "unknown field"

// IsUnknownField reports whether err is about a field that the schema lacks.
func IsUnknownField(err *field.Error) bool {
	return err.Type == field.ErrorTypeForbidden && err.Detail == unknownField
}

// Stored returns an object as the server reads it from etcd: pruned, with its defaults, and not judged.
func (s *Server) Stored(obj Object) Object {
	stored, _, _ := s.decode(obj)
	return stored
}

// decode returns a pruned copy with its defaults. The server cannot read an object whose metadata
// has the wrong types, and then judges nothing else.
func (s *Server) decode(obj Object) (_ Object, errs field.ErrorList, readable bool) {
	obj = runtime.DeepCopyJSON(obj)
	unknown := pruning.PruneWithOptions(obj, s.structural, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.PruneNonNullableNullsWithoutDefaults(obj, s.structural)
	malformed, inMetadata := objectmeta.CoerceWithOptions(nil, obj, s.structural, true, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if malformed != nil {
		inMetadata = nil // which of them it had reached depends on the order of a map
	}
	for _, path := range append(unknown, inMetadata...) {
		errs = append(errs, field.Forbidden(field.NewPath(path), unknownField))
	}
	if malformed != nil {
		return obj, append(errs, malformed), false
	}
	if !s.namespaced {
		unstructured.RemoveNestedField(obj, "metadata", "namespace")
	}
	defaulting.Default(obj, s.structural)
	return obj, errs, true
}

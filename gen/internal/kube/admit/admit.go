// Package admit gives the API server's verdict on an object, without a server.
//
// Each step is the server's own code, called in the server's order. It is the verdict under strict
// field validation, which kubectl asks for. It differs from one request in three ways, since a
// manifest is judged apart from any cluster: the namespace may be missing; status is judged along
// with the rest, where the server would leave it to its subresource; and an unknown field does not
// hide the other errors.
//
// The server's registry strategy wraps several of these steps, but would link its storage layer.
package admit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celmodel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"apigen.dev/apigen/gen/internal/model/release"
)

// An Object is JSON as Kubernetes holds it, with whole numbers as int64.
type Object = map[string]any

// A Server judges the objects of one version of a kind. It is safe for concurrent use.
type Server struct {
	apiVersion, kind string
	namespaced       bool
	ratchets         bool
	// strictStatus says that a change of status is a request of its own, which does not ratchet.
	strictStatus bool
	scale        *apiextensionsv1.CustomResourceSubresourceScale
	structural   *schema.Structural
	keywords     validation.SchemaValidator
	rules        *cel.Validator // nil without rules
}

// New returns the Server for one version of crd. It refuses what any cluster from oldest onwards
// would: it enforces the newest formats, and ratchets only if the oldest does.
func New(crd *apiextensionsv1.CustomResourceDefinition, versionName string, oldest release.Release) (*Server, error) {
	i := slices.IndexFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == versionName })
	if i < 0 {
		return nil, fmt.Errorf("%s has no version %s", crd.Name, versionName)
	}
	s := &Server{
		apiVersion: crd.Spec.Group + "/" + versionName,
		kind:       crd.Spec.Names.Kind,
		namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped,
		ratchets:   oldest.Has(release.Ratcheting),
	}
	if subresources := crd.Spec.Versions[i].Subresources; subresources != nil {
		s.scale = subresources.Scale
		s.strictStatus = subresources.Status != nil && !oldest.Has(release.StatusRatcheting)
	}
	if err := s.compile(crd.Spec.Versions[i].Schema.OpenAPIV3Schema); err != nil {
		return nil, fmt.Errorf("the schema of %s %s: %w", s.apiVersion, s.kind, err)
	}
	return s, nil
}

func (s *Server) compile(external *apiextensionsv1.JSONSchemaProps) (err error) {
	var props apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(external, &props, nil); err != nil {
		return err
	}
	if s.structural, err = schema.NewStructural(&props); err != nil {
		return err
	}
	if err := defaulting.PruneDefaults(s.structural); err != nil {
		return err
	}
	s.rules = cel.NewValidator(s.structural, true, celconfig.PerCallLimit)
	_, openAPI, err := validation.NewSchemaValidatorForVersion(&props, release.Newest.Version())
	s.keywords = validation.NewRatchetingSchemaValidator(openAPI, nil, "", strfmt.Default, limitErrors)
	return err
}

// WithoutRules returns a Server that skips the CEL rules, and so tells their errors from the others.
func (s *Server) WithoutRules() *Server {
	plain := *s
	plain.rules = nil
	return &plain
}

// Rules returns the errors of the rules on a new object, even where another error would keep them from running.
func (s *Server) Rules(obj Object) field.ErrorList {
	if s.rules == nil {
		return nil
	}
	obj, _, _ = s.decode(obj)
	errs, _ := s.rules.Validate(context.Background(), nil, s.structural, withGeneratedName(obj), nil, celconfig.RuntimeCELCostBudget)
	return errs
}

// Create returns obj as it would be stored, pruned and with its defaults, and the reasons to refuse
// it, in the order of their paths. It does not change obj.
func (s *Server) Create(obj Object) (Object, field.ErrorList) { return s.Update(obj, nil) }

// Update is like Create, for a change to the stored object old. A nil old makes it a creation.
func (s *Server) Update(obj, old Object) (Object, field.ErrorList) {
	stored, errs, readable := s.decode(obj)
	if old != nil {
		old, _, _ = s.decode(old)
	}
	if wrong := s.checkType(obj); wrong != nil {
		errs = wrong // this schema says nothing of another kind's fields
	} else if readable {
		errs = append(errs, s.validate(stored, old)...)
	}
	slices.SortStableFunc(errs, func(a, b *field.Error) int {
		return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Detail, b.Detail))
	})
	return stored, errs
}

func (s *Server) validate(obj, old Object) field.ErrorList {
	obj = withGeneratedName(obj)
	errs := s.checkMetadata(obj, old)

	var previous any // a nil map in an interface would count as an old object
	var options []cel.Option
	if old != nil {
		previous = old
	}
	if old != nil && s.ratchets {
		// Such a request has all rules run, but only the keywords of status.
		excusing, strict := old, s.strictStatus && !reflect.DeepEqual(obj["status"], old["status"])
		if strict {
			excusing = maps.Clone(old)
			delete(excusing, "status")
		}
		pair := common.NewCorrelatedObject(obj, excusing, &celmodel.Structural{Structural: s.structural})
		if !strict {
			options = append(options, cel.WithRatcheting(pair))
		}
		errs = append(errs, validation.ValidateCustomResourceUpdate(nil, obj, excusing, s.keywords, validation.WithRatcheting(pair))...)
	} else {
		errs = append(errs, validation.ValidateCustomResource(nil, obj, s.keywords)...)
	}
	errs = append(errs, s.checkScale(obj)...)
	errs = append(errs, objectmeta.Validate(context.Background(), nil, obj, s.structural, false)...)
	// One duplicate in the stored object excuses all, on every cluster.
	if old == nil || len(listtype.ValidateListSetsAndMaps(nil, s.structural, old)) == 0 {
		errs = append(errs, listtype.ValidateListSetsAndMaps(nil, s.structural, obj)...)
	}
	if s.rules != nil && !slices.ContainsFunc(errs, blocksRules) {
		broken, _ := s.rules.Validate(context.Background(), nil, s.structural, obj, previous, celconfig.RuntimeCELCostBudget, options...)
		errs = append(errs, broken...)
	}
	return errs
}

// blocksRules reports whether err voids what rules rely on: types, presence, and the sizes by which
// their cost was estimated.
func blocksRules(err *field.Error) bool {
	return slices.Contains([]field.ErrorType{
		field.ErrorTypeTypeInvalid, field.ErrorTypeRequired, field.ErrorTypeNotSupported, field.ErrorTypeTooLong, field.ErrorTypeTooMany,
	}, err.Type)
}

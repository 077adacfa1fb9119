package install

import (
	"context"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/util/compatibility"
	basecompatibility "k8s.io/component-base/compatibility"
)

// A cluster is the minor version of Kubernetes 1.x.
type cluster uint

// withSelectableFields is the first cluster that has them without a feature gate being set.
const withSelectableFields cluster = 31

func clusterOf(setting string) cluster { return cluster(version.MustParse(setting).Minor()) }

func (c cluster) String() string { return version.MajorMinor(1, uint(c)).String() }

// compatibility is the release before c: a server accepts nothing new that a rollback would break.
func (c cluster) compatibility() *version.Version { return version.MajorMinor(1, uint(c)-1) }

// impersonating guards the server's version, which its code reads from a global of the process.
var impersonating sync.Mutex

// impersonate makes the server's code judge as c does while work runs.
func (c cluster) impersonate(work func()) {
	impersonating.Lock()
	defer impersonating.Unlock()
	global := compatibility.DefaultComponentGlobalsRegistry.
		EffectiveVersionFor(basecompatibility.DefaultKubeComponent).(basecompatibility.MutableEffectiveVersion)
	defer global.SetMinCompatibilityVersion(global.MinCompatibilityVersion())
	global.SetMinCompatibilityVersion(c.compatibility())
	work()
}

// validate returns what c would say to the creation of crd. Call it below impersonate.
func (c cluster) validate(crd *definition) field.ErrorList {
	defaulted := *crd
	defaulted.Spec.Conversion = crd.Spec.Conversion.DeepCopy()
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&defaulted)
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&defaulted, &internal, nil); err != nil {
		return field.ErrorList{field.InternalError(field.NewPath("spec"), err)}
	}
	var errs field.ErrorList
	prepare := func(v *apiextensions.CustomResourceValidation, path *field.Path) {
		if v != nil {
			c.age(v.OpenAPIV3Schema, true, false)
			errs = append(errs, defaultsInMaps(v.OpenAPIV3Schema, path.Child("openAPIV3Schema"))...)
			errs = append(errs, takenDefaults{}.take(v.OpenAPIV3Schema, path.Child("openAPIV3Schema"))...)
		}
	}
	prepare(internal.Spec.Validation, field.NewPath("spec", "validation"))
	for i, v := range internal.Spec.Versions {
		prepare(v.Schema, field.NewPath("spec", "versions").Index(i).Child("schema"))
		if v.Schema != nil {
			// The server refuses schemas that are all alike here, which preparing may have made them.
			v.Schema.OpenAPIV3Schema.Description = v.Name
		}
	}
	return append(errs, validation.ValidateCustomResourceDefinition(context.Background(), &internal)...)
}

package install

import (
	"context"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/util/compatibility"
	basecompatibility "k8s.io/component-base/compatibility"

	"apigen.dev/apigen/gen/internal/model/release"
)

// impersonating guards the server's version, which its code reads from a global of the process.
var impersonating sync.Mutex

// impersonate makes the server's code judge as c does while work runs.
func impersonate(c release.Release, work func()) {
	impersonating.Lock()
	defer impersonating.Unlock()
	global := compatibility.DefaultComponentGlobalsRegistry.
		EffectiveVersionFor(basecompatibility.DefaultKubeComponent).(basecompatibility.MutableEffectiveVersion)
	defer global.SetMinCompatibilityVersion(global.MinCompatibilityVersion())
	global.SetMinCompatibilityVersion(c.Compatibility())
	work()
}

// validate returns what c would say to the creation of crd. Call it below impersonate.
func validate(c release.Release, crd *definition) field.ErrorList {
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
			age(c, v.OpenAPIV3Schema, true, false)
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

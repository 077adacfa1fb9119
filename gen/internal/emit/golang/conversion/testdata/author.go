package conversion

import (
	"k8s.io/apimachinery/pkg/api/resource"

	v1 "scratch.example/out/a/demo/v1"
)

func thingSpecOwnerV1ToV3(v1.ThingSpec) (string, error) { return "nobody", nil }

func thingSpecSizeV3ToV1(size resource.Quantity) (int64, error) { return size.Value(), nil }

func thingSpecModeV3ToV1(mode string) (string, error) {
	if mode == "C" {
		return "B", nil
	}
	return mode, nil
}

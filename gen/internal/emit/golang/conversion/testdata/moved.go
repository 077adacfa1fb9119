package conversion

import (
	v1 "scratch.example/out/a/demo/v1"
	v3 "scratch.example/out/a/demo/v3"
)

func thingSpecDiskPartsV1ToV3(v1.ThingSpec) ([]v3.ThingSpecDiskPart, error) {
	return []v3.ThingSpecDiskPart{{B: new(int64(1))}}, nil
}

func thingSpecDiskByNameV1ToV3(v1.ThingSpec) (map[string]v3.ThingSpecDiskByName, error) {
	return map[string]v3.ThingSpecDiskByName{"x": {B: new(int64(2))}}, nil
}

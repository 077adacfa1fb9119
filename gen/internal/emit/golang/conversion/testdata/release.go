package conversion

import (
	"strings"

	v1 "scratch.example/out/a/demo/v1"
	v2 "scratch.example/out/a/demo/v2"
)

func seriesOf(release string) string {
	parts := strings.Split(release, ".")
	return strings.Join(parts[:min(len(parts), 2)], ".")
}

func releaseV1ToV2(in v1.ThingSpec, out *v2.ThingSpec) error {
	out.Release = in.Series
	return nil
}

func releaseV2ToV1(in v2.ThingSpec, out *v1.ThingSpec) error {
	out.Series = seriesOf(in.Release)
	return nil
}

func pastV1ToV2(in v1.ThingSpec, out *v2.ThingSpec) error {
	out.Past = in.Older
	return nil
}

func pastV2ToV1(in v2.ThingSpec, out *v1.ThingSpec) error {
	for _, release := range in.Past {
		out.Older = append(out.Older, seriesOf(release))
	}
	return nil
}

package release_test

import (
	"testing"

	"k8s.io/apiserver/pkg/util/compatibility"

	"apigen.dev/apigen/gen/internal/model/release"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestNewestIsLinked(t *testing.T) {
	if linked := compatibility.DefaultBuildEffectiveVersion().BinaryVersion(); linked.Minor() != uint(release.Newest) {
		t.Errorf("the linked server is %s, and the table ends at %s", linked, release.Newest)
	}
}

func TestNewerIsTakenAsNewest(t *testing.T) {
	for _, r := range []release.Release{release.Newest + 1, 100} {
		api, findings := loadtest.Load(t, loadtest.Thing("a?: int32")+"-- apigen.cue --\nkubernetes: \""+r.String()+"\"\n")
		if findings.Failed() || len(findings) != 1 || findings[0].Rule != "newer-kubernetes" || api.Settings.Kubernetes != release.Newest {
			t.Errorf("%s: got %v", r, findings)
		}
	}
}

func TestSettingsAgree(t *testing.T) {
	project := loadtest.Thing("a?: int32")
	if got := loadtest.API(t, project).Settings.Kubernetes; got != release.Default {
		t.Errorf("the default is %s", got)
	}
	for r := release.Oldest - 1; r <= release.Newest; r++ {
		api, findings := loadtest.Load(t, project+"-- apigen.cue --\nkubernetes: \""+r.String()+"\"\n")
		if findings.Failed() != (r < release.Oldest) || findings == nil && api.Settings.Kubernetes != r {
			t.Errorf("%s: got %v", r, findings)
		}
	}
}

package cel

import (
	"errors"
	"testing"
	"time"

	"github.com/blang/semver/v4"
	prometheus "github.com/prometheus/common/model"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

func TestTryCatchesOnlyFaults(t *testing.T) {
	if _, err := Try(func() int64 { return Div(1, 0) }); err == nil || err.Error() != "division by zero" {
		t.Errorf("got %v", err)
	}
	bug := errors.New("a bug")
	defer func() {
		if r, _ := recover().(error); !errors.Is(r, bug) {
			t.Errorf("recovered %v, want the panic to pass", r)
		}
	}()
	Or(func() bool { panic(bug) }, func() bool { return true })
}

func FuzzSemver(f *testing.F) {
	f.Add("1.2.3-rc.1+b", "1.2.3-rc.01")
	f.Add("1.2.3-a.10", "1.2.3-a.9.x")
	f.Add("1.2.3+a-b", "1.2.3-18446744073709551616")
	f.Add("1.2-a.3", "1.2.3-a..b")
	f.Fuzz(func(t *testing.T, a, b string) {
		x, errA := semver.Parse(a)
		y, errB := semver.Parse(b)
		if IsSemver(a, false) != (errA == nil) || IsSemver(b, false) != (errB == nil) {
			t.Fatalf("%q, %q: want the errors %v, %v", a, b, errA, errB)
		}
		if errA == nil && errB == nil && CompareVersions(Semver(a, false), Semver(b, false)) != x.Compare(y) {
			t.Errorf("%q, %q: want the order %d", a, b, x.Compare(y))
		}
	})
}

func FuzzDurations(f *testing.F) {
	for _, seed := range []string{"0", "1y2w3d4h5m6s7ms", "1d5ms", "290y", "5 apples 3s", "1.5d", "2 Hours 1µs", "d"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		got, err := Try(func() time.Duration { return PromDuration(s) })
		if want, invalid := prometheus.ParseDuration(s); invalid == nil && (err != nil || got != time.Duration(want)) {
			t.Errorf("PromDuration(%q) = %v, %v; want %v", s, got, err, want)
		}
		got, err = Try(func() time.Duration { return LooseDuration(s) })
		if want, invalid := strfmt.ParseDuration(s); (err == nil) != (invalid == nil) || got != want {
			t.Errorf("LooseDuration(%q) = %v, %v; want %v, %v", s, got, err, want, invalid)
		}
	})
}

package scalar

import (
	_ "crypto/sha256" // distribution/reference takes only digests that are linked
	_ "crypto/sha512"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	ranges "github.com/Masterminds/semver/v3"
	"github.com/distribution/reference"
	"github.com/robfig/cron/v3"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
)

// A peer is the library whose verdict a type follows.
type peer struct {
	ours, theirs func(string) bool
	// exact means that ours admits all that theirs does.
	exact bool
	seeds []string
}

func valid[T interface {
	~string
	IsValid() bool
}](s string) bool {
	return T(s).IsValid()
}

func parses[T any](parse func(string) (T, error)) func(string) bool {
	return func(s string) bool {
		_, err := parse(s)
		return err == nil
	}
}

func passes(check func(string) []string) func(string) bool {
	return func(s string) bool { return len(check(s)) == 0 }
}

func address(is func(netip.Addr) bool) func(string) bool {
	return func(s string) bool {
		a, err := netip.ParseAddr(s)
		return err == nil && a.Zone() == "" && is(a)
	}
}

var addresses = []string{"192.0.2.255", "2001:db8::1", "1:2:3:4:5:6:7:8", "::ffff:1.2.3.4", "1:2:3:4:5:6:1.2.3.4", "::", "1:2:3:4:5:6::7"}

var peers = map[string]peer{
	"DNSLabel":     {valid[DNSLabel], passes(validation.IsDNS1123Label), true, []string{"web-1", strings.Repeat("a", 63)}},
	"DNSSubdomain": {valid[DNSSubdomain], passes(validation.IsDNS1123Subdomain), true, []string{"db.example.com", strings.Repeat("a", 253)}},
	"LabelKey": {valid[LabelKey], passes(validation.IsQualifiedName), true,
		[]string{"app.kubernetes.io/Na_me", strings.Repeat("a", 253) + "/b", "a/" + strings.Repeat("b", 63)}},
	"LabelValue": {valid[LabelValue], passes(validation.IsValidLabelValue), true, []string{"a", "v1.2_A", strings.Repeat("b", 63)}},
	"IP":         {valid[IP], address(netip.Addr.IsValid), true, addresses},
	"IPv4":       {valid[IPv4], address(netip.Addr.Is4), true, addresses},
	"IPv6":       {valid[IPv6], address(netip.Addr.Is6), true, addresses},
	"CIDR":       {valid[CIDR], parses(netip.ParsePrefix), true, []string{"10.0.0.0/8", "1.2.3.4/32", "2001:db8::/128", "::ffff:1.2.3.4/99"}},
	"URL": {valid[URL], func(s string) bool {
		u, err := url.Parse(s)
		return err == nil && u.IsAbs() && u.Hostname() != ""
	}, false, []string{"https://a:b%20@example.com:80/x%2f/é?q=%&r=[1]#f%41", "http://[::1]:80/", "s3://b"}},
	"Percent": {valid[Percent], passes(validation.IsValidPercent), false, []string{"0%", "25%", "100%"}},
	"Cron": {valid[Cron], parses(cron.ParseStandard), false,
		[]string{"0 3 * * *", "*/15 08-18 1,15-31 jan-Mar MON-FRI", "5-59/5 0-23 ? 2-12 0-6", "@daily"}},
	"ImageRef": {valid[ImageRef], parses(reference.Parse), false,
		[]string{"a.example.com:5000/team/a__b-c:v1.2", "app", "[::1]:5000/a", "localhost/a@sha256:" + strings.Repeat("a", 64)}},
	"SemVerRange": {valid[SemVerRange], parses(ranges.NewConstraint), false,
		[]string{">=1.2.0 <2.0.0-0 || ^0.3.1", "~ v1.2.3||=0.0.1", strings.Repeat("0.0.0||", 27) + "1.0.0"}},
}

func (p peer) check(t *testing.T, name, s string) (admitted bool) {
	t.Helper()
	ours, theirs := p.ours(s), p.theirs(s)
	if ours && !theirs || theirs && !ours && p.exact {
		t.Errorf("%s %q: ours admits it: %v; the library does: %v", name, s, ours, theirs)
	}
	return ours
}

// mutate adds, drops, replaces or repeats a few characters.
func mutate(random *rand.Rand, s string) string {
	const alphabet = "0123456789aAfFzjnu-_.:/@%*,?#[] |<=^~\né"
	for range 1 + random.IntN(3) {
		from := random.IntN(len(s) + 1)
		to := min(len(s), from+random.IntN(3))
		s = s[:from] + pick(random, "", s[from:to]+s[from:to], string([]rune(alphabet)[random.IntN(len([]rune(alphabet)))])) + s[to:]
	}
	return s
}

func TestTheLibrariesAcceptWhatATypeAdmits(t *testing.T) {
	for name, p := range peers {
		random, admitted := rand.New(rand.NewPCG(1, 1)), 0
		for range 5000 {
			if p.check(t, name, mutate(random, pick(random, p.seeds...))) {
				admitted++
			}
		}
		if admitted < 100 {
			t.Errorf("%s admitted only %d values", name, admitted)
		}
	}
}

func FuzzValues(f *testing.F) {
	for _, p := range peers {
		for _, seed := range p.seeds {
			f.Add(seed)
		}
	}
	f.Fuzz(func(t *testing.T, s string) {
		for name, p := range peers {
			p.check(t, name, s)
		}
	})
}

func TestCronAdmitsEveryRangeThatTheLibraryDoes(t *testing.T) {
	exact := peer{ours: valid[Cron], theirs: parses(cron.ParseStandard), exact: true}
	numbers := []string{"00", "07", "09"}
	for n := range 61 {
		numbers = append(numbers, fmt.Sprint(n))
	}
	names := strings.Fields("jan FEB Mar apr may jun jul aug sep oct nov dec sun mon tue wed thu fri sat")
	for _, ends := range [][]string{numbers, names} {
		for _, from := range ends {
			for _, to := range ends {
				for field := range 5 {
					fields := strings.Fields("* * * * *")
					fields[field] = from + "-" + to
					exact.check(t, "Cron", strings.Join(fields, " "))
				}
			}
		}
	}
}

func TestImagePartsAreThoseOfTheLibrary(t *testing.T) {
	digest := "sha256:" + strings.Repeat("a", 64)
	for _, ref := range []ImageRef{"a.io/b/c:1", "localhost:5000/b@" + ImageRef(digest), "localhost/b:c@" + ImageRef(digest), "[::1]:5/b"} {
		named, err := reference.ParseNormalizedNamed(string(ref))
		if err != nil {
			t.Fatal(err)
		}
		want := imageParts{registry: reference.Domain(named), repository: reference.Path(named)}
		if tagged, is := named.(reference.Tagged); is {
			want.tag = tagged.Tag()
		}
		if _, is := named.(reference.Digested); is {
			want.digest = digest
		}
		if got := (imageParts{ref.Registry(), ref.Repository(), ref.Tag(), ref.Digest()}); got != want {
			t.Errorf("%s: got %+v, want %+v", ref, got, want)
		}
	}
	if ref := ImageRef("team/app"); ref.Registry() != "" || ref.Repository() != "team/app" || ref.Tag() != "" {
		t.Errorf("got %+v", ref.parts())
	}
}

func TestRangesContainTheReleasesThatTheLibrarysDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	release := func() string { return fmt.Sprintf("%d.%d.%d", random.IntN(3), random.IntN(3), 1+random.IntN(2)) }
	bound := func() string { return pick(random, "", "=", "<", "<= ", ">", ">=v", "^", "~") + release() }
	for range 5000 {
		text, v := bound()+pick(random, "", " "+bound(), " || "+bound()), release()
		theirs, err := ranges.NewConstraint(text)
		if err != nil || SemVerRange(text).Contains(SemVer(v)) != theirs.Check(ranges.MustParse(v)) {
			t.Fatalf("%s in %q: got %v; %v", v, text, SemVerRange(text).Contains(SemVer(v)), err)
		}
	}
	if r := SemVerRange("<2.0.0"); !r.Contains("2.0.0-rc.1") || r.Contains("1") || SemVerRange("^1.0.0").Contains("2.0.0-rc.1") {
		t.Error("pre-releases and faulty versions are misplaced")
	}
}

func TestSharesAreThoseOfApimachinery(t *testing.T) {
	for _, text := range []string{"0", "7", "0%", "1%", "33%", "100%"} {
		v, err := ParseIntOrPercent(text)
		var back IntOrPercent
		if data, _ := json.Marshal(v); err != nil || json.Unmarshal(data, &back) != nil || back != v || !v.IsValid() || v.String() != text {
			t.Errorf("%s came back as %v, %v", text, back, err)
		}
		for total := int32(-3); total < 200; total++ {
			for _, up := range []bool{false, true} {
				if want, _ := intstr.GetScaledValueFromIntOrPercent(new(intstr.IntOrString(v)), int(total), up); int(v.Of(total, up)) != want {
					t.Errorf("%s of %d: got %d, want %d", text, total, v.Of(total, up), want)
				}
			}
		}
	}
	for _, text := range []string{"-1", "101%", "2147483648", ""} {
		if _, err := ParseIntOrPercent(text); err == nil {
			t.Errorf("%q passed", text)
		}
	}
}

func TestReadersGiveZeroForWhatIsNotValid(t *testing.T) {
	if IP("fe80::1%eth0").Addr().IsValid() || IPv4("::1").Addr().IsValid() || CIDR("10.0.0.0").Prefix().IsValid() || URL("/path").URL() != nil {
		t.Error("a reader took a value that its type refuses")
	}
	if IPv6("::1").Addr() != netip.IPv6Loopback() || CIDR("10.0.0.1/8").Prefix().Bits() != 8 || URL("s3://b/k").URL().Host != "b" {
		t.Error("a reader misread a value")
	}
}

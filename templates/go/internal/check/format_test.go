package check

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
)

var examples = map[string][]string{
	"bsonobjectid":   {"507f1f77bcf86cd799439011"},
	"uri":            {"https://example.com/a?b=c", "/a"},
	"email":          {"a@example.com", "Bob <a@b>"},
	"hostname":       {"a-b", "www.exa-mple.com", "ä€.de", strings.Repeat("a", 63), strings.Repeat(strings.Repeat("a", 62)+".", 4) + "com"},
	"ipv4":           {"1.20.255.0", "01.2.3.004", "::ffff:1.2.3.4", "00001::1.2.3.4"},
	"ipv6":           {"2001:db8::1", "::ffff:1.2.3.4"},
	"cidr":           {"10.0.0.0/8", "010.0.0.0/032", "2001:0db8::/128", "::ffff:1.2.3.4/100"},
	"mac":            {"00:1a:2b:3c:4d:5e", "001a.2b3c.4d5e"},
	"uuid":           {"123e4567-e89b-12d3-a456-426614174000"},
	"uuid3":          {"123e4567-e89b-32d3-a456-426614174000"},
	"uuid4":          {"123e4567e89b42d3A456426614174000"},
	"uuid5":          {"123e4567-e89b-52d3-9456-426614174000"},
	"isbn":           {"0321751043", "978-0321751041"},
	"isbn10":         {"0 321 75104-3", "080442957X"},
	"isbn13":         {"978-0321751041"},
	"creditcard":     {"4111 1111 1111 1111", "4222222222222", "378282246310005", "30569309025904", "6011111111111117", "3530111333300000", "5555555555554444"},
	"ssn":            {"123-45 6789"},
	"hexcolor":       {"#fA0", "00ff00"},
	"rgbcolor":       {"rgb(0, 105 ,255)", "rgb(10,199,249)"},
	"byte":           {"aGk=", "YQ==", "YWJjZGVm"},
	"date":           {"2024-02-29"},
	"duration":       {"1.5h", "3 Days", "5 apples 3µs", "1 hr", "999999999999999999w"},
	"date-time":      {"2024-02-29T23:59:59Z", "2024-01-01t19:00:00.5+99:00tjunk"},
	"k8s-short-name": {"a-1", strings.Repeat("a", 63)},
	"k8s-long-name":  {"a-1.b", strings.Repeat("a", 253)},
}

var tests = map[string]func(string) bool{
	"bsonobjectid": IsObjectID, "uri": IsURI, "email": IsEmail, "hostname": IsHostname, "ipv4": IsIPv4, "ipv6": IsIPv6, "cidr": IsCIDR,
	"mac": IsMAC, "uuid": IsUUID, "uuid3": IsUUID3, "uuid4": IsUUID4, "uuid5": IsUUID5, "isbn": IsISBN, "isbn10": IsISBN10, "isbn13": IsISBN13,
	"creditcard": IsCardNumber, "ssn": IsSSN, "hexcolor": IsHexColor, "rgbcolor": IsRGBColor, "byte": IsBase64, "date": IsDate,
	"duration": IsDuration, "date-time": IsDateTime, "k8s-short-name": IsLabel, "k8s-long-name": IsSubdomain,
}

// mutate inserts, replaces or removes up to three characters.
func mutate(random *rand.Rand, s string) string {
	alphabet := []rune("00112345699aAfFgXtTzZsm-.:/=+_ \né")
	text := []rune(s)
	for range random.IntN(4) {
		at := random.IntN(len(text) + 1)
		text = slices.Delete(text, at, min(at+random.IntN(2), len(text)))
		if random.IntN(3) > 0 {
			text = slices.Insert(text, at, alphabet[random.IntN(len(alphabet))])
		}
	}
	return string(text)
}

func TestFormatsAgreeWithTheServer(t *testing.T) {
	for format, seeds := range examples {
		random := rand.New(rand.NewPCG(1, 1))
		for _, seed := range seeds {
			if !tests[format](seed) {
				t.Errorf("%q is no %s", seed, format)
			}
			for range 2000 {
				if s := mutate(random, seed); tests[format](s) != strfmt.Default.Validates(format, s) {
					t.Errorf("%s: %q: got %v", format, s, tests[format](s))
					break
				}
			}
		}
	}
}

func TestPlainMetaIsValid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	plain := 0
	for i := range 6000 {
		texts := []string{"a-1.b", "job-", strings.Repeat("n", 63), "example.com/Some_name", "v1.2", "a.b/c"}
		texts[i%len(texts)] = mutate(random, texts[i%len(texts)])
		meta := &metav1.ObjectMeta{
			Name: texts[0], GenerateName: texts[1], Namespace: texts[2],
			Labels: map[string]string{texts[3]: texts[4]}, Annotations: map[string]string{texts[5]: "x"},
		}
		if meta.Name == "" || !IsPlainMeta(meta) {
			continue
		}
		plain++
		if errs := validation.ValidateObjectMeta(meta, true, validation.NameIsDNSSubdomain, nil); len(errs) > 0 {
			t.Fatal(errs)
		}
	}
	if plain < 1000 {
		t.Errorf("only %d were plain", plain)
	}
}

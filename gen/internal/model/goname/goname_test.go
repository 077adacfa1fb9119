package goname

import "testing"

// These names are users' Go API: a change to one of them is a break.
func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"ttl": "TTL", "proxyUrl": "ProxyURL", "podIPs": "PodIPs", "userIds": "UserIDs", "max_age": "MaxAge", "a.b/c": "ABC",
		"$ref": "Ref", "2fa": "X2fa", "größe": "Größe", "名前": "X名前", "": "Empty", "!=": "NotEqual", "😀": "Symbol",
		"NOT_FOUND": "NotFound", "GET": "GET", "v1.10": "V1_10", "-1": "Minus1", "https": "HTTPS", "caBundle": "CABundle",
	} {
		if got := Exported(name); got != want {
			t.Errorf("Exported(%q) = %s, want %s", name, got, want)
		}
	}
	for name, want := range map[string]string{
		"Ports": "Port", "Policies": "Policy", "Addresses": "Address", "Statuses": "Status", "Status": "Status",
		"Aliases": "Alias", "Matches": "Match", "Caches": "Cache", "Prefixes": "Prefix", "Data": "Data",
	} {
		if got := Singular(name); got != want {
			t.Errorf("Singular(%s) = %s, want %s", name, got, want)
		}
	}
}

func TestClaim(t *testing.T) {
	scope := Scope{"ParseA": true}
	parser := func(name string) string { return "Parse" + name }
	got := [...]string{scope.Claim("A", parser), scope.Claim("A"), scope.Claim("ParseA2"), scope.Claim("V1"), scope.Claim("V1")}
	if got != [...]string{"A2", "A", "ParseA2_2", "V1", "V1_2"} {
		t.Error(got)
	}
}

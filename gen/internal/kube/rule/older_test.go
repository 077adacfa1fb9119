package rule_test

import (
	"strconv"
	"testing"

	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestCallsAreMendedForOlderClusters(t *testing.T) {
	for _, c := range []struct{ cluster, text, want string }{
		{"1.34", `self.s.lastIndexOf('/') < 0`, ``},
		{"1.32", `self.s.indexOf('/') < 0 && self.l.lastIndexOf('a') < 0`, ``},
		{"1.33", `self.s.lastIndexOf('/') < 0`, `(size(self.s) == 0 ? -1 : self.s.lastIndexOf('/')) < 0`},
		{"1.31", `1 in [self.l[0].trim().indexOf(self.s)]`, `1 in [(size(self.l[0].trim()) == 0 && size(self.s) > 0 ? -1 : self.l[0].trim().indexOf(self.s))]`},
		{"1.31", `'é)' != '' && -('a' + self.s).indexOf(',', size([1, 2])) < 0`,
			`'é)' != '' && -(size(('a' + self.s)) <= (size([1, 2])) ? -1 : ('a' + self.s).indexOf(',', size([1, 2]))) < 0`},
		{"1.32", `true ? self.?s.orValue('').lastIndexOf('a') < 0 : false`, `true ? (size(self.?s.orValue('')) == 0 ? -1 : self.?s.orValue('').lastIndexOf('a')) < 0 : false`},
		{"1.32", `self.l.all(x, r'\'.substring(x.lastIndexOf('a')).lastIndexOf('b') < 0)`,
			`self.l.all(x, (size(r'\'.substring((size(x) == 0 ? -1 : x.lastIndexOf('a')))) == 0 ? -1 : r'\'.substring((size(x) == 0 ? -1 : x.lastIndexOf('a'))).lastIndexOf('b')) < 0)`},
		{"1.32", `!cidr('10.0.0.0/8').containsCIDR(self.s)`,
			`!(cidr('10.0.0.0/8').containsIP(cidr(self.s).ip()) && cidr('10.0.0.0/8').prefixLength() <= cidr(self.s).prefixLength())`},
	} {
		api, set, findings := compile(t, c.cluster, "s!: string, l!: [...string], @cel("+strconv.Quote(c.text)+")")
		if findings != nil {
			t.Fatal(c.text, findings)
		}
		if c.want == "" {
			c.want = c.text
		}
		if r := set.For(loadtest.SpecOf(api))[0]; r.CRD.Rule != c.want || r.Message != "failed rule: "+c.text {
			t.Errorf("on %s got\n%s\nwant\n%s", c.cluster, r.CRD.Rule, c.want)
		}
	}
}

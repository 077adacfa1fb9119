//go:build e2e

package apiserver_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"apigen.dev/apigen/gen/internal/model/release"
)

// A probe is a rule, and whether it holds by the linked code, which the generated Go follows.
type probe struct {
	rule  string
	holds bool
}

// samples are values of each type. Strings that only some functions can read are in texts.
var samples = map[string][]string{
	"bool":                      {"true", "false"},
	"int":                       {"0", "1", "3", "(-1)", "9223372036854775807"},
	"uint":                      {"0u", "3u", "18446744073709551615u"},
	"double":                    {"0.0", "2.5", "(-1e19)", "double('NaN')"},
	"string":                    {"''", "'a'", "' aéA,a'"},
	"bytes":                     {"b''", `b'a\xff'`},
	"null_type":                 {"null"},
	"google.protobuf.Duration":  {"duration('0s')", "duration('1h1m1.5s')", "duration('-2562047h')"},
	"google.protobuf.Timestamp": {"timestamp('2024-02-29T23:59:59.5Z')", "timestamp('0001-01-01T00:00:00Z')"},
	"kubernetes.URL":            {"url('https://u@[::1]:80/a b?k=1&k=2')", "url('/a')"},
	"kubernetes.Quantity":       {"quantity('0')", "quantity('1.5Gi')", "quantity('-1m')", "quantity('99999999999999999999')"},
	"net.IP":                    {"ip('10.1.0.1')", "ip('127.0.0.1')", "ip('ff02::1')"},
	"net.CIDR":                  {"cidr('10.0.0.0/8')", "cidr('10.1.0.1/16')", "cidr('::/0')"},
	"kubernetes.Semver":         {"semver('1.2.3')", "semver('1.2.3-rc.1+a')"},
	"kubernetes.NamedFormat":    {"format.dns1123Label()", "format.uri()", "format.uuid()", "format.byte()", "format.datetime()", "format.qualifiedName()"},
}

// texts has more strings for the functions whose name has the key in it.
var texts = map[string][]string{
	"int":       {"'-12'", "'+1'", "'0x1'"},
	"double":    {"'1e3'", "'inf'", "'1e999'"},
	"bool":      {"'TRUE'", "'t'"},
	"duration":  {"'1.5h'", "'-1µs'", "'1d'"},
	"timestamp": {"'2024-02-29T12:00:00+01:00'", "'2024-02-29t12:00:00z'", "'2024-02-29T12:00:00,5Z'", "'2024-02-29T1:00:00Z'"},
	"get":       {"'+02:00'", "'-00:30'", "'UTC'"},
	"url":       {"'https://a.example/b#c'", "'/a'", "'a:b'"},
	"quantity":  {"'1Ki'", "'1e3'", "'.'", "'1K'"},
	"ip":        {"'10.1.0.1'", "'::ffff:1.2.3.4'", "'01.2.3.4'", "'2001:DB8::'"},
	"cidr":      {"'10.1.0.0/16'", "'10.0.0.1/8'", "'::/129'"},
	"semver":    {"'1.2.3'", "'v01.2'"},
	"matches":   {"'^a$'", `'\\pL'`},
	"find":      {"'a*'", `'\\pL'`},
	"named":     {"'uuid'"},
	"validate":  {"'a.b/c'", "'YQ=='", "'2024-02-29T12:00:00Z'"},
}

// valuesOf takes int for a type parameter.
func valuesOf(t *types.Type, function string) (values []string) {
	switch params := t.Parameters(); {
	case t.Kind() == types.TypeParamKind, t.Kind() == types.DynKind:
		return samples["int"][:3]
	case t.Kind() == types.ListKind:
		items := valuesOf(params[0], function)
		if items == nil {
			return nil
		}
		all := "[" + strings.Join(append(slices.Clone(items), items[0]), ", ") + "]"
		return []string{"[" + items[0] + "].filter(x, false)", "[" + items[len(items)-1] + "]", all}
	case t.Kind() == types.MapKind:
		return []string{"{0: 1}", "{1: 0, 3: 3}"}
	case t.TypeName() == types.OptionalType.TypeName():
		value := valuesOf(params[0], function)[0]
		return []string{"optional.of(" + value + ")", "[" + value + "][?1]"}
	case t.Kind() == types.StringKind:
		for _, key := range slices.Sorted(maps.Keys(texts)) {
			if strings.Contains(strings.ToLower(function), key) {
				values = append(values, texts[key]...)
			}
		}
	}
	return append(values, samples[t.TypeName()]...)
}

// callsOf applies an overload to each combination of samples.
func callsOf(function string, overload *decls.OverloadDecl) (calls []string) {
	lists := [][]string{nil}
	for _, t := range overload.ArgTypes() {
		var longer [][]string
		for _, args := range lists {
			for _, value := range valuesOf(t, function) {
				longer = append(longer, append(slices.Clone(args), value))
			}
		}
		lists = longer
	}
	for _, args := range lists {
		switch sign, isOperator := operators.FindReverse(function); {
		case function == operators.Conditional:
			calls = append(calls, fmt.Sprintf("(%s ? %s : %s)", args[0], args[1], args[2]))
		case function == operators.Index, function == operators.OptIndex:
			calls = append(calls, args[0]+strings.Replace(function[1:], "_", args[1], 1))
		case isOperator:
			calls = append(calls, "("+strings.Join(args[:len(args)-1], "")+" "+sign+" "+args[len(args)-1]+")")
		case overload.IsMemberFunction():
			calls = append(calls, args[0]+"."+function+"("+strings.Join(args[1:], ", ")+")")
		default:
			calls = append(calls, function+"("+strings.Join(args, ", ")+")")
		}
	}
	return calls
}

// functionProbes calls every function that a rule may have on the newest cluster.
func functionProbes(t *testing.T) (probes []probe) {
	env := environment.MustBaseEnvSet(release.Newest.Compatibility()).NewExpressionsEnv()
	functions := env.Functions()
	var unprobed []string
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		before := len(probes)
		for _, overload := range functions[name].OverloadDecls() {
			for _, call := range callsOf(name, overload) {
				if p, ok := probeOf(env, call); ok {
					probes = append(probes, p)
				}
			}
		}
		if len(probes) == before {
			unprobed = append(unprobed, name)
		}
	}
	// The authorizer is not there for a CRD. The others have a syntax, which forms have.
	const needless = "@in @not_strictly_false @sortByAssociatedKeys __not_strictly_false__ _?._ _in_ allowed cel.@mapInsert check error errored " +
		"fieldSelector group in labelSelector name namespace path reason resource serviceAccount subresource"
	if missed := slices.DeleteFunc(slices.Clone(unprobed), func(name string) bool { return slices.Contains(strings.Fields(needless), name) }); len(missed) > 0 {
		t.Errorf("no probe calls %q", missed)
	}
	t.Logf("%d probes call %d functions", len(probes), len(functions)-len(unprobed))
	return probes
}

// probeOf returns false for a call that no cluster would install.
func probeOf(env *cel.Env, call string) (probe, bool) {
	checked, issues := env.Compile(call)
	if issues.Err() != nil {
		return probe{}, false
	}
	program, err := env.Program(checked)
	if err != nil {
		return probe{}, false
	}
	if result, _, err := program.Eval(cel.NoVars()); err == nil {
		return probe{is(call, result), true}, true
	}
	return probe{hasResult(call), false}, true
}

func hasResult(call string) string { return "size([" + call + "]) == 1" }

// is tests the value of a call, by the plainest means that the value's type has.
func is(call string, value ref.Val) string {
	var tests []string
	switch v := value.(type) {
	case types.Bool, types.Int:
		return fmt.Sprintf("%s == %v", call, v)
	case types.Uint:
		return fmt.Sprintf("%s == %du", call, v)
	case types.Double:
		if math.IsNaN(float64(v)) {
			return call + " != " + call
		}
		return fmt.Sprintf("%s == double('%v')", call, float64(v))
	case types.String:
		return call + " == " + strconv.Quote(string(v))
	case types.Bytes:
		return call + " == b" + strconv.Quote(string(v))
	case types.Duration, types.Timestamp, apiservercel.IP, apiservercel.CIDR:
		return is("string("+call+")", v.ConvertToType(types.StringType))
	case apiservercel.Quantity:
		return fmt.Sprintf("%s.compareTo(quantity('%s')) == 0", call, v.AsDec())
	case *types.Optional:
		if !v.HasValue() {
			return "!" + call + ".hasValue()"
		}
		return is(call+".value()", v.GetValue())
	case traits.Lister:
		for i := range min(v.Size().(types.Int), 4) {
			tests = append(tests, is(fmt.Sprintf("%s[%d]", call, i), v.Get(i)))
		}
	}
	if sized, ok := value.(traits.Sizer); ok {
		return strings.Join(append(tests, is("size("+call+")", sized.Size())), " && ")
	}
	return hasResult(call)
}

// subject is the type of self in the forms, and value is what it holds.
const (
	subject = `#Text: string & strings.MaxRunes(20)
#Subject: {
	s!: #Text, u!: #Text, q!: api.#Quantity, t?: int32, namespace!: int32, "a-b"!: int32, none?: int32 | null
	l!: [...int32] & list.MaxItems(4), texts!: [...#Text] & list.MaxItems(4), m!: {[string]: #Text} & struct.MaxFields(4)
	set!: [...int32] & list.MaxItems(4) @listType(set)
	a!: {n?: int32}, b!: {n?: int32}
}`
	value = `{"s": "", "u": "/a", "q": "1Ki", "namespace": 1, "a-b": 1, "none": null, "l": [2, 1], "texts": ["a", ""], "m": {"k": "v"}, "set": [1, 2], "a": {"n": 1}, "b": {"n": 1}}`
)

// forms hold on value. They have the macros, the syntax, and what an estimator may not see through.
var forms = strings.Split(strings.TrimSpace(`
self.l.all(x, x > 0) && self.l.exists(x, x == 1) && self.l.exists_one(x, x == 2) && 1 in self.l && 'k' in self.m
self.l.existsOne(x, x == 2)
self.l.existsOne(i, x, x == 2)
self.l.all(i, x, x > i - 1) && self.m.exists(k, v, v == 'v')
self.l.transformList(i, x, x + i) == [2, 2]
self.m.transformMap(k, v, k).size() == 1
self.m.transformMapEntry(k, v, {v: k}).size() == 1
self.l.sortBy(x, -x)[0] == 2
self.l.map(x, x * 2) == [4, 2]
self.l.map(x, x) == self.l.map(x, x > 0, x)
self.l.filter(x, x > 1).size() == 1
self.l.filter(x, x > 1).all(x, x == 2)
2 in self.l.map(x, x)
self.l.map(x, x).sum() == 3
self.texts.map(x, x).join() == 'a'
self.texts.filter(x, x != '').all(x, x.matches('a'))
self.texts.map(x, x + 'b')[0].contains('b')
(self.l + self.l.map(x, x)).all(x, x > 0)
(self.s == '' ? self.l : self.l.filter(x, false)).all(x, x > 0)
[self.s, self.u].exists(x, x.startsWith('/'))
[self.s, self.u][1].matches('a')
{'a': self.u}['a'].matches('a')
self.u.split('/').all(x, x.size() < 2)
matches(self.u, 'a')
self.?t.orValue(1) == 1 && self.l[?5].or(optional.of(1)).value() == 1 && !self.m.?x.hasValue()
self.?a.n.optMap(n, n + 1).value() == 2 && !self.?t.optFlatMap(n, optional.of(n)).hasValue()
[?self.?t].size() == 0 && {?'a': self.?t}.size() == 0
self.a.?n == self.b.?n
self.?t != optional.of(1)
self.?t == optional.none()
self.?s == optional.of('')
self.?s.orValue('a') == self.s
self.?s.orValue('a') == self.?s.orValue('b')
!has(self.none) && !self.?none.hasValue()
has(self.?a.n)
dyn(self.a) == dyn(self.b)
dyn(self.a) == self.b
dyn(self.l).all(x, x > 0)
dyn(self.s) != dyn(self.u)
dyn(self.l[0]) == dyn(2.0)
size(dyn(self.a)) == 1
type(self.q) == string
type(self.l) == type(self.texts)
url(self.u) == url('/a')
url(self.u) != url('/b')
url(self.u).getEscapedPath() == self.u
quantity('1Ki') == quantity('1024')
quantity('1Ki') != quantity('1')
quantity(self.q).isGreaterThan(quantity('1'))
[quantity('1')].all(q, q == quantity('1'))
ip('::1') == ip('::1') && cidr('::/0') == cidr('::/0')
format.named('uuid').value() == format.uuid()
semver('1.0.0') == semver('1.0.0')
string(self.l[0]) == '2'
string(self.l[0]) + 'a' == '2a'
self.namespace == 1
self.__namespace__ == 1 && self.a__dash__b == 1
self.`+"`a-b`"+` == 1
self.s.indexOf(self.u) == -1 && self.s.lastIndexOf(self.u) == -1 && self.s.lastIndexOf(self.s) == 0
self.set == [2, 1] && self.set + [1, 3] == [3, 2, 1]
self.set + [3] + [3] == [1, 2, 3]
'%s %d %.1f %x %b %o'.format([self.l, 1, 2.25, 'a', 2, 8]) == '[2, 1] 1 2.2 61 10 10'
'%s %s'.format([self.m, duration('1m')]) == '{"k":"v"} 60s'
[[1], [2]].flatten() == [1, 2]
1 < 1.5 && 1u < 2 && [1,].size() == 1 && 0x10 == 16 && r'\n' != '\n' && """a""" == 'a'
`), "\n")

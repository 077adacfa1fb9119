package importer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
	"apigen.dev/apigen/gen/internal/tool/importer"
)

// importFields imports a spec with the given properties, and returns the CUE on one line.
func importFields(t *testing.T, properties string) (cue, findings string) {
	t.Helper()
	dir := t.TempDir()
	found := importText(t, dir, thing(`{"type": "object", "properties": {`+properties+`}}`))
	if found.Failed() {
		t.Fatal(found)
	}
	if vetted := checkWithCUE(t, dir); vetted != "" {
		t.Errorf("cue vet: %s", vetted)
	}
	data, err := os.ReadFile(filepath.Join(dir, "api/v1/thing.cue"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(data)), " "), fmt.Sprint(found)
}

func TestSpellings(t *testing.T) {
	const quantity = `"^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"`
	const either = `"x-kubernetes-int-or-string": true, "anyOf": [{"type": "integer"}, {"type": "string"}]`
	const mode = `"type": "string", "enum": ["A"]`
	var properties, wanted []string
	for i, c := range [][2]string{
		{`"type": "string", "enum": ["A", "B", "A"]`, `?: "A" | "B" @verbatim({enum: ["A", "B", "A"]})`},
		{`"type": "string", "enum": [true, "auto"]`, `?: "auto" @verbatim({enum: [true, "auto"]})`},
		{`"type": "string", "enum": ["A", "A"], "not": {"pattern": "^b"}`, `?: matchN(0, [=~"^b"]) & "A" @verbatim({enum: ["A", "A"]})`},
		{`"type": "string", "minLength": -1`, `?: string @verbatim({minLength: -1})`},
		{`"x-kubernetes-int-or-string": true, "pattern": ` + quantity, `?: api.#Quantity @verbatim({anyOf: null})`},
		{`"x-kubernetes-preserve-unknown-fields": true, "pattern": "^a"`, `?: matchN(>=1 & <=1, [bool | number | =~"^a" | [...] | {...}]) @verbatim({allOf: null, pattern: "^a"})`},
		{`"type": "integer", "maximum": -1, "exclusiveMaximum": true`, `?: int & <(-1)`},
		{`"type": "number", "format": "double", "enum": [1, 2]`, `?: float64 @enum(1, 2)`},
		{`"type": "string", "format": "date-time", "pattern": "Z$"`, `?: string & =~"Z$" @format(date-time)`},
		{`"type": "string", "not": {"pattern": "^a"}`, `?: string & !~"^a"`},
		{`"type": "string", "not": {"enum": [""]}`, `?: string & matchN(0, [""])`},
		{mode + `, "default": "A", "maxLength": 1`, `: strings.MaxRunes(1) & "A" | *"A"`},
		{either + `, "pattern": ` + quantity, `?: api.#Quantity`},
		{either + `, "allOf": [{"pattern": ` + quantity + `}, {"pattern": "i$"}]`, `?: api.#Quantity & matchN(2,`},
		{either + `, "minimum": 1, "pattern": "%$"`, `?: int32 & >=1 | string & =~"%$"`},
		{`"type": "integer", "x-kubernetes-int-or-string": true`, `?: api.#IntOrString @bareIntOrString() @verbatim({type: "integer"})`},
		{`"type": "boolean", "minLength": 1`, `?: bool @verbatim({minLength: 1})`},
		{`"type": "string", "description": "a\u0007"`, `?: string @doc("a\a")`},
		{`"x-kubernetes-preserve-unknown-fields": true, "nullable": true`, `?: _ | null`},
		{`"type": "object", "additionalProperties": {"type": "string"}, "required": ["a"]`, `?: {[string]: string} @required(a)`},
	} {
		properties, wanted = append(properties, fmt.Sprintf(`"f%d": {%s}`, i, c[0])), append(wanted, fmt.Sprint(" f", i, c[1], " "))
	}
	cue, findings := importFields(t, strings.Join(properties, ", "))
	for _, want := range wanted {
		if !strings.Contains(cue, want) {
			t.Errorf("want%sin %s", want, cue)
		}
	}
	if findings != "[]" {
		t.Error(findings)
	}
}

func TestFieldThatAdmitsNothingIsKept(t *testing.T) {
	for _, keywords := range []string{
		`"type": "integer", "minimum": 5, "maximum": 1`,
		`"type": "integer", "minimum": 0.5`,
		`"type": "integer", "format": "int32", "maximum": 4294967295`,
		`"type": "integer", "format": "int64", "maximum": 9223372036854775807`,
		`"type": "number", "multipleOf": 0`,
		`"type": "string", "minLength": 5, "maxLength": 1`,
		`"type": "string", "enum": ["a"], "pattern": "^b"`,
		`"type": "array", "items": {"type": "string"}, "enum": ["a"]`,
	} {
		cue, findings := importFields(t, `"f": {`+keywords+`}`)
		if !strings.Contains(cue, "matchN(0, [_])") || strings.Contains(cue, "int32 &") ||
			!strings.Contains(findings, "import-no-value") || strings.Contains(findings, "import-difference") {
			t.Errorf("%s: got %s after %s", keywords, cue, findings)
		}
	}
}

func TestAtMostOne(t *testing.T) {
	const each = `{"required": ["a"]}, {"required": ["b"]}, {"required": ["c"]}`
	const none = `{"not": {"anyOf": [` + each + `]}}`
	for count, oneOf := range map[string]string{"0 | 1": none + ", " + each, "<=1": each + ", " + none} {
		cue, findings := importFields(t, `"f": {"type": "object", "properties": {"a": {"type": "string"}, "b": {"type": "string"}, "c": {"type": "string"}}, "oneOf": [`+oneOf+`]}`)
		if !strings.Contains(cue, "matchN("+count+", [{a!: _}, {b!: _}, {c!: _}])") || findings != "[]" {
			t.Errorf("%s: got %s after %s", count, cue, findings)
		}
	}
}

func TestEmbeddedMetadataStaysOpen(t *testing.T) {
	_, findings := importFields(t, `"f": {"type": "object", "x-kubernetes-embedded-resource": true,
		"properties": {"metadata": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}`)
	if findings != "[]" {
		t.Error(findings)
	}
}

func TestNames(t *testing.T) {
	object := func(doc string, fields ...string) string {
		properties := map[string]schema{}
		for _, name := range fields {
			properties[name] = schema{Type: "string"}
		}
		return string(model.ValueOf(schema{Type: "object", Description: doc, Properties: properties}))
	}
	list := func(item string) string { return `{"type": "array", "items": ` + item + `}` }
	cue, _ := importFields(t, strings.Join([]string{
		`"rules": ` + list(object("RetryRule describes one retry.", "a")),
		`"policies": ` + list(object("", "b")),
		`"sts": ` + object("STS is the token service.", "c"),
		`"clientSecret": ` + object("", "d"), `"tokenSecret": ` + object("", "d"), `"keySecret": ` + object("", "d"),
		`"taints": ` + list(object("", "key", "operator", "value", "effect", "tolerationSeconds")),
		`"thingList": ` + object("", "e"),
	}, ", "))
	for _, want := range []string{
		"rules?: [...#RetryRule]", "policies?: [...#ThingPolicy]", "sts?: #ThingSTS", "keySecret?: #Secret", "tokenSecret?: #Secret",
		"taints?: [...#Toleration]", "thingList?: #ThingList2",
	} {
		if !strings.Contains(cue, want) {
			t.Errorf("want %s in %s", want, cue)
		}
	}
}

func TestLargeAPIsAreSplit(t *testing.T) {
	spec := schema{Type: "object", Properties: map[string]schema{}}
	for i := range 40 {
		field := schema{Type: "string", Description: strings.Repeat("A line.\n", 50+150*(i/39))}
		spec.Properties[fmt.Sprint("part", i)] = schema{Type: "object", Properties: map[string]schema{fmt.Sprint("f", i): field}}
	}
	dir := t.TempDir()
	if findings := importText(t, dir, thing(string(model.ValueOf(spec)))); findings != nil {
		t.Fatal(findings)
	}
	names, _ := filepath.Glob(filepath.Join(dir, "api/v1/*"))
	for _, name := range names {
		if data, _ := os.ReadFile(name); strings.Count(string(data), "\n") > 1000 || len(names) > 6 {
			t.Errorf("%s has %d lines, and is one of %d files", name, strings.Count(string(data), "\n"), len(names))
		}
	}
}

func TestRuleThatGoCannotCheckIsLeftToTheServer(t *testing.T) {
	cue, findings := importFields(t, `"a": {"type": "string", "maxLength": 40, "x-kubernetes-validations": [{"rule": "'%e'.format([1.0]) != self"}]},
		"b": {"type": "integer", "x-kubernetes-validations": [{"rule": "self != 1"}]}`)
	if !strings.Contains(cue, `!= self", serverOnly=true)`) || strings.Count(cue, "serverOnly") != 1 || !strings.Contains(findings, "import-server-only") {
		t.Error(cue, findings)
	}
}

func TestLimitsNameTheInput(t *testing.T) {
	numbered := func(format string, n int) string {
		parts := make([]string, n)
		for i := range parts {
			parts[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(parts, ", ")
	}
	for limit, spec := range map[string]string{
		"250 levels":     strings.Repeat(`{"type": "array", "items": `, 300) + `{"type": "string"}` + strings.Repeat("}", 300),
		"limit of 5000":  `{"type": "object", "properties": {` + numbered(`"f%d": {"type": "string"}`, 5001) + `}}`,
		"limit of 19000": `{"type": "integer", "enum": [` + numbered("%d", 19001) + `]}`,
		"3 MiB":          `{"type": "string", "description": "` + strings.Repeat("x", 3<<20) + `"}`,
		"limit of 8":     `{"type": "integer", "x-kubernetes-validations": [{"rule": "[self]` + strings.Repeat(".map(x, {x: x})", 25) + `.size() > 0"}]}`,
	} {
		found := importText(t, t.TempDir(), thing(spec))
		if len(found) != 1 || found[0].Rule != "limit" || !strings.HasPrefix(fmt.Sprint(found[0]), "<stdin>:") || !strings.Contains(found[0].Message, limit) {
			t.Errorf("%s: got %.300v", limit, fmt.Sprint(found))
		}
	}
}

func TestUnreadableKeywordIsLocated(t *testing.T) {
	found := importText(t, t.TempDir(), thing(`{"type": "object", "properties": {"a": {"type": "array", "items": {
		"type": ["string", "null"]}}}}`))
	if text := fmt.Sprint(found); !strings.Contains(text, "<stdin>:4:3:") || !strings.Contains(text, `type cannot be ["string","null"]; name one type`) {
		t.Error(text)
	}
}

func TestHints(t *testing.T) {
	for field, want := range map[string]string{
		`timeout?: string`:                              "#GoDuration",
		`timeout?: int`:                                 "",
		`period?: "Daily" | "Weekly"`:                   "",
		`wait?: [...=~"^([0-9]+(s|m|h))+$"]`:            "#GoDuration",
		`keep?: =~"^([0-9]+(s|m|h|d))+$"`:               "#PromDuration",
		`keep?: =~"^([1-9][0-9]*(s|m|h|d))+$"`:          "#NonZeroPromDuration",
		`interval?: =~"^[0-9]+$"`:                       "",
		`agent?: =~"^[0-9]+[.][0-9]+[.][0-9]+$"`:        "#SemVer ",
		`engineVersion: string | *"v1.2.3"`:             "#SemVerTag",
		`apiVersion?: string, resourceVersion?: string`: "",
	} {
		got := fmt.Sprint(importer.Hints(loadtest.Spec(t, field), []fileset.File{{Path: "api/v1/thing.cue"}}))
		if !strings.Contains(got, want) || (want == "") != (got == "[]") {
			t.Errorf("%s: got %s, want %q", field, got, want)
		}
	}
}

func TestFilesStayBelowAPI(t *testing.T) {
	for _, name := range []string{"api/../x.cue", "/api/x.cue", "x.cue", `api/..\x.cue`, "api/v1/x.go", "api/v1/x_tool.cue"} {
		if (importer.Draft{Files: []fileset.File{{Path: name}}}).CheckPaths(importer.Existing{}) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestVerbatimTakesNoConstraint(t *testing.T) {
	for _, field := range []string{
		`a?: string @verbatim({maxLength: 1})`, `a?: string @verbatim({type: "integer"})`, `a?: int @verbatim({default: 1})`,
		`a?: "A" | "B" @verbatim({enum: ["A", "A"]})`, `a?: int & matchN(0, [_]) @verbatim({not: null, minimum: 1})`, `a?: [...int] @verbatim({items: null})`,
		`a?: int & >1 @verbatim({minimum: null})`, `a?: {b?: int} @verbatim({"x-kubernetes-embedded-resource": true})`,
		`a?: int @verbatim({maxLength: "x"})`, `a?: int @verbatim(1)`, `a?: {[string]: int} @verbatim({additionalProperties: true})`,
	} {
		if _, found := loadtest.Load(t, loadtest.Thing(field)); len(found) != 1 || found[0].Rule != "bad-attribute" {
			t.Errorf("%s: got %v", field, found)
		}
	}
}

func TestLargeObjectBesideACRDIsPassedOver(t *testing.T) {
	large := "kind: ConfigMap\ndata:\n  crd: |\n    kind: CustomResourceDefinition\n    a: " + strings.Repeat("x", 3<<20)
	if found := importText(t, t.TempDir(), large+"\n---\n"+thing(`{"type": "string"}`)); found != nil {
		t.Error(found)
	}
}

func TestItemsThatAreNoSchemaAreDropped(t *testing.T) {
	cue, findings := importFields(t, `"a": {"type": "string", "items": []}, "b": {"x-kubernetes-preserve-unknown-fields": true, "items": true},
		"c": {"type": "array", "items": {"type": "string"}, "anyOf": [{"items": [], "minItems": 1}]}`)
	if !strings.Contains(cue, "a?: string b?: _ c?: [...string] & matchN(>=1, [list.MinItems(1)])") || !strings.Contains(findings, `knows no "items"`) || strings.Contains(findings, "import-difference") {
		t.Error(cue, findings)
	}
}

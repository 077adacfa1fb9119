package structural_test

import (
	"fmt"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestSchema(t *testing.T) {
	for cue, want := range map[string]string{
		`bool | *false`:                          `{"type":"boolean","default":false}`,
		`int32 & >0`:                             `{"type":"integer","format":"int32","maximum":2147483647,"minimum":0,"exclusiveMinimum":true}`,
		`int64 & <=9007199254740993`:             `{"type":"integer","format":"int64"}`,
		`{a!: bool, ...} @required(b)`:           `{"type":"object","required":["a","b"],"properties":{"a":{"type":"boolean"}},"x-kubernetes-preserve-unknown-fields":true}`,
		"\n// At once.\n\"a\" |\n\"b\" | null":   `{"description":"- ` + "`a`" + `: At once.","type":"string","anyOf":[{"enum":["a","b"]}],"nullable":true}`,
		`string | null`:                          `{"type":"string","nullable":true}`,
		`=~"a" & =~"b" & =~"c"`:                  `{"type":"string","pattern":"a","allOf":[{"pattern":"b"},{"pattern":"c"}]}`,
		`_`:                                      `{"x-kubernetes-preserve-unknown-fields":true}`,
		`{[string]: bool} @mapType(atomic)`:      `{"type":"object","additionalProperties":{"type":"boolean"},"x-kubernetes-map-type":"atomic"}`,
		`[...string] & list.UniqueItems()`:       `{"type":"array","items":{"type":"string"},"x-kubernetes-list-type":"set"}`,
		`{b!: bool, a!: bool, ...}`:              `{"type":"object","required":["a","b"],"properties":{"a":{"type":"boolean"},"b":{"type":"boolean"}},"x-kubernetes-preserve-unknown-fields":true}`,
		`{api.#Resource, a?: bool}`:              `{"type":"object","properties":{"a":{"type":"boolean"},"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"type":"object"}},"x-kubernetes-embedded-resource":true}`,
		`#Mode @deprecated("use speed instead")`: `{"description":"Mode is a pace.\n\n- ` + "`fast`" + `: At once.\n\nDeprecated: use speed instead","type":"string","enum":["fast","slow"]}`,
	} {
		api := loadtest.Spec(t, "f?: "+cue, "// Mode is a pace.\n#Mode:\n// At once.\n\"fast\" |\n\"slow\"")
		root := structural.New(structural.Options{}).Root(api.Resources[0].Versions[0])
		if got := model.ValueOf(root.Properties["spec"].Properties["f"]); string(got) != want {
			t.Errorf("%s:\n got %s\nwant %s", cue, got, want)
		}
	}
}

func TestTrimDocsOnAKind(t *testing.T) {
	api, findings := loadtest.Load(t, strings.Replace(loadtest.Thing("// A is a field.\na?: string"), "api.#Resource", "api.#Resource\n@trimDocs(below)", 1))
	if findings.Failed() {
		t.Fatal(findings)
	}
	root := structural.New(structural.Options{}).Root(api.Resources[0].Versions[0])
	if got := model.ValueOf(root.Properties); strings.Contains(string(got), "description") {
		t.Errorf("a description is left in %s", got)
	}
}

func TestVerbatimCannotRewriteABranch(t *testing.T) {
	for _, field := range []string{
		`string & matchN(0, [strings.MinRunes(3)]) @verbatim({not: {minLength: 9}})`,
		`{a?: bool, b?: bool, matchN(0, [{a!: _}])} @verbatim({not: {required: ["b"]}})`,
	} {
		if _, findings := loadtest.Load(t, loadtest.Thing("f?: "+field)); !strings.Contains(fmt.Sprint(findings), "@verbatim cannot set not") {
			t.Errorf("%s: got %v", field, findings)
		}
	}
}

func TestLogicFindsRoom(t *testing.T) {
	logic := func(op model.LogicOp, pattern string) model.Logic {
		return model.Logic{Op: op, Branches: []*model.Constraints{{Patterns: []string{pattern}}}}
	}
	got := structural.Node(&model.Type{Shape: model.IntOrString{}, Constraints: &model.Constraints{Logic: []model.Logic{
		logic(model.AnyOf, "a"), logic(model.Not, "b"), logic(model.Not, "c"), logic(model.AllOf, "d"),
	}}})
	const want = `{"allOf":[{"anyOf":[{"type":"integer"},{"type":"string"}]},{"pattern":"d"},{"not":{"pattern":"c"}}],` +
		`"anyOf":[{"pattern":"a"}],"not":{"pattern":"b"},"x-kubernetes-int-or-string":true}`
	if model.ValueOf(got) != want {
		t.Errorf(" got %s\nwant %s", model.ValueOf(got), want)
	}
}

// nested returns an API of structs, each of which has the next in all its fields.
func nested(levels, fields int, doc string) *model.API {
	pkg := &model.Package{}
	t := &model.Type{Shape: model.Bool{}, Constraints: &model.Constraints{}, Notes: model.Notes{Doc: doc}}
	for level := range levels {
		s := &model.Struct{}
		for i := range fields {
			s.Fields = append(s.Fields, &model.Field{Name: fmt.Sprint(i), Type: t})
		}
		def := &model.Def{Name: fmt.Sprint("L", level), Pos: diag.Pos{File: "a.cue", Line: level + 1}}
		t = &model.Type{Def: def, Shape: s, Constraints: &model.Constraints{}}
		def.Type = t
		pkg.Defs = append(pkg.Defs, def)
	}
	return &model.API{Packages: []*model.Package{pkg}}
}

func TestCheckSize(t *testing.T) {
	if findings := structural.CheckSize(nested(16, 2, "")); findings != nil {
		t.Errorf("below the limits: %v", findings)
	}
	for want, api := range map[string]*model.API{
		"a.cue:17: #L16 is past the limit of 200000 schema nodes":     nested(100, 2, ""),
		"a.cue:6: #L5 is past the limit of 64 MiB of text":            nested(10, 2, strings.Repeat("x", 1<<20)),
		"a.cue:250: #L249 is past the limit of 250 levels of nesting": nested(300, 1, ""),
	} {
		if findings := structural.CheckSize(api); len(findings) != 1 || !strings.HasPrefix(findings[0].String(), want) {
			t.Errorf("got %v, want %s", findings, want)
		}
	}
}

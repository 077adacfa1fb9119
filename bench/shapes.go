package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// A shape is a way for one kind to grow.
type shape struct {
	name string
	// few is the smaller of the two sizes.
	few int
	// declarations returns CUE that declares #Spec.
	declarations func(n int) string
}

// Each has its number in its text, so that no work on one part serves another.
var shapes = []shape{
	{"alternatives of a union", 12, func(n int) string {
		return "#Spec: " + repeat(n, `{type!: "T%[1]d", t%[1]d!: {size!: int32 & >=0 & <=%[1]d}}`, " | ")
	}},
	{"fields with a pattern", 150, func(n int) string { return specOf(n, `f%[1]d!: =~"^[a-z]+-%[1]d$"`) }},
	{"immutable fields", 200, func(n int) string { return specOf(n, `f%d?: int32 @immutable()`) }},
	{"unions", 20, func(n int) string { return specOf(n, `f%[1]d!: {a%[1]d!: int32} | {b%[1]d!: string}`) }},
	{"rounds of for", 300, func(n int) string {
		return fmt.Sprintf("import \"list\"\n#Spec: {for i in list.Range(0, %d, 1) {\"f\\(i)\"?: int32 & <=i}}", n)
	}},
	{"uses of a parameter", 200, func(n int) string {
		return specOf(n, `f%[1]d?: #Range & {_max: %[1]d}`) + "\n#Range: {_max: int, low?: int32 & <=_max, high?: int32 & <=_max}"
	}},
}

// repeat joins format for each number from 1 to n.
func repeat(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i+1)
	}
	return strings.Join(parts, separator)
}

func specOf(n int, field string) string { return "#Spec: {\n" + repeat(n, field, "\n") + "\n}" }

const shapeKind = `package v1

import "apigen.dev/api"

apigen: api.#Package & {group: "scale.example.com"}

#Thing: {
	api.#Resource
	spec!: #Spec
}
`

func (l *lab) generateShape(s shape, n int) (contestant, error) {
	dir := filepath.Join(l.dir, fmt.Sprint(strings.ReplaceAll(s.name, " ", "-"), "-", n))
	return l.generate(fmt.Sprint(n, " ", s.name), dir), writeFiles(dir, map[string][]byte{
		"go.mod":           []byte(scaleModule),
		"api/v1/thing.cue": []byte(shapeKind),
		"api/v1/spec.cue":  []byte("package v1\n" + s.declarations(n) + "\n"),
	})
}

const hugeCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.scale.example.com},
spec: {group: scale.example.com, scope: Namespaced, names: {kind: Thing, plural: things}, versions: [{name: v1, served: true,
storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%s}}}}}}]}}
`

// refuseCRD writes a CRD in flow YAML that has more fields than import takes.
func (l *lab) refuseCRD(n int) (contestant, error) {
	dir := filepath.Join(l.dir, fmt.Sprint("crd-", n))
	c := contestant{name: fmt.Sprintf("refusing a CRD of %d fields", n), dir: dir, args: []string{l.program("apigen"), "import", "crd", "crd.yaml"}, refusal: "[limit]"}
	return c, writeFiles(dir, map[string][]byte{"crd.yaml": fmt.Appendf(nil, hugeCRD, repeat(n, "f%d: {type: string}", ", "))})
}

func (l *lab) compareShapes() error {
	for _, s := range shapes {
		if err := l.compareTenfold(s.few, func(n int) (contestant, error) { return l.generateShape(s, n) }); err != nil {
			return err
		}
	}
	return l.compareTenfold(30_000, l.refuseCRD)
}

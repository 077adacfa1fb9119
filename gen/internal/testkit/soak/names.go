package soak

import (
	"fmt"
	"slices"
	"strings"
)

// Names that mean something to Go, to a file system, or to the code that apigen writes.
var (
	awkwardGroups = strings.Fields(`aux con nul com1 client apply fake crds scalar check wire cel pattern go type fmt in old
		main testdata 1x a-b meta core errors context time typed rest name config schema runtime field conversion`)
	awkwardVersions = strings.Fields("v1 v1 v2beta1 conversion client apply fake main internal type init aux in string len schema v1-x")
	awkwardTypes    = strings.Fields(`Client List Interface Status Scheme GroupVersion Parse Resource Object Fake Lister Informer New
		Default Validate Equal DeepCopy TypeMeta ObjectMeta Kind Name Spec Items Extract Apply Config GetName Convert Handler
		SchemeBuilder Thing ThingList ThingSpec ParseThing ExtractThing ThingApplyConfiguration ThingLister A GetA in string`)
	awkwardFields = strings.Fields(`a getA name namespace labels uid getName setName getObjectKind getLabels deepCopy deepCopyObject default
		validate validateUpdate equal string marshalJSON typeMeta objectMeta items withName withA unknownFields specAbsent status
		getSpec getStatus isApplyConfiguration client list kind type func A a_ Spec isZero`)
)

// NamedSettings is the apigen.cue for the groups of Named. It turns on all that declares Go names.
const NamedSettings = `go: {client: true, applyConfigurations: true, embedCRDs: true, getters: true, equal: true, validate: true, parsers: true, markers: true}
conversion: webhook: url: "https://example.com/convert"
openapi: enabled: false
jsonschema: enabled: false
docs: enabled: false
`

// Named returns one API group as a txtar archive, in the folder api/seedN. Its types are plain, and all its
// names are awkward. apigen must refuse it at a line, or write Go that compiles.
func Named(seed uint64) string {
	n := namer{dice: newDice(seed)}
	kind := n.typeName(true)
	body := fmt.Sprintf("#%s: {\n\tapi.#Resource\n\tspec%s: %s\n%s%s}\n", kind, n.oneOf("!", "?"), n.object(1),
		n.maybe(50, "\tstatus?: {ready!: bool}\n"), n.maybe(40, n.members(1, "spec", "status", "kind")))
	body += strings.Join(n.definitions, "")
	group := fmt.Sprintf("%s.seed%d.example.com", pick(n.dice, awkwardGroups), seed)
	versions := []string{pick(n.dice, awkwardVersions)}
	if n.percent(30) {
		versions = append(versions, "v3")
	}
	var archive strings.Builder
	for i, version := range versions {
		fmt.Fprintf(&archive, "-- api/seed%d/p%d/api.cue --\npackage p%[2]d\nimport \"apigen.dev/api\"\n", seed, i)
		fmt.Fprintf(&archive, "apigen: api.#Package & {group: %q, version: %q, resources: %s: storage: %t}\n", group, version, kind, i == 0)
		archive.WriteString(strings.Replace(body, "api.#Resource\n", "api.#Resource\n"+strings.Repeat("\tadded?: bool\n", i), 1))
	}
	return archive.String()
}

type namer struct {
	dice
	types, definitions []string
}

func (n *namer) typeName(exported bool) string {
	for {
		if name := pick(n.dice, awkwardTypes); !slices.Contains(n.types, name) && (!exported || name[0] < 'a') {
			n.types = append(n.types, name)
			return name
		}
	}
}

func (n *namer) define(cue string) string {
	name := "#" + n.typeName(false)
	n.definitions = append(n.definitions, name+": "+cue+"\n")
	return name
}

func (n *namer) object(depth int) string {
	return "{\n" + n.members(depth) + n.maybe(10, "...\n") + "}"
}

// members writes fields with other names than the taken ones, and may embed some.
func (n *namer) members(depth int, taken ...string) string {
	field := func() string {
		for {
			if name := pick(n.dice, awkwardFields); !slices.Contains(taken, name) {
				taken = append(taken, name)
				return fmt.Sprintf("\t%q%s\n", name, n.value(depth))
			}
		}
	}
	text := field() + field()
	if n.percent(40) {
		shared := n.maybe(30, field())
		for range 1 + n.IntN(2) {
			text += "\t" + n.define("{\n"+field()+shared+"}") + "\n"
		}
		text += "\t@go(embed=true)\n"
	}
	return text
}

// value writes what follows the name of a field.
func (n *namer) value(depth int) string {
	switch roll := n.IntN(100); {
	case depth > 2 || roll < 45 || len(n.types) > len(awkwardTypes)/2:
		return n.oneOf(`?: =~"^a"`, ": int32 | *1", "!: bool", `?: "Values" | "List"`, `?: int32 @cel("self != 1")`, "?: api.#GoDuration")
	case roll < 60:
		return "?: " + n.define(n.oneOf(`"Values" | "List" | ""`, `=~"^a"`, "[...string]"))
	case roll < 80:
		return "?: " + n.oneOf("", "[string]: ") + n.define(n.object(depth+1))
	}
	return "?: " + n.object(depth+1)
}

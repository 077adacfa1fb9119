// Package converttest gives tests a kind in several versions.
package converttest

import "fmt"

// Project returns an archive with the kind Thing in v1, v2 and so on, each with the given fields in
// its spec. The last version is stored.
func Project(settings string, specs ...string) string {
	archive := "-- apigen.cue --\n" + settings + "\n"
	for i, spec := range specs {
		archive += fmt.Sprintf(`-- v%[1]d/thing.cue --
package v%[1]d
import "apigen.dev/api"
apigen: api.#Package & {group: "demo.example.com", resources: Thing: storage: %t}
#Thing: {api.#Resource, spec!: {%s}}
`, i+1, i == len(specs)-1, spec)
	}
	return archive
}

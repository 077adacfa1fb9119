package sdk

import (
	"maps"
	"slices"
	"testing"
)

// life is what every client prints. The programs compile only if a duration is a string and the
// values of enums have the names that they use. A finalizer holds the object, so that deleting it
// returns the object and not a Status.
const life = `created 30s Forbid 30d 0
refused 409 AlreadyExists
read 1d12h 1.4.0 /var/backups After 8080
listed 1
patched Replace 1.5h
status 3
deleting Backup
gone 404
`

func TestClients(t *testing.T) {
	server := serve(t)
	for _, name := range slices.Sorted(maps.Keys(generators)) {
		t.Run(name, func(t *testing.T) {
			dir := fresh(t, name)
			generators[name](t, out+"/openapi", dir)
			var got string
			switch program := "./testdata/clients/" + name; name {
			case "python":
				got = run(t, "python3", program+"/main.py", dir, server)
			case "openapi-typescript", "hey-api":
				typeCheck(t, program+"/main.ts")
				got = node(t, "_generated/js/"+program+"/main.js", server)
			default:
				got = run(t, "go", "run", program, server)
			}
			if got != life {
				t.Errorf("got\n%swant\n%s", got, life)
			}
		})
	}
}

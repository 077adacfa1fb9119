// Apigen generates Go types, CRDs, OpenAPI and Swagger from Kubernetes APIs written in CUE.
//
// This package holds flags, printing and exit codes, with one file for each command. The work is
// done in apigen.dev/apigen/gen. Run "apigen help" for usage.
package main

import (
	"os"
	"runtime/debug"
)

func main() {
	// Nearly all that a run keeps is alive to its end, so each collection marks it again for little gain.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

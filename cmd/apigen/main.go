// Apigen generates Go types, CRDs, OpenAPI and Swagger from Kubernetes APIs written in CUE.
//
// This package holds flags, printing and exit codes, with one file for each command. The work is
// done in apigen.dev/apigen/gen. Run "apigen help" for usage.
package main

import "os"

func main() {
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

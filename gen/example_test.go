package gen_test

import (
	"fmt"
	"log"
	"os"

	"apigen.dev/apigen/gen"
)

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if _, _, err := gen.Init(dir, gen.InitOptions{Group: "backup.example.com", Kind: "Backup"}); err != nil {
		log.Panic(err)
	}

	output, findings, err := gen.Generate(dir)
	if err != nil || findings.Failed() {
		log.Panic(findings, err)
	}
	changes, findings, err := output.Write()
	if err != nil || findings.Failed() {
		log.Panic(findings, err)
	}
	fmt.Println(changes.Created[0])
	// Output: out/crd/backup.example.com_backups.yaml
}

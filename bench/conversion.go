package main

import (
	"bytes"
	"fmt"

	"golang.org/x/tools/benchmark/parse"
)

// compareConversions runs the benchmarks of examples/backup, which report processor time.
func (l *lab) compareConversions() error {
	const dir = "../examples/backup"
	if _, err := execute(dir, "go", "test", "-c", "-o", l.program("backup.test")); err != nil {
		return err
	}
	var report bytes.Buffer
	for range l.rounds {
		round, err := execute(dir, l.program("backup.test"), "-test.run=^$", "-test.bench=.", "-test.benchtime=500ms", "-test.cpu=1")
		if err != nil {
			return err
		}
		report.Write(round.stdout)
	}
	samples, err := parse.ParseSet(&report)
	if err != nil {
		return err
	}
	microseconds := func(benchmark string) float64 {
		return median(samples["Benchmark"+benchmark], func(b *parse.Benchmark) float64 { return b.NsPerOp / 1000 })
	}
	printHeading("Conversion of examples/backup/manifests/valid/full.yaml")
	for _, way := range [][2]string{{"There", "v1 to v1alpha1"}, {"Back", "that, with its annotations, to v1"}} {
		plain := microseconds("JSON" + way[0])
		fmt.Printf("  %s\n  %-34s %8.2f µs of CPU\n", way[1], "JSON encode and decode", plain)
		printRatio("Go function", microseconds("Typed"+way[0])/plain, "4x or less")
		printRatio("webhook", microseconds("Webhook"+way[0])/plain, "4x or less")
	}
	return nil
}

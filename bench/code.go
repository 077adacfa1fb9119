package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/benchmark/parse"
)

// routeExample is a file of the Gateway API's module.
const routeExample = "examples/standard/basic-http.yaml"

// realRoute returns the HTTPRoute in routeExample. The project in dir requires its module.
func realRoute(dir string) ([]byte, error) {
	module, err := execute(dir, "go", "list", "-m", "-f", "{{.Dir}}", gateway.module)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module.stdout)), routeExample))
	if err != nil {
		return nil, err
	}
	for document := range bytes.SplitSeq(text, []byte("\n---\n")) {
		if bytes.Contains(document, []byte("\nkind: HTTPRoute\n")) {
			return document, nil
		}
	}
	return nil, fmt.Errorf("%s has no HTTPRoute", routeExample)
}

// compareGeneratedCode runs the benchmarks of testdata/route_test.go on the Go that apigen generates.
func (l *lab) compareGeneratedCode() error {
	dir, err := l.buildRouteBenchmarks()
	if err != nil {
		return err
	}
	var report bytes.Buffer
	for range l.rounds {
		round, err := execute(dir, l.program("route.test"), "-test.bench=.", "-test.benchmem", "-test.benchtime=200ms", "-test.cpu=1")
		if err != nil {
			return err
		}
		report.Write(round.stdout)
	}
	samples, err := parse.ParseSet(&report)
	if err != nil {
		return err
	}
	nanoseconds := func(label, benchmark string) float64 {
		runs := samples["Benchmark"+benchmark]
		time := median(runs, func(b *parse.Benchmark) float64 { return b.NsPerOp })
		allocations := median(runs, func(b *parse.Benchmark) float64 { return float64(b.AllocsPerOp) })
		fmt.Printf("  %-34s %8.2f µs %7.0f allocations\n", label, time/1000, allocations)
		return time
	}
	printHeading("The HTTPRoute of " + routeExample)
	own := nanoseconds("generated Validate", "GeneratedValidate")
	printRatio("speed against the server's code", nanoseconds("the server's code", "ServerValidate")/own, "20x or more")
	own = nanoseconds("generated Parse, on JSON", "GeneratedParse")
	printRatio("time against json.Unmarshal", own/nanoseconds("json.Unmarshal", "Unmarshal"), "3x or less")
	own = nanoseconds("generated DeepCopy", "GeneratedDeepCopy")
	printRatio("speed against controller-gen's", nanoseconds("controller-gen's DeepCopy", "UpstreamDeepCopy")/own, "level")
	return nil
}

func (l *lab) buildRouteBenchmarks() (string, error) {
	dir, err := l.project(gateway)
	if err != nil {
		return "", err
	}
	route, err := realRoute(dir)
	if err != nil {
		return "", err
	}
	if err := writeFile(filepath.Join(dir, "route.yaml"), route); err != nil {
		return "", err
	}
	if err := copyFile(filepath.Join(dir, "route_test.go"), "testdata/route_test.go"); err != nil {
		return "", err
	}
	if _, err := l.generate("", dir).run(); err != nil {
		return "", err
	}
	_, err = execute(dir, "go", "test", "-mod=mod", "-c", "-o", l.program("route.test"))
	return dir, err
}

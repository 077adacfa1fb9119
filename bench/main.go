// Bench measures apigen side by side with the tools and the code that it replaces.
//
// Times on one machine vary from minute to minute, so the contestants of each comparison take turns,
// and what counts is the ratio of their medians. The real APIs are imported from their modules into a
// scratch folder at each run. Run it from this folder, on Linux or macOS.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A lab is the scratch folder, with the programs under test.
type lab struct {
	dir    string
	rounds int
	// imported are the folders of the APIs that have been imported so far, by name.
	imported map[string]string
}

type part struct {
	name string
	run  func(*lab) error
}

var parts = []part{
	{"generate", (*lab).compareGenerators},
	{"code", (*lab).compareGeneratedCode},
	{"conversion", (*lab).compareConversions},
	{"scale", (*lab).compareSizes},
	{"shapes", (*lab).compareShapes},
}

func main() {
	rounds := flag.Int("rounds", 5, "how often each contestant runs")
	only := flag.String("only", "generate,code,conversion,scale,shapes", "the `parts` to run")
	keep := flag.Bool("keep", false, "keep the scratch folder, to profile in it")
	flag.Parse()
	if err := run(*rounds, strings.Split(*only, ","), *keep); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(rounds int, only []string, keep bool) error {
	if rounds < 1 {
		return fmt.Errorf("-rounds is %d, and must be at least 1", rounds)
	}
	for _, name := range only {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == name }) {
			return fmt.Errorf("there is no part %q; choose among generate, code, conversion, scale and shapes", name)
		}
	}
	dir, err := os.MkdirTemp("", "apigen-bench-")
	if err != nil {
		return err
	}
	if keep {
		fmt.Println("Scratch folder:", dir)
	} else {
		defer func() { _ = os.RemoveAll(dir) }()
	}
	l := &lab{dir, rounds, map[string]string{}}
	if err := l.build(); err != nil {
		return err
	}
	fmt.Printf("%s, %s/%s, %d processors, medians of %d rounds\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), rounds)
	for _, p := range parts {
		if slices.Contains(only, p.name) {
			if err := p.run(l); err != nil {
				return err
			}
		}
	}
	return nil
}

// build compiles apigen and the peers, so that no run pays for the go command that starts it.
func (l *lab) build() error {
	bin := l.program("") + string(filepath.Separator)
	if _, err := execute("..", "go", "build", "-o", bin, "./cmd/apigen"); err != nil {
		return err
	}
	_, err := execute(".", "go", "build", "-o", bin, "tool")
	return err
}

func (l *lab) program(name string) string { return filepath.Join(l.dir, "bin", name) }

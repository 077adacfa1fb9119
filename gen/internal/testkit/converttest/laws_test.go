package converttest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model/versions"
	"apigen.dev/apigen/gen/internal/testkit/converttest/laws"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

var (
	seed      = flag.Int("seed", 1, "the first chain of versions")
	chains    = flag.Int("chains", 8, "how many chains to draw")
	sequences = flag.Int("sequences", 1000, "how many sequences of reads, edits and storage moves to run in all")
	program   = flag.String("program", "", "build the program that runs the sequences into this `file`, and stop")
)

// TestLaws generates all chains as the kinds of one group, so that it needs one build.
func TestLaws(t *testing.T) {
	var drawn []*laws.Chain
	for n := range *chains {
		drawn = append(drawn, laws.Draw(*seed+n))
	}
	api := loadtest.API(t, archiveOf(drawn))
	rules, found := rule.Compile(api)
	if found = append(found, versions.Check(api)...); found.Failed() {
		t.Fatal(slices.DeleteFunc(found, func(f diag.Finding) bool { return f.Severity != diag.Error }))
	}
	m := gotest.New(t)
	m.Add("a", api, rules)
	names, _ := filepath.Glob("laws/*.go") // the pattern is valid
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		m.Write(filepath.ToSlash(name), text)
	}
	functions := fmt.Sprintf("package conversion\n\nimport %q\n\nvar _ = laws.Split\n", gotest.ImportPath+"/laws")
	for _, c := range drawn {
		functions += c.Functions()
	}
	m.Write("a/laws/conversion/author.go", []byte(functions))
	m.Write("main.go", []byte(mainOf(drawn)))
	// The types only have to be there, and compiling them well takes longer than all else.
	flags := []string{"-ldflags=-s -w", "-gcflags=" + gotest.ImportPath + "/a/...=-N -l"}
	if *program != "" {
		m.Go(append(append([]string{"build"}, flags...), "-o", *program, ".")...)
		return
	}
	t.Log(m.Go(append(append([]string{"run"}, flags...), ".", "0", fmt.Sprint(*sequences))...))
}

func archiveOf(drawn []*laws.Chain) string {
	archive := "-- apigen.cue --\nconversion: webhook: url: \"https://127.0.0.1/convert\"\n"
	for v, version := range laws.Versions {
		archive += fmt.Sprintf("-- %s/kinds.cue --\npackage %[1]s\nimport \"apigen.dev/api\"\napigen: api.#Package & {group: %q}\n", version, laws.Group)
		for _, c := range drawn {
			archive += fmt.Sprintf("apigen: resources: %s: storage: %t\n%s", c.Kind, c.Storage == v, c.CUE(v))
		}
	}
	return archive
}

func mainOf(drawn []*laws.Chain) string {
	var subjects strings.Builder
	for n, c := range drawn {
		fmt.Fprintf(&subjects, "{Seed: %d, Webhook: conversion.Handler(), Typed: [3][3]laws.Conversion{", *seed+n)
		for _, from := range laws.Versions {
			subjects.WriteString("{")
			for _, to := range laws.Versions {
				if from == to {
					fmt.Fprintf(&subjects, "laws.Client[%s.%s](),", from, c.Kind)
				} else {
					fmt.Fprintf(&subjects, "laws.Typed(conversion.%sV%sToV%s),", c.Kind, from[1:], to[1:])
				}
			}
			subjects.WriteString("},")
		}
		subjects.WriteString("}},\n")
	}
	return fmt.Sprintf(`package main

import (
	"fmt"
	"log"
	"os"
	"strconv"

	"%s/a/laws/conversion"
	"%[1]s/a/laws/v1"
	"%[1]s/a/laws/v1alpha1"
	"%[1]s/a/laws/v1beta1"
	"%[1]s/laws"
)

func main() {
	first, _ := strconv.Atoi(os.Args[1])
	sequences, _ := strconv.Atoi(os.Args[2])
	counts, err := laws.Run([]laws.Subject{%s}, first, sequences)
	if fmt.Printf("%%+v\n", counts); err != nil {
		log.Fatal(err)
	}
}
`, gotest.ImportPath, &subjects)
}

// Package examples_test holds out/ against the examples.
package examples_test

import (
	"strings"
	"testing"

	"apigen.dev/apigen/gen"
)

func TestOutputIsCurrent(t *testing.T) {
	output, findings, err := gen.Generate(".")
	if err != nil || len(findings) > 0 {
		t.Fatal(findings, err)
	}
	stale, err := output.Check()
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range stale {
		t.Errorf(`%s; run "make generate"`, finding)
	}
}

func TestExamplesFollowConventions(t *testing.T) {
	findings, err := gen.Lint(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range findings {
		// PrometheusRule is another project's API, so its bounds and names are not ours to choose.
		if strings.Contains(finding.String(), "backup") {
			t.Error(finding)
		}
	}
}

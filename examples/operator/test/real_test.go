//go:build e2e

package test

import (
	"testing"

	"k8s.io/client-go/rest"

	"apigen.dev/apigen/examples/testcluster"
)

func startServer(t *testing.T) *rest.Config { return testcluster.Start(t).Config }

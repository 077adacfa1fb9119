package rule

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"
)

// A cluster is the minor version of a Kubernetes release.
type cluster uint

const (
	withOptionalOldSelf cluster = 30
	// withBareKeywords reads self.namespace as self.__namespace__.
	withBareKeywords cluster = 32
	withSemver       cluster = 34
	defaultCluster   cluster = 32
	newestCluster    cluster = 37
)

func clusterOf(setting string) cluster {
	v, err := version.ParseGeneric(setting)
	if err != nil {
		return defaultCluster // load has reported it
	}
	return cluster(v.Minor())
}

func (c cluster) String() string { return fmt.Sprintf("1.%d", uint(c)) }

// base returns what the cluster offers to new rules. It is the previous release's environment,
// since a server must be able to roll back.
func (c cluster) base() *environment.EnvSet {
	return environment.MustBaseEnvSet(version.MajorMinor(1, uint(c)-1))
}

// lacks ends a sentence about something that came with a later release.
func (c cluster) lacks(needed cluster) string {
	return fmt.Sprintf("needs Kubernetes %s, but the project supports %s; set kubernetes: \"%[1]s\" in apigen.cue", needed, c)
}

package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set with -ldflags "-X main.version=v1.2.3". Otherwise Go's own record of the build says.
var version string

func newVersionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print which build of apigen this is",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintln(a.stdout, describeBuild())
			return err
		},
	}
}

// describeBuild returns a line such as "apigen v1.2.3 (commit 0123456789ab, go1.26.0, linux/amd64)".
func describeBuild() string {
	var recorded, commit string
	if info, ok := debug.ReadBuildInfo(); ok {
		if info.Main.Version != "(devel)" {
			recorded = info.Main.Version
		}
		vcs := map[string]string{}
		for _, s := range info.Settings {
			vcs[s.Key] = s.Value
		}
		if vcs["vcs.modified"] == "true" {
			commit = fmt.Sprintf("commit %.12s with changes, ", vcs["vcs.revision"])
		} else if vcs["vcs.revision"] != "" {
			commit = fmt.Sprintf("commit %.12s, ", vcs["vcs.revision"])
		}
	}
	return fmt.Sprintf("apigen %s (%s%s, %s/%s)",
		cmp.Or(version, recorded, "devel"), commit, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

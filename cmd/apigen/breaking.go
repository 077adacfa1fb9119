package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

func newBreakingCommand(a *app) *cobra.Command {
	var against string
	cmd := &cobra.Command{
		Use:   "breaking --against DIR|GIT-REF",
		Short: "Find changes that hurt stored objects, API clients or Go callers",
		Long: `Compare the API with an earlier revision: a project in another folder, or this one at a git ref.
Reading a ref leaves the work tree as it is.

A break is an error and exits with 1. A risk, such as a new enum value, is a warning. Each finding
ends with the entry that accepts it under breaking.accept in apigen.cue.`,
		Example: `  apigen breaking --against v1.4.0
  apigen breaking --against origin/main --format github
  apigen breaking --against ../released`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if against == "" {
				return errors.New("say what to compare with: --against takes a folder or a git ref, such as the last release's tag")
			}
			findings, accepted, err := gen.Breaking(".", against)
			if err != nil {
				return err
			}
			return a.report(findings, breakingSummary(findings, against, accepted))
		},
	}
	cmd.Flags().StringVar(&against, "against", "", "the earlier revision: a folder or a git ref")
	a.addFormatFlag(cmd)
	return cmd
}

func breakingSummary(findings gen.Findings, against string, accepted int) string {
	switch {
	case accepted == 0 && findings.Failed():
		return ""
	case accepted == 0:
		return "nothing breaks since " + against
	case findings.Failed():
		return fmt.Sprintf("%d accepted", accepted)
	}
	return fmt.Sprintf("%d accepted; nothing else breaks since %s", accepted, against)
}

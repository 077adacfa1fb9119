package main

import (
	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

func newLintCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint",
		Short: "Check the API against Kubernetes' conventions",
		Long: `Check the project's own types against Kubernetes' API conventions: descriptions, limits on strings,
lists and maps, list types, names, conditions, and integers that JavaScript cannot hold.

An error exits with 1, and a warning does not. To switch a rule off, list its id in apigen.cue:

  lint: disable: ["enum-name"]`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			findings, err := gen.Lint(".")
			if err != nil {
				return err
			}
			return a.report(findings, "")
		},
	}
	a.addFormatFlag(cmd)
	return cmd
}

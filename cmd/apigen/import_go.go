package main

import (
	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

func newImportGoCommand(a *app) *cobra.Command {
	var options gen.ImportGoOptions
	cmd := &cobra.Command{
		Use:   "go PACKAGE...",
		Short: "Write CUE for Go types with kubebuilder markers",
		Long: `Import go writes CUE under api/ that generates the CRDs which controller-gen makes of the packages,
and Go types with the same names and layout. It reports where the CRDs differ, and what the generated Go
will lack, such as methods.

With --bind the CUE refers to the existing Go types, and none is generated. Kubernetes' own packages
then replace apigen's bindings in this project.

It runs the go command, so the packages have to compile in the current module. After an error it has
written nothing.`,
		Example: `  apigen import go ./api/...
  apigen import go --bind sigs.k8s.io/gateway-api/apis/v1
  apigen import go --bind k8s.io/api/...`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, packages []string) error {
			options.Packages = packages
			changes, findings, err := gen.ImportGo(".", options)
			if err != nil {
				return err
			}
			return a.report(findings, describeImport(changes, findings))
		},
	}
	cmd.Flags().BoolVar(&options.Bind, "bind", false, "refer to the existing Go types, and generate none")
	cmd.Flags().BoolVar(&options.Force, "force", false, "overwrite files that exist")
	a.addFormatFlag(cmd)
	return cmd
}

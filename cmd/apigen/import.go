package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

func newImportCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import",
		Short: "Write the CUE for an API that exists",
	}
	cmd.AddCommand(newImportCRDCommand(a), newImportGoCommand(a))
	return cmd
}

func newImportCRDCommand(a *app) *cobra.Command {
	var options gen.ImportCRDsOptions
	cmd := &cobra.Command{
		Use:   "crd FILE|DIR|-...",
		Short: "Write CUE that generates the given CRDs",
		Long: `Import crd writes CUE under api/ that generates the given CustomResourceDefinitions, with no edits.

It reads YAML and JSON, with several documents or a List, from files, from folders at any depth, and
for "-" from standard input. Import the CRDs of a group together, so that they share their types.

Before it writes, it generates from the CUE and reports each difference from the originals. After an
error it has written nothing.`,
		Example: `  apigen import crd config/crd/bases
  helm template --include-crds . | apigen import crd -
  kubectl get crd backups.example.com -o yaml | apigen import crd -`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			options.Paths, options.Stdin = paths, a.stdin
			changes, findings, err := gen.ImportCRDs(".", options)
			if err != nil {
				return err
			}
			return a.report(findings, describeImport(changes, findings))
		},
	}
	cmd.Flags().BoolVar(&options.Force, "force", false, "overwrite files that exist")
	a.addFormatFlag(cmd)
	return cmd
}

// describeImport returns a text such as "wrote 12 files to api/v1, api/v1beta1".
func describeImport(changes gen.Changes, findings gen.Findings) string {
	if findings.Failed() {
		return "nothing was written"
	}
	var dirs []string
	count := 0
	for _, name := range slices.Concat(changes.Created, changes.Updated) {
		if strings.Contains(name, "cue.mod/") && !strings.Contains(name, "cue.mod/usr/") || name == "apigen.cue" || name == "go.mod" {
			continue
		}
		count++
		if dir := relative(".", filepath.Join(changes.Root, filepath.Dir(name))); !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	if count == 0 {
		return "the CUE is up to date"
	}
	if len(dirs) > 5 {
		dirs = []string{plural(len(dirs), "folder")}
	}
	text := "wrote " + plural(count, "file") + " to " + strings.Join(dirs, ", ")
	if slices.Contains(changes.Updated, "go.mod") {
		text += "; added k8s.io/apimachinery to go.mod"
	}
	return text
}

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

func newInitCommand(a *app) *cobra.Command {
	var options gen.InitOptions
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Start a project, or refresh the vocabulary of an existing one",
		Long: `Init starts a project in the current folder, with settings and a small API that generates as it stands.
A go.mod here that lacks k8s.io/apimachinery gets a release of it that the module's Go can build.

It also writes apigen's vocabulary to cue.mod/gen/apigen.dev, where "cue vet" and "cue lsp" find it.
In an existing project it only refreshes that copy, so run it again after upgrading apigen. It
overwrites no other file.`,
		Example: `  apigen init
  apigen init --group backup.example.com --kind Backup`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			changes, started, err := gen.Init(".", options)
			if err != nil {
				return err
			}
			_, _ = fmt.Fprintln(a.stderr, describeInit(changes, started, options))
			return nil
		},
	}
	cmd.Flags().StringVar(&options.Group, "group", "", `the API group of a new project (default "demo.example.com")`)
	cmd.Flags().StringVar(&options.Kind, "kind", "", `the first kind of a new project (default "Widget")`)
	return cmd
}

func describeInit(changes gen.Changes, started bool, options gen.InitOptions) string {
	var lines []string
	for _, name := range changes.Created {
		if !strings.Contains(name, "cue.mod/gen/") { // too many to list
			lines = append(lines, "created "+relative(".", filepath.Join(changes.Root, name)))
		}
	}
	if slices.Contains(changes.Updated, "go.mod") {
		lines = append(lines, "added k8s.io/apimachinery to go.mod")
	}
	if started {
		return strings.Join(append(lines, `edit the API, then run "apigen generate"`), "\n")
	}
	if options != (gen.InitOptions{}) {
		lines = append(lines, "a project exists already, so --group and --kind were not used")
	}
	state := "is up to date"
	if len(changes.Created)+len(changes.Updated)+len(changes.Removed) > 0 {
		state = "was refreshed"
	}
	return strings.Join(append(lines, fmt.Sprintf("the vocabulary of the project in %s %s", changes.Root, state)), "\n")
}

package main

import (
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

func newImportGoCommand(a *app) *cobra.Command {
	var options gen.ImportGoOptions
	cmd := &cobra.Command{
		Use:   "go PACKAGE...",
		Short: "Write CUE for Go types with kubebuilder markers",
		Long: `Import go writes CUE that generates the CRDs which controller-gen makes of the packages, and Go types
with the same names and layout.

With --in-place it moves the packages to CUE where they are. It writes the CUE and apigen.cue, takes
the generated declarations out of your Go files, and generates. Before it touches a file, it checks
that the module will compile, that its Go API stays compatible, and that its CRDs give the same verdicts.

Otherwise the CUE goes under api/ and your Go stays as it is. With --bind the CUE refers to the existing
Go types, and none is generated. Kubernetes' own packages then replace apigen's bindings in this project.

It runs the go command, so the packages have to compile. After an error it has written nothing.`,
		Example: `  apigen import go --in-place ./api/...
  apigen import go --in-place --dry-run ./api/...
  apigen import go --bind sigs.k8s.io/gateway-api/apis/v1
  apigen import go --bind k8s.io/api/...`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, packages []string) error {
			progress := &progress{app: a, eager: options.InPlace}
			options.Packages, options.Progress = packages, progress.start
			changes, findings, err := gen.ImportGo(".", options)
			progress.stop()
			switch {
			case err != nil:
				return err
			case !options.InPlace || findings.Failed():
				return a.report(findings, describeImport(changes, findings))
			case options.DryRun:
				a.printPlan(changes)
				return a.report(findings, "all checks pass, and nothing was written: the move would leave "+describeMove(changes))
			}
			return a.report(findings, "moved to CUE, with "+describeMove(changes))
		},
	}
	cmd.Flags().BoolVar(&options.InPlace, "in-place", false, "move the packages to CUE where they are")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "with --in-place: check the move and list its changes, and write nothing")
	cmd.Flags().BoolVar(&options.Bind, "bind", false, "refer to the existing Go types, and generate none")
	cmd.Flags().BoolVar(&options.Force, "force", false, "overwrite files that exist, even with uncommitted changes")
	cmd.MarkFlagsMutuallyExclusive("in-place", "bind")
	a.addFormatFlag(cmd)
	return cmd
}

func describeMove(changes gen.Changes) string {
	return fmt.Sprintf("%s created, %d changed and %d removed", plural(len(changes.Created), "file"), len(changes.Updated), len(changes.Removed))
}

// printPlan lists the changes. Standard output is for the findings in the formats that programs read.
func (a *app) printPlan(changes gen.Changes) {
	out := a.stdout
	if a.format != formatText {
		out = a.stderr
	}
	for i, names := range [][]string{changes.Updated, changes.Removed, changes.Created} {
		for _, name := range names {
			_, _ = fmt.Fprintln(out, []string{"change", "remove", "create"}[i], printable(relative(".", filepath.Join(changes.Root, name))))
		}
	}
}

// A progress shows that a step is still running. If it is eager, it also names each as it starts.
type progress struct {
	*app
	eager   bool
	done    chan struct{}
	running sync.WaitGroup
}

func (p *progress) start(step string) {
	if p.stop(); p.eager {
		_, _ = fmt.Fprintln(p.stderr, printable(step))
	}
	done, started := make(chan struct{}), time.Now()
	p.done = done
	p.running.Go(func() {
		for patience := 15 * time.Second; ; patience = min(2*patience, time.Minute) {
			select {
			case <-done:
				return
			case <-time.After(patience):
				_, _ = fmt.Fprintf(p.stderr, "still %s (%s)\n", printable(step), time.Since(started).Round(time.Second))
			}
		}
	})
}

func (p *progress) stop() {
	if p.done != nil {
		close(p.done)
		p.running.Wait()
		p.done = nil
	}
}

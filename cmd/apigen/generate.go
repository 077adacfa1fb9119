package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

func newGenerateCommand(a *app) *cobra.Command {
	var check, watch bool
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Write the Go types, CRDs, API documents and reference pages",
		Long: `Generate writes every output of the project, and removes the files that it no longer generates.

It writes nothing unless all outputs succeed, leaves unchanged files alone, and replaces or removes
only files that it wrote. apigen.cue says which outputs there are and where they go.`,
		Example: `  apigen generate
  apigen generate --watch
  apigen generate --check --format github    # in CI`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			finish := a.writeOutput
			if check {
				finish = a.checkOutput
			}
			if watch {
				return a.watch(cmd.Context(), finish)
			}
			output, findings, err := gen.Generate(".")
			if err != nil {
				return err
			}
			return finish(output, findings)
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "write nothing, and fail if a file is changed, missing or orphaned")
	cmd.Flags().BoolVar(&watch, "watch", false, "run again whenever a source is saved, until interrupted")
	a.addFormatFlag(cmd)
	return cmd
}

func (a *app) writeOutput(output *gen.Output, findings gen.Findings) error {
	if output == nil {
		return a.report(findings, "nothing written")
	}
	changes, more, err := output.Write()
	if err != nil {
		return err
	}
	if findings = append(findings, more...); findings.Failed() {
		return a.report(findings, "nothing written")
	}
	total, written := len(output.Files()), len(changes.Created)+len(changes.Updated)
	summary := plural(total, "file") + " up to date"
	if written > 0 || len(changes.Removed) > 0 {
		summary = fmt.Sprintf("%s written, %d unchanged, %d removed", plural(written, "file"), total-written, len(changes.Removed))
	}
	return a.report(findings, summary)
}

func (a *app) checkOutput(output *gen.Output, findings gen.Findings) error {
	if output == nil {
		return a.report(findings, "nothing checked")
	}
	stale, err := output.Check()
	if err != nil {
		return err
	}
	if findings = append(findings, stale...); findings.Failed() {
		return a.report(findings, "the output is out of date")
	}
	return a.report(findings, plural(len(output.Files()), "file")+" up to date")
}

// watch goes on whatever a run reports, as the next save may mend it.
func (a *app) watch(ctx context.Context, finish func(*gen.Output, gen.Findings) error) error {
	// The first signal lets a run that has begun finish. A second one ends the process as usual.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	_, _ = fmt.Fprintln(a.stderr, "watching for changes; press Ctrl-C to stop")
	return gen.Watch(ctx, ".", func(output *gen.Output, findings gen.Findings, err error) {
		if err == nil {
			err = finish(output, findings)
		}
		if err != nil && !errors.Is(err, errFindings) {
			a.printError(err)
		}
	})
}

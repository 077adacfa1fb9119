package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"apigen.dev/apigen/gen"
)

func newValidateCommand(a *app) *cobra.Command {
	var options gen.ValidateOptions
	cmd := &cobra.Command{
		Use:   "validate FILE|DIR|-...",
		Short: "Judge manifests as the API server would, without a cluster",
		Long: `Validate judges manifests against the project's kinds with the API server's own code.

It reads YAML and JSON, with several documents or a List, from files, from folders at any depth, and
for "-" from standard input. Objects of other groups are counted and skipped.`,
		Example: `  apigen validate config/samples
  helm template . | apigen validate -
  kubectl get backups -o yaml | apigen validate --old - backups.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			meter := &progressLine{w: a.stderr, next: time.Now().Add(time.Second)}
			options.Paths, options.Stdin = paths, a.stdin
			if styleFor(a.stderr).excerpts {
				options.Progress = meter.show
			}
			counts, findings, err := gen.Validate(".", options)
			meter.erase()
			if err != nil {
				return err
			}
			return a.report(findings, describeCounts(counts))
		},
	}
	cmd.Flags().StringArrayVar(&options.Old, "old", nil, "judge updates of the stored objects in this `file`, folder or -; may be repeated")
	cmd.Flags().StringVar(&options.Channel, "channel", "", "judge by the CRDs of the channel with this `name` (default: all gates on)")
	a.addFormatFlag(cmd)
	return cmd
}

// describeCounts returns a text such as "3 objects: 1 valid, 1 invalid, 1 skipped (other groups)".
func describeCounts(t gen.Tally) string {
	total := t.Valid + t.Invalid + t.Skipped
	if total == 0 {
		return ""
	}
	text := fmt.Sprintf("%s: %d valid", plural(total, "object"), t.Valid)
	if t.Invalid > 0 {
		text += fmt.Sprintf(", %d invalid", t.Invalid)
	}
	if t.Skipped > 0 {
		text += fmt.Sprintf(", %d skipped (other groups)", t.Skipped)
	}
	if t.Updates > 0 {
		text += "; " + plural(t.Updates, "update")
	}
	return text
}

// A progressLine is a line of a terminal that is written over. It stays away from a short run.
type progressLine struct {
	w     io.Writer
	next  time.Time
	width int
}

func (p *progressLine) show(objects int) {
	if now := time.Now(); now.After(p.next) {
		p.next = now.Add(100 * time.Millisecond)
		p.width, _ = fmt.Fprintf(p.w, "\rvalidating: %s", plural(objects, "object"))
	}
}

func (p *progressLine) erase() {
	if p.width > 0 {
		_, _ = fmt.Fprintf(p.w, "\r%*s\r", p.width, "")
	}
}

package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2
)

// errFindings ends a command whose findings have been printed.
var errFindings = errors.New("the input has errors")

// An app is what the commands share.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	format         format
}

func newRootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "apigen",
		Short: "Generate Go types, CRDs, OpenAPI and Swagger from CUE",
		Long: `apigen generates Go types, CRDs, OpenAPI and Swagger from a Kubernetes API written in CUE.

The project is the folder of the nearest apigen.cue, here or above, or else the current folder.
The exit code is 0 when all is well, 1 for errors in the input, and 2 when apigen could not run.`,
		Example: `  apigen init --group backup.example.com --kind Backup
  apigen generate`,
		Version:       describeBuild(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("{{.Version}}\n")
	root.AddCommand(newInitCommand(a))
	root.AddCommand(newGenerateCommand(a))
	root.AddCommand(newValidateCommand(a))
	root.AddCommand(newImportCommand(a))
	root.AddCommand(newBreakingCommand(a))
	root.AddCommand(newLintCommand(a))
	root.AddCommand(newVersionCommand(a))
	return root
}

// run executes one command line and returns the exit code.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, format: formatText}
	switch err := a.execute(newRootCommand(a), args); {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	default:
		a.printError(err)
		return exitTrouble
	}
}

func (a *app) execute(root *cobra.Command, args []string) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("internal error: %v; this is a bug in apigen, please report it with the input", value)
		}
	}()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if !cmd.Runnable() { // cobra would answer a misspelt subcommand with help and success
			cmd.Args, cmd.RunE = cobra.NoArgs, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
	// Cobra runs this hook once it has accepted the command, its flags and its arguments.
	understood := false
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }
	cmd, err := root.ExecuteC()
	if err != nil && !understood {
		return fmt.Errorf("%w\nRun \"%s --help\" for usage", err, cmd.CommandPath())
	}
	return err
}

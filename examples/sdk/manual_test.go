//go:build unix

package sdk

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"apigen.dev/apigen/examples/testcluster"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileName  = regexp.MustCompile(`^(?://|#) (\S+)\n`)
)

// script returns what a reader of the page does. A block of sh is run. In one of console, each command
// has to print the line after it. Any other is a file, and names itself in its first line.
func script(t *testing.T, page string) string {
	t.Helper()
	var steps strings.Builder
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	for _, block := range codeBlock.FindAllStringSubmatch(read(t, "../../docs/"+page), -1) {
		switch language, text := block[1], block[2]; language {
		case "sh":
			steps.WriteString(text)
		case "console":
			for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
				command, want, _ := strings.Cut(step, "\n")
				steps.WriteString("got=$({ " + command + "; } 2>&1 || true)\ngrep -Fx -- " + quote(strings.TrimRight(want, "\n")) + " <<<\"$got\"\n")
			}
		default:
			name := fileName.FindStringSubmatch(text)
			if name == nil {
				t.Fatalf("%s has a block of %s that names no file", page, language)
			}
			steps.WriteString("mkdir -p " + filepath.Dir(name[1]) + "\ncat >" + name[1] + " <<'END'\n" + text + "END\n")
		}
	}
	return steps.String()
}

// TestManual follows the two pages that teach, one after the other, on a cluster of its own.
func TestManual(t *testing.T) {
	apigen, err := buildAPIGen()
	check(t, err)
	clone, err := filepath.Abs("../..")
	check(t, err)
	dir, cluster := t.TempDir(), testcluster.Start(t)

	cmd := exec.CommandContext(t.Context(), "bash", "-exc", script(t, "getting-started.md")+script(t, "kubebuilder.md"))
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "KUBECONFIG="+cluster.Kubeconfig, "KUBECACHEDIR="+t.TempDir(), "APIGEN_CLONE="+clone, "GOWORK=off",
		"PATH="+strings.Join([]string{filepath.Dir(apigen), os.Getenv("KUBEBUILDER_ASSETS"), os.Getenv("PATH")}, ":"))
	// The operator runs in the background, and would outlive a script that fails.
	log, err := os.Create(dir + "/log")
	check(t, err)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, &syscall.SysProcAttr{Setpgid: true}
	check(t, cmd.Start())
	err = cmd.Wait()
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // nothing is left after a success
	check(t, log.Close())
	if printed := read(t, log.Name()); err != nil || !strings.Contains(printed, "nightly runs every 36h0m0s with the policy Forbid") {
		t.Errorf("%v:\n%s", err, printed)
	}
}

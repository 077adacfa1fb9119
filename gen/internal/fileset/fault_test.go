//go:build unix

package fileset

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// edition returns the nth state of a project. Each changes the files that all share, and has some of
// its own.
func edition(root string, n int) *Set {
	var files []File
	for i := range 12 {
		text := strings.Repeat(strconv.Itoa(n%10), 1000*(i+1)) + "end"
		files = append(files, generated(fmt.Sprintf("shared/%02d", i), text), generated(fmt.Sprintf("only%d/%02d", n, i), text))
	}
	s, _ := New(root, "out", []Folder{crds(files...)})
	return s
}

func expectEdition(t *testing.T, root string, n int) {
	t.Helper()
	clean := t.TempDir()
	write(t, edition(clean, n))
	equal(t, snapshot(t, clean), snapshot(t, root))
}

const childVariable = "FILESET_TEST_CHILD"

// child returns a command that runs the calling test again in dir, where inChild is true.
func child(t *testing.T, dir string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self, "-test.run=^"+t.Name()+"$")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), childVariable+"=1")
	return cmd
}

func inChild() bool { return os.Getenv(childVariable) != "" }

func finish(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// exitOnFailure ends a child that expects err to have the cause. It leaves at once, as with its rights
// given up it could not write a coverage profile.
func exitOnFailure(err, cause error) {
	if !errors.Is(err, cause) || !strings.HasSuffix(err.Error(), "nothing was changed") {
		fmt.Printf("want %v, got %v\n", cause, err)
		syscall.Exit(1)
	}
	syscall.Exit(0)
}

func TestKilled(t *testing.T) {
	if inChild() {
		fmt.Println("started")
		for n := os.Getpid(); ; n++ {
			write(t, edition(".", n))
		}
	}
	root := t.TempDir()
	caught := 0
	for round := 0; caught < 12; round++ {
		if round == 1000 {
			t.Fatal("no run was caught while writing")
		}
		killAfter(t, child(t, root), time.Duration(round%16)*700*time.Microsecond)
		tree := snapshot(t, root)
		for name, text := range tree {
			if !strings.HasSuffix(name, "/") && !strings.Contains(name, ownPrefix) && !strings.HasSuffix(text, "end\n") {
				t.Fatalf("%s is half written", name)
			}
		}
		if _, found := tree["out/"+journalName]; found {
			caught++
		}
		if round%3 == 2 || caught == 12 { // in between, a killed run follows a killed run
			write(t, edition(root, 0))
			expectEdition(t, root, 0)
		}
	}
}

func killAfter(t *testing.T, cmd *exec.Cmd, delay time.Duration) {
	t.Helper()
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(out).ReadString('\n')
	time.Sleep(delay)
	must(t, errors.Join(err, cmd.Process.Kill()))
	if _ = cmd.Wait(); cmd.ProcessState.Exited() {
		t.Fatal("the writer failed by itself")
	}
}

func TestSeveralAtOnce(t *testing.T) {
	if inChild() {
		for n := range 8 {
			write(t, edition(".", os.Getpid()+n))
		}
		write(t, edition(".", 0))
		return
	}
	root := t.TempDir()
	done := make(chan bool)
	for range 3 {
		cmd := child(t, root)
		go func() { finish(t, cmd); done <- true }()
	}
	for range 3 {
		<-done
	}
	expectEdition(t, root, 0)
}

func TestWriteCutShort(t *testing.T) {
	if inChild() {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 5000, Max: 5000}))
		_, _, err := edition(".", 2).Write()
		exitOnFailure(err, syscall.EFBIG)
	}
	root := t.TempDir()
	finish(t, child(t, root))
	expectTree(t, root)
	write(t, edition(root, 1))
	finish(t, child(t, root))
	expectEdition(t, root, 1)
}

func TestReadOnlyFolder(t *testing.T) {
	const nobody = 65534 // permissions do not bind root
	if inChild() {
		if os.Getuid() == 0 {
			must(t, syscall.Setuid(nobody))
		}
		_, _, err := edition(".", 2).Write()
		exitOnFailure(err, fs.ErrPermission)
	}
	root := t.TempDir()
	write(t, edition(root, 1))
	if os.Getuid() == 0 {
		for name := range snapshot(t, root) {
			if err := errors.Join(os.Chown(root, nobody, -1), os.Chown(filepath.Join(root, name), nobody, -1)); err != nil {
				t.Skip("there is no other user to be:", err)
			}
		}
	}
	for _, dir := range []string{"out", "out/crd", "out/crd/shared", "out/crd/only1"} {
		must(t, os.Chmod(filepath.Join(root, dir), 0o555))
		finish(t, child(t, root))
		must(t, os.Chmod(filepath.Join(root, dir), 0o755))
		expectEdition(t, root, 1)
	}
}

func TestSymbolicLinksAreNotFollowed(t *testing.T) {
	for link, target := range map[string]string{"out/crd": "", "out/crd/sub": "", "out/crd/sub/a": "a", listFile: "a", "out/" + journalName: "a"} {
		root, elsewhere := t.TempDir(), t.TempDir()
		put(t, elsewhere, "a", Mark)
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, link)), 0o777))
		must(t, os.Symlink(filepath.Join(elsewhere, target), filepath.Join(root, link)))
		write(t, newSet(t, root, crds(generated("sub/a", ""))), link+" foreign-file")
		equal(t, map[string]string{"a": Mark}, snapshot(t, elsewhere))
	}
}

func TestOrphanBehindALinkStays(t *testing.T) {
	root := t.TempDir()
	put(t, root, "source/a", Mark)
	put(t, root, listFile, "format 1\nout/link/a\n")
	put(t, root, "out/"+journalName, "out/link/a\n")
	must(t, os.Symlink("../source", filepath.Join(root, "out/link")))
	write(t, newSet(t, root))
	expectTree(t, root, "out/", listFile, "out/link/", "source/", "source/a")
}

func TestOutFolderMayBeALink(t *testing.T) {
	root, elsewhere := t.TempDir(), t.TempDir()
	must(t, os.Symlink(elsewhere, filepath.Join(root, "out")))
	write(t, newSet(t, root, crds(generated("a", ""))))
	expectTree(t, elsewhere, listName, "crd/", "crd/a")
}

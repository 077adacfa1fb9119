package fileset

import (
	"errors"
	"os"
	"strconv"
	"syscall"
	"testing"
)

// The child fills a small file system, which it mounts in a namespace of its own.
func TestFullDisk(t *testing.T) {
	if !inChild() {
		cmd := child(t, t.TempDir())
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() == cannotMount {
			t.Skip("this system gives tests no file system of their own:", err)
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	root, err := os.Getwd()
	must(t, err)
	pages := 10 // for the list, the journal and part of a second edition
	for _, f := range edition(root, 1).Files() {
		pages += len(f.Data)/os.Getpagesize() + 1
	}
	if syscall.Mount("tmpfs", root, "tmpfs", 0, "nr_blocks="+strconv.Itoa(pages)) != nil {
		syscall.Exit(cannotMount)
	}
	write(t, edition(root, 1))
	if _, _, err := edition(root, 2).Write(); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("want a full disk, got %v", err)
	}
	expectEdition(t, root, 1)
}

const cannotMount = 77

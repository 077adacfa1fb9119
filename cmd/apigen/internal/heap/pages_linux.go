package heap

import (
	"runtime"
	"syscall"
)

// preferHugePages advises a block and frees it, for the heap to grow into. With small pages, faults
// take a seventh of a run's processor time on a virtual machine.
func preferHugePages() {
	// A kernel without huge pages refuses, which does no harm.
	_ = syscall.Madvise(make([]byte, 64<<20), syscall.MADV_HUGEPAGE)
	runtime.GC()
}

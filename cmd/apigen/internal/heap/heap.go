// Package heap prepares the heap for a short run, when it is imported.
//
// It imports next to nothing, so that it is set up before the libraries are. Later, its blocks could lie
// on used memory, and clearing them would make them resident.
package heap

// The collector counts this block, which is never touched, and so lets that much more garbage gather.
// A GOGC as high as a small heap wants would multiply the memory that a large API takes.
var ballast []byte //nolint:unused // it only has to be there

func init() {
	ballast = make([]byte, 8<<20)
	preferHugePages()
}

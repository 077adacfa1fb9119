// Package fileset brings files from memory to disk without harming what is there.
//
// A [Set] is compared with the disk first, and refused as a whole if any of its files would replace
// one that apigen did not write. A list in the out folder records what it did write. As people edit
// and merge that list, it is never trusted alone: a file is removed only if it also carries the
// [Mark] and lies in an output folder, and all access goes through an [os.Root] on that folder.
//
// Writing has two phases. Each new content is first staged beside its target, which is where a full
// disk or a read-only folder shows, and the old output is still whole. Then renames put the files in
// place. A journal names the targets beforehand, so the run after a killed one finds what it left.
// Nothing is synced to the disk: what a power cut loses, the next run writes again.
package fileset

package hugepage

import "golang.org/x/sys/unix"

// advise is only a hint: where the kernel declines, the table keeps its small pages.
func advise(table []byte) { _ = unix.Madvise(table, unix.MADV_HUGEPAGE) }

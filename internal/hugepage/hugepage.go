// Package hugepage allocates large tables that are read in a random order. With
// the usual small pages, most reads of such a table also miss the processor's
// cache of addresses.
package hugepage

import "unsafe"

// least is the size in bytes below which a table would hold few whole huge pages.
const least = 2 << 20

// Make returns n zeros, and asks Linux to back them with huge pages if they are many.
func Make[T int32 | float32](n int) []T {
	table := make([]T, n)
	if size := n * int(unsafe.Sizeof(T(0))); size >= least {
		advise(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), size))
	}
	return table
}

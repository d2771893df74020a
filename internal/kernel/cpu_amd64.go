//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// useAVX2 selects the assembly versions.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// useAVX512 selects wider versions, which give the same bits as those for AVX2.
var useAVX512 = useAVX2 && cpu.X86.HasAVX512

//go:build !amd64 || purego

package kernel

const useAVX2, useAVX512 = false, false

// Package kernel holds the hot loops that have assembly versions.
//
// Each kernel has an exported function, which checks lengths, beside a portable
// version. NAME_amd64.s and its stubs in NAME_amd64.go come from the generator in
// tools/NAME; run go generate here to remake them. NAME_other.go stands in for
// the stubs on other processors and under the purego build tag.
package kernel

// Vectorized reports whether the assembly versions are in use.
func Vectorized() bool { return useAVX2 }

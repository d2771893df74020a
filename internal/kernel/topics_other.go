//go:build !amd64 || purego

package kernel

var (
	gibbs16AVX2 gibbsFunc[uint16]
	gibbs32AVX2 gibbsFunc[int32]
)

func foldAVX2(_ *float32, _ int, _, _, _, _ *float32, _ int) { panic("unreachable") }

func tableAVX2(_ *float64, _ *int64, _ int, _, _ *int32, _ int, _ float64) float64 {
	panic("unreachable")
}

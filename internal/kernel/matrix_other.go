//go:build !amd64 || purego

package kernel

func mulAddTilesAVX2(_, _, _ []float64, _, _, _, _, _, _ int)  {}
func gatherAVX2(_ []float64, _ []int32, _, _ []float64, _ int) {}
func rotateAVX2(_, _ []float64, _, _ float64)                  {}

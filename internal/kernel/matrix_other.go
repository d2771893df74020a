//go:build !amd64 || purego

package kernel

// These are never called: useAVX2 and useAVX512 are false.
var (
	mulAddTilesAVX2, mulAddTilesAVX512, mulAddTilesWideAVX512 func(c, a, b []float64, cRow, aRow, aCol, bRow, depth, panels int)
	gatherAVX2                                                func(dst []float64, rows []int32, weights, b []float64, bRow, bRows int) (ok bool)
	rotateAVX2                                                func(x, y []float64, cos, sin float64)
	addRootsAVX2                                              func(totals, values []float64, shift, noise float64, lanes *[8]float64)
	leastTwoAVX2                                              func(values []float64, start float64) (least, next float64)
)

//go:build !amd64 || purego

package kernel

// These are never called: useAVX2 is false.
var (
	dotsAVX2, combineAVX2, scatterAVX2 func(data []float32, width int, rows []int32, a, b []float32)

	scoreAVX2   func(data []float32, width int, rows []int32, x, weights, sum []float32) (float32, bool)
	descendAVX2 func(data []float32, width int, rows []int32, x, weights, sum, squares []float32, features *float32, slope, rate float32) bool
	momentsAVX2 func(data []float32, width int, rows []int32, x, errors []float32, v *[Lanes]float32, out *[72]float32) bool
	shiftAVX2   func(data []float32, width int, rows []int32, x, errors []float32, v, step *[Lanes]float32) bool
	learnAVX2   func(data []float32, width int, rows, sizes []int32, output, hidden, slopes []float32, logistic *[logisticSteps]float32, rate float32)
)

//go:build !amd64 || purego

package kernel

// These are never called: useAVX2 is false.
var (
	dotsAVX2, combineAVX2, scatterAVX2 func(data []float32, width int, rows []int32, a, b []float32)

	interactAVX2 func(data []float32, width int, rows []int32, x, sum []float32) float32
	descendAVX2  func(data []float32, width int, rows []int32, x, sum, squares, decay []float32, slope, rate float32)
	momentsAVX2  func(data []float32, width int, rows []int32, x, errors []float32, v *[Lanes]float32, out *[72]float32)
	learnAVX2    func(data []float32, width int, rows, sizes []int32, output, hidden, slopes []float32, logistic *[logisticSteps]float32, rate float32)
	shiftAVX2    func(data []float32, width int, rows []int32, x, errors []float32, v, step *[Lanes]float32)
)

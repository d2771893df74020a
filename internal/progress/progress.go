// Package progress lets the stages of a pipeline share one Progress callback.
package progress

// Func is a Config's Progress field. It may be nil. A fit calls it from one
// goroutine at a time, with done rising to total.
type Func func(done, total int)

// Report calls f unless it is nil.
func (f Func) Report(done, total int) {
	if f != nil {
		f(done, total)
	}
}

// Part returns the callback for the i-th of n stages that have the same total.
func (f Func) Part(i, n int) Func {
	if f == nil {
		return nil
	}
	return func(done, total int) { f(i*total+done, n*total) }
}

// Span returns the callback for a stage that fills f from one percentage to another.
func (f Func) Span(from, to int) Func {
	if f == nil {
		return nil
	}
	const steps = 10 // In each percent.
	return func(done, total int) {
		share := float64(done) / float64(max(total, 1))
		f(from*steps+int(share*float64((to-from)*steps)), 100*steps)
	}
}

package progress

// Part returns the callback for the i-th of n stages that have the same total.
func (f Func) Part(i, n int) Func {
	if f == nil {
		return nil
	}
	return func(done, total int) { f(i*total+done, n*total) }
}

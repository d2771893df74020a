package methods

// VectorSettings holds the flags of the methods that use word vectors.
type VectorSettings struct{}

func factorMethods() []Method { return nil }

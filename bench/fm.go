package main

// fmRows times factorization machines and word vectors.
func fmRows() []row { return nil }

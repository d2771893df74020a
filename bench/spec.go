package main

// specRows times reading specs, Ranking-SVM and matching.
func specRows() []row { return nil }

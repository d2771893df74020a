package main

// searchRows times indexing, search, evaluation and the command line.
func searchRows() []row { return nil }

package main

// clusterRows times scaling and clustering.
func clusterRows() []row { return nil }

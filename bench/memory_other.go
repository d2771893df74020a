//go:build !unix

package main

import "os"

// peakBytes returns 0: only Unix reports it for a finished process.
func peakBytes(*os.ProcessState) float64 { return 0 }

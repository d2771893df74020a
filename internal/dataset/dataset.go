// Package dataset finds the evaluation data, which is not part of the module.
package dataset

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns a path inside the folder that SVCMINE_DATA names. It skips the
// test when the variable is not set.
func Path(tb testing.TB, elem ...string) string {
	tb.Helper()
	root := os.Getenv("SVCMINE_DATA")
	if root == "" {
		tb.Skip("SVCMINE_DATA does not name the evaluation data")
	}
	return filepath.Join(root, filepath.Join(elem...))
}

// Slow skips a test that takes more than a few seconds, unless SVCMINE_SLOW is set.
func Slow(tb testing.TB) {
	tb.Helper()
	if os.Getenv("SVCMINE_SLOW") == "" {
		tb.Skip("SVCMINE_SLOW is not set")
	}
}

package main

import (
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/svcmine/svcmine/internal/methods"
)

// checkFiles refuses what the parser lets pass: an empty name for a file that is
// required, and a second file for a flag that would keep only the last.
func checkFiles(call *kong.Context) error {
	seen := map[*kong.Flag]bool{}
	for _, step := range call.Path {
		switch flag := step.Flag; {
		case flag == nil:
		case flag.Required && flag.Target.IsZero():
			return fmt.Errorf("--%s is empty", flag.Name)
		case flag.PlaceHolder == "FILE" && seen[flag]:
			return fmt.Errorf("--%s takes one file, and is given twice", flag.Name)
		}
		seen[step.Flag] = true
	}
	return nil
}

// warnOfIdleFlags catches a method's setting given without that method.
func warnOfIdleFlags(con *console, call *kong.Context, chosen methods.Methods) {
	all := methods.All()
	for _, step := range call.Path {
		if flag := step.Flag; flag != nil && all.Takes(flag.Name) && !chosen.Takes(flag.Name) {
			con.notef("warning: --%s has no effect with --method %s", flag.Name, chosen.Names())
		}
	}
}

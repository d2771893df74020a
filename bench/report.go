package main

import (
	"io"

	"github.com/svcmine/svcmine/report"
)

// reportRows times the whole page, fitting included.
func reportRows() []row {
	return []row{{name: "report", quality: "MB of HTML", ours: func(t *trial) error {
		cat, err := t.programmableWeb("compositions.jsonl")
		if err != nil {
			return err
		}
		return t.time(func() error {
			page, err := report.Build(t.ctx, cat, report.Config{Workers: t.threads})
			if err != nil {
				return err
			}
			size, err := page.WriteTo(io.Discard)
			t.Quality = float64(size) / 1e6
			return err
		})
	}}}
}

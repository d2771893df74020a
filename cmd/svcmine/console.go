package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// console is all that a command prints through. It keeps the text of users'
// files from steering the terminal, and reports a failed write when it closes.
type console struct {
	json   bool
	out    *bufio.Writer
	stderr io.Writer
	bar    *progressbar.ProgressBar
}

func newConsole(stdout, stderr io.Writer, asJSON bool) *console {
	return &console{json: asJSON, out: bufio.NewWriter(stdout), stderr: stderr}
}

func (c *console) close() error {
	c.endProgress()
	return c.out.Flush()
}

// printf prints a line to standard output. Only the format may break lines.
func (c *console) printf(format string, args ...any) {
	c.endProgress()
	for i, arg := range args {
		if s, ok := arg.(string); ok {
			args[i] = plain(s)
		}
	}
	_, _ = fmt.Fprintf(c.out, format+"\n", args...) // The writer keeps its first error for close.
}

// table prints aligned columns under a header.
func (c *console) table(header []string, rows [][]string) {
	c.endProgress()
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range append([][]string{header}, rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = plain(cell)
		}
		_, _ = io.WriteString(w, strings.Join(cells, "\t")+"\n") // A strings.Builder cannot fail.
	}
	_ = w.Flush()
	for line := range strings.Lines(aligned.String()) {
		c.printf("%s", strings.TrimRight(line, " \n"))
	}
}

// line prints one JSON line.
func (c *console) line(record any) error {
	c.endProgress()
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(record)
}

// notef prints a message to standard error.
func (c *console) notef(format string, args ...any) {
	c.endProgress()
	_ = c.out.Flush() // Keeps the two streams in order; close reports a failure.
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		_, _ = fmt.Fprintln(c.stderr, "svcmine:", plain(strings.TrimSuffix(line, "\n")))
	}
}

// warn prints every warning.
func (c *console) warn(warnings []error) {
	for _, warning := range warnings {
		c.notef("warning: %v", warning)
	}
}

// progress returns a Config's Progress callback that draws a bar with the time
// remaining, or nil when standard error is not a terminal. Printing ends the bar.
func (c *console) progress(label string) func(done, total int) {
	c.endProgress()
	if file, ok := c.stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	_ = c.out.Flush()
	const steps = 1000
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(c.stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
	c.bar = bar
	return func(done, total int) { _ = bar.Set(int(steps * float64(done) / float64(max(total, 1)))) }
}

func (c *console) endProgress() {
	if c.bar != nil {
		_ = c.bar.Finish() // A bar that fails to draw loses nothing.
		c.bar = nil
	}
}

// plain makes s safe to show: line breaks and tabs become spaces, and escape
// codes and marks that reorder text become U+FFFD.
func plain(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// clip shortens s to at most n characters.
func clip(s string, n int) string {
	if runes := []rune(s); len(runes) > n {
		return string(runes[:n-1]) + "…"
	}
	return s
}

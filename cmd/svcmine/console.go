package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// console is all that a command prints through. It keeps the text of users'
// files from steering the terminal, and reports a failed write when it closes.
type console struct {
	json   bool
	out    *bufio.Writer
	toFile bool // Whether out is a regular file, and so can never run into a bar.
	stderr io.Writer
	screen bool                     // Whether stderr is a terminal.
	warned int                      // The warnings so far.
	shown  *progressbar.ProgressBar // The bar that may be on the screen.
}

func newConsole(stdout, stderr io.Writer, asJSON bool) *console {
	c := &console{json: asJSON, out: bufio.NewWriter(stdout), stderr: stderr}
	if file, ok := stdout.(*os.File); ok {
		info, err := file.Stat()
		c.toFile = err == nil && info.Mode().IsRegular()
	}
	if file, ok := stderr.(*os.File); ok {
		c.screen = term.IsTerminal(int(file.Fd()))
	}
	return c
}

// mostWarnings is how many a terminal shows, so that they do not push all else off it.
const mostWarnings = 20

func (c *console) close() error {
	if c.screen && c.warned > mostWarnings {
		c.notef("%d more warnings are not shown; send standard error to a file (2>FILE) to have them all", c.warned-mostWarnings)
	}
	c.eraseBar()
	return c.out.Flush()
}

func (c *console) write(text string) {
	if !c.toFile {
		c.eraseBar()
	}
	_, _ = c.out.WriteString(text) // The writer keeps its first error for close.
}

// printf prints a line to standard output. Only the format may break lines.
func (c *console) printf(format string, args ...any) {
	for i, arg := range args {
		if s, ok := arg.(string); ok {
			args[i] = plain(s)
		}
	}
	c.write(fmt.Sprintf(format+"\n", args...))
}

// table prints aligned columns under a header. Unlike text/tabwriter, it knows
// that CJK letters take two cells of a terminal.
func (c *console) table(header []string, rows [][]string) {
	const widest = 120 // One huge cell must not pad every row.
	rows = append([][]string{header}, rows...)
	var widths []int
	for _, row := range rows {
		widths = append(widths, make([]int, max(len(row)-len(widths), 0))...)
		for i, cell := range row {
			widths[i] = min(max(widths[i], uniseg.StringWidth(plain(cell))), widest)
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			cell = plain(cell)
			line.WriteString(cell + strings.Repeat(" ", max(widths[i]-uniseg.StringWidth(cell), 0)+2))
		}
		c.write(strings.TrimRight(line.String(), " ") + "\n")
	}
}

// line prints one JSON line.
func (c *console) line(record any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(record); err != nil {
		return err
	}
	// JSON escapes only the controls below the space, and a terminal obeys others too.
	text, start := encoded.String(), 0
	for i, r := range text {
		if r > '~' && steers(r) {
			c.write(fmt.Sprintf(`%s\u%04x`, text[start:i], r))
			start = i + utf8.RuneLen(r)
		}
	}
	c.write(text[start:])
	return nil
}

// notef prints a message to standard error.
func (c *console) notef(format string, args ...any) {
	c.eraseBar()
	_ = c.out.Flush() // Keeps the two streams in order; close reports a failure.
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		_, _ = fmt.Fprintln(c.stderr, "svcmine:", plain(strings.TrimSuffix(line, "\n")))
	}
}

// warn prints warnings about the input.
func (c *console) warn(warnings []error) {
	for _, warning := range warnings {
		if c.warned++; !c.screen || c.warned <= mostWarnings {
			c.notef("warning: %v", warning)
		}
	}
}

// progress returns a Config's Progress callback that draws a bar with the time
// remaining, or nil when standard error is not a terminal.
func (c *console) progress(label string) func(done, total int) {
	c.eraseBar()
	if !c.screen {
		return nil
	}
	_ = c.out.Flush()
	const steps = 1000
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(c.stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
	return func(done, total int) {
		c.shown = bar
		_ = bar.Set(int(steps * float64(done) / float64(max(total, 1)))) // A bar that fails to draw loses nothing.
	}
}

// eraseBar makes room for a line. The bar comes back if its work goes on.
func (c *console) eraseBar() {
	if c.shown != nil {
		_ = c.shown.Clear()
		c.shown = nil
	}
}

// steers reports whether r is an escape code, or a mark that reorders text.
func steers(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// plain makes s safe to show: line breaks and tabs become spaces, and escape
// codes and marks that reorder text become U+FFFD.
func plain(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case steers(r):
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

// counted returns "1 service" or "2 services".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

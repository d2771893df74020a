package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

const (
	comparisonHead = "| Work | Threads | Seconds | Peer | Peer's seconds | Times as fast | MB | Peer's MB | Quality, ours / peer's |"
	growthHead     = "| Work | Threads | Seconds | At 10x | Growth | MB | At 10x | Growth | Quality |"
)

// markdown prints lines of tables, and a head whenever the table changes.
type markdown struct {
	w    io.Writer
	head string
	err  error
}

func (m *markdown) comparison(r row, threads int, ours result, peer string, theirs result) {
	seconds, ratio, memory, quality := "absent", "", "", r.describe(ours)
	if !theirs.Absent {
		seconds, ratio, memory = figure(theirs.Seconds), times(theirs.Seconds, ours.Seconds), figure(theirs.megabytes)
		quality = r.describe(ours, theirs)
	}
	m.line(comparisonHead, r.name, strconv.Itoa(threads), figure(ours.Seconds), peer, seconds, ratio, figure(ours.megabytes), memory, quality)
}

func (m *markdown) growth(r row, threads int, small, large result) {
	m.line(growthHead, r.name, strconv.Itoa(threads),
		figure(small.Seconds), figure(large.Seconds), times(large.Seconds, small.Seconds),
		figure(small.megabytes), figure(large.megabytes), times(large.megabytes, small.megabytes), r.describe(small, large))
}

func (m *markdown) line(head string, cells ...string) {
	if head != m.head {
		m.head = head
		m.printf("\n%s\n|%s\n", head, strings.Repeat(" --- |", len(cells)))
	}
	m.printf("| %s |\n", strings.Join(cells, " | "))
}

func (m *markdown) printf(format string, args ...any) {
	if m.err == nil {
		_, m.err = fmt.Fprintf(m.w, format, args...)
	}
}

// describe names the row's measure of quality and gives each result's value.
func (r row) describe(results ...result) string {
	if r.quality == "" {
		return ""
	}
	values := make([]string, len(results))
	for i, result := range results {
		values[i] = strconv.FormatFloat(result.Quality, 'g', 4, 64)
		if result.Quality >= 1000 {
			values[i] = figure(result.Quality)
		}
	}
	return r.quality + " " + strings.Join(values, " / ")
}

// figure gives at least three digits.
func figure(x float64) string {
	if x >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

func times(x, y float64) string {
	if y == 0 {
		return ""
	}
	return fmt.Sprintf("%.2fx", x/y)
}

package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
)

// table collects one benchmark's rows.
type table struct {
	rows  [][]string
	notes []string
}

// figure is a measured value and how to print it.
type figure struct {
	value float64
	text  string
}

func nanos(ns float64) figure {
	for _, unit := range []struct {
		size float64
		name string
	}{{1e9, "s"}, {1e6, "ms"}, {1e3, "µs"}} {
		if ns >= unit.size {
			return figure{ns, round3(ns/unit.size) + " " + unit.name}
		}
	}
	return figure{ns, round3(ns) + " ns"}
}

func percent(share float64) figure { return figure{share, round3(100*share) + "%"} }

func count(n float64) figure { return figure{n, strconv.FormatFloat(n, 'f', -1, 64)} }

func megabytes(bytes float64) figure { return figure{bytes, round3(bytes/1e6) + " MB"} }

// round3 prints three significant digits, with no exponent.
func round3(v float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// lower adds a row whose target is to be so many times lower than the baseline.
// A target of 0 is none.
func (t *table) lower(measure string, ours figure, beside string, theirs figure, target float64) {
	ratio := theirs.value / ours.value
	t.add(measure, ours.text, beside, theirs.text, round3(ratio)+"x lower", target > 0, round3(target)+"x", ratio >= target)
}

// within adds a row whose target is to be at most so many times the baseline.
// A target of 0 is none.
func (t *table) within(measure string, ours figure, beside string, theirs figure, target float64) {
	ratio := ours.value / theirs.value
	t.add(measure, ours.text, beside, theirs.text, round3(ratio)+"x", target > 0, "≤ "+round3(target)+"x", ratio <= target)
}

// atMost adds a row with an absolute target.
func (t *table) atMost(measure string, ours, target figure) {
	t.add(measure, ours.text, "", "", "", true, "≤ "+target.text, ours.value <= target.value)
}

// plain adds a row with neither baseline nor target.
func (t *table) plain(measure string, ours figure) {
	t.add(measure, ours.text, "", "", "", false, "", false)
}

// note adds a line of text under the rows.
func (t *table) note(format string, args ...any) {
	t.notes = append(t.notes, fmt.Sprintf(format, args...))
}

func (t *table) add(measure, ours, beside, theirs, ratio string, hasTarget bool, target string, met bool) {
	verdict := "MISSED"
	if !hasTarget {
		target, verdict = "", ""
	} else if met {
		verdict = "met"
	}
	t.rows = append(t.rows, []string{measure, ours, beside, theirs, ratio, target, verdict})
}

func (t *table) print(out io.Writer) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if len(t.rows) > 0 {
		fmt.Fprintln(w, "  measure\ttactus\tbeside\t\tratio\ttarget\t")
	}
	for _, row := range t.rows {
		fmt.Fprintln(w, "  "+strings.Join(row, "\t"))
	}
	w.Flush()
	for _, note := range t.notes {
		fmt.Fprintln(w, "  "+note)
	}
	w.Flush()
}

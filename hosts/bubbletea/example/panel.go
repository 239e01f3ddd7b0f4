package main

import (
	"image/color"
	"slices"
	"sort"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

const chartRows = 6

// panel returns so many rows: where in the file the matches are, and the selected line.
func (v *viewer) panel(width, height int) []string {
	inner := max(1, width-4)
	rows := []string{""}
	add := func(foreground color.Color, texts ...string) {
		for _, text := range texts {
			rows = append(rows, paint(text, foreground, raised))
		}
	}
	if v.shown.count() == 0 {
		add(dim, "Nothing is selected.")
	} else {
		if len(v.shown.query) > 0 && height >= 2*chartRows+4 {
			add(violet, "Matches through the file", "")
			rows = append(rows, chart(v.shown.histogram(inner))...)
			add(dim, spread("1", commas(v.log.lines()), inner), "")
		}
		m := v.shown.match(v.selected)
		add(violet, "Line "+commas(m.line+1), "")
		add(plain, strings.Split(ansi.Wrap(printable(v.excerpt(m, inner*(height-len(rows)))), inner, ""), "\n")...)
	}

	panel := make([]string, height)
	copy(panel, rows)
	for i, row := range panel {
		panel[i] = paint("▎ ", violet, raised) + row
	}
	return panel
}

// histogram counts the matches in so many equal parts of the file.
func (s *search) histogram(parts int) []int {
	counts, before := make([]int, parts), 0
	for part := range counts {
		end := (part + 1) * s.log.lines() / parts
		upTo := sort.Search(len(s.matches), func(i int) bool { return s.matches[i].line >= end })
		counts[part], before = upTo-before, upTo
	}
	return counts
}

// chart draws a column for each count, in eighths of a cell.
func chart(counts []int) (rows []string) {
	blocks, highest := []rune(" ▁▂▃▄▅▆▇█"), max(1, slices.Max(counts))
	for row, foreground := range lipgloss.Blend1D(chartRows, red, violet, blue) {
		cells := make([]rune, len(counts))
		for i, count := range counts {
			eighths := (count*chartRows*8 + highest - 1) / highest // rounded up, so that one match shows
			cells[i] = blocks[min(max(eighths-8*(chartRows-1-row), 0), 8)]
		}
		rows = append(rows, paint(string(cells), foreground, raised))
	}
	return rows
}

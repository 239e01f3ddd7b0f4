package main

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

const (
	countWidth = 24 // beside the filter field
	otherRows  = 4  // the title, the filter, the progress bar and the help
)

func (v *viewer) listRows() int {
	if v.inspector != nil {
		return max(1, v.height-otherRows-1)
	}
	return max(1, v.height-otherRows)
}

func (v *viewer) View() tea.View {
	rows := []string{v.titleRow(), v.filterRow(), v.progressRow()}
	// The spring overshoots, and the panel with it.
	panelWidth := min(38, v.width/2)
	out := max(0, int(math.Round(v.panelShare*float64(panelWidth))))
	var panel []string
	if out > 0 {
		panel = v.panel(panelWidth, v.listRows())
	}
	for i, row := range v.list() {
		if out > 0 {
			row = fit(row, v.width-out-1) + " " + fitOn(panel[i], out, raised)
		}
		rows = append(rows, row)
	}
	rows = append(rows, v.helpRow())
	if v.inspector != nil { // the log, which has the address too, is held until the end
		rows = append(rows, fit(paint(" Inspector: ", dim, nil)+paint(v.inspector.URL(), plain, nil), v.width))
	}

	view := tea.NewView(strings.Join(rows, "\n"))
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	view.ForegroundColor, view.BackgroundColor = plain, night
	if view.Cursor = v.filter.Cursor(); view.Cursor != nil {
		view.Cursor.Y = 1
	}
	return view
}

// titleRow counts the frames, to show that none runs at rest.
func (v *viewer) titleRow() string {
	name := paint(" tactus ", night, violet) + paint("  "+printable(v.log.name), plain, raised)
	frame := paint(fmt.Sprintf(" frame %-6d", v.loop.Frame().Number), dim, raised)
	return fitOn(name, v.width-ansi.StringWidth(frame), raised) + frame
}

func (v *viewer) filterRow() string {
	count := paint(commas(v.shown.count()), plain, nil) + paint(" of "+commas(v.log.lines())+" ", dim, nil)
	return spread(v.filter.View(), count, v.width)
}

func (v *viewer) progressRow() string {
	if v.search.done() {
		return v.bar.ViewAs(0)
	}
	return v.bar.ViewAs(v.search.progress())
}

func (v *viewer) helpRow() string {
	var help, toast string
	for _, key := range [][2]string{{"↑↓", "select"}, {"tab", "details"}, {"esc", "clear"}, {"ctrl+c", "quit"}} {
		help += paint(" "+key[0], plain, nil) + paint(" "+key[1]+"  ", dim, nil)
	}
	if v.toastOpacity > 0 {
		toast = paint("  "+v.toast+"  ", night, blend(night, green, v.toastOpacity))
	}
	return spread(help, toast, v.width)
}

// listing is all that the list's rows depend on.
type listing struct {
	shown                              *search
	top, selected, filled, rows, width int
}

// list keeps its rows until they change. Colouring them in every frame would take a
// tenth of the time that the search could have.
func (v *viewer) list() []string {
	now := listing{v.shown, v.top, v.selected, min(v.shown.count()-v.top, v.listRows()), v.listRows(), v.width}
	if now != v.listed {
		v.listed, v.rows = now, v.rows[:0]
		for i := range now.rows {
			v.rows = append(v.rows, v.listRow(v.top+i))
		}
	}
	return v.rows
}

// listRow draws the i-th of the shown matches.
func (v *viewer) listRow(i int) string {
	if i >= v.shown.count() {
		if i == 0 && len(v.shown.query) > 0 {
			return fit(paint("   No line holds that text.", dim, nil), v.width)
		}
		return fit("", v.width)
	}
	var background color.Color
	marker := " "
	if i == v.selected {
		background, marker = lit, "▌"
	}
	m := v.shown.match(i)
	number := fmt.Sprintf("%*d ", len(fmt.Sprint(v.log.lines())), m.line+1)
	text := v.colored(v.excerpt(m, v.width-len(number)-1), background)
	return fitOn(paint(marker, violet, background)+paint(number, dim, background)+text, v.width, background)
}

// excerpt returns enough of a line to fill so many cells, however long it is. If the
// match would be out of sight, it begins shortly before that.
func (v *viewer) excerpt(m match, cells int) string {
	cells = max(cells, 1)
	line, enough := v.log.line(m.line), cells*utf8.UTFMax
	if end := m.at + len(v.shown.query); end > enough || ansi.StringWidth(printable(line[:end])) > cells {
		if skip := len(head(line, max(0, m.at-cells/3))); skip > 0 {
			return "…" + head(line[skip:], enough)
		}
	}
	return head(line, enough)
}

// A line's parts are its leading time, its level and the keys of its key=value pairs.
var lineParts = regexp.MustCompile(`^\[?\d[\d:./TZ+, -]{6,}\]?|\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b|\b\w+=`)

// colored makes a line printable, and colours its parts and what matches the query.
func (v *viewer) colored(line string, background color.Color) string {
	type ink struct{ foreground, background color.Color }
	inks := make([]ink, len(line)) // for each byte
	fill := func(from, to int, with ink) {
		for i := from; i < to; i++ {
			inks[i] = with
		}
	}
	fill(0, len(line), ink{plain, background})
	for _, part := range lineParts.FindAllStringIndex(line, -1) {
		foreground, isLevel := levelColors[line[part[0]:part[1]]]
		if !isLevel {
			foreground = dim
		}
		fill(part[0], part[1], ink{foreground, background})
	}
	for query, folded, at := v.shown.query, fold(nil, line), 0; len(query) > 0; {
		found := bytes.Index(folded[at:], query)
		if found < 0 {
			break
		}
		at += found + len(query)
		fill(at-len(query), at, ink{yellow, amber})
	}

	var styled strings.Builder
	for start, i := 0, 1; i <= len(line); i++ {
		if i == len(line) || inks[i] != inks[start] {
			styled.WriteString(paint(printable(line[start:i]), inks[start].foreground, inks[start].background))
			start = i
		}
	}
	return styled.String()
}

// fitOn is fit with a background behind the padding.
func fitOn(text string, width int, background color.Color) string {
	text = ansi.Truncate(text, max(0, width), "")
	return text + paint(fit("", width-ansi.StringWidth(text)), plain, background)
}

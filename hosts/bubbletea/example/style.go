package main

import (
	"image/color"

	"charm.land/bubbles/v2/progress"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

var (
	night  = lipgloss.Color("#16161e")
	raised = lipgloss.Color("#1f2233")
	lit    = lipgloss.Color("#2d3250")
	dim    = lipgloss.Color("#6b739c")
	plain  = lipgloss.Color("#c0caf5")
	violet = lipgloss.Color("#bb9af7")
	blue   = lipgloss.Color("#7aa2f7")
	green  = lipgloss.Color("#9ece6a")
	yellow = lipgloss.Color("#ffc777")
	amber  = lipgloss.Color("#453725")
	red    = lipgloss.Color("#f7768e")

	levelColors = map[string]color.Color{
		"TRACE": dim, "DEBUG": blue, "INFO": green, "WARN": yellow, "WARNING": yellow, "ERROR": red, "FATAL": red,
	}
)

// paint colours text. A nil background is the terminal's. A view has hundreds of
// such pieces, for which a lipgloss.Style would take milliseconds.
func paint(text string, foreground, background color.Color) string {
	style := ansi.Style{}.ForegroundColor(foreground)
	if background != nil {
		style = style.BackgroundColor(background)
	}
	return style.Styled(text)
}

// blend returns the colour at a share of the way between two.
func blend(from, to color.Color, share float64) color.Color {
	const steps = 32
	return lipgloss.Blend1D(steps+1, from, to)[int(steps*min(max(share, 0), 1))]
}

func newFilterField() textinput.Model {
	field := textinput.New()
	field.Prompt, field.Placeholder, field.CharLimit = " ❯ ", "Type to filter", 200
	field.SetVirtualCursor(false) // which would wake the program to blink
	field.SetStyles(textinput.Styles{
		Focused: textinput.StyleState{
			Prompt:      lipgloss.NewStyle().Foreground(violet),
			Placeholder: lipgloss.NewStyle().Foreground(dim),
			Text:        lipgloss.NewStyle().Foreground(plain).Bold(true),
		},
		Cursor: textinput.CursorStyle{Shape: tea.CursorBar, Blink: true},
	})
	return field
}

func newProgressBar() progress.Model {
	bar := progress.New(progress.WithColors(blue, violet, red), progress.WithFillCharacters('━', '─'), progress.WithoutPercentage())
	bar.EmptyColor = lit
	return bar
}

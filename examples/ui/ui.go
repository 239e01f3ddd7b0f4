package main

import (
	"fmt"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/scope"
)

var uiPlugin = app.Define("ui", newUI, input.Plugin, scope.Plugin, anim.Plugin, budget.Plugin)

// UI is the whole app: a home screen, and a search panel.
type UI struct {
	screens *scope.States[string]
	panel   *Panel // the one that was opened last

	in       *input.Input
	animator *anim.Animator
	spare    *budget.Budget
	canvas   terminal.Canvas
	names    []string
}

func newUI(c *app.Context) (*UI, error) {
	ui := &UI{
		in:       app.Require(c, input.Plugin),
		animator: app.Require(c, anim.Plugin),
		spare:    app.Require(c, budget.Plugin),
		names:    makeNames(1_000_000),
	}
	root := app.Require(c, scope.Plugin)
	root.OnFrame(tactus.Render, ui.drawHeader)

	ui.screens = scope.NewStates[string](root, "screens", scope.RealTime())
	ui.screens.On("home", ui.enterHome)
	ui.screens.On("search", ui.enterSearch)
	ui.screens.Set("home")
	return ui, nil
}

func (ui *UI) enterHome(s *scope.Scope) {
	ui.in.SetTyping(false)
	open := s.NewLayer("home").Bind("open", input.Enter)
	s.OnFrame(tactus.Input, func(tactus.Frame) {
		if open.Pressed() {
			ui.screens.Set("search")
		}
	})
}

func (ui *UI) drawHeader(f tactus.Frame) {
	ui.canvas.Clear(tcell.StyleDefault)
	ui.canvas.Text(1, 0, fmt.Sprint("Enter opens the search, Esc closes it, Ctrl-C quits. Frame ", f.Number), tcell.StyleDefault)
}

func makeNames(n int) []string {
	colours := []string{"amber", "blue", "coral", "green", "ivory"}
	animals := []string{"bat", "crane", "fox", "heron", "lynx", "newt", "otter", "wren"}
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(colours[i%len(colours)], "-", animals[i%len(animals)], "-", i)
	}
	return names
}

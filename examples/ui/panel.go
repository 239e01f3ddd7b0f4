package main

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/scope"
)

// Panel is a search over a long list of names.
type Panel struct {
	*UI

	query      string
	matches    []string
	progress   float64 // of the search, from 0 to 1
	slide      float64 // from 0, out of sight, to 1
	toast      string
	toastAlpha float64

	scope  *scope.Scope
	search budget.Work
}

var snappy = []anim.Option{anim.Stiffness(400), anim.Damping(30)}

func (ui *UI) enterSearch(s *scope.Scope) {
	p := &Panel{UI: ui, scope: s}
	ui.panel = p
	ui.in.SetTyping(true)
	ui.animator.Play(s, anim.SpringTo(&p.slide, 1, snappy...))
	s.OnFrame(tactus.Render, p.draw)

	leave := s.NewLayer("search", input.Modal()).Bind("leave", input.Escape)
	filterSoon, _ := s.Debounce(150*time.Millisecond, p.filter)
	s.OnFrame(tactus.Input, func(tactus.Frame) {
		if query := ui.in.Edit(p.query); query != p.query {
			p.query = query
			p.search.Cancel()
			filterSoon()
		}
		if leave.Pressed() {
			goHome := anim.Call(func() { ui.screens.Set("home") })
			ui.animator.Play(s, anim.Sequence(anim.SpringTo(&p.slide, 0, snappy...), goHome))
		}
	})
}

func (p *Panel) filter() {
	p.matches, p.progress = p.matches[:0], 0
	next := 0
	p.search = p.spare.Add(func() (done bool) {
		for end := min(next+2000, len(p.names)); next < end; next++ {
			if strings.Contains(p.names[next], p.query) {
				p.matches = append(p.matches, p.names[next])
			}
		}
		p.progress = float64(next) / float64(len(p.names))
		if done = next == len(p.names); done {
			p.showToast(fmt.Sprint(len(p.matches), " found"))
		}
		return done
	}, budget.In(p.scope))
}

// showToast takes over from an earlier toast, as both move the same variable.
func (p *Panel) showToast(text string) {
	p.toast = text
	p.animator.Play(p.scope, anim.Sequence(
		anim.To(&p.toastAlpha, 1, 100*time.Millisecond, motion.EaseOut),
		anim.Wait(2*time.Second),
		anim.To(&p.toastAlpha, 0, 300*time.Millisecond, motion.EaseIn),
	))
}

func (p *Panel) draw(tactus.Frame) {
	const width = 40
	_, rows := p.canvas.Size()
	left, plain := 1+int(math.Round((p.slide-1)*(width+1))), tcell.StyleDefault
	p.canvas.Text(left, 2, fmt.Sprintf("%-*s", width, " Search: "+p.query), plain.Reverse(true))
	p.canvas.Text(left, 3, strings.Repeat("━", int(p.progress*width)), plain.Foreground(tcell.ColorTeal))
	for i, name := range p.matches[:min(len(p.matches), max(0, rows-6))] {
		p.canvas.Text(left+1, 4+i, name, plain)
	}
	if p.toastAlpha > 0 {
		grey := int32(255 * p.toastAlpha)
		p.canvas.Text(left, rows-1, " "+p.toast+" ", plain.Foreground(tcell.ColorBlack).Background(tcell.NewRGBColor(grey, grey, grey)))
	}
}

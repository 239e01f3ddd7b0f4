package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Screen is a search panel over a long list of names.
type Screen struct {
	Query      string
	Matches    []string
	Progress   float64 // of the search, from 0 to 1
	Slide      float64 // from 0, out of sight, to 1
	Toast      string
	ToastAlpha float64

	names    []string
	life     *scope.Scope
	animator *anim.Animator
	spare    *budget.Budget
	debounce schedule.Timer
	search   budget.Work
}

func openScreen(c *app.Context, names []string) *Screen {
	s := &Screen{names: names, animator: app.Require(c, anim.Plugin), spare: app.Require(c, budget.Plugin)}
	s.life = app.Require(c, scope.Plugin).New("search", scope.RealTime())
	s.life.Defer(func() { s.search.Cancel() })

	in := app.Require(c, input.Plugin)
	keys := in.NewLayer("search", input.Modal())
	s.life.Defer(keys.Close)
	leave, erase := keys.Bind("leave", input.Escape), keys.Bind("erase", input.Backspace)
	in.SetTyping(true)
	s.life.Defer(func() { in.SetTyping(false) })

	s.life.OnFrame(timeplugin.Input, func(timeplugin.Frame) {
		if in.Text() != "" || erase.Pressed() {
			query := []rune(s.Query + in.Text())
			s.setQuery(string(query[:max(0, len(query)-erase.Presses())]))
		}
		if leave.Pressed() {
			s.animator.Play(s.life, anim.Sequence(anim.SpringTo(&s.Slide, 0, snappy...), anim.Call(s.life.Close)))
		}
	})
	s.animator.Play(s.life, anim.SpringTo(&s.Slide, 1, snappy...))
	return s
}

var snappy = []anim.Option{anim.Stiffness(400), anim.Damping(30)}

func (s *Screen) setQuery(query string) {
	s.Query = query
	s.search.Cancel()
	s.debounce.Cancel()
	s.debounce = s.life.After(150*time.Millisecond, s.filter)
}

func (s *Screen) filter() {
	s.Matches, s.Progress = s.Matches[:0], 0
	next := 0
	s.search = s.spare.Add(func() (done bool) {
		for end := min(next+2000, len(s.names)); next < end; next++ {
			if strings.Contains(s.names[next], s.Query) {
				s.Matches = append(s.Matches, s.names[next])
			}
		}
		s.Progress = float64(next) / float64(len(s.names))
		if done = next == len(s.names); done {
			s.toast(fmt.Sprint(len(s.Matches), " found"))
		}
		return done
	})
}

func (s *Screen) toast(text string) {
	s.Toast = text
	s.animator.Play(s.life, anim.Sequence(
		anim.To(&s.ToastAlpha, 1, 100*time.Millisecond, motion.EaseOut),
		anim.Wait(2*time.Second),
		anim.To(&s.ToastAlpha, 0, 300*time.Millisecond, motion.EaseIn),
	))
}

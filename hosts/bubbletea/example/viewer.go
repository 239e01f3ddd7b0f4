package main

import (
	"time"

	"charm.land/bubbles/v2/progress"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/inspect"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// activity is what the viewer does with the latest query.
type activity string

const (
	searching activity = "searching"
	browsing  activity = "browsing"
)

// viewer is the model. It is used through a pointer, because animations and the
// search change it between two calls of Update.
type viewer struct {
	loop     *timeplugin.Loop
	budget   *budget.Budget
	animator *anim.Animator
	scope    *scope.Scope
	activity *scope.States[activity]
	blocking bool

	inspector *inspect.Inspector // nil without -inspect

	log           *logFile
	filter        textinput.Model
	bar           progress.Model
	width, height int

	search   *search // the latest
	shown    *search // an earlier one until the latest fills the list, which would flicker
	selected int     // among the shown matches
	top      int
	listed   listing
	rows     []string // as drawn for listed

	panelOpen    bool
	panelShare   float64 // from 0, hidden, to 1
	toast        string
	toastOpacity float64
}

func newViewer(a *tactus.App, log *logFile, blocking bool) *viewer {
	all := newSearch(log, "")
	v := &viewer{
		loop:     a.Time,
		budget:   app.Require(a, budget.Plugin),
		animator: app.Require(a, anim.Plugin),
		scope:    app.Require(a, scope.Plugin).New("viewer", scope.RealTime()),
		blocking: blocking,
		log:      log, filter: newFilterField(), bar: newProgressBar(), search: all, shown: all,
	}
	v.inspector, _ = app.Lookup(a, inspect.Plugin)
	v.activity = scope.NewStates[activity](v.scope, "activity")
	// Each query enters this state anew, and so ends the work of the last.
	v.activity.On(searching, func(s *scope.Scope) { v.budget.Add(v.searchOn, budget.In(s)) })
	v.activity.On(browsing, func(*scope.Scope) {
		if len(v.search.query) > 0 {
			v.showToast("Found " + counted(v.search.count(), "line", "lines"))
		}
	})
	return v
}

func (v *viewer) Init() tea.Cmd {
	v.showToast("Opened " + counted(v.log.lines(), "line", "lines"))
	return v.filter.Focus()
}

func (v *viewer) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	query := v.filter.Value()
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		v.width, v.height = msg.Width, msg.Height
		v.filter.SetWidth(max(1, v.width-countWidth-4))
		v.bar.SetWidth(v.width)
		v.move(0)
	case tea.MouseWheelMsg:
		v.move(map[tea.MouseButton]int{tea.MouseWheelUp: -3, tea.MouseWheelDown: 3}[msg.Button])
	case tea.KeyPressMsg:
		cmd = v.press(msg)
	default:
		v.filter, cmd = v.filter.Update(msg)
	}
	if v.filter.Value() != query {
		v.startSearch()
	}
	return v, cmd
}

func (v *viewer) press(key tea.KeyPressMsg) (cmd tea.Cmd) {
	switch key.String() {
	case "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		return tea.Suspend
	case "esc":
		if v.filter.Value() == "" {
			return tea.Quit
		}
		v.filter.Reset()
	case "tab", "enter":
		v.togglePanel()
	case "up":
		v.move(-1)
	case "down":
		v.move(1)
	case "pgup":
		v.move(-v.listRows())
	case "pgdown":
		v.move(v.listRows())
	case "ctrl+home":
		v.move(-v.shown.count())
	case "ctrl+end":
		v.move(v.shown.count())
	default:
		v.filter, cmd = v.filter.Update(key)
	}
	return cmd
}

// move moves the selection, and scrolls to keep it in sight.
func (v *viewer) move(by int) {
	count, rows := v.shown.count(), v.listRows()
	v.selected = max(0, min(v.selected+by, count-1))
	v.top = max(0, min(v.top, v.selected, count-rows), v.selected-rows+1)
}

func (v *viewer) startSearch() {
	v.search = newSearch(v.log, v.filter.Value())
	if v.blocking {
		for done := false; !done; {
			done = v.searchOn()
		}
		return
	}
	v.activity.Set(searching)
}

func (v *viewer) searchOn() (done bool) {
	done = v.search.step()
	if v.shown != v.search && (done || v.search.count() >= v.listRows()) {
		v.shown, v.selected, v.top = v.search, 0, 0
	}
	if done {
		v.activity.Set(browsing)
	}
	return done
}

func (v *viewer) togglePanel() {
	target := 0.0
	if v.panelOpen = !v.panelOpen; v.panelOpen {
		target = 1
	}
	// Toggled on its way, the panel turns round smoothly: the new spring keeps its velocity.
	v.animator.Play(v.scope, anim.SpringTo(&v.panelShare, target, anim.Stiffness(190), anim.Damping(17)))
}

// showToast takes over from an earlier toast, as both move the same variable.
func (v *viewer) showToast(text string) {
	v.toast = text
	v.animator.Play(v.scope, anim.Sequence(
		anim.To(&v.toastOpacity, 1, 150*time.Millisecond, motion.EaseOut),
		anim.Wait(time.Second),
		anim.To(&v.toastOpacity, 0, 500*time.Millisecond, motion.EaseIn),
	))
}

package main

import (
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/image/colornames"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Lengths are in Gio's device-independent pixels, which are also the input plugin's.
const (
	headerHeight = 76
	rowHeight    = 52
)

// list is the colours and their movement. The view only reads its numbers.
type list struct {
	input    *input.Input
	scope    *scope.Scope
	animator *anim.Animator

	query   string
	removed map[string]bool
	rows    *anim.Presence[string]
	count   int // of the rows that stay

	scroll, end float64 // scroll rests between 0 and end
	lastScroll  float64 // in the frame before
	coasting    *anim.Playback
	held        bool // by a pointer
	caught      bool // the press stopped the list, so its tap removes no row
}

func newList(a *tactus.App) *list {
	l := &list{
		input: a.Input, scope: app.Require(a, scope.Plugin).New("list"), animator: app.Require(a, anim.Plugin),
		removed: make(map[string]bool), count: len(colornames.Names),
	}
	l.rows = anim.NewPresence(l.animator, l.scope, 300*time.Millisecond, motion.EaseInOut, colornames.Names...)
	l.scope.OnFrame(timeplugin.Animate, l.onFrame)
	return l
}

func (l *list) setQuery(query string) {
	l.query = strings.ToLower(strings.TrimSpace(query))
	l.refresh()
}

func (l *list) restore() {
	clear(l.removed)
	l.refresh()
}

// refresh says which rows there should be. The Presence works out what enters and leaves.
func (l *list) refresh() {
	names := slices.DeleteFunc(slices.Clone(colornames.Names), func(name string) bool {
		return l.removed[name] || !strings.Contains(name, l.query)
	})
	l.rows.Set(names)
	l.count = len(names)
}

func (l *list) onFrame(timeplugin.Frame) {
	wasHeld, oldEnd, velocity := l.held, l.end, 0.0
	for s := range l.input.Samples() {
		if s.Kind == input.EventPointerDown && s.Y > headerHeight {
			l.held, wasHeld, l.caught = true, true, math.Abs(l.scroll-l.lastScroll) > 1
			l.coasting.Cancel()
		}
		l.held = l.held && s.Buttons != 0
	}
	for g := range l.input.Gestures() {
		switch {
		case g.StartY <= headerHeight:
		case g.Kind == input.DragStart, g.Kind == input.Drag:
			l.drag(-g.Delta.Y)
		case g.Kind == input.DragEnd:
			velocity = -g.Velocity.Y
		case g.Kind == input.Tap && !l.caught:
			l.removeAt(g.Y - headerHeight + l.scroll)
		}
	}
	l.end = max(0, float64(l.count*rowHeight+headerHeight)-l.input.Viewport().Height)
	if wheel := l.input.Wheel().Y; wheel != 0 {
		l.coasting.Cancel()
		l.scroll = max(0, min(l.scroll+wheel, l.end))
	}
	if !l.held && (wasHeld || l.end != oldEnd) {
		l.coasting = l.animator.Play(l.scope, anim.Fling(&l.scroll, velocity, anim.Within(0, l.end)))
	}
	l.lastScroll = l.scroll
}

// drag follows the pointer, and resists beyond either end.
func (l *list) drag(by float64) {
	if l.scroll < 0 || l.scroll > l.end {
		by /= 3
	}
	l.scroll += by
}

func (l *list) removeAt(y float64) {
	for _, row := range l.rows.Items() {
		if y -= row.Share * rowHeight; y < 0 {
			l.removed[row.Key] = true
			l.refresh()
			return
		}
	}
}

package main

import (
	"slices"
	"time"

	"gioui.org/widget"

	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
)

const lifetime = 12 * time.Second

// board is the notes and their movement. The view only reads its numbers.
type board struct {
	scope    *scope.Scope
	animator *anim.Animator
	notes    []*note // newest first
}

type note struct {
	text      string
	shown     float64 // from 0 to 1, and beyond as the spring overshoots
	timeLeft  float64 // from 1 to 0
	scope     *scope.Scope
	countdown *scope.Scope // inside scope, so that it can pause while the note still moves
	button    widget.Clickable
}

func (b *board) add(text string) {
	n := &note{text: text, timeLeft: 1, scope: b.scope.New("note")}
	n.countdown = n.scope.New("countdown")
	b.notes = slices.Insert(b.notes, 0, n)
	n.scope.Defer(func() { b.notes = slices.DeleteFunc(b.notes, func(other *note) bool { return other == n }) })

	b.animator.Play(n.scope, anim.SpringTo(&n.shown, 1, anim.Stiffness(180), anim.Damping(16)))
	b.animator.Play(n.countdown, anim.Sequence(anim.To(&n.timeLeft, 0, lifetime, motion.Linear), anim.Call(func() { b.dismiss(n) })))
}

// dismiss turns the note round from wherever it is. Closing its scope ends all else.
func (b *board) dismiss(n *note) {
	b.animator.Play(n.scope, anim.Sequence(anim.SpringTo(&n.shown, 0, anim.Stiffness(260), anim.Damping(32)), anim.Call(n.scope.Close)))
}

func (n *note) hold(held bool) {
	if held {
		n.countdown.Pause()
	} else {
		n.countdown.Resume()
	}
}

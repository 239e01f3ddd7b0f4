package anim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
	"github.com/tactus/tactus/tactustest"
)

const ms = time.Millisecond

var onDemand = tactus.OnDemand()

type rig struct {
	*tactustest.App
	animator *anim.Animator
	root     *scope.Scope
	log      []string
	failures []error // those that the test leaves here fail it
}

func start(t *testing.T, settings ...app.Setting) *rig {
	t.Helper()
	r := &rig{}
	t.Cleanup(func() { require.Empty(t, r.failures) })
	r.App = tactustest.Start(t, app.Config{
		Plugins:  []app.Plugin{anim.Plugin},
		Settings: settings,
		OnError:  func(err error) { r.failures = append(r.failures, err) },
	})
	r.animator, r.root = app.Require(r, anim.Plugin), app.Require(r, scope.Plugin)
	return r
}

// asleep returns an on-demand app that has slept for a while.
func asleep(t *testing.T) (*rig, *tactustest.Display) {
	t.Helper()
	r := start(t, onDemand)
	display := r.Display(60)
	display.Announce = true
	display.Run(10 * time.Second)
	return r, display
}

// play plays tracks in sequence in the root scope, and logs the outcome.
func (r *rig) play(tracks ...anim.Track) *anim.Playback { return r.playIn(r.root, tracks...) }

func (r *rig) playIn(s *scope.Scope, tracks ...anim.Track) *anim.Playback {
	track := anim.Sequence(tracks...)
	if len(tracks) == 1 {
		track = tracks[0]
	}
	p := r.animator.Play(s, track)
	p.OnEnd(func(o anim.Outcome) { r.log = append(r.log, o.String()) })
	return p
}

func (r *rig) note(word string) anim.Track { return anim.Call(func() { r.log = append(r.log, word) }) }

func (r *rig) steps(n int) {
	for range n {
		r.Frame(10 * ms)
	}
}

func to(value *float64, target float64, d time.Duration) anim.Track {
	return anim.To(value, target, d, motion.Linear)
}

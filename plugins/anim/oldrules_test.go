package anim_test

import (
	"fmt"
	"hash/fnv"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// stage plays one animation for each rule that has changed since version 2 of the
// recording format, and notes their state after each frame.
type stage struct {
	spring, toast, spinner                float64
	afterPause, asked, turns, passes, set int
	lines                                 []string
}

var stagePlugin = app.Define("stage", func(c *app.Context) (*stage, error) {
	s := new(stage)
	animator, root, loop := app.Require(c, anim.Plugin), app.Require(c, scope.Plugin), app.Require(c, timeplugin.Plugin)
	count := func(n *int) anim.Track { return anim.Call(func() { *n++ }) }
	const step = 20 * time.Millisecond
	world, ui := root.New("world"), root.New("ui", scope.RealTime())
	script := map[uint64]func(){
		1: func() {
			animator.Play(root, anim.SpringTo(&s.spring, 1))
			animator.Play(root, anim.Sequence(anim.Wait(5*step), anim.SpringTo(&s.spring, 0)))
			animator.Play(world, anim.Sequence(anim.Wait(step), anim.Call(world.Pause), count(&s.afterPause)))
			animator.Play(world, anim.Until(func() bool { s.asked++; return s.asked == 9 }))
			animator.Play(ui, anim.Sequence(anim.Wait(3*step), anim.To(&s.toast, 1, 9*step, motion.EaseOut)))
		},
		3: func() { animator.Play(root, anim.SpringTo(&s.spring, 1)) },
		10: func() {
			animator.Play(root, anim.Repeat(150_000, count(&s.passes)))
			animator.Play(root, anim.Repeat(9, anim.Over(0, motion.Linear, func(float64) { s.set++ })))
		},
		12: func() {
			p := animator.Play(root, anim.Repeat(anim.Forever, anim.Sequence(anim.Wait(1), count(&s.passes))))
			root.After(2*step, p.Cancel)
		},
		20: func() {
			animator.SetReducedMotion(true)
			animator.Play(root, anim.Repeat(anim.Forever, anim.Sequence(anim.Wait(step), count(&s.turns))))
			animator.Play(root, anim.Repeat(anim.Forever, anim.To(&s.spinner, 1, time.Second, motion.Linear)))
		},
		30: func() { animator.SetReducedMotion(false) },
	}
	state := func() string {
		return fmt.Sprintln(s.spring, s.toast, s.spinner, s.afterPause, s.asked, s.turns, s.passes, s.set)
	}
	loop.OnFrame(timeplugin.Input, func(f timeplugin.Frame) {
		if act := script[f.Number]; act != nil {
			act()
		}
	})
	loop.OnFrame(timeplugin.Render, func(timeplugin.Frame) { s.lines = append(s.lines, state()) })
	app.Require(c, replay.Plugin).AddChecksum(func() uint64 {
		sum := fnv.New64a()
		fmt.Fprint(sum, state())
		return sum.Sum64()
	})
	return s, nil
}, timeplugin.Plugin, scope.Plugin, anim.Plugin, replay.Plugin)

// testdata/v2.replay is never recorded again.
func TestAVersionTwoRecordingPlaysByItsOwnRules(t *testing.T) {
	want, err := os.ReadFile("testdata/v2.txt")
	require.NoError(t, err)
	a := tactustest.Replay(t, "testdata/v2.replay", app.Config{Plugins: []app.Plugin{stagePlugin}})
	assert.Equal(t, string(want), strings.Join(app.Require(a, stagePlugin).lines, ""))
}

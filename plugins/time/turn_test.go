package timeplugin_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// watchTurns gives an app a signal that posts, and collects the turns that it takes.
func watchTurns(t *testing.T) (*tactustest.App, *[]seam.Turn) {
	t.Helper()
	a, turns := tactustest.Start(t, app.Config{}), new([]seam.Turn)
	seam.Of(a.Time).OnTurn(func(turn seam.Turn) { *turns = append(*turns, turn) })
	a.Time.NewSignal("later", func() { assert.NoError(t, a.Time.Post(func() {})) }).RaiseAfter(time.Second)
	return a, turns
}

func TestStepTurnTakesTheTurnsThatOnTurnHeard(t *testing.T) {
	live, heard := watchTurns(t)
	driver, err := live.Time.Attach(timeplugin.Host{})
	require.NoError(t, err)
	after := func(d time.Duration) time.Time { live.Wall.Advance(d); return live.Wall.Now() }
	seam.Of(live.Time).SetPaused(true)
	driver.Tick(after(0))
	driver.Tick(after(time.Second))
	seam.Of(live.Time).SetPaused(false)
	driver.Update(after(time.Second))
	driver.Update(after(time.Millisecond))
	driver.Render()
	driver.Tick(after(time.Second))

	again, taken := watchTurns(t)
	var kinds []string
	for _, turn := range *heard {
		if !turn.Ended {
			kinds = append(kinds, []string{"none", "signals", "posts", "render", "frame", "update"}[turn.Kind]+" at "+turn.At.String())
			seam.Of(again.Time).StepTurn(turn)
		}
	}
	assert.Equal(t, []string{"signals at 1s", "posts at 1s", "update at 2s", "render at 2.001s", "frame at 3.001s"}, kinds)
	assert.Len(t, *heard, 2*len(kinds))
	assert.Equal(t, *heard, *taken)

	seam.Of(again.Time).StepTurn(seam.Turn{Kind: seam.TurnRender})
	assert.Len(t, *taken, len(*heard), "there is no frame to render")
	assert.Panics(t, func() { seam.Of(again.Time).StepTurn(seam.Turn{At: -1}) })
}

func TestAPostFromOutsideLearnsItsPlaceAndPostAtTakesOne(t *testing.T) {
	a, _ := watchTurns(t)
	var ran []int
	note := func(n int) { ran = append(ran, n) }
	a.Time.Once(timeplugin.Animate, func(timeplugin.Frame) {
		require.NoError(t, seam.Of(a.Time).PostFromOutside(note))
		require.NoError(t, a.Time.Post(func() { note(10) }))
	})
	a.Frames(1)
	require.NoError(t, a.Time.Post(func() { note(20) }), "between turns, so not the app's own")
	require.NoError(t, seam.Of(a.Time).PostFromOutside(note))
	seam.Of(a.Time).PostAt(1, func() { note(30) })
	seam.Of(a.Time).PostAt(99, func() { note(40) })
	a.Frames(1)
	assert.Equal(t, []int{0, 30, 10, 20, 1, 40}, ran)
}

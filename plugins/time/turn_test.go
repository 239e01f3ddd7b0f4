package timeplugin_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// watchTurns gives an app a signal that posts, and collects the turns that it takes.
func watchTurns(t *testing.T) (*tactustest.App, *[]timeplugin.Turn) {
	t.Helper()
	a, turns := tactustest.Start(t, app.Config{}), new([]timeplugin.Turn)
	a.Time.OnTurn(func(turn timeplugin.Turn) { *turns = append(*turns, turn) })
	a.Time.NewSignal("later", func() { assert.NoError(t, a.Time.Post(func() {})) }).RaiseAfter(time.Second)
	return a, turns
}

func TestStepTurnTakesTheTurnsThatOnTurnHeard(t *testing.T) {
	live, heard := watchTurns(t)
	driver, err := live.Time.Attach(timeplugin.Host{})
	require.NoError(t, err)
	after := func(d time.Duration) time.Time { live.Wall.Advance(d); return live.Wall.Now() }
	live.Time.Pause()
	driver.Tick(after(0))
	driver.Tick(after(time.Second))
	live.Time.Resume()
	driver.Update(after(time.Second))
	driver.Update(after(time.Millisecond))
	driver.Render()
	driver.Tick(after(time.Second))

	again, taken := watchTurns(t)
	var kinds []string
	for _, turn := range *heard {
		if !turn.Ended {
			kinds = append(kinds, turn.Kind.String()+" at "+turn.At.String())
			again.Time.StepTurn(turn)
		}
	}
	assert.Equal(t, []string{"signals at 1s", "posts at 1s", "update at 2s", "render at 2.001s", "frame at 3.001s"}, kinds)
	assert.Len(t, *heard, 2*len(kinds))
	assert.Equal(t, *heard, *taken)

	again.Time.StepTurn(timeplugin.Turn{Kind: timeplugin.TurnRender})
	assert.Len(t, *taken, len(*heard), "there is no frame to render")
	assert.Panics(t, func() { again.Time.StepTurn(timeplugin.Turn{At: -1}) })
}

func TestAPostFromOutsideLearnsItsPlaceAndPostAtTakesOne(t *testing.T) {
	a, _ := watchTurns(t)
	var ran []int
	note := func(n int) { ran = append(ran, n) }
	a.Time.Once(timeplugin.Animate, func(timeplugin.Frame) {
		require.NoError(t, a.Time.PostFromOutside(note))
		require.NoError(t, a.Time.Post(func() { note(10) }))
	})
	a.Frames(1)
	require.NoError(t, a.Time.Post(func() { note(20) }), "between turns, so not the app's own")
	require.NoError(t, a.Time.PostFromOutside(note))
	a.Time.PostAt(1, func() { note(30) })
	a.Time.PostAt(99, func() { note(40) })
	a.Frames(1)
	assert.Equal(t, []int{0, 30, 10, 20, 1, 40}, ran)

	require.Error(t, a.Time.PostFromOutside(nil))
	assert.Panics(t, func() { a.Time.PostAt(0, nil) })
}

package rover

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/rewind"
)

func TestHoldingZGoesBackThroughTheStatesThatWere(t *testing.T) {
	var out sketch
	var file bytes.Buffer
	r := start(t, replay.RecordTo(Config(&out), &file))
	history, was := app.Require(r.App, History), map[uint64]State{}
	r.Input.KeyDown(input.ArrowUp)
	for range 3 * hz {
		r.steer()
		r.Frame(stepTime)
		was[history.Step()] = r.State()
	}
	r.Input.KeyDown(input.KeyZ)
	r.Frame(stepTime)
	from := history.Step()
	for range hz {
		r.Frame(stepTime)
		require.Equal(t, was[history.Step()], r.State())
	}
	assert.Equal(t, from-rewindSpeed*hz, history.Step())
	assert.Contains(t, out.texts, "<< REWIND")

	r.Advance(time.Second)
	assert.Contains(t, out.texts, "NO FURTHER BACK")
	assert.Equal(t, Title, r.State().Screen)
	r.Input.KeyUp(input.KeyZ)
	r.Hold(time.Second, input.KeyW)
	assert.InDelta(t, hz, r.State().Steps, 4)

	require.NoError(t, r.Stop(t.Context()))
	played, _, err := replay.Play(t.Context(), &file, Config(nil))
	require.NoError(t, err)
	assert.Equal(t, r.State(), app.Require(played, Game).State())
}

func TestAFingerRewindsOnlyOnceTheButtonShows(t *testing.T) {
	r := start(t, Config(nil))
	require.NoError(t, r.Input.Resize(Width, Height, 1))
	finger := input.Contact{ID: 3, Device: input.Touch, X: rewindButton.X, Y: rewindButton.Y}
	hold := func(d time.Duration) (steps int) {
		before := r.State().Steps
		require.NoError(t, r.Input.PointerDown(finger, input.Primary))
		r.Advance(d)
		require.NoError(t, r.Input.PointerUp(finger, input.Primary))
		r.Frames(2)
		return r.State().Steps - before
	}
	r.Hold(time.Second, input.ArrowUp)
	assert.Positive(t, hold(2*time.Second))
	assert.InDelta(t, -hz, hold(time.Second/2), 8)

	require.NoError(t, r.Input.PointerDown(finger, input.Primary))
	r.Frames(2)
	r.Input.ReleaseAll()
	r.Frames(2)
	assert.False(t, app.Require(r.App, History).Held())
}

func TestEveryStepOfARunCanBeRunAgain(t *testing.T) {
	cfg := Config(nil)
	cfg.Settings = append(cfg.Settings, History.Configure(func(c *rewind.Config) { c.Verify = true }))
	r := start(t, cfg) // which fails the test on what Verify reports
	require.NoError(t, r.Input.Resize(Width, Height, 1))
	r.Drag(300, 200, 340, 200, time.Second)
	r.Press(input.KeyM)
	for range 100 {
		r.steer()
		r.Frames(6)
	}
	assert.Positive(t, r.State().Score)
}

package rover

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/input"
)

func finger(id int, at Vec) input.Contact {
	return input.Contact{ID: id, Device: input.Touch, X: at.X, Y: at.Y}
}

func (r *rig) touch(t *testing.T, id int, at Vec) {
	t.Helper()
	require.NoError(t, r.Input.PointerDown(finger(id, at), input.Primary))
	require.NoError(t, r.Input.PointerUp(finger(id, at), input.Primary))
	r.Frames(2)
}

func TestAPressThrustsAndASlideTurnsOrBrakes(t *testing.T) {
	for _, device := range []input.Device{input.Touch, input.Mouse} {
		after := func(slide Vec) State {
			r, contact := onEmptyField(t), input.Contact{Device: device, X: 300, Y: Height + 200} // in the bar under the field
			require.NoError(t, r.Input.PointerDown(contact, input.Primary))
			r.Frames(1)
			contact.X, contact.Y = contact.X+slide.X, contact.Y+slide.Y
			require.NoError(t, r.Input.PointerMove(contact))
			r.Advance(300 * time.Millisecond)
			s := r.State()
			require.NoError(t, r.Input.PointerUp(contact, input.Primary))
			r.Frames(1)
			assert.False(t, r.State().thrusting)
			return s
		}
		assert.Equal(t, Vec{0, -1}, after(Vec{5, 0}).Facing)
		assert.Less(t, after(Vec{}).Velocity.Y, -50.0)
		assert.Less(t, after(Vec{-80, 0}).Facing.X, -0.7)
		assert.InDelta(t, 0.45, after(Vec{32, 0}).Facing.X, 0.1)
		assert.Greater(t, after(Vec{0, 70.1}).Velocity.Y, 30.0)
	}
}

func TestTouchStartsPausesMutesAndDrivesAgain(t *testing.T) {
	var out sketch
	r := start(t, Config(&out))
	r.touch(t, 1, Vec{320, 200})
	require.Equal(t, Driving, r.State().Screen)

	require.NoError(t, r.Input.PointerDown(finger(1, Vec{100, 300}), input.Primary))
	r.touch(t, 2, muteButton)
	assert.True(t, r.State().thrusting, "a second finger leaves the stick to the first")
	assert.Contains(t, r.heard, cues.Event{Kind: cues.Mute})
	r.touch(t, 2, pauseButton)
	assert.Subset(t, out.texts, []string{"MUTED", "PAUSED", "Tap to drive on"})
	r.Input.ReleaseAll()
	r.touch(t, 1, Vec{320, 200})
	require.Equal(t, Driving, r.State().Screen)

	r.edit(func(s *State) { s.Fuel, s.Velocity = 0, Vec{} })
	r.Advance(time.Second)
	assert.Contains(t, out.texts, "Tap to drive again")
	r.Press(input.KeyX)
	assert.Contains(t, out.texts, "Press SPACE to drive again")
	r.Tap(320, 200)
	assert.Equal(t, Driving, r.State().Screen)
	assert.Contains(t, out.texts, "MUTED")
	assert.Empty(t, out.wrong)
}

func TestOnlyAButtonThatShowsTakesATap(t *testing.T) {
	for _, button := range []Vec{pauseButton, muteButton} {
		r := start(t, Config(nil))
		r.touch(t, 1, button)
		require.Equal(t, Driving, r.State().Screen, "the title has no buttons")

		r.Press(input.KeyX)
		r.touch(t, 1, button)
		assert.Equal(t, Driving, r.State().Screen, "a key has hidden them")
		assert.False(t, r.State().muted)
	}
	r := onEmptyField(t)
	r.touch(t, 1, Vec{100, 300})
	r.edit(func(s *State) { s.Fuel, s.Velocity = 0, Vec{} })
	r.Advance(time.Second)
	r.touch(t, 1, pauseButton)
	assert.Equal(t, Driving, r.State().Screen, "the last screen has no pause button")
}

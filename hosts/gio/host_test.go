package gio

import (
	"image"
	"testing"
	"time"

	gioapp "gioui.org/app"
	"gioui.org/f32"
	gioinput "gioui.org/io/input"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/op"
	"gioui.org/unit"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// offscreen is a host behind Gio's event router, with no window. Its app runs at
// 100 fps, and sleeps after 50 ms without input.
type offscreen struct {
	*host

	router gioinput.Router
	pixels image.Point
	now    time.Time
}

func newOffscreen(t *testing.T) *offscreen {
	t.Helper()
	a := tactustest.Start(t, app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.MaxFPS, c.SleepWhenIdle, c.IdleAfter = 100, true, 50*ms
	})}}).App
	h, err := newHost(a, nil, hostkit.NewWaker())
	require.NoError(t, err)
	t.Cleanup(h.detach)
	o := &offscreen{host: h, pixels: image.Pt(400, 200), now: time.Unix(1, 0)}
	o.frameEvent(0)
	return o
}

// frameEvent returns how long from then the host asked for the next, if it did.
func (o *offscreen) frameEvent(after time.Duration) (next time.Duration, asked bool) {
	o.now = o.now.Add(after)
	o.onFrame(gioapp.FrameEvent{
		Now: o.now, Size: o.pixels, Metric: unit.Metric{PxPerDp: 2},
		Source: o.router.Source(), Frame: func(ops *op.Ops) { o.router.Frame(ops) },
	})
	at, asked := o.router.WakeupTime()
	return at.Sub(o.now), asked
}

func TestFramesAreAskedForByDeadlineAndNotWhileAsleep(t *testing.T) {
	o := newOffscreen(t)
	o.frameEvent(10 * ms)
	frames := o.app.Time.Snapshot().Number
	next, _ := o.frameEvent(3 * ms)
	assert.Equal(t, 7*ms, next)
	assert.Equal(t, frames, o.app.Time.Snapshot().Number, "an early event is no frame")
	o.frameEvent(next)
	assert.Equal(t, frames+1, o.app.Time.Snapshot().Number)

	_, asked := o.frameEvent(time.Second)
	assert.False(t, asked)
}

func TestAWaitingReleaseKeepsASleepingWindowTicking(t *testing.T) {
	o := newOffscreen(t)
	o.keyboard.mergesRepeats = true
	fire := o.app.Input.Bind("fire", input.KeyF)
	o.router.Queue(key.Event{Name: "F", State: key.Press})
	o.frameEvent(10 * ms)
	require.True(t, fire.Held())

	o.router.Queue(key.Event{Name: "F", State: key.Release})
	next, _ := o.frameEvent(time.Second)
	require.Equal(t, repeatGap, next)
	o.frameEvent(next)
	assert.True(t, fire.Released())
}

func TestThePointerIsInWindowUnitsAndAZeroSizeIsIgnored(t *testing.T) {
	o := newOffscreen(t)
	o.router.Queue(pointer.Event{Kind: pointer.Press, Source: pointer.Mouse, Position: f32.Pt(100, 50), Buttons: pointer.ButtonSecondary})
	o.frameEvent(10 * ms)
	assert.Equal(t, input.Pointer{X: 50, Y: 25, Buttons: input.Secondary}, o.app.Input.Pointer())

	o.pixels = image.Point{}
	o.frameEvent(10 * ms)
	view := o.app.Input.Viewport()
	assert.Equal(t, []float64{200, 100, 2}, []float64{view.Width, view.Height, view.PixelRatio})
}

func TestAHiddenWindowIsPausedAndStillRunsPosts(t *testing.T) {
	o := newOffscreen(t)
	o.window.SetHidden(true)
	posted := false
	require.NoError(t, o.app.Time.Post(func() { posted = true }))
	o.onOtherEvent()
	assert.True(t, posted)
	assert.Equal(t, []lifecycle.Reason{lifecycle.Background}, o.app.Lifecycle.Reasons())
	o.window.SetHidden(false)
	assert.False(t, o.app.Time.IsPaused())
}

func TestAPointersVelocityComesFromGiosStamps(t *testing.T) {
	o := newOffscreen(t)
	for i := range 5 {
		o.router.Queue(pointer.Event{Kind: pointer.Move, Position: f32.Pt(float32(20*i), 0), Time: time.Hour + time.Duration(10*i)*ms})
	}
	o.frameEvent(10 * ms)
	assert.InDelta(t, 1000, o.app.Input.Pointer().Velocity.X, 1)
}

func TestTheWheelIsInWindowPixels(t *testing.T) {
	o := newOffscreen(t)
	scroll := pointer.Event{Kind: pointer.Scroll, Scroll: f32.Pt(0, -10)}
	for x11, want := range map[bool]float64{false: -10, true: -notch} {
		o.x11 = x11
		o.router.Queue(scroll, scroll)
		o.frameEvent(10 * ms)
		assert.Equal(t, input.Vector{Y: want}, o.app.Input.Wheel())
	}
}

func TestAWindowThatRunsHiddenHasFramesWithoutFrameEvents(t *testing.T) {
	s := newStage(t, Options{RunHidden: true}, func() {})
	defer s.app.Time.KeepAwake()()
	s.window.SetHidden(true)
	before := s.app.Time.Snapshot().Number
	s.onOtherEvent()
	assert.Equal(t, before+1, s.app.Time.Snapshot().Number)
}

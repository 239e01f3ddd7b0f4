package clockplugin_test

import (
	"sync"
	"testing"
	"time"

	"github.com/benbjohnson/clock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func at(hour, minute int) time.Time {
	return time.Date(2025, time.January, 1, hour, minute, 0, 0, time.UTC)
}

// rig is an on-demand app at 12:00 that records what its clock tells.
type rig struct {
	*tactustest.App
	dues  []clockplugin.Due
	jumps []clockplugin.Jump
}

func start(t *testing.T, cfg clockplugin.Config, source app.Clock) *rig {
	t.Helper()
	r := &rig{App: tactustest.Start(t, app.Config{Clock: source, Settings: []app.Setting{
		clockplugin.Plugin.Configure(func(c *clockplugin.Config) { *c = cfg }),
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 0 }),
	}})}
	r.Clock.OnDue(func(d clockplugin.Due) { r.dues = append(r.dues, d) })
	r.Clock.OnJump(func(j clockplugin.Jump) { r.jumps = append(r.jumps, j) })
	return r
}

func TestAMomentWakesASleepingLoopOnTimeDespiteASuspend(t *testing.T) {
	for _, strict := range []bool{false, true} {
		r := start(t, clockplugin.Config{Strict: strict}, nil)
		display := r.Display(0)
		r.Clock.SetMoment(at(13, 0))
		frames := display.Run(10 * time.Minute)
		r.Wall.Suspend(15 * time.Minute)
		frames += display.Run(2 * time.Hour)

		assert.Equal(t, []clockplugin.Due{{At: at(13, 0), Now: at(13, 0)}}, r.dues)
		assert.Empty(t, r.jumps)
		assert.Equal(t, 2, frames)
	}
}

func TestAMomentIsDeliveredInAPause(t *testing.T) {
	r := start(t, clockplugin.Config{}, nil)
	r.Lifecycle.Push("menu")
	r.Clock.SetMoment(at(12, 5))
	assert.Zero(t, r.Display(60).Run(time.Hour))
	assert.Len(t, r.dues, 1)
}

func TestAStrictClockIgnoresAnEditAndReportsIt(t *testing.T) {
	r := start(t, clockplugin.Config{Strict: true}, nil)
	r.Clock.SetMoment(at(13, 0))
	r.Wall.Advance(time.Minute)
	r.Wall.Set(r.Wall.Now().Add(24 * time.Hour))
	r.Time.Step(16)
	r.Time.Step(16)
	assert.Equal(t, at(12, 1), r.Clock.Now())
	assert.Equal(t, []clockplugin.Jump{{By: 24 * time.Hour}}, r.jumps)
	assert.Empty(t, r.dues)
}

func TestByDefaultAForwardEditIsFollowedAndABackwardOneWaitedOut(t *testing.T) {
	r := start(t, clockplugin.Config{}, nil)
	r.Wall.Set(at(15, 0))
	assert.Equal(t, at(15, 0), r.Clock.Now())
	r.Wall.Set(at(14, 0))
	r.Wall.Advance(59 * time.Minute)
	assert.Equal(t, at(15, 0), r.Clock.Now())
	r.Wall.Advance(2 * time.Minute)
	assert.Equal(t, at(15, 1), r.Clock.Now())

	r.Time.Step(16)
	assert.Equal(t, []clockplugin.Jump{{By: 3 * time.Hour, Followed: true}, {By: -time.Hour}}, r.jumps)
}

func TestNowStartsAtTheSavedMark(t *testing.T) {
	for strict, later := range map[bool]time.Time{false: at(20, 0), true: at(20, 1)} {
		r := start(t, clockplugin.Config{Mark: at(20, 0), Strict: strict}, nil)
		assert.Equal(t, at(20, 0), r.Clock.Now())
		r.Wall.Advance(time.Minute)
		assert.Equal(t, later, r.Clock.Now())
	}
}

func TestSyncSetsAStrictClockButNeverBack(t *testing.T) {
	require.ErrorContains(t, start(t, clockplugin.Config{}, nil).Clock.Sync(at(13, 0)), "Strict")

	r := start(t, clockplugin.Config{Strict: true}, nil)
	require.NoError(t, r.Clock.Sync(at(13, 0)))
	r.Wall.Advance(time.Minute)
	assert.Equal(t, at(13, 1), r.Clock.Now())
	require.NoError(t, r.Clock.Sync(at(12, 59)))
	assert.Equal(t, at(13, 1), r.Clock.Now())
	r.Wall.Advance(3 * time.Minute)
	assert.Equal(t, at(13, 2), r.Clock.Now())
}

func TestTheMomentCanBeSetReplacedCancelledAndRead(t *testing.T) {
	r := start(t, clockplugin.Config{}, nil)
	r.Clock.SetMoment(at(11, 0))
	assert.Empty(t, r.dues, "never from inside the call that set it")
	r.Clock.SetMoment(at(14, 0))
	moment, pending := r.Clock.Moment()
	assert.True(t, pending)
	assert.Equal(t, at(14, 0), moment)
	r.Frame(time.Hour)

	assert.True(t, r.Clock.CancelMoment())
	assert.False(t, r.Clock.CancelMoment())
	r.Frame(2 * time.Hour)
	assert.Empty(t, r.dues)

	r.Clock.SetMoment(at(11, 0))
	r.Frames(3)
	assert.Len(t, r.dues, 1)
}

func TestPokeAndAdvanceDeliverAtOnce(t *testing.T) {
	r := start(t, clockplugin.Config{}, nil)
	r.Clock.SetMoment(at(13, 0))
	r.Clock.Poke()
	r.Clock.Advance(59 * time.Minute)
	assert.Empty(t, r.dues)
	r.Clock.Advance(time.Minute)
	assert.Len(t, r.dues, 1)

	r.Clock.SetMoment(at(14, 0))
	r.Wall.Advance(time.Hour)
	r.Clock.Poke()
	assert.Equal(t, clockplugin.Due{At: at(14, 0), Now: at(14, 0)}, r.dues[1])
	assert.Panics(t, func() { r.Clock.Advance(-1) })
}

func TestAFrameHasOneReading(t *testing.T) {
	r := start(t, clockplugin.Config{}, nil)
	var readings []time.Time
	for _, phase := range []timeplugin.Phase{timeplugin.Animate, timeplugin.Render} {
		r.Time.OnFrame(phase, func(timeplugin.Frame) {
			readings = append(readings, r.Clock.FrameTime())
			r.Wall.Advance(time.Minute)
		})
	}
	r.Time.Step(0)
	r.Time.Step(0)
	assert.Equal(t, []time.Time{at(12, 0), at(12, 0), at(12, 2), at(12, 2)}, readings)
}

func TestAPinnedClockIgnoresItsSource(t *testing.T) {
	r := start(t, clockplugin.Config{}, nil)
	seam.Of(r.Clock).Pin(at(9, 0))
	r.Frame(time.Hour)
	assert.Equal(t, at(9, 0), r.Clock.FrameTime())
}

func TestOnAPlainClockOnlyAMoveBackIsAnEdit(t *testing.T) {
	mock := clock.NewMock()
	mock.Set(at(12, 0))
	r := start(t, clockplugin.Config{Strict: true}, mock)
	mock.Set(at(13, 0))
	assert.Equal(t, at(13, 0), r.Clock.Now())
	mock.Set(at(10, 0))
	r.Time.Step(16)
	mock.Add(time.Minute)
	assert.Equal(t, at(13, 1), r.Clock.Now())
	assert.Equal(t, []clockplugin.Jump{{By: -3 * time.Hour}}, r.jumps)
}

func TestTheSystemClockNeverDecreasesOnAnyGoroutine(t *testing.T) {
	r := start(t, clockplugin.Config{Strict: true}, clock.New())
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			var last time.Time
			for range 5000 {
				now := r.Clock.Now()
				assert.False(t, now.Before(last))
				last = now
			}
		})
	}
	readers.Wait()
	r.Time.Step(16)
	assert.Empty(t, r.jumps)
	assert.WithinDuration(t, time.Now(), r.Clock.Now(), time.Minute)
}

package clockplugin_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestFrameTimeGoesOnInAPauseBeforeTheFirstFrame(t *testing.T) {
	r := start(t, clockplugin.Config{}, nil)
	r.Lifecycle.Push("lobby")
	var readings []time.Time
	read := func() { readings = append(readings, r.Clock.FrameTime()) }
	read()
	display := r.Display(0)
	display.Run(time.Hour)
	require.NoError(t, r.Time.Post(func() {
		read()
		r.Wall.Advance(time.Minute)
		read()
	}))
	display.Run(time.Second)

	assert.Equal(t, []time.Time{at(12, 0), at(13, 0), at(13, 0)}, readings)
	assert.Zero(t, r.Time.Frame().Number)
}

func TestListenersHearOfAResumeByOnDueBeforeAnyFrame(t *testing.T) {
	r := start(t, clockplugin.Config{}, nil)
	var log []string
	r.Lifecycle.OnChange(func(c lifecycle.Change) {
		log = append(log, map[bool]string{true: "paused", false: "resumed"}[c.Paused])
	})
	r.Clock.OnDue(func(clockplugin.Due) { r.Lifecycle.Pop("cutscene") })
	r.Time.OnFrame(timeplugin.Input, func(f timeplugin.Frame) {
		if log = append(log, "frame"); f.Number == 1 {
			r.Lifecycle.Push("cutscene")
			r.Clock.SetMoment(at(12, 1))
		}
	})
	r.Display(60).Run(time.Hour)
	assert.Equal(t, []string{"frame", "paused", "resumed", "frame"}, log)
}

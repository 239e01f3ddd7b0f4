package timeplugin_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// startAsleep returns an app that sleeps idleAfter after a wake, and has had its first frame.
func startAsleep(t *testing.T, idleAfter time.Duration) *tactustest.App {
	t.Helper()
	a := tactustest.Start(t, app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.SleepWhenIdle, c.IdleAfter = true, idleAfter
	})}})
	a.Frames(1)
	return a
}

func whyOf(a *tactustest.App) string { return fmt.Sprint(a.Time.Why()) }

func download(loop *timeplugin.Loop) (release func()) { return loop.KeepAwake() }

func onMessage(loop *timeplugin.Loop) { loop.Wake() }

func onKey(loop *timeplugin.Loop) { loop.Wake() }

func markDirty(loop *timeplugin.Loop) { loop.RequestFrame() }

func TestAHoldHasItsNameOrThatOfItsCaller(t *testing.T) {
	a := startAsleep(t, 0)
	first, second, named := download(a.Time), download(a.Time), a.Time.KeepAwake(timeplugin.Named("video"))
	assert.Equal(t, `[2 × hold "time_test.download" hold "video"]`, whyOf(a))
	first()
	first()
	named()
	assert.Equal(t, `[hold "time_test.download"]`, whyOf(a))
	second()
	assert.Empty(t, a.Time.Why())
}

func TestAWakeIsListedForAsLongAsItCounts(t *testing.T) {
	a := startAsleep(t, time.Second)
	onMessage(a.Time)
	a.Advance(600 * time.Millisecond)
	onKey(a.Time)
	assert.Equal(t, `[wake "time_test.onKey" wake "time_test.onMessage"]`, whyOf(a))
	a.Advance(600 * time.Millisecond)
	assert.Equal(t, `[wake "time_test.onKey"]`, whyOf(a))
	a.Advance(600 * time.Millisecond)
	assert.Empty(t, a.Time.Why())
}

func TestARequestIsListedUntilItsFrame(t *testing.T) {
	a := startAsleep(t, 0)
	markDirty(a.Time)
	assert.Equal(t, `[request "time_test.markDirty"]`, whyOf(a))
	a.Frames(1)
	assert.Empty(t, a.Time.Why())
}

func TestAFloodOfWakesAllocatesNothingAndIsStillNamed(t *testing.T) {
	a := startAsleep(t, 0)
	var senders sync.WaitGroup
	for range 4 {
		senders.Go(func() {
			for range 1000 {
				onMessage(a.Time)
			}
		})
	}
	a.Frames(10)
	senders.Wait()
	a.Frames(1)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		onMessage(a.Time)
		markDirty(a.Time)
		a.Time.Step(16)
	}))
	onMessage(a.Time)
	assert.Equal(t, `[wake "time_test.onMessage"]`, whyOf(a))
}

func TestAPluginListsItsOwnCauses(t *testing.T) {
	a := startAsleep(t, 0)
	remove := a.Time.OnWhy(func() []timeplugin.Cause {
		return []timeplugin.Cause{
			{Kind: "poll", Name: "mail", In: time.Minute},
			{Kind: "poll", Name: "mail", In: 1500 * time.Millisecond, Count: 2},
			{Kind: "video", Name: "intro"},
		}
	})
	assert.Equal(t, `[video "intro" 3 × poll "mail" in 1.5s]`, whyOf(a))
	remove()
	assert.Empty(t, a.Time.Why())
}

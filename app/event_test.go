package app_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/tactustest"
)

func TestAnEventEmittedDuringDeliveryIsQueued(t *testing.T) {
	_, c := contextOf(t, app.Config{})
	event := app.NewEvent[int](c, "e")
	var heard []string
	event.On(func(n int) {
		heard = append(heard, fmt.Sprint("a", n))
		if n == 1 {
			event.Emit(2)
			event.On(func(n int) { heard = append(heard, fmt.Sprint("c", n)) })
		}
	})
	event.On(func(n int) { heard = append(heard, fmt.Sprint("b", n)) })
	event.Emit(1)
	assert.Equal(t, []string{"a1", "b1", "a2", "b2", "c2"}, heard)
}

func explode(int) { panic("boom") }

func TestAPanickingListenerIsReportedByNameAndTheRestRun(t *testing.T) {
	var reported error
	_, c := contextOf(t, app.Config{OnError: func(err error) { reported = err }})
	event := app.NewEvent[int](c, "e")
	sum := 0
	event.On(explode)
	event.On(func(n int) { sum += n })
	event.Emit(3)

	var failure *app.CallbackError
	require.ErrorAs(t, reported, &failure)
	assert.Equal(t, "probe", failure.Plugin)
	assert.Equal(t, "app_test.explode", failure.Callback)
	assert.ErrorContains(t, failure, "event_test.go")
	assert.Equal(t, 3, sum)
	assert.Equal(t, uint64(1), c.Failures())
}

func TestAnEndlessChainOfEventsIsCut(t *testing.T) {
	var reported error
	_, c := contextOf(t, app.Config{OnError: func(err error) { reported = err }})
	event := app.NewEvent[int](c, "echo")
	event.On(event.Emit)
	event.Emit(1)
	assert.ErrorContains(t, reported, "65536 in a chain")
}

func TestEmitAllocatesNothing(t *testing.T) {
	_, c := contextOf(t, app.Config{})
	event := app.NewEvent[[8]int](c, "e")
	event.On(func([8]int) {})
	assert.Zero(t, testing.AllocsPerRun(100, func() { event.Emit([8]int{1}) }))
}

func TestRepeatedFailuresAreSummarisedInTheLog(t *testing.T) {
	var log bytes.Buffer
	clock := tactustest.NewClock(time.Unix(0, 0))
	a, c := contextOf(t, app.Config{Clock: clock, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	lines := func() []string { return strings.Split(strings.TrimSpace(log.String()), "\n") }

	for range 15 {
		c.Report("draw", errors.New("no texture\x1b[2J"))
		clock.Advance(time.Second)
	}
	c.Report("save", errors.New("disk full"))
	require.Len(t, lines(), 3)
	assert.Contains(t, lines()[0], `msg="callback failed" plugin=probe callback=draw`)
	assert.Contains(t, lines()[1], "callback=draw count=10")
	assert.Contains(t, lines()[2], "callback=save")

	require.NoError(t, a.Stop(t.Context()))
	require.Len(t, lines(), 4)
	assert.Contains(t, lines()[3], "callback=draw count=4")
	assert.NotContains(t, log.String(), "\x1b")
}

func TestAPanickingOnErrorIsLogged(t *testing.T) {
	var log bytes.Buffer
	_, c := contextOf(t, app.Config{OnError: func(error) { panic("boom") }, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	c.Report("draw", errors.New("no texture"))
	assert.Contains(t, log.String(), "no texture")
	assert.Contains(t, log.String(), "callback=Config.OnError")
}

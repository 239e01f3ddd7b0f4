package app_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
)

func collectInto(failures *[]*app.CallbackError) app.Config {
	return app.Config{OnError: func(err error) {
		failure, _ := errors.AsType[*app.CallbackError](err)
		*failures = append(*failures, failure)
	}}
}

func panicLoudly() { panic("boom") }

func TestGuardReportsAPanicWithItsStack(t *testing.T) {
	var failures []*app.CallbackError
	a, c := contextOf(t, collectInto(&failures))
	assert.True(t, c.Guard("quiet", func() { assert.ErrorContains(t, a.Stop(t.Context()), "call Quit") }))
	assert.False(t, c.Guard("loud", panicLoudly))

	require.Len(t, failures, 1)
	assert.Equal(t, "probe", failures[0].Plugin)
	assert.Equal(t, "loud", failures[0].Callback)
	var panicked *app.PanicError
	require.ErrorAs(t, failures[0], &panicked)
	assert.Contains(t, string(panicked.Stack), "app_test.panicLoudly")
	assert.NoError(t, a.Stop(t.Context()))
}

func TestGuardAllocatesNothing(t *testing.T) {
	_, c := contextOf(t, app.Config{})
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		calls := 0
		c.Guard("count", func() { calls++ })
	}))
}

func TestAHostReportsThroughTheApp(t *testing.T) {
	var failures []*app.CallbackError
	a, c := contextOf(t, collectInto(&failures))
	cause := errors.New("context lost")
	a.Report("draw", nil)
	a.Report("draw", cause)
	assert.Equal(t, []*app.CallbackError{{Plugin: "host", Callback: "draw", Err: cause}}, failures)
	assert.EqualValues(t, 1, c.Failures())
}

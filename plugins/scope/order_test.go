package scope_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestTheBuiltInCallbacksKeepTheirOrderWhateverThatOfTheirPlugins(t *testing.T) {
	a, err := app.New(app.Config{Plugins: []app.Plugin{fixedstep.Plugin, clockplugin.Plugin, schedule.Plugin, scope.Plugin}})
	require.NoError(t, err)
	require.NoError(t, a.Start(t.Context()))
	loop := app.Require(a, timeplugin.Plugin)
	var names []string
	loop.MeasureCallbacks(func(m timeplugin.CallbackMeasurement) { names = append(names, m.Name) })
	loop.Step(16)
	assert.Equal(t, []string{"input", "clock", "schedule", "animations", "fixedstep"}, names)
	require.NoError(t, a.Stop(t.Context()))
}

// stepsFirst lists the fixed steps ahead of the scopes, and has a checksum of their order.
func stepsFirst() app.Config {
	plugin := app.Define("order", func(c *app.Context) (struct{}, error) {
		var sum uint64
		app.Require(c, replay.Plugin).AddChecksum(func() uint64 { return sum })
		app.Require(c, scope.Plugin).Follow(func(timeplugin.Frame) { sum *= 3 }, func() {})
		_, err := app.Require(c, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 60, Step: func(fixedstep.Step) { sum++ }})
		return struct{}{}, err
	}, fixedstep.Plugin, scope.Plugin, replay.Plugin)
	return app.Config{Plugins: []app.Plugin{plugin}, Logger: slog.New(slog.DiscardHandler)}
}

// The file is 20 frames of stepsFirst, as 15665e6 recorded them.
func TestVersionTwoKeepsTheOrderOfItsPlugins(t *testing.T) {
	_, result, err := replay.PlayFile(t.Context(), "testdata/v2-steps-first.replay", stepsFirst())
	require.NoError(t, err)
	assert.EqualValues(t, 20, result.Checked)
}

package game_test

import (
	"errors"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/tactustest"
)

func TestDiagnosticsReadTheCurrentStateInOrder(t *testing.T) {
	r := start(t, counter{Diagnostics: []game.Diagnostic[tally]{
		{Name: "updates", Read: func(s tally) string { return strconv.Itoa(s.Updates) }},
		{Name: "broken", Read: func(tally) string { panic("boom") }},
		{Name: "presses", Read: func(s tally) string { return strconv.Itoa(s.Presses) }},
	}})
	r.Frames(3)
	assert.Equal(t, []game.Reading{{"updates", "3"}, {"broken", "failed"}, {"presses", "0"}}, app.Require(r, game.Plugin).Diagnostics())
	assert.ErrorContains(t, r.takeFailures(), `callback "broken": panic: boom`)
}

func TestCommandChangesTheStateUnlessItFails(t *testing.T) {
	refusal := errors.New("no")
	r := start(t, counter{Commands: []game.Command[tally]{
		{Name: "set", Run: func(_ tally, args []string) (tally, error) { return tally{Updates: len(args[0])}, nil }},
		{Name: "fail", Run: func(tally, []string) (tally, error) { return tally{}, refusal }},
	}})
	tools := app.Require(r, game.Plugin)
	assert.Equal(t, []string{"set", "fail"}, tools.Commands())
	require.NoError(t, tools.Run("set", "four"))
	require.ErrorIs(t, tools.Run("fail"), refusal)
	assert.ErrorContains(t, tools.Run("set"), `command "set": panic`)
	assert.ErrorContains(t, tools.Run("sat"), `no command "sat"; use one of ["set" "fail"]`)
	assert.Equal(t, tally{Updates: 4}, r.session.State())
}

func TestToolsOfAnAppWithNoGameAreEmpty(t *testing.T) {
	tools := app.Require(tactustest.Start(t, app.Config{Plugins: []app.Plugin{game.Plugin}}), game.Plugin)
	assert.Empty(t, tools.Diagnostics())
	assert.Empty(t, tools.Commands())
}

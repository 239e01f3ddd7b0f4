package input_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

func TestAMisspeltKeyIsWarnedOfOnce(t *testing.T) {
	var log strings.Builder
	a := tactustest.Start(t, tactus.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	a.Input.Bind("fine", input.KeyW, "FootPedal", input.KeyOf('é'), input.GamepadSouth.OnPad(1), input.Chord(input.Control, input.KeyS))
	assert.NotContains(t, log.String(), "WARN")

	a.Input.Bind("jump", "Spcae", "esc")
	a.Input.BindAxis("walk", input.Axis{Negative: "w", Positive: "Spcae"})
	assert.Equal(t, 3, strings.Count(log.String(), "WARN"), log.String())
	for _, want := range []string{"key=Spcae nearest=Space", "key=esc nearest=Escape", "key=w nearest=KeyW"} {
		assert.Contains(t, log.String(), want)
	}
}

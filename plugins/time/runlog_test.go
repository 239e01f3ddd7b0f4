package timeplugin_test

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/benbjohnson/clock"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
)

func TestRunLogsItsRateAndPacingOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		startWith(t, app.Config{Clock: clock.New(), Logger: logger, Settings: settings(capAt(20))}).runFor(time.Second)
		assert.Equal(t, 1, strings.Count(log.String(), "msg=running"))
		assert.Regexp(t, `level=DEBUG msg=running .*fps=20 .*pacing=portable`, log.String())
	})
}

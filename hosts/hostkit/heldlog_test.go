package hostkit

import (
	"bytes"
	"fmt"
	"log"
	"log/slog"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fakeTerminal keeps what is written to it.
type fakeTerminal struct{ bytes.Buffer }

func (*fakeTerminal) Stat() (os.FileInfo, error) {
	return fstest.MapFS{"tty": {Mode: os.ModeDevice | os.ModeCharDevice}}.Stat("tty")
}

func TestAHandlerHoldsOnlyWhatWouldGoToATerminalAndCountsTheExcess(t *testing.T) {
	defer log.SetOutput(log.Writer())
	var held HeldLog
	logger := slog.New(held.Handler(slog.Default().Handler()))
	held.Hold()

	var file bytes.Buffer
	log.SetOutput(&file)
	logger.Info("to a file")
	assert.Contains(t, file.String(), "to a file")

	var screen fakeTerminal
	log.SetOutput(&screen)
	for i := range maxHeldEntries + 7 {
		logger.With("part", "list").WithGroup("row").Info("kept", "number", i)
	}
	assert.Empty(t, screen.String())

	require.NoError(t, held.Release())
	assert.Equal(t, maxHeldEntries, strings.Count(screen.String(), "INFO kept"))
	assert.Contains(t, screen.String(), "part=list row.number=0\n")
	assert.Contains(t, screen.String(), "7 more log entries")
}

func TestAWriterIsHeldOnlyFromHoldToRelease(t *testing.T) {
	var held HeldLog
	var screen fakeTerminal
	w := held.Writer(&screen)
	fmt.Fprint(w, "before ")
	held.Hold()
	fmt.Fprint(w, "first ")
	fmt.Fprint(w, "second ")
	assert.Equal(t, "before ", screen.String())
	require.NoError(t, held.Release())
	fmt.Fprint(w, "after")
	assert.Equal(t, "before first second after", screen.String())
}

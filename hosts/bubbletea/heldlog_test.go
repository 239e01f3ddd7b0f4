package bubbletea

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
)

func TestTheLogIsHeldOnlyWhileItWouldGoToTheScreen(t *testing.T) {
	var written bytes.Buffer
	onScreen := false
	held := &heldLog{isOnScreen: func() bool { return onScreen }}
	logger := slog.New(holdingHandler{slog.NewTextHandler(&written, nil), held})
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{held.plugin()}, Logger: logger})
	require.NoError(t, err)
	require.NoError(t, a.Start(t.Context()))

	logger.Info("to a file")
	assert.Contains(t, written.String(), "to a file")

	written.Reset()
	onScreen = true
	for i := range maxHeldEntries + 7 {
		logger.With("part", "list").WithGroup("row").Info("held", "number", i)
	}
	assert.Empty(t, written.String())

	require.NoError(t, a.Stop(t.Context()))
	assert.Equal(t, maxHeldEntries, strings.Count(written.String(), "msg=held"))
	assert.Contains(t, written.String(), "part=list row.number=0\n")
	assert.Contains(t, written.String(), "dropped=7")
}

package replay_test

import (
	"bytes"
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

func recordScene(t *testing.T, scene func(*clockwork)) (*clockwork, []byte) {
	t.Helper()
	var recording bytes.Buffer
	cfg, w := clockworkConfig(scene)
	a := tactustest.Start(t, replay.RecordTo(cfg, &recording))
	display := a.Display(60)
	display.Announce = true
	display.Run(550 * time.Millisecond)
	display.Work = 210 * time.Millisecond
	a.Time.Wake()
	display.Run(500 * time.Millisecond)
	display.Work = 0
	a.Lifecycle.Push(lifecycle.Background)
	display.Run(2 * time.Second)
	a.Lifecycle.Pop(lifecycle.Background)
	display.Run(2005 * time.Millisecond)
	w.call(1)
	a.Time.Wake()
	display.Run(700 * time.Millisecond)
	require.NoError(t, a.Stop(context.Background()))
	return w, recording.Bytes()
}

func TestSleepsStallsAndPausesPlayBackExactly(t *testing.T) {
	for name, scene := range oldScenes {
		live, recording := recordScene(t, scene)
		cfg, played := clockworkConfig(scene)
		_, _, err := replay.Play(t.Context(), bytes.NewReader(recording), cfg)
		require.NoError(t, err, name)
		assert.Equal(t, live.sum, played.sum, name)
	}
}

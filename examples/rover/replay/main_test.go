package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

func record(t *testing.T) (recording []byte, line string) {
	t.Helper()
	var file bytes.Buffer
	a := tactustest.Start(t, replay.RecordTo(rover.Config(nil), &file))
	a.Hold(2*time.Second, input.ArrowUp, input.ArrowLeft)
	require.NoError(t, a.Stop(t.Context()))
	return file.Bytes(), app.Require(a, rover.Game).State().JSON()
}

func play(t *testing.T, recording []byte) (stdout, stderr string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "run.rec")
	require.NoError(t, os.WriteFile(path, recording, 0o600))
	var out, notes strings.Builder
	err = run(t.Context(), []string{path}, &out, &notes)
	return out.String(), notes.String(), err
}

func TestPrintsTheLiveRunsFinalState(t *testing.T) {
	recording, line := record(t)
	stdout, stderr, err := play(t, recording)
	require.NoError(t, err)
	assert.Equal(t, line+"\n", stdout)
	assert.Empty(t, stderr)
}

func TestSaysWhenTheFileWasCutShort(t *testing.T) {
	recording, _ := record(t)
	stdout, stderr, err := play(t, recording[:len(recording)/2])
	require.NoError(t, err)
	assert.Contains(t, stdout, `"screen":"driving"`)
	assert.Contains(t, stderr, "cut short")
}

func TestRefusesWhatIsNoRecording(t *testing.T) {
	stdout, _, err := play(t, []byte("a shopping list, and quite a long one"))
	assert.ErrorContains(t, err, "recording")
	assert.Empty(t, stdout)
	assert.ErrorIs(t, run(t.Context(), []string{filepath.Join(t.TempDir(), "absent")}, nil, nil), fs.ErrNotExist)
	assert.ErrorContains(t, run(t.Context(), nil, nil, nil), "usage")
}

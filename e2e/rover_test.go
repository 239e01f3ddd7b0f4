package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

// roverFiles is a run of the rover of 20 s at 50 fps, and files that a viewer cannot show whole.
type roverFiles struct {
	dir   string
	final string // the state that the run ended in, as JSON
}

// What a viewer says of the files that it refuses, and of those that it shows a part of.
var (
	refusedFiles = map[string]string{"list.txt": "not a recording", "foreign.rec": "another program"}
	partialFiles = map[string]string{"cut.rec": "cut short", "damaged.rec": "damaged"}
)

func makeRoverFiles(t *testing.T) roverFiles {
	t.Helper()
	var run, foreign bytes.Buffer
	a := tactustest.Start(t, replay.RecordTo(rover.Config(nil), &run))
	drive := func(d time.Duration) { a.Script(tactustest.Constant(50), d) }
	a.Input.KeyDown(input.ArrowUp)
	drive(time.Second)
	a.Input.KeyDown(input.ArrowLeft)
	drive(13 * time.Second)
	a.Input.KeyDown(input.KeyZ)
	drive(2 * time.Second)
	a.Input.KeyUp(input.KeyZ)
	drive(4 * time.Second)
	require.NoError(t, a.Stop(t.Context()))
	other := tactustest.Start(t, replay.RecordTo(tactus.Config{}, &foreign))
	other.Frames(10)
	require.NoError(t, other.Stop(t.Context()))

	damaged := bytes.Clone(run.Bytes())
	copy(damaged[len(damaged)/2:], "\x01\x02\x03\x04\x05\x06")
	f := roverFiles{dir: t.TempDir(), final: app.Require(a, rover.Game).State().JSON()}
	for name, content := range map[string][]byte{
		"run.rec": run.Bytes(), "cut.rec": run.Bytes()[:run.Len()/2], "damaged.rec": damaged,
		"foreign.rec": foreign.Bytes(), "list.txt": []byte("a shopping list, and quite a long one"),
	} {
		require.NoError(t, os.WriteFile(f.path(name), content, 0o600))
	}
	return f
}

func (f roverFiles) path(name string) string { return filepath.Join(f.dir, name) }

func stateOf(t *testing.T, line string) (s rover.State) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(line), &s), line)
	return s
}

func TestTerminalRoverKeysRewindAndViewer(t *testing.T) {
	program, files := build(t, ".", "./examples/rover/terminal"), makeRoverFiles(t)
	quit := func(p *pane) string {
		p.press("q")
		p.exits(0)
		line, _ := p.file("state")
		return strings.TrimSpace(line)
	}

	t.Run("a new key survives a restart, and Z goes back", func(t *testing.T) {
		command := program + " -keys " + files.path("keys.yaml") + " >state"
		p := inTmux(t, command)
		p.shows("Press UP to start")
		p.press("k")
		p.shows("Turn left")
		p.press("Enter")
		p.shows("press a key")
		p.press("m")
		p.shows("M was taken from Mute.")
		quit(p)

		p = inTmux(t, command)
		p.shows("Press M to start")
		p.press("m")
		p.until("the title to go", func() bool { return !strings.Contains(p.text(), "R O V E R") })
		p.until("the title to come back", func() bool { p.press("z"); return strings.Contains(p.text(), "NO FURTHER BACK") })
		p.shows("R O V E R")
	})

	t.Run("a recording is watched", func(t *testing.T) {
		p := inTmux(t, program+" -watch "+files.path("run.rec")+" >state")
		p.shows("/ 0:20.00")
		p.press("Space", "Up")
		p.shows("PLAY")
		p.shows("2x")
		p.press("End")
		p.shows("0:20.00 /")
		p.press("Left")
		p.shows("0:19.98 /")
		p.press("Right")
		p.shows("0:20.00 /")
		assert.Equal(t, files.final, quit(p))
	})

	for name, says := range partialFiles {
		t.Run(name, func(t *testing.T) { inTmux(t, program+" -watch "+files.path(name)).shows(says) })
	}
	for name, says := range refusedFiles {
		t.Run(name, func(t *testing.T) {
			p := inTmux(t, program+" -watch "+files.path(name))
			p.exits(2)
			assert.Contains(t, p.text(), says)
		})
	}
}

package rover

import (
	"bytes"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// audience is the host of a viewer, in a window of twice the logical size.
type audience struct {
	*rig
	*replay.Viewer

	out    sketch
	driver *timeplugin.Driver
	now    time.Time
}

func watch(t *testing.T, recording []byte) *audience {
	t.Helper()
	a := new(audience)
	cfg, viewer, err := Watch(Config(&a.out), bytes.NewReader(recording))
	require.NoError(t, err)
	a.rig, a.Viewer, a.now = start(t, cfg), viewer, time.Unix(0, 0)
	a.driver, err = a.Time.Attach(timeplugin.Host{Wake: func() {}})
	require.NoError(t, err)
	t.Cleanup(a.driver.Detach)
	require.NoError(t, a.Input.Resize(2*Width, 2*Height, 1))
	a.SetPaused(true)
	a.settle()
	return a
}

func (a *audience) settle() {
	for seeking := true; seeking; seeking = a.Status().Seeking {
		a.now = a.now.Add(time.Millisecond)
		a.driver.Tick(a.now)
	}
}

func (a *audience) click(t *testing.T, x, y float64) {
	t.Helper()
	at := input.Contact{X: 2 * x, Y: 2 * y}
	require.NoError(t, a.Input.PointerDown(at, input.Primary))
	require.NoError(t, a.Input.PointerUp(at, input.Primary))
	a.settle()
}

func TestTheStripShowsEachFrameAsThePlayerSawIt(t *testing.T) {
	var live sketch
	var file bytes.Buffer
	r := start(t, replay.RecordTo(Config(&live), &file))
	seen := []Vec{{}}
	r.Input.KeyDown(input.ArrowUp)
	for frame := range 200 {
		r.steer()
		r.setKey(input.KeyZ, frame >= 140 && frame < 160)
		r.Frame(20 * time.Millisecond)
		seen = append(seen, live.rover)
	}
	require.NoError(t, r.Stop(t.Context()))

	a := watch(t, file.Bytes())
	for _, frame := range []int{200, 150, 50} {
		a.click(t, trackLeft+trackWide*float64(frame)/200, usual.trackY())
		assert.Equal(t, seen[frame], a.out.rover, frame)
		assert.Equal(t, frame == 150, slices.Contains(a.out.texts, rewindCaption), frame)
	}
	back, play, on, slower, faster := stripButtons[0].x, stripButtons[1].x, stripButtons[2].x, stripButtons[3].x, stripButtons[4].x
	for _, x := range []float64{back, back, on, faster, faster, slower} {
		a.click(t, x, usual.buttonsY())
	}
	assert.Equal(t, seen[49], a.out.rover)
	assert.Subset(t, a.out.texts, []string{"PLAY", "2x", "0:00.98 / 0:04.00"})
	a.click(t, slower, usual.buttonsY())
	a.click(t, slower, usual.buttonsY())
	a.click(t, play, usual.buttonsY())
	assert.Subset(t, a.out.texts, []string{"PAUSE", "1/2x"})
}

func TestOldRecordingsCanBeWatchedToTheirEnd(t *testing.T) {
	for _, name := range []string{"v1", "v2"} {
		recording, err := os.ReadFile("testdata/" + name + ".rec")
		require.NoError(t, err)
		want, err := os.ReadFile("testdata/" + name + ".json")
		require.NoError(t, err)
		a := watch(t, recording)
		a.click(t, Width, usual.trackY())
		require.NoError(t, a.Status().Err)
		assert.Equal(t, string(want), a.rig.State().JSON()+"\n", name)
	}
}

func TestWatchSaysWhatIsWrongWithAFile(t *testing.T) {
	record := func(cfg app.Config) []byte {
		var file bytes.Buffer
		a := tactustest.Start(t, replay.RecordTo(cfg, &file))
		a.Frames(100)
		require.NoError(t, a.Stop(t.Context()))
		return file.Bytes()
	}
	_, _, err := Watch(Config(nil), bytes.NewReader(record(app.Config{})))
	assert.ErrorContains(t, err, "a recording of another program")
	whole := record(Config(nil))
	assert.Contains(t, watch(t, whole[:len(whole)-200]).out.String(), "the recording is cut short")
}

package cues_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/tactustest"
)

// Under js/wasm the runtime parks a goroutine of its own in handleEvent.
func TestMain(m *testing.M) { testkit.Main(m) }

var beep = cues.Tone{Frequency: 440, Duration: time.Second}

type notes []string

func (n *notes) add(format string, args ...any) { *n = append(*n, fmt.Sprintf(format, args...)) }

func (n *notes) take() (taken []string) {
	taken, *n = *n, nil
	return taken
}

func (n *notes) Load(s cues.Sound, data []byte) error { n.add("load %s %q", s.Name, data); return nil }
func (n *notes) Play(name string, loop bool)          { n.add("play %s %v", name, loop) }
func (n *notes) Stop(name string)                     { n.add("stop %s", name) }
func (n *notes) SetMuted(muted bool)                  { n.add("muted %v", muted) }

type rig struct {
	*cues.Cues
	app                    *tactustest.App
	sink, events, failures notes
}

func start(t *testing.T, settings ...app.Setting) *rig {
	t.Helper()
	r := new(rig)
	r.app = tactustest.Start(t, app.Config{
		Plugins: []app.Plugin{cues.Plugin},
		Settings: append(settings, assets.Plugin.Configure(func(c *assets.Config) {
			c.FS = fstest.MapFS{"music.ogg": {Data: []byte("OggS")}}
		})),
		OnError: func(err error) { r.failures.add("%v", err) },
	})
	r.Cues = app.Require(r.app, cues.Plugin)
	r.OnCue(func(e cues.Event) { r.events.add("%v %s", e.Kind, e.Name) })
	r.SetSink(&r.sink)
	require.NoError(t, r.Define(t.Context(), cues.Sound{Name: "beep", Tone: beep}, cues.Sound{Name: "music", File: "music.ogg"}))
	require.Subset(t, r.sink.take(), []string{`load beep ""`, `load music "OggS"`})
	return r
}

func TestPlaysOverlapWhileLoopsAndStopsCountOnce(t *testing.T) {
	r := start(t)
	r.Stop("music")
	for _, call := range []func(string){r.Play, r.Loop, r.Stop} {
		call("music")
		call("music")
	}
	assert.Equal(t, []string{"play music false", "play music false", "play music true", "stop music"}, r.sink.take())
	assert.Equal(t, []string{"play music", "play music", "loop music", "stop music"}, r.events.take())
}

func TestMutingKeepsEventsAndLoopsButDropsPlays(t *testing.T) {
	r := start(t)
	r.SetMuted(true)
	r.SetMuted(true)
	r.Play("beep")
	r.Loop("music")
	assert.True(t, r.Muted())
	r.SetMuted(false)
	assert.Equal(t, []string{"muted true", "play music true", "muted false"}, r.sink.take())
	assert.Equal(t, []string{"mute ", "play beep", "loop music", "unmute "}, r.events.take())
}

func TestPauseSilencesTheSinkAndKeepsTheUsersChoice(t *testing.T) {
	r := start(t)
	r.app.Lifecycle.Push(lifecycle.Background)
	r.app.Time.Skip(0)
	assert.False(t, r.Muted())
	r.SetMuted(true)
	r.app.Lifecycle.Pop(lifecycle.Background)
	r.app.Time.Skip(0)
	assert.Equal(t, []string{"muted true"}, r.sink.take())
	r.SetMuted(false)
	assert.Equal(t, []string{"muted false"}, r.sink.take())
}

func TestLateSinkCatchesUpAndStopSilencesIt(t *testing.T) {
	r := start(t, cues.Plugin.Configure(func(c *cues.Config) { c.Muted = true }))
	r.Loop("music")
	var late notes
	r.SetSink(&late)
	assert.Equal(t, []string{"play music true", "stop music"}, r.sink.take())
	assert.Equal(t, []string{"muted true", `load beep ""`, `load music "OggS"`, "play music true"}, late.take())

	require.NoError(t, r.app.Stop(t.Context()))
	r.Loop("beep")
	assert.Equal(t, []string{"stop music"}, late.take())
}

func TestUnknownNameIsReported(t *testing.T) {
	r := start(t)
	r.Play("bep")
	r.Loop("bep")
	r.Stop("bep")
	require.Len(t, r.failures, 3)
	assert.Contains(t, r.failures[0], `no cue is named "bep"`)
	assert.Empty(t, r.events)
}

type broken struct{ notes }

func (*broken) Load(cues.Sound, []byte) error { return errors.New("no codec") }
func (*broken) Play(string, bool)             { panic("unplugged") }

func TestBrokenSinkIsReportedAndEventsGoOn(t *testing.T) {
	r := start(t)
	r.SetSink(new(broken))
	r.Play("beep")
	require.Len(t, r.failures, 3)
	assert.Contains(t, r.failures[1], `cue "music": no codec`)
	assert.Contains(t, r.failures[2], "unplugged")
	assert.Equal(t, []string{"play beep"}, r.events.take())
}

func TestDefineListsEveryFaultAndAddsNothing(t *testing.T) {
	r := start(t)
	err := r.Define(t.Context(),
		cues.Sound{Name: "fine", Tone: beep},
		cues.Sound{Tone: beep},
		cues.Sound{Name: "beep", Tone: beep},
		cues.Sound{Name: "empty"},
		cues.Sound{Name: "both", Tone: beep, File: "music.ogg"},
		cues.Sound{Name: "gone", File: "gone.ogg"},
		cues.Sound{Name: "wild", Tone: cues.Tone{Wave: 9, Frequency: math.NaN(), Sweep: -1, Gain: 2, Duration: time.Hour}},
	)
	for _, want := range []string{
		"no name", `"beep": the name is taken`, `"empty": a sound is`, `"both": a sound is`, `"gone.ogg": file does not exist`,
		"Wave is Wave(9)", "Frequency is NaN", "Sweep is -1", "Gain is 2", "Duration is 1h",
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Empty(t, r.sink)
	twice := cues.Sound{Name: "fine", Tone: beep}
	assert.ErrorContains(t, r.Define(t.Context(), twice, twice), "taken")
	assert.NoError(t, r.Define(t.Context(), twice))
}

type deaf struct{ notes }

func (*deaf) Play(string, bool) {}
func (*deaf) Stop(string)       {}

func TestCuesAllocateNothing(t *testing.T) {
	q := app.Require(tactustest.Start(t, app.Config{Plugins: []app.Plugin{cues.Plugin}}), cues.Plugin)
	require.NoError(t, q.Define(t.Context(), cues.Sound{Name: "beep", Tone: beep}))
	q.SetSink(new(deaf))
	assert.Zero(t, testing.AllocsPerRun(100, func() { q.Play("beep"); q.Loop("beep"); q.Stop("beep") }))
}

func cycles(samples []float32) (n int) {
	for i := 1; i < len(samples); i++ {
		if samples[i-1] > 0 && samples[i] <= 0 {
			n++
		}
	}
	return n
}

func TestSamplesHaveTheTonesPitchGainAndLength(t *testing.T) {
	for wave := cues.Sine; wave <= cues.Noise; wave++ {
		tone := cues.Tone{Wave: wave, Frequency: 200, Gain: 0.5, Duration: time.Second}
		samples := tone.Samples(48000, true)
		require.Len(t, samples, 48000)
		assert.InDelta(t, 0.49, slices.Max(samples), 0.011, "%v", wave)
		assert.InDelta(t, -0.49, slices.Min(samples), 0.011, "%v", wave)
		assert.Equal(t, samples, tone.Samples(48000, true))
		if wave != cues.Noise {
			assert.InDelta(t, 200, cycles(samples), 1, "%v", wave)
		}
	}
}

func TestSweepGlidesAndAPlayFadesAtBothEnds(t *testing.T) {
	samples := cues.Tone{Wave: cues.Square, Frequency: 1000, Sweep: 2000, Duration: time.Second}.Samples(48000, false)
	assert.InDelta(t, 50, cycles(samples[:2400]), 2)
	assert.InDelta(t, 100, cycles(samples[45600:]), 3)
	assert.InDelta(t, 0.25, slices.Max(samples), 0)
	assert.InDeltaSlice(t, []float32{0, 0}, []float32{samples[0], samples[47999]}, 0)
}

func TestSamplesOfNonsenseAreEmpty(t *testing.T) {
	assert.Empty(t, cues.Tone{}.Samples(48000, false))
	assert.Empty(t, beep.Samples(-1, false))
	assert.Empty(t, beep.Samples(math.MaxInt, false))
}

func TestEnumsPrint(t *testing.T) {
	assert.Equal(t, "sawtooth Kind(-1)", fmt.Sprint(cues.Sawtooth, cues.Kind(-1)))
}

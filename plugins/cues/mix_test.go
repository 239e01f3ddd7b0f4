package cues_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/tactustest"
)

type mixer struct{ notes }

func (m *mixer) PlayWith(name string, loop bool, mix cues.Mix) {
	m.add("play %s %v: %v", name, loop, mix)
}
func (m *mixer) SetMix(name string, mix cues.Mix) { m.add("mix %s: %v", name, mix) }

func TestAMixerHearsEachPlaysMixAndEachChangeOfALoop(t *testing.T) {
	r, sink := start(t), new(mixer)
	r.LoopWith("music", cues.Volume(0.25))
	r.LoopWith("music", cues.Volume(0.5))
	assert.Equal(t, []string{"play music true"}, r.sink.take(), "a plain sink plays it as defined")
	r.SetSink(sink)
	r.PlayWith("beep", cues.Pan(-1).Pitch(2))
	r.Loop("music")
	for range 2 {
		r.LoopWith("music", cues.Volume(0).Pan(0.5))
	}
	assert.Equal(t, []string{
		"play music true: volume 0.5, pan 0, pitch 1", "play beep false: volume 1, pan -1, pitch 2", "mix music: volume 0, pan 0.5, pitch 1",
	}, sink.take()[2:])
	assert.Equal(t, []string{"loop music", "remix music", "play beep", "remix music"}, r.events.take())
}

func TestAMixIsClamped(t *testing.T) {
	assert.Equal(t, cues.Volume(0).Pan(1).Pitch(0.125), cues.Volume(-1).Pan(math.Inf(1)).Pitch(0))
	assert.Equal(t, cues.Pan(-1).Pitch(8), cues.Pitch(100).Volume(2).Pan(-7))
	assert.Equal(t, cues.Mix{}, cues.Volume(math.NaN()).Pan(math.NaN()).Pitch(math.NaN()))
}

type deafMixer struct{ mixer }

func (*deafMixer) SetMix(string, cues.Mix) {}

func TestChangingALoopInEachFrameAllocatesNothing(t *testing.T) {
	r, pitch := startQuiet(t), 1.0
	var player cues.Player = r
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		pitch += 0.01
		player.LoopWith("beep", cues.Pitch(pitch))
	}))
}

func startQuiet(t *testing.T) *cues.Cues {
	t.Helper()
	sounds := app.Require(tactustest.Start(t, app.Config{Plugins: []app.Plugin{cues.Plugin}}), cues.Plugin)
	require.NoError(t, sounds.Define(t.Context(), cues.Sound{Name: "beep", Tone: beep}))
	sounds.SetSink(new(deafMixer))
	return sounds
}

package fixedstep_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	fileconfig "github.com/tactus/tactus/config"
	"github.com/tactus/tactus/plugins/fixedstep"
)

func TestABatchTellsTheTimeOfItsFrame(t *testing.T) {
	r := start(t)
	r.world.SetClock(r.Clock.FrameTime)
	var before time.Time
	r.add(fixedstep.Stepper{Hz: 1, Before: func(b fixedstep.Batch) { before = b.Time }})
	began := r.Clock.Now()
	r.Frame(20 * ms)
	assert.Equal(t, began.Add(20*ms), before)
}

func TestALateBatchTellsTheTimeOfItsLatestFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, onWorker)
		r.world.SetClock(r.Clock.FrameTime)
		began := r.Clock.Now()
		release := r.block()
		rec := r.record(10)
		r.Frame(100 * ms)
		r.Frame(100 * ms)
		r.Wall.Advance(time.Hour)
		release()
		r.wait()
		assert.Equal(t, []fixedstep.Batch{{Steps: 2, Time: began.Add(200 * ms)}}, rec.batches)
	})
}

func TestCoresComeFromTheConfig(t *testing.T) {
	build := func(cores string) (*tactus.App, error) {
		t.Setenv("TACTUS_FIXEDSTEP_CORES", cores)
		cfg := config()
		cfg.Settings = append(cfg.Settings, fileconfig.Env())
		return tactus.New(cfg)
	}
	assert.Equal(t, 1, start(t).world.Cores())
	for text, want := range map[string]int{"4": 4, "4.0": 4, "auto": fixedstep.AllCores, "Auto": fixedstep.AllCores} {
		a, err := build(text)
		require.NoError(t, err)
		assert.Equal(t, want, app.Require(a, fixedstep.Plugin).Cores())
	}
	for text, want := range map[string]string{"all": "or auto", "1.5": "a whole number", "-2": "from 1 to 1024", "1025": "from 1 to 1024"} {
		_, err := build(text)
		assert.ErrorContains(t, err, want)
	}
	text, err := fixedstep.Cores(fixedstep.AllCores).MarshalText()
	require.NoError(t, err)
	assert.Equal(t, "auto", string(text))
}

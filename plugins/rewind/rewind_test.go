package rewind_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/rewind"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestAtGivesTheStateThatEachStepHadAndDisturbsNothing(t *testing.T) {
	for seed, hz := range []float64{0, 25, 60, 150} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		g, had := witnessGame(hz), map[uint64]string{}
		g.Update = func(w witness, f game.Frame) witness {
			if w = updateWitness(w, f); had[f.Number] == "" {
				had[f.Number] = fmt.Sprint(w)
			}
			return w
		}
		r := start(t, g, verify)
		for next := uint64(97); r.Step() < 600; {
			fidget(t, r.Input, random)
			r.Frame(time.Duration(5+random.IntN(25)) * time.Millisecond)
			if r.Step() >= next { // go back now and then, so that logs are cut and reused
				next += 97
				back := r.Step() - uint64(random.IntN(40)) - 1
				for n := r.Step(); n > back; n-- {
					delete(had, n)
				}
				require.NoError(t, r.Seek(back))
				r.Resume()
			}
		}
		before, heard, bindings := r.session.Save(), len(r.heard), r.Input.Actions()
		for n := uint64(1); n <= 600; n++ {
			state, err := r.At(n)
			require.NoError(t, err)
			require.Equal(t, had[n], fmt.Sprint(state), "step %d at %v Hz", n, hz)
		}
		assert.Empty(t, game.Diff(before, r.session.Save()))
		assert.Len(t, r.heard, heard)
		assert.True(t, slices.Equal(bindings, r.Input.Actions()))
	}
}

func TestSeekHoldsAndResumeForgetsTheFuture(t *testing.T) {
	r := start(t, counter, nil)
	r.Frames(100)
	for _, step := range []int{40, 100, 0, 64} {
		require.NoError(t, r.Seek(uint64(step)))
		r.Frames(5)
		assert.Equal(t, []int{step, step, step}, []int{r.drawn, r.session.State(), int(r.Step())})
	}
	assert.True(t, r.Held())
	r.Resume()
	r.Frames(3)
	first, last := r.Range()
	assert.Equal(t, []any{false, 67, uint64(0), uint64(67)}, []any{r.Held(), r.drawn, first, last})
	assert.ErrorContains(t, r.Seek(68), "step 68 is not in the history, which holds steps 0 to 67")
	assert.False(t, r.Held())
}

func TestAHeldGameLetsTheLoopSleepAndHearsNothing(t *testing.T) {
	r := start(t, witnessGame(60), nil)
	r.Frames(10)
	require.NoError(t, r.Seek(5))
	r.Press(input.Space)
	assert.False(t, slices.ContainsFunc(r.Time.Why(), func(c timeplugin.Cause) bool { return c.Name == "test" }))
	r.Resume()
	r.Frames(2)
	assert.Zero(t, r.session.State().Counts["shots"])
}

func TestLayersAndLoopsAreThoseOfTheStepThatIsResumed(t *testing.T) {
	r := start(t, witnessGame(60), nil)
	r.Frames(10)
	r.Press(input.KeyM)
	r.Frames(10)
	require.NoError(t, r.Seek(15))
	r.Resume()
	r.Press(input.Escape)
	assert.Equal(t, []string{"loop music", "stop music", "loop music", "stop music"}, r.heard)

	require.NoError(t, r.Seek(14))
	r.Resume()
	r.Press(input.Space)
	assert.Zero(t, r.session.State().Counts["shots"], "the menu is open again")
	require.NoError(t, r.Seek(5))
	r.Resume()
	r.Press(input.Space)
	assert.Equal(t, 1, r.session.State().Counts["shots"])
}

func TestAStepThatRunsAgainDoesNotQuitOrReportItsPanic(t *testing.T) {
	again := false
	r := start(t, game.Game[int, *int]{Update: func(n int, f game.Frame) int {
		if again {
			f.Quit()
			f.SetTyping(true)
		}
		if f.Number == 2 {
			panic("boom")
		}
		return n + 1
	}}, nil)
	r.Frames(5)
	require.Len(t, r.failures, 1)
	again, r.failures = true, nil
	state, err := r.At(4)
	require.NoError(t, err)
	again = false
	r.Frames(1)
	assert.Equal(t, []any{3, 5, false}, []any{state, r.drawn, r.Input.IsTyping()})
}

func TestChangesFromOutsideArePartOfThePast(t *testing.T) {
	r := start(t, counter, nil)
	at := func(step uint64) int {
		state, err := r.At(step)
		require.NoError(t, err)
		return state
	}
	r.Frames(10)
	r.session.SetState(500)
	r.session.SetState(100)
	r.Frames(10)
	saved := r.session.Save()
	r.Frames(50)
	assert.Equal(t, []int{9, 100, 101, 160}, []int{at(9), at(10), at(11), at(70)})

	r.session.Restore(saved)
	r.Frames(1)
	first, last := r.Range()
	assert.Equal(t, []int{0, 21, 111}, []int{int(first), int(last), at(21)})

	r.session.Restore(game.Saved[int]{State: 7, Steps: 5000})
	r.Frames(1)
	first, last = r.Range()
	assert.Equal(t, []int{5000, 5001, 8}, []int{int(first), int(last), at(5001)})
}

func TestTheHistoryKeepsThirtySecondsWithinItsSize(t *testing.T) {
	r := start(t, counter, nil)
	r.Frames(3600)
	first, last := r.Range()
	assert.InDelta(t, 1830, last-first, 30)

	r2 := start(t, game.Game[[]byte, *[]byte]{
		Hz:         60,
		Initialize: func(context.Context, game.Setup) ([]byte, error) { return make([]byte, 100_000), nil },
		Update:     func(s []byte, _ game.Frame) []byte { s[0]++; return s },
	}, func(c *rewind.Config) { c.MaxBytes = 550_000 })
	r2.Frames(600)
	first, last = r2.Range()
	assert.InDelta(t, 4.5*31, last-first, 16, "five snapshots fit")
	state, err := r2.At(first + 1)
	require.NoError(t, err)
	assert.Equal(t, byte(first+1), state[0])
}

func TestVerifyNamesTheStepTheFieldAndBothValues(t *testing.T) {
	type state struct {
		Steps int
		Ships []struct{ Fuel int }
	}
	global := 0
	r := start(t, game.Game[state, *state]{Hz: 60, Update: func(s state, f game.Frame) state {
		if s.Steps++; f.Number >= 7 {
			global++
			s.Ships = []struct{ Fuel int }{{}, {global}}
		}
		return s
	}}, verify)
	r.Frames(20)
	require.Len(t, r.failures, 1)
	assert.ErrorContains(t, r.failures[0], "step 7 is not deterministic: Ships[1].Fuel was 1 after its first run, and 2 after its second")
	r.failures = nil
}

func TestVerifyFindsADependenceOnAMapsOrder(t *testing.T) {
	type state struct {
		Units map[int]bool
		Order int
	}
	r := start(t, game.Game[state, *state]{Update: func(s state, _ game.Frame) state {
		s.Units = map[int]bool{1: true, 2: true, 3: true, 4: true, 5: true}
		for id := range s.Units {
			s.Order = s.Order%1000*10 + id
		}
		return s
	}}, verify)
	r.Frames(100)
	require.Len(t, r.failures, 1)
	assert.ErrorContains(t, r.failures[0], "is not deterministic: Order was")
	r.failures = nil
}

func TestAStateThatCannotBeCopiedIsRefusedByItsPath(t *testing.T) {
	type state struct{ Cache struct{ Seen *[]any } }
	g := game.Game[state, *state]{Update: func(s state, _ game.Frame) state {
		s.Cache.Seen = &[]any{struct{ M [1]sync.Map }{}}
		return s
	}}
	r := start(t, g, nil)
	r.Frames(40)
	assert.ErrorContains(t, r.Seek(40), "Cache.Seen[0].M[0] cannot be copied")

	g.Initialize = func(context.Context, game.Setup) (state, error) { return g.Update(state{}, game.Frame{}), nil }
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{rewind.For(game.Define("test", g))}})
	require.NoError(t, err)
	assert.ErrorContains(t, a.Start(t.Context()), "Cache.Seen[0].M[0] cannot be copied")

	g.Clone = func(s state) state { return s }
	assert.NoError(t, start(t, g, nil).Seek(0), "a game's own Clone answers for it")
}

func TestTheHistoryIsNotForUpdate(t *testing.T) {
	var r *rig[int]
	r = start(t, game.Game[int, *int]{Update: func(n int, _ game.Frame) int {
		_, err := r.At(0)
		require.ErrorContains(t, err, "inside Update")
		require.ErrorContains(t, r.Seek(0), "inside one of the game's functions")
		return n + 1
	}}, nil)
	r.Frames(1)
	assert.Equal(t, 1, r.drawn)
}

func TestARunThatRewindsPlaysBackExactly(t *testing.T) {
	def := game.Define("test", witnessGame(60))
	plugin := rewind.For(def)
	key := app.Define("key", func(c *app.Context) (struct{}, error) {
		history, back := app.Require(c, plugin), app.Require(c, input.Plugin).Bind("back", input.Backspace)
		app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Input, func(timeplugin.Frame) {
			if back.Held() && history.Step() > 0 {
				c.Report("back", history.Seek(history.Step()-1))
			} else if back.Released() {
				history.Resume()
			}
		})
		return struct{}{}, nil
	}, plugin, input.Plugin, timeplugin.Plugin)
	cfg := app.Config{Plugins: []app.Plugin{key}}

	var recording bytes.Buffer
	live, random := tactustest.Start(t, replay.RecordTo(cfg, &recording)), rand.New(rand.NewPCG(1, 2))
	history := app.Require(live, plugin)
	for frame := 1; frame <= 900; frame++ {
		fidget(t, live.Input, random)
		switch live.Frames(1); frame % 100 {
		case 50:
			require.NoError(t, history.Seek(history.Step()*3/4))
		case 55:
			history.Resume()
		}
	}
	require.NoError(t, live.Stop(t.Context()))

	played, _, err := replay.Play(t.Context(), &recording, cfg)
	require.NoError(t, err)
	assert.Empty(t, game.Diff(app.Require(live, def).Save(), app.Require(played, def).Save()))
	assert.NotEmpty(t, app.Require(played, def).State().Saw)
}

func TestToolsReadThePastWithoutItsType(t *testing.T) {
	type state struct{ N, Still int }
	def := game.Define("test", game.Game[state, *state]{
		Update:      func(s state, _ game.Frame) state { s.N++; return s },
		Diagnostics: []game.Diagnostic[state]{{Name: "n", Read: func(s state) string { return fmt.Sprint(s.N) }}},
	})
	tool := app.Define("tool", func(c *app.Context) (*seam.Games, error) { return seam.Of(c).Games, nil })
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{tool, rewind.For(def)}})
	a.Frames(9)

	tools := app.Require(a, tool).List[0]
	assert.Equal(t, []any{"test", uint64(9), state{N: 9}, "n: 9\n"}, []any{tools.Name, tools.Step(), tools.State(), tools.Diagnostics()})
	changes, err := tools.Past.Changes(4)
	require.NoError(t, err)
	assert.Equal(t, []seam.Change{{Path: "N", Before: "3", After: "4"}}, changes)
}

func TestAWarmHistoryAllocatesNothing(t *testing.T) {
	r := start(t, game.Game[[]int, *[]int]{
		Hz: 60,
		Initialize: func(_ context.Context, setup game.Setup) ([]int, error) {
			setup.Input.Bind("fire", input.Space)
			return make([]int, 100), nil
		},
		Update: func(s []int, _ game.Frame) []int { s[0]++; return s },
	}, func(c *rewind.Config) { c.Keep, c.Verify = time.Second, true })
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for range 200 { // longer than the history
			r.Press(input.Space)
		}
	}))
}

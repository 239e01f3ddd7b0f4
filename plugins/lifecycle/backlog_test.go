package lifecycle_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/tactustest"
)

func numbered(i int) lifecycle.Reason { return lifecycle.Reason(strconv.Itoa(i)) }

func TestManyReasonsTakeMemoryInProportion(t *testing.T) {
	const count = 5000
	a, changes := start(t)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i := range count {
		a.Lifecycle.Push(numbered(i))
	}
	for i := range count / 2 {
		a.Lifecycle.Pop(numbered(i))
		a.Lifecycle.Pop(numbered(count - 1 - i))
	}
	a.Time.Skip(0)
	runtime.ReadMemStats(&after)

	require.Len(t, *changes, 2*count)
	assert.Len(t, (*changes)[count-1].Reasons, count)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(count*2000))
}

func TestEveryChangeKeepsTheReasonsOfItsMoment(t *testing.T) {
	a, changes := start(t)
	random := rand.New(rand.NewPCG(1, 2))
	var present []lifecycle.Reason
	var want [][]lifecycle.Reason
	for range 2000 {
		reason := numbered(random.IntN(400))
		if len(present) > 0 && random.IntN(4) == 0 {
			reason = present[random.IntN(2)*(len(present)-1)]
		}
		if i := slices.Index(present, reason); i >= 0 {
			present = slices.Delete(present, i, i+1)
			a.Lifecycle.Pop(reason)
		} else {
			present = append(present, reason)
			a.Lifecycle.Push(reason)
		}
		want = append(want, slices.Clone(present))
		if random.IntN(50) == 0 {
			a.Time.Skip(0)
		}
	}
	a.Time.Skip(0)

	require.Greater(t, len(present), 64)
	assert.Equal(t, present, a.Lifecycle.Reasons())
	assert.True(t, slices.EqualFunc(*changes, want, func(c lifecycle.Change, reasons []lifecycle.Reason) bool {
		return slices.Equal(c.Reasons, reasons)
	}))
}

func TestADroppedChangeIsReportedAndStillCounts(t *testing.T) {
	var failure error
	a := tactustest.Start(t, app.Config{OnError: func(err error) { failure = err }})
	var last lifecycle.Change
	a.Lifecycle.OnChange(func(c lifecycle.Change) { last = c })
	a.Lifecycle.Push("first")
	for range 65536 / 2 {
		a.Lifecycle.Push("flicker")
		a.Lifecycle.Pop("flicker")
	}
	a.Time.Skip(0)
	require.ErrorContains(t, failure, "missed the oldest 1 events")
	assert.Equal(t, []lifecycle.Reason{"first"}, last.Reasons)
}

func TestPinReplacesWhatListenersHaveYetToHear(t *testing.T) {
	a, changes := start(t)
	a.Lifecycle.Push("menu")
	a.Time.Skip(0)
	a.Lifecycle.Pop("menu")
	seam.Of(a.Lifecycle).Pin([]seam.PauseEdit{{Reason: "call", Pushed: true}})
	assert.True(t, a.Time.IsPaused())
	a.Time.Skip(0)
	assert.Equal(t, []lifecycle.Change{{Reason: "call", Pushed: true, Reasons: []lifecycle.Reason{"menu", "call"}, Paused: true}}, (*changes)[1:])

	seam.Of(a.Lifecycle).Pin([]seam.PauseEdit{{Reason: "call"}, {Reason: "menu"}})
	a.Time.Skip(0)
	a.Lifecycle.Push("undone")
	seam.Of(a.Lifecycle).Pin(nil)
	a.Time.Skip(0)
	assert.Len(t, *changes, 4)
	assert.False(t, a.Time.IsPaused())
}

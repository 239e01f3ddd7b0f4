package fixedstep_test

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
)

var coreCounts = []int{0, 1, 2, 7, fixedstep.AllCores}

func numbers(n int) []int {
	items := make([]int, n)
	for i := range items {
		items[i] = i
	}
	return items
}

func TestForEachRunsEachItemOnceAndJoinsFailuresInOrder(t *testing.T) {
	for _, cores := range coreCounts {
		pool := fixedstep.Pool[int]{Cores: cores}
		for _, n := range []int{1001, 3, 64} {
			runs := make([]uint64, n)
			err := pool.ForEach(numbers(n), fixedstep.Step{Number: 1}, func(i int, s fixedstep.Step) error {
				runs[i] += s.Number
				switch i % 50 {
				case 0:
					panic("boom")
				case 2:
					return io.EOF
				}
				return nil
			})
			assert.Equal(t, slices.Repeat([]uint64{1}, n), runs)

			failed, ok := errors.AsType[*fixedstep.ForEachError](err)
			require.True(t, ok)
			var indexes []int
			for _, f := range failed.Failures {
				_, panicked := errors.AsType[*app.PanicError](f.Err)
				assert.Equal(t, f.Index%50 == 0, panicked)
				indexes = append(indexes, f.Index)
			}
			assert.Equal(t, slices.DeleteFunc(numbers(n), func(i int) bool { return i%50 != 0 && i%50 != 2 }), indexes)
			require.ErrorIs(t, err, io.EOF)
			require.ErrorContains(t, err, "\nitem 2: EOF")
		}
		assert.NoError(t, pool.ForEach(nil, fixedstep.Step{}, func(int, fixedstep.Step) error { return io.EOF }))
	}
}

func TestOneCoreGoesInOrder(t *testing.T) {
	var pool fixedstep.Pool[int]
	var order []int
	require.NoError(t, pool.ForEach(numbers(100), fixedstep.Step{}, func(i int, _ fixedstep.Step) error {
		order = append(order, i)
		return nil
	}))
	assert.Equal(t, numbers(100), order)
}

// The bubble fails the test if the items do not all meet, or if a goroutine is
// left behind.
func TestNCoresRunNItemsAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := fixedstep.Pool[int]{Cores: 4}
		var all sync.WaitGroup
		all.Add(4)
		assert.NoError(t, pool.ForEach(numbers(4), fixedstep.Step{}, func(int, fixedstep.Step) error {
			all.Done()
			all.Wait()
			return nil
		}))
	})
}

func TestGoexitInEveryItemLeavesThePoolUsable(t *testing.T) {
	pool := fixedstep.Pool[int]{Cores: 2}
	runs := make([]int, 40)
	exit(func() {
		_ = pool.ForEach(numbers(40), fixedstep.Step{}, func(i int, _ fixedstep.Step) error {
			runs[i]++
			runtime.Goexit()
			return nil
		})
	})
	assert.Equal(t, slices.Repeat([]int{1}, 40), runs)
	assert.NoError(t, pool.ForEach(numbers(40), fixedstep.Step{}, func(int, fixedstep.Step) error { return nil }))
}

func TestForEachNamesItsMisuse(t *testing.T) {
	var pool fixedstep.Pool[int]
	var nested func(int, fixedstep.Step) error
	nested = func(int, fixedstep.Step) error { return pool.ForEach(nil, fixedstep.Step{}, nested) }
	require.ErrorContains(t, pool.ForEach(numbers(1), fixedstep.Step{}, nested), "a pool that is in use")
	assert.Panics(t, func() { _ = pool.ForEach(nil, fixedstep.Step{}, nil) })
	pool.Cores = -2
	assert.ErrorContains(t, pool.ForEach(nil, fixedstep.Step{}, nested), "Pool.Cores is -2")
}

func TestForEachAllocatesNothing(t *testing.T) {
	items := numbers(500)
	for _, cores := range coreCounts {
		pool := fixedstep.Pool[int]{Cores: cores}
		assert.Zero(t, testing.AllocsPerRun(200, func() {
			_ = pool.ForEach(items, fixedstep.Step{}, func(int, fixedstep.Step) error { return nil })
		}), "%d cores", cores)
	}
}

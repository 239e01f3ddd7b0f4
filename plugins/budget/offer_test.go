package budget_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestOfferedTimeIsFilledInShortTicksAndNoFrameIsLate(t *testing.T) {
	r := start(t, onDemand)
	woken, late := false, r.lateFrames()
	driver, err := r.Time.Attach(timeplugin.Host{Wake: func() { woken = true }, Presents: true})
	require.NoError(t, err)
	defer driver.Detach()
	r.add('a', endless, 100*us)

	frames, longest := 0, time.Duration(0)
	for end := r.Wall.Now().Add(time.Second); r.Wall.Now().Before(end); {
		began := r.Wall.Now()
		ran, next := driver.Tick(began)
		if ran {
			frames++
		}
		if frames > 1 {
			longest = max(longest, r.Wall.Now().Sub(began))
		}
		woken = false
		if r.b.Offer(next.Sub(r.Wall.Now())); !woken {
			r.Wall.Advance(next.Sub(r.Wall.Now()))
		}
	}
	assert.InDelta(t, 60, frames, 1)
	assert.Zero(t, *late)
	assert.Equal(t, ms, longest)
	assert.Greater(t, r.count("a"), 9000)
}

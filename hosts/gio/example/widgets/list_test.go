package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/tactustest"
)

func start(t *testing.T) (*tactustest.App, *list) {
	t.Helper()
	a := tactustest.Start(t, config)
	require.NoError(t, a.Input.Resize(520, 420, 1))
	l := newList(a.App)
	a.Advance(time.Second)
	return a, l
}

func TestTheListCoastsUntilItIsCaught(t *testing.T) {
	a, l := start(t)
	a.Drag(200, 400, 200, 200, 100*time.Millisecond)
	a.Advance(300 * time.Millisecond)
	assert.Greater(t, l.scroll, 500.0)

	a.Tap(200, 200)
	caughtAt := l.scroll
	a.Advance(time.Second)
	assert.Equal(t, caughtAt, l.scroll)
	assert.Empty(t, l.removed)
}

func TestTheListSpringsBackToItsEnds(t *testing.T) {
	a, l := start(t)
	a.Drag(200, 100, 200, 400, time.Second)
	assert.Negative(t, l.scroll)
	a.Advance(2 * time.Second)
	assert.Zero(t, l.scroll)

	require.NoError(t, a.Input.Scroll(0, 1e6))
	a.Frames(1)
	l.setQuery(" Green")
	a.Advance(2 * time.Second)
	assert.Equal(t, float64(len(l.rows.Items())*rowHeight+headerHeight-420), l.scroll)
	assert.True(t, l.coasting.Done())
}

func TestARowLeavesAndComesBack(t *testing.T) {
	a, l := start(t)
	a.Tap(200, headerHeight+1.5*rowHeight)
	a.Advance(100 * time.Millisecond)
	assert.Equal(t, anim.Leaving, l.rows.Items()[1].State)
	a.Advance(time.Second)
	assert.Equal(t, "aqua", l.rows.Items()[1].Key)

	l.restore()
	assert.Equal(t, anim.Item[string]{Key: "antiquewhite", State: anim.Entering}, l.rows.Items()[1])
}

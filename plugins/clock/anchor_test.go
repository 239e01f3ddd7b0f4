package clockplugin

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheBootClockIsReadWheneverTheOthersMayHavePartedFromIt(t *testing.T) {
	const frame = 16 * time.Millisecond
	assert.True(t, keptStep(frame+time.Microsecond, frame), "an ordinary frame")
	assert.False(t, keptStep(frame+time.Hour, frame), "a suspend, or an edit forward")
	assert.False(t, keptStep(frame-time.Hour, frame), "an edit back")
	assert.False(t, keptStep(time.Second, time.Second), "a stretch that could hide a jump")
	assert.False(t, keptStep(-frame, -frame), "a reading from before the anchor")
}

func TestAnAnchorExtendsOnlyOnceItIsSet(t *testing.T) {
	var a anchor
	now := time.Now()
	_, ok := a.extend(now)
	assert.False(t, ok)

	a.set(sample{now: now, boot: time.Hour})
	next, ok := a.extend(now.Add(time.Millisecond))
	assert.True(t, ok)
	assert.Equal(t, sample{now: now.Add(time.Millisecond), boot: time.Hour + time.Millisecond}, next)
}

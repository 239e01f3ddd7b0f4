package nanos

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestSumsStopAtNever(t *testing.T) {
	assert.Equal(t, time.Second, Add(-time.Second, 2*time.Second))
	assert.Equal(t, Never, Add(Never-1, 2))
	assert.Equal(t, Never, new(Carry).Scale(Never/2, 3))
}

func TestRoundingDoesNotAddUp(t *testing.T) {
	var carry Carry
	var sum time.Duration
	for range 3000 {
		sum += carry.Scale(time.Second, 1.0/3)
	}
	assert.Equal(t, 1000*time.Second, sum)
}

func TestAYearOfCountsDoesNotOverflow(t *testing.T) {
	const hz, year = 10_000_000, 365 * 24 * 60 * 60
	assert.Equal(t, year*time.Second+300*time.Nanosecond, OfCount(year*hz+3, hz))
}

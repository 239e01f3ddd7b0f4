//go:build !race && !wasm

package netplay_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Under the race detector this would take minutes. There and on wasm, the test of recorded
// matches plays 60 of them.
func TestSeededMatchesEndAsTheirConfirmedInputDoesOffline(t *testing.T) {
	matches, rollbacks, leavers := 2000, uint64(0), 0
	if testing.Short() {
		matches = 100
	}
	for seed := 0; seed < matches && !t.Failed(); seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			first := playRandomMatch(t, uint64(seed), func(*plan) {})
			rollbacks, leavers = rollbacks+first.Stats().Rollbacks, leavers+len(first.leavers)
		})
	}
	assert.Greater(t, rollbacks, uint64(5*matches))
	assert.Greater(t, leavers, matches/4)
}

package timeplugin_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func openTimers(t *testing.T) (n int) {
	t.Helper()
	descriptors, err := filepath.Glob("/proc/self/fd/*")
	require.NoError(t, err)
	for _, path := range descriptors {
		if target, _ := os.Readlink(path); target == "anon_inode:[timerfd]" {
			n++
		}
	}
	return n
}

func TestOnlyAFewRunningAppsHoldADescriptor(t *testing.T) {
	expectTimers := func(want int) {
		t.Helper()
		require.Eventually(t, func() bool { return openTimers(t) == want }, time.Minute, ms)
	}
	apps := make([]*rig, 1100)
	for i := range apps {
		apps[i] = startOnSystemClock(t, onDemand)
		defer apps[i].runBeside()()
	}
	awaitFrames := func(apps []*rig, frames uint64) {
		t.Helper()
		for _, r := range apps {
			for r.Time.Snapshot().Number < frames {
				time.Sleep(ms)
			}
		}
	}
	awaitFrames(apps, 1)
	expectTimers(0)

	var releases []func()
	for _, r := range apps[:4] {
		releases = append(releases, r.Time.KeepAwake())
	}
	expectTimers(4)

	for _, r := range apps[4:100] {
		releases = append(releases, r.Time.KeepAwake())
	}
	awaitFrames(apps[:100], 5)
	assert.LessOrEqual(t, openTimers(t), 4)
	expectTimers(0)

	for _, release := range releases[1:] {
		release()
	}
	expectTimers(1)
	releases[0]()
	expectTimers(0)
}

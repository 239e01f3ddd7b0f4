package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
)

// One display keeps this quick. The benchmark runs all five.
func TestPredictiveStaysNearTheOracle(t *testing.T) {
	all := []chooser{
		governed{policy: adaptive.Predictive}.as("blind"),
		governed{policy: adaptive.Predictive, reportGPU: true}.as("told"),
		governed{policy: adaptive.Predictive, learn: true}.as("learned"),
	}
	suite := families(nil)
	byFamily, overall := scoreFamilies(all, suite, []float64{120}, 1)
	for i, want := range []struct{ overall, family, worst, onRung, perMinute float64 }{
		{0.97, 0.93, 0.78, 0.94, 4},
		{0.98, 0.95, 0.85, 0.95, 3},
	} {
		got, name := overall[i], all[i].name
		assert.GreaterOrEqual(t, got.worth, want.overall, name)
		assert.GreaterOrEqual(t, got.worst, want.worst, name)
		assert.GreaterOrEqual(t, got.onRung, want.onRung, name)
		assert.LessOrEqual(t, got.perMinute, want.perMinute, name)
		assert.LessOrEqual(t, got.servable.lateShare(), 0.01, name)
		for f, scores := range byFamily {
			assert.GreaterOrEqual(t, scores[i].worth, want.family, "%s, %s", name, suite[f].name)
		}
	}
	assert.InDelta(t, overall[0].worth, overall[2].worth, 0.01, "a learned display rate")
}

func TestPredictiveKeepsAPhoneCoolWithoutOscillating(t *testing.T) {
	for _, withHeadroom := range []bool{true, false} {
		r := runPhone(adaptive.Predictive, withHeadroom, 1)
		assert.GreaterOrEqual(t, r.onTimeFPS, 80.0, "headroom %v", withHeadroom)
		assert.Less(t, r.throttledShare, 0.01, "headroom %v", withHeadroom)
		assert.LessOrEqual(t, r.switchesAMinute, 1.0, "headroom %v", withHeadroom)
	}
}

func readCaptureText(t *testing.T, text string) (capture, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.txt")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return readCapture(path)
}

func TestACaptureReadsAlikeHoweverItWasSaved(t *testing.T) {
	for name, text := range map[string]string{
		"plain":              "6.2 7.9\n5 0\n",
		"Notepad":            "\ufeff6.2 7.9\r\n5 0",
		"UTF-16":             "\xff\xfe6\x00.\x002\x00 \x007\x00.\x009\x00\n\x005\x00 \x000\x00",
		"comments and gaps":  "# level 1\n\n 6.2\t7.9 # cpu, gpu\n\n5 0\n\n",
		"CSV":                "cpu_ms,gpu_ms\n6.2, 7.9\n,\n\"5\",\"0\"\n",
		"the GPU goes first": "GPU (ms);CPU (ms)\n7.9;6.2\n0;5\n",
	} {
		c, err := readCaptureText(t, text)
		require.NoError(t, err, name)
		assert.Equal(t, capture{"game.txt", []float64{6.2, 5}, []float64{7.9, 0}}, c, name)
	}
}

func TestABadCaptureIsRefusedWithItsLine(t *testing.T) {
	for _, line := range []string{"6.2", "6.2 7.9 1", "6,2 7,9", "6,2;7,9", "-1 2", "NaN 2", "1 Inf", "6.2ms 7.9ms", "time fps", "#DIV/0!,7.9"} {
		_, err := readCaptureText(t, "# notes\r\n"+line+"\r\n1 2\r\n")
		assert.ErrorContains(t, err, `game.txt:2: "`+line+`" is not a frame`)
	}
	for _, text := range []string{"", "cpu_ms gpu_ms\n", "0 0\n", "0.0062 0.0079\n"} {
		_, err := readCaptureText(t, text)
		assert.ErrorContains(t, err, "has no frames, or most take under 0.1 ms")
	}
}

package browser

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheMeterShowsTheRealRateOfTheLastSecond(t *testing.T) {
	var m rateMeter
	var now time.Duration
	m.add(now)
	assert.Equal(t, "measuring", m.String())
	for _, c := range []struct {
		fps    float64
		frames int
		want   string
	}{{60, 1, "60.0 fps"}, {10.6, 11, "10.6 fps"}, {0.4, 1, "0.4 fps"}, {144, 145, "144.0 fps"}, {1000, 1000, "1000.0 fps"}} {
		for range c.frames {
			now += time.Duration(float64(time.Second) / c.fps)
			m.add(now)
		}
		assert.Equal(t, c.want, m.String())
	}
}

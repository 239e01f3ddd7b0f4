package adaptive

import "time"

// Levels of [Thermal.Headroom].
const (
	// throttlingAt is where Android's moderate status, and with it throttling,
	// begins on most devices.
	throttlingAt = 0.95
	// coolAt is where the rate may rise again. The gap to throttlingAt sets the
	// length of a cycle, which on a phone comes to some two and a half minutes.
	coolAt = 0.84
)

const (
	// trendSpan smooths the readings of a sensor that is polled often. It is also
	// how long a drop gets to turn the trend before there is another.
	trendSpan = 10 * time.Second
	// lookAhead covers the wait for the next reading, which Android gives each 10 s.
	lookAhead = 15 * time.Second

	// A rest is the least time from the last sign of heat to a return. It grows
	// each time the heat is back within relapse, since a status alone does not
	// say how far the device has cooled.
	minRest, maxRest = 5 * time.Second, 90 * time.Second
	restGrowth       = 5
	// relapse also ends the wait for a device that never gets down to coolAt.
	relapse = 5 * time.Minute
)

// cooling holds the rate under a ceiling from just before a device would throttle
// until it has cooled well below that.
type cooling struct {
	ceiling float64 // in fps; 0 for none
	rest    time.Duration
	hotAt   time.Duration // the last sign of heat
	freedAt time.Duration // when the ceiling was last lifted

	headroom     float64 // the last reading; 0 if it had none
	level, slope float64 // smoothed, and per second
	readAt       time.Duration
}

// observe takes a reading, and reports whether its trend calls for a drop.
func (c *cooling) observe(now time.Duration, reading Thermal) (nearLimit bool) {
	// The upper bound keeps a sensor's infinity out of the trend.
	const maxHeadroom = 10
	if !(reading.Headroom > 0 && reading.Headroom < maxHeadroom) {
		if reading.Status != ThermalUnknown {
			c.headroom = 0
		}
		return false
	}
	if elapsed := (now - c.readAt).Seconds(); c.headroom == 0 {
		c.level, c.slope = reading.Headroom, 0
	} else if elapsed > 0 {
		weight := min(1, elapsed/trendSpan.Seconds())
		step := weight * (reading.Headroom - c.level)
		c.level += step
		c.slope += weight * (step/elapsed - c.slope)
	}
	c.headroom, c.readAt = reading.Headroom, now

	// A steep rise far below the limit is a load that has just begun, and flattens.
	const warm = (coolAt + throttlingAt) / 2
	nearLimit = min(c.level, c.headroom) > warm && c.level+c.slope*lookAhead.Seconds() >= throttlingAt
	// Below this the trend is a sensor's noise: it would take ten minutes from coolAt.
	const rising = (throttlingAt - coolAt) / 600
	return nearLimit && (c.ceiling == 0 || (c.slope > rising && now-c.hotAt >= trendSpan))
}

// hold keeps the rate at or under fps.
func (c *cooling) hold(now time.Duration, fps float64) {
	switch {
	case c.ceiling > 0:
	case c.rest > 0 && now-c.freedAt < relapse:
		c.rest = min(restGrowth*c.rest, maxRest)
	default:
		c.rest = minRest
	}
	c.ceiling, c.hotAt, c.slope = fps, now, 0
}

// update lifts the ceiling once the device has rested and is cool.
func (c *cooling) update(now time.Duration, status ThermalStatus) {
	rested := now - c.hotAt
	switch {
	case c.ceiling == 0:
	case status >= ThermalModerate:
		c.hotAt = now
	case rested >= c.rest && c.headroom <= coolAt, rested >= relapse && c.headroom < throttlingAt:
		c.ceiling, c.freedAt = 0, now
	}
}

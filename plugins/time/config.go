package timeplugin

import (
	"cmp"
	"errors"
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/words"
)

// Config is the loop's config. Edit it with Plugin.Configure.
type Config struct {
	// MaxFPS caps the rate, from 1 to 1000. Unset, it is 60, and under vsync the
	// lowest divisor of the refresh rate that gives 60 or more, so that frames are even.
	MaxFPS float64
	// IdleFPS caps the rate while idle. The default is 30, and 0 turns it off,
	// which is what a server wants.
	IdleFPS float64
	// MaxDelta clamps a frame's Delta, so that a stall does not become a jump. Unset,
	// it is 50 ms, and while steppers run it is the most that they take from one
	// frame. The clamp is never under 1.5 planned intervals.
	MaxDelta time.Duration
	// IdleAfter is how long after the last Wake the loop idles. The default is 2 s.
	IdleAfter time.Duration
	// SleepWhenIdle stops frames while idle, and game time too unless a game timer
	// waits. With an IdleAfter of 0, frames run only on demand.
	SleepWhenIdle bool
	// Adaptive lets the rate move between the divisors of the display's rate,
	// down to Adaptive.Floor and by the rule Adaptive.Policy. It is off by default.
	Adaptive adaptive.Config
	// Pacing is how Run waits between frames. The default is Precise.
	Pacing Pacing
	// MaxPosts bounds the posted functions that wait for a frame. The default
	// is 65,536.
	MaxPosts int
}

const defaultFPS = 60

func defaults() Config {
	return Config{
		IdleFPS:   30,
		IdleAfter: 2 * time.Second,
		Adaptive:  adaptive.Config{}.WithDefaults(),
		MaxPosts:  65536,
	}
}

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.MaxFPS != 0 && !nanos.ValidRate(c.MaxFPS) {
		errs = append(errs, app.BadField("MaxFPS", c.MaxFPS, nanos.RateRange))
	}
	if c.IdleFPS != 0 && !nanos.ValidRate(c.IdleFPS) {
		errs = append(errs, app.BadField("IdleFPS", c.IdleFPS, "0 (off), or "+nanos.RateRange))
	}
	if c.MaxDelta < 0 {
		errs = append(errs, app.BadField("MaxDelta", c.MaxDelta, "positive"))
	}
	if c.IdleAfter < 0 {
		errs = append(errs, app.BadField("IdleAfter", c.IdleAfter, "0 or more"))
	}
	if c.Pacing < Precise || c.Pacing > Portable {
		errs = append(errs, app.BadField("Pacing", int(c.Pacing), "Precise, Spin or Portable"))
	}
	if c.MaxPosts < 1 {
		errs = append(errs, app.BadField("MaxPosts", c.MaxPosts, "at least 1"))
	}
	for _, f := range c.Adaptive.Faults(cmp.Or(c.MaxFPS, defaultFPS)) {
		errs = append(errs, &app.FieldError{Field: "Adaptive." + f.Field, Value: f.Value, Allowed: f.Allowed})
	}
	return errors.Join(errs...)
}

// Pacing is how [Loop.Run] waits for the next frame.
type Pacing int

const (
	// Precise waits on a kernel timer, armed a little early to make up for the
	// time it takes to wake. It needs Linux and the system clock, and at most four
	// apps in the process that run frames. Otherwise Run falls back to Portable.
	Precise Pacing = iota
	// Spin is Precise, but wakes early enough that it nearly always spins the
	// last stretch. It costs some more CPU.
	Spin
	// Portable waits on the configured clock's timers.
	Portable
)

func (p Pacing) String() string {
	return words.Enum("Pacing", p, "precise", "spin", "portable")
}

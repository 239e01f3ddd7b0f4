package adaptive

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/tactus/tactus/internal/nanos"
)

// Config sets the floor, the policy, and the thresholds of [Stepwise]. A threshold
// left at zero takes its default, so Config{Floor: 60} is complete. Under
// [Predictive], a threshold at any other value than its default is a fault.
type Config struct {
	// Floor is the lowest rate that the governor may choose. 0 turns it off.
	Floor float64 `switch:"the lowest rate that it may choose" example:"30"`
	// Policy is the rule that moves the rate. Unset, it is [Auto].
	Policy Policy

	// The rate drops when the late samples of the last DropWindow (1 s) reach
	// both DropLate (8) and DropShare (0.1) of all its samples.
	DropWindow time.Duration
	DropLate   int
	DropShare  float64

	// The rate returns when the last ReturnWindow (3 s) holds ReturnSamples
	// (90, or three quarters of what the rung gives if that is fewer), fewer
	// than ReturnLate (2) are late, and at most ReturnHeavyShare (0.1) are heavy.
	ReturnWindow     time.Duration
	ReturnSamples    int
	ReturnLate       int
	ReturnHeavyShare float64

	// Heavy (0.5) is the share of the higher rung's frame above which work
	// argues against a return.
	Heavy float64
	// Busy (0.75) is the share of a frame above which the CPU, not the GPU,
	// takes the blame for a late one.
	Busy float64

	// Dwell (5 s) is the least time from a switch to a return. It doubles, up to
	// MaxDwell (2 min), each time a return is lost within Probation (1 min).
	Dwell     time.Duration
	MaxDwell  time.Duration
	Probation time.Duration

	// MaxInterval (500 ms) is the longest interval that is a sample. A longer
	// one is a stall, which no rate would have mended.
	MaxInterval time.Duration
}

// maxWindow bounds the memory that holds the samples.
const maxWindow = time.Minute

// WithDefaults returns c with every unset threshold at its default. Safe from any
// goroutine.
func (c Config) WithDefaults() Config {
	c.DropWindow = cmp.Or(c.DropWindow, time.Second)
	c.DropLate = cmp.Or(c.DropLate, 8)
	c.DropShare = cmp.Or(c.DropShare, 0.1)
	c.ReturnWindow = cmp.Or(c.ReturnWindow, 3*time.Second)
	c.ReturnSamples = cmp.Or(c.ReturnSamples, 90)
	c.ReturnLate = cmp.Or(c.ReturnLate, 2)
	c.ReturnHeavyShare = cmp.Or(c.ReturnHeavyShare, 0.1)
	c.Heavy = cmp.Or(c.Heavy, 0.5)
	c.Busy = cmp.Or(c.Busy, 0.75)
	c.Dwell = cmp.Or(c.Dwell, 5*time.Second)
	c.MaxDwell = cmp.Or(c.MaxDwell, max(2*time.Minute, c.Dwell))
	c.Probation = cmp.Or(c.Probation, time.Minute)
	c.MaxInterval = cmp.Or(c.MaxInterval, 500*time.Millisecond)
	return c
}

func (c Config) policy() Policy {
	switch defaults := (Config{Floor: c.Floor}).WithDefaults(); {
	case c.Policy != Auto:
		return c.Policy
	case c.WithDefaults() == defaults:
		return Predictive
	default:
		return Stepwise
	}
}

// Fault is one wrong value in a [Config].
type Fault struct {
	Field   string // the Go field's name
	Value   string
	Allowed string // completes "it must be ..."
}

// Faults lists what is wrong with c under a top rate of maxFPS. Safe from any
// goroutine.
func (c Config) Faults(maxFPS float64) []Fault {
	var faults []Fault
	check := func(ok bool, field string, value any, allowed string) {
		if !ok {
			faults = append(faults, Fault{Field: field, Value: fmt.Sprint(value), Allowed: allowed})
		}
	}
	if !nanos.ValidRate(maxFPS) {
		maxFPS = nanos.MaxRate // a wrong maximum is the caller's fault to report
	}
	check(c.Floor == 0 || (c.Floor >= 1 && c.Floor <= maxFPS), "Floor", c.Floor,
		fmt.Sprintf("0 (off), or from 1 to MaxFPS (%v)", maxFPS))
	check(c.Policy >= Auto && c.Policy <= Predictive, "Policy", int(c.Policy), "Auto, Stepwise or Predictive")

	if c.Policy != Predictive {
		for _, t := range c.WithDefaults().thresholds() {
			check(t.ok, t.field, t.value, t.allowed)
		}
		return faults
	}
	// The time plugin's config starts with the defaults filled in, so those pass too.
	defaults := Config{}.WithDefaults().thresholds()
	for i, t := range c.WithDefaults().thresholds() {
		check(t.value == defaults[i].value, t.field, t.value, "left unset under the predictive policy, which has no thresholds")
	}
	return faults
}

// threshold is one of the fields that only Stepwise reads, and its range check.
type threshold struct {
	field   string
	value   any
	ok      bool
	allowed string
}

func (c Config) thresholds() []threshold {
	window := func(field string, d time.Duration) threshold {
		return threshold{field, d, d > 0 && d <= maxWindow, "positive and at most 1m"}
	}
	span := func(field string, d time.Duration) threshold { return threshold{field, d, d > 0, "positive"} }
	count := func(field string, n int) threshold { return threshold{field, n, n > 0, "at least 1"} }
	share := func(field string, v float64) threshold {
		return threshold{field, v, v > 0 && v <= 1, "above 0 and at most 1"}
	}
	return []threshold{
		window("DropWindow", c.DropWindow),
		count("DropLate", c.DropLate),
		share("DropShare", c.DropShare),
		window("ReturnWindow", c.ReturnWindow),
		count("ReturnSamples", c.ReturnSamples),
		count("ReturnLate", c.ReturnLate),
		share("ReturnHeavyShare", c.ReturnHeavyShare),
		share("Heavy", c.Heavy),
		share("Busy", c.Busy),
		span("Dwell", c.Dwell),
		{"MaxDwell", c.MaxDwell, c.MaxDwell >= c.Dwell, fmt.Sprintf("at least Dwell (%v)", c.Dwell)},
		span("Probation", c.Probation),
		span("MaxInterval", c.MaxInterval),
	}
}

func (c Config) validate(maxFPS float64) error {
	errs := []error{checkRate("the top rate", maxFPS)}
	for _, f := range c.Faults(maxFPS) {
		errs = append(errs, fmt.Errorf("adaptive: %s is %s; it must be %s", f.Field, f.Value, f.Allowed))
	}
	return errors.Join(errs...)
}

func checkRate(what string, fps float64) error {
	if !nanos.ValidRate(fps) {
		return fmt.Errorf("adaptive: %s is %v; it must be %s", what, fps, nanos.RateRange)
	}
	return nil
}

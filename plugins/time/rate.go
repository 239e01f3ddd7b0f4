package timeplugin

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/words"
)

// Auto is what to give [Loop.SetRate] to hand the rate back to the loop.
const Auto float64 = math.MaxFloat64

// Mode is who chooses the rate.
type Mode int

// The modes. Each prints as its lower-case word.
const (
	ModeFixed  Mode = iota // Config.MaxFPS
	ModeAuto               // the governor
	ModeForced             // SetRate
)

func (m Mode) String() string {
	return words.Enum("Mode", m, "fixed", "auto", "forced")
}

// Rate is the frame rate and everything that decides it. It does not change
// when the loop idles.
type Rate struct {
	// FPS is the rate that frames really run at.
	FPS float64
	// Asked is the rate that Mode chose, before MaxFPS, the display and limits.
	Asked float64
	Mode  Mode
	// Reason is why the rate or the render scale last changed.
	Reason adaptive.Reason
	// HeldBy is what keeps FPS under MaxFPS, or ReasonNone.
	HeldBy adaptive.Reason
	// Limit names the limit that sets FPS, if one does.
	Limit string
	// DisplayHz is the display's rate, or 0 if there is none or it is not known.
	// For a panel that follows the frame rate down, it is the rate it can return to.
	DisplayHz float64
	// Ladder holds the rates that the governor chooses from.
	Ladder adaptive.Ladder
	// Thermal is the last reading whose status was known.
	Thermal adaptive.Thermal
	// RenderScale is the share of its full size at which to render. It is 1
	// while a rate is forced.
	RenderScale float64
}

// RateChange is one change of the rate. If only the render scale changed, From
// equals To.
type RateChange struct {
	From, To    float64
	Reason      adaptive.Reason
	Mode        Mode
	DisplayHz   float64
	Thermal     adaptive.Thermal
	RenderScale float64
	// Counts are the samples that decided a change for "missed" or "headroom".
	Counts adaptive.Counts
	// Dwell is how long the governor now waits before it tries a higher rate.
	Dwell time.Duration
}

// Rate returns the rate in force. It allocates nothing. Safe from any goroutine.
func (l *Loop) Rate() Rate {
	l.playback.Lack("the results of Loop.Rate")
	return l.rate.get()
}

// OnRate adds a listener for changes of the rate and the render scale. Owner
// only, as is remove.
func (l *Loop) OnRate(listener func(RateChange)) (remove func()) { return l.rate.changed.On(listener) }

// SetRate forces a rate from the next frame on, or with [Auto] gives it back.
// MaxFPS, the display and limits still cap it. Owner only.
func (l *Loop) SetRate(fps float64) (Rate, error) {
	if fps == Auto {
		fps = 0
	} else if !nanos.ValidRate(fps) {
		return l.Rate(), fmt.Errorf("tactus: SetRate(%v); the rate must be %s, or timeplugin.Auto", fps, nanos.RateRange)
	}
	l.rate.force(l.time.host, fps)
	return l.Rate(), nil
}

// Limit holds the rate to at most fps until lift, which may be called again.
// The lowest limit wins, and [Rate] shows its name. Both are for the owner only.
func (l *Loop) Limit(name string, fps float64) (lift func(), err error) {
	if name == "" || !nanos.ValidRate(fps) {
		return nil, fmt.Errorf("tactus: Limit(%q, %v); a limit needs a name and a rate %s", name, fps, nanos.RateRange)
	}
	placed := l.rate.addLimit(l.time.host, name, fps)
	return func() { l.rate.removeLimit(l.time.host, placed) }, nil
}

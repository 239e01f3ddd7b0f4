package fixedstep

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/words"
)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// MaxFrameDelta clamps the real time that one frame feeds the steppers. Unset,
	// it is 250 ms, or what the loop plans for a frame or has as its MaxDelta if that
	// is more.
	MaxFrameDelta time.Duration
	// MaxStepsPerFrame caps each stepper's steps in a frame. In fast forward it is
	// multiplied by the scale, rounded up. Unset, it is 8, or as many as it takes to
	// keep up with such a frame and with the other steppers.
	MaxStepsPerFrame int
	// Overrun is what happens when more steps are due than that. The default is
	// Drop.
	Overrun Overrun
	// Mode is where the steps run. The default is Inline.
	Mode Mode
	// Cores is what [World.Cores] gives a [Pool]. The default is 1.
	Cores Cores
}

func defaults() Config { return Config{Cores: 1} }

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.MaxFrameDelta < 0 {
		errs = append(errs, app.BadField("MaxFrameDelta", c.MaxFrameDelta, "positive"))
	}
	if c.MaxStepsPerFrame < 0 {
		errs = append(errs, app.BadField("MaxStepsPerFrame", c.MaxStepsPerFrame, "at least 1"))
	}
	if c.Overrun < Drop || c.Overrun > SlowMotion {
		errs = append(errs, app.BadField("Overrun", int(c.Overrun), "Drop, Carry or SlowMotion"))
	}
	if c.Mode < Inline || c.Mode > Worker {
		errs = append(errs, app.BadField("Mode", int(c.Mode), "Inline or Worker"))
	}
	if c.Cores < AllCores || c.Cores > maxCores {
		errs = append(errs, app.BadField("Cores", int(c.Cores), "from 1 to 1024, or auto (AllCores)"))
	}
	return errors.Join(errs...)
}

// Cores is a number of cores, up to 1024, or [AllCores], which a config file
// spells "auto". As in a [Pool], 0 counts as 1.
type Cores int

const maxCores = 1024

// MarshalText gives "auto" or the number. Safe from any goroutine.
func (c Cores) MarshalText() ([]byte, error) {
	if c == AllCores {
		return []byte("auto"), nil
	}
	return strconv.AppendInt(nil, int64(c), 10), nil
}

// UnmarshalText reads what MarshalText gives. Safe from any goroutine.
func (c *Cores) UnmarshalText(text []byte) error {
	word := strings.TrimSpace(string(text))
	if strings.EqualFold(word, "auto") {
		*c = AllCores
		return nil
	}
	n, err := strconv.ParseFloat(word, 64) // some programs write 4 as 4.0
	if err != nil || float64(int32(n)) != n {
		return errors.New("it must be a whole number, or auto for one per core")
	}
	*c = Cores(n)
	return nil
}

// Overrun is what a stepper does with the time that the cap keeps it from
// stepping.
type Overrun int

const (
	// Drop throws all of it away, so the next frame starts afresh.
	Drop Overrun = iota
	// Carry keeps up to MaxFrameDelta of it, and catches up in later frames.
	Carry
	// SlowMotion admits no more time in a frame than the cap can step, and keeps
	// the part of a step that was left over before, so Alpha does not jump.
	SlowMotion
)

func (o Overrun) String() string {
	return words.Enum("Overrun", o, "drop", "carry", "slow-motion")
}

// Mode is where the steppers run.
type Mode int

const (
	// Inline runs them on the owner, within the frame.
	Inline Mode = iota
	// Worker runs them on one goroutine of their own. A frame only hands over its
	// time, and the worker takes all that has gathered as if it were one frame's.
	Worker
)

func (m Mode) String() string {
	return words.Enum("Mode", m, "inline", "worker")
}

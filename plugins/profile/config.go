package profile

import (
	"errors"
	"time"

	"github.com/tactus/tactus/app"
)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// Frames is how many of the latest frames are kept, from 1 to 1,000,000. The
	// default is 600.
	Frames int
	// Budget is the work above which a frame is slow. Unset, it is the interval
	// that was planned for that frame.
	Budget time.Duration
	// Callbacks records all user code by name, from the first frame on.
	Callbacks bool
	// MaxSpans is how many runs of named code are kept, from 1 to 10,000,000. Frames
	// whose runs do not fit keep only their phases. The default is 65,536.
	MaxSpans int
	// LogEvery, if set, is how often a summary of the kept frames is logged, at
	// level Info. Nothing is logged while no frames run.
	LogEvery time.Duration
}

func defaults() Config { return Config{Frames: 600, MaxSpans: 65536} }

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.Frames < 1 || c.Frames > 1_000_000 {
		errs = append(errs, app.BadField("Frames", c.Frames, "from 1 to 1000000"))
	}
	if c.Budget < 0 {
		errs = append(errs, app.BadField("Budget", c.Budget, "0 (each frame's interval), or positive"))
	}
	if c.MaxSpans < 1 || c.MaxSpans > 10_000_000 {
		errs = append(errs, app.BadField("MaxSpans", c.MaxSpans, "from 1 to 10000000"))
	}
	if c.LogEvery < 0 {
		errs = append(errs, app.BadField("LogEvery", c.LogEvery, "0 (never), or positive"))
	}
	return errors.Join(errs...)
}

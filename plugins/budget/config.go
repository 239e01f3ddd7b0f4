package budget

import (
	"errors"
	"time"

	"github.com/tactus/tactus/app"
)

// Config is the budget's config. Edit it with Plugin.Configure.
type Config struct {
	// Margin is how long before the next frame is due the calls end. The default
	// is 1 ms.
	Margin time.Duration
	// MaxBeforePresent bounds a frame's calls under a host that shows the frame
	// only after Tick returns, where they delay the picture. The default is 5 ms.
	MaxBeforePresent time.Duration
	// MaxCalls bounds the calls in one frame, so that a test's frozen clock cannot
	// hang it. The default is 10,000.
	MaxCalls int
	// MaxItems bounds the items that are pending. The default is 65,536.
	MaxItems int
}

func defaults() Config {
	return Config{Margin: time.Millisecond, MaxBeforePresent: 5 * time.Millisecond, MaxCalls: 10_000, MaxItems: 65536}
}

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.Margin < 0 {
		errs = append(errs, app.BadField("Margin", c.Margin, "0 or more"))
	}
	if c.MaxBeforePresent <= 0 {
		errs = append(errs, app.BadField("MaxBeforePresent", c.MaxBeforePresent, "positive"))
	}
	if c.MaxCalls < 1 {
		errs = append(errs, app.BadField("MaxCalls", c.MaxCalls, "at least 1"))
	}
	if c.MaxItems < 1 {
		errs = append(errs, app.BadField("MaxItems", c.MaxItems, "at least 1"))
	}
	return errors.Join(errs...)
}

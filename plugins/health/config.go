package health

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/samber/do/v2"

	"github.com/tactus/tactus/app"
)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// Services are samber/do's names of the services to watch; [Watch] adds one by
	// its type. Unset, every service is built, and watched if it has a check.
	Services []string
	// Interval is the gap between the end of one check of a service and the start
	// of the next. The default is 1 s.
	Interval time.Duration
	// Timeout is how long a check may take. The default is 2 s.
	Timeout time.Duration
	// StartTimeout is how long Start waits for all to be healthy. The default is
	// 30 s, and with 0 only Start's context bounds it.
	StartTimeout time.Duration
	// HangTimeout is how long a tick's callbacks may keep the owner before the app
	// is not ready. The default is 5 s, and with 0 a hang is not looked for.
	HangTimeout time.Duration
}

func defaults() Config {
	return Config{Interval: time.Second, Timeout: 2 * time.Second, StartTimeout: 30 * time.Second, HangTimeout: 5 * time.Second}
}

// Watch returns a setting that adds the service of type T to [Config.Services].
// Safe from any goroutine.
func Watch[T any]() app.Setting {
	return Plugin.Configure(func(c *Config) { c.Services = append(slices.Clip(c.Services), do.NameOf[T]()) })
}

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if i := slices.Index(c.Services, ""); i >= 0 {
		errs = append(errs, &app.FieldError{Field: "Services", Value: "blank at index " + strconv.Itoa(i), Allowed: "a list of services' names"})
	}
	if c.Interval <= 0 {
		errs = append(errs, app.BadField("Interval", c.Interval, "positive"))
	}
	if c.Timeout <= 0 {
		errs = append(errs, app.BadField("Timeout", c.Timeout, "positive"))
	}
	if c.StartTimeout < 0 {
		errs = append(errs, app.BadField("StartTimeout", c.StartTimeout, "0 (no limit) or more"))
	}
	if c.HangTimeout < 0 {
		errs = append(errs, app.BadField("HangTimeout", c.HangTimeout, "0 (no limit) or more"))
	}
	return errors.Join(errs...)
}

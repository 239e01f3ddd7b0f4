package schedule

import (
	"errors"

	"github.com/tactus/tactus/app"
)

// Config is the scheduler's config. Edit it with Plugin.Configure.
type Config struct {
	// MaxTaskStarts bounds the tasks that start in one frame. The default is 128.
	MaxTaskStarts int
	// MaxTasks bounds the tasks that wait or run in the background, over all
	// keys. The default is 65,536.
	MaxTasks int
	// MaxWorkers bounds the functions that run off the loop at once: jobs, and
	// background cycles, cron jobs and tasks. The rest wait in order. The default
	// is 64.
	MaxWorkers int
	// MaxJobs bounds the jobs of [Go] whose result has not been delivered yet.
	// The default is 4,096.
	MaxJobs int
}

func defaults() Config {
	return Config{MaxTaskStarts: 128, MaxTasks: 65536, MaxWorkers: 64, MaxJobs: 4096}
}

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	atLeastOne := func(field string, value int) error {
		if value < 1 {
			return app.BadField(field, value, "at least 1")
		}
		return nil
	}
	return errors.Join(
		atLeastOne("MaxTaskStarts", c.MaxTaskStarts),
		atLeastOne("MaxTasks", c.MaxTasks),
		atLeastOne("MaxWorkers", c.MaxWorkers),
		atLeastOne("MaxJobs", c.MaxJobs),
	)
}

// Package thermal tells the loop how hot a Linux machine is, so that the adaptive
// rate can let it cool.
//
// Add [Plugin] to the app, and listen with the loop's OnThermal if you wish. Off
// the loop, it reads every thermal zone and hwmon sensor, and judges each by the
// sensor's own trip points:
//
//	light      a zone's active trip
//	moderate   a zone's passive trip, or hwmon's max
//	severe     a zone's hot trip, or else 5 °C under critical
//	critical   a zone's critical trip, or hwmon's crit
//	emergency  hwmon's emergency
//
// The worst sensor is the reading. A broken one is skipped, and with none left
// the status is unknown, never "none". [Monitor.Sensors] shows what each said,
// and the log names the one that changed the status. If that one misleads, leave
// it out with [Config.Sensors].
//
// On other systems, Android included, the plugin does nothing: there the host
// pushes readings through the loop's ReportThermal.
package thermal

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin polls the machine's sensors. Its API is a [*Monitor].
var Plugin = app.DefineWith("thermal", defaults, newMonitor, timeplugin.Plugin)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// Root is where sysfs is mounted. The default is "/sys".
	Root string
	// Interval is the real time between polls, at least 1 ms. The default is 2 s.
	Interval time.Duration
	// Hysteresis is how many °C under a trip point a sensor must fall to leave
	// its status, from 0 to 50. The default is 3.
	Hysteresis float64
	// Sensors chooses among the sensors, and sets limits for them. Unset, all are
	// used but drivetemp and x86_pkg_temp, each with its own trip points.
	Sensors *Selection
}

func defaults() Config { return Config{Root: "/sys", Interval: 2 * time.Second, Hysteresis: 3} }

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.Root == "" {
		errs = append(errs, &app.FieldError{Field: "Root", Value: "empty", Allowed: "the directory where sysfs is mounted, such as /sys"})
	}
	if c.Interval < time.Millisecond {
		errs = append(errs, app.BadField("Interval", c.Interval, "at least 1ms"))
	}
	if !(c.Hysteresis >= 0 && c.Hysteresis <= 50) {
		errs = append(errs, app.BadField("Hysteresis", c.Hysteresis, "from 0 to 50"))
	}
	return errors.Join(append(errs, c.Sensors.faults()...)...)
}

// Sensor is what one sensor said at the latest poll.
type Sensor struct {
	// Thermal is its verdict. The Source reads like "thermal_zone0 (acpitz)" or
	// "hwmon1/temp2 (coretemp Core 0)".
	adaptive.Thermal

	Celsius float64
	// Err is why it gave no verdict in this poll. It keeps its last one for three
	// polls, and is then unknown.
	Err error
}

// Monitor is an app's view of the sensors.
type Monitor struct {
	mu      sync.Mutex
	sensors []Sensor
}

func newMonitor(c *app.Context, cfg Config) (*Monitor, error) {
	m, loop := new(Monitor), app.Require(c, timeplugin.Plugin)
	if !hasSysfs {
		c.Logger().Debug("this system's sensors are not read; push readings through ReportThermal")
		return m, nil
	}
	p := &poller{cfg: cfg, read: readAttribute, monitor: m, report: loop.ReportThermal, log: c.Logger()}
	c.OnStart(func(context.Context) error {
		c.OnStop(p.start())
		return nil
	})
	return m, nil
}

// Sensors returns a copy of what every sensor said at the latest poll, the broken
// ones too. Safe from any goroutine.
func (m *Monitor) Sensors() []Sensor {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.sensors)
}

func (m *Monitor) set(sensors []Sensor) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sensors = sensors
}

package thermal

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math"
	"slices"
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/internal/offloop"
)

const (
	// readTimeout is how long a poll waits for a slow driver.
	readTimeout = time.Second
	// maxMisses is for how many polls a failing sensor keeps its verdict. Without
	// that, a flaky one would enter moderate again and again, a rung each time.
	maxMisses = 3
	// headroomStep is the least move of the headroom that is worth waking the loop.
	headroomStep = 0.02
)

var errSlow = errors.New("its driver has not answered")

// poller reads the sensors off the loop. Its state belongs to its goroutine.
type poller struct {
	cfg     Config
	read    func(path string) (string, error)
	monitor *Monitor
	report  func(adaptive.Thermal)
	log     *slog.Logger

	group   offloop.Group
	sensors map[location]*tracked
}

// tracked is a sensor's history.
type tracked struct {
	Sensor

	names   names
	misses  int
	pending chan sample // of a read in flight, of which there is at most one
}

func (p *poller) start() (stop func(context.Context) error) {
	p.log = cmp.Or(p.log, slog.New(slog.DiscardHandler))
	life, cancel := context.WithCancel(context.Background())
	p.group.Go("thermal poll", func() { p.run(life) })
	return func(ctx context.Context) error {
		cancel()
		// A read that has hung for this long is not worth the rest of Stop's time.
		ctx, cancel := context.WithTimeout(ctx, readTimeout)
		defer cancel()
		return p.group.Wait(ctx)
	}
}

func (p *poller) run(life context.Context) {
	ticker := time.NewTicker(p.cfg.Interval)
	defer ticker.Stop()
	var reported adaptive.Thermal
	for first := true; ; first = false {
		sensors := p.poll(life)
		if life.Err() != nil {
			return
		}
		p.monitor.set(sensors)
		now := worst(sensors)
		if first {
			p.warnOfUnusedNames()
		}
		if now.Status != reported.Status {
			p.logStatus(life, reported.Status, now)
		}
		if first || now.Status != reported.Status || math.Abs(now.Headroom-reported.Headroom) >= headroomStep {
			p.report(now.Thermal)
			reported = now.Thermal
		}
		select {
		case <-life.Done():
			return
		case <-ticker.C:
		}
	}
}

// logStatus names the sensor that decided, which is the one to exclude if it is wrong.
func (p *poller) logStatus(ctx context.Context, before adaptive.ThermalStatus, decided Sensor) {
	level := slog.LevelInfo
	if max(before, decided.Status) <= adaptive.ThermalNone {
		level = slog.LevelDebug // a cool machine is no news
	}
	p.log.Log(ctx, level, "the thermal status changed", "status", decided.Status.String(), "sensor", decided.Source, "celsius", decided.Celsius)
}

func (p *poller) warnOfUnusedNames() {
	unused := p.cfg.Sensors.patterns()
	var sources []string
	for _, t := range p.sensors {
		unused, sources = slices.DeleteFunc(unused, t.names.match), append(sources, t.Source)
	}
	if len(unused) > 0 {
		slices.Sort(sources)
		p.log.Warn("names in the config match no sensor", "names", unused, "sensors", sources)
	}
}

// poll finds the sensors anew, since devices come and go, and reads each on a
// goroutine of its own, since even a non-blocking read waits for the driver.
func (p *poller) poll(life context.Context) []Sensor {
	found := discover(p.cfg.Root)
	known := p.sensors
	p.sensors = make(map[location]*tracked, len(found))
	for _, at := range found {
		t := known[at]
		if t == nil {
			t = new(tracked)
			t.Source = at.String()
		}
		p.sensors[at] = t
		if t.pending == nil {
			result := make(chan sample, 1)
			t.pending = result
			p.group.Go(at.String(), func() { result <- probe{at, p.read, p.cfg.Sensors}.sample() })
		}
	}

	ctx, cancel := context.WithTimeout(life, readTimeout)
	defer cancel()
	sensors := make([]Sensor, len(found))
	for i, at := range found {
		t := p.sensors[at]
		t.update(at, t.await(ctx), int(math.Round(p.cfg.Hysteresis*perDegree)))
		sensors[i] = t.Sensor
	}
	return sensors
}

func (t *tracked) await(ctx context.Context) (s sample) {
	select {
	case s = <-t.pending:
	case <-ctx.Done():
		if len(t.pending) == 0 { // an earlier sensor may have used the time up
			return sample{err: errSlow}
		}
		s = <-t.pending
	}
	t.pending = nil
	return s
}

func (t *tracked) update(at location, s sample, hysteresis int) {
	if s.names != (names{}) {
		t.names = s.names
	}
	if s.label != "" {
		t.Source = at.String() + " (" + s.label + ")"
	}
	if t.Err = s.err; s.err == nil || errors.Is(s.err, errNoTrips) {
		t.Celsius = float64(s.temperature) / perDegree
	}
	switch {
	case s.err == nil:
		t.Status, t.Headroom = s.trips.status(s.temperature, t.Status, hysteresis), s.trips.headroom(s.temperature)
		t.misses = 0
	case t.misses < maxMisses:
		t.misses++
	default:
		t.Status, t.Headroom = adaptive.ThermalUnknown, 0
	}
}

// worst returns the sensor with the highest status, and of those the hottest.
func worst(sensors []Sensor) (reading Sensor) {
	reading.Source = "sysfs"
	for _, s := range sensors {
		if s.Status > reading.Status || (s.Status == reading.Status && s.Headroom > reading.Headroom) {
			reading = s
		}
	}
	return reading
}

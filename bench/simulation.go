package main

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/bench/internal/cputime"
	"github.com/tactus/tactus/internal/stats"
	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func simulationBenchmarks() []benchmark {
	return []benchmark{
		{"rooms", "10,000 rooms at 60 Hz, 200 ns each", benchRooms},
		{"foreach", "ForEach over 200 units of 50 µs", benchForEach},
	}
}

const (
	roomCount = 10_000
	roomHz    = 60
	// Reading the clock in every room would add a quarter to its work.
	roomsPerProbe = 97
)

// room does a fixed amount of arithmetic in each step. It fills a cache line,
// as any real one would.
type room struct {
	state  uint64
	rounds int
	probe  *[]time.Duration // if set, it gets the lateness of each step
	_      [40]byte
}

func (r *room) work() {
	x := r.state
	for range r.rounds {
		x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	}
	r.state = x
}

func newRooms(n, rounds int) []*room {
	rooms := make([]*room, n)
	for i := range rooms {
		rooms[i] = &room{state: uint64(i + 1), rounds: rounds}
	}
	return rooms
}

// roundsFor returns how many rounds make a room's step take d on this machine.
func roundsFor(d time.Duration) int {
	r := newRooms(1, 100_000)[0]
	return int(float64(d) * float64(r.rounds) / race(21, repeat(1, r.work))[0].value)
}

// roomServer steps the rooms in real time, and calls observe while it does.
type roomServer func(rooms []*room, observe func())

func serveWithForEach(cores int) roomServer {
	return func(rooms []*room, observe func()) {
		a, stop := start(app.Config{
			Plugins:  []app.Plugin{fixedstep.Plugin},
			Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS = roomHz })},
		})
		defer stop()

		// Step n is due n-1 periods after the first frame, however late frames run.
		var first time.Duration
		a.Time.Measure(func(m timeplugin.Measurement) {
			if m.Frame.Number == 1 {
				first = m.Start
			}
		})
		var dropped time.Duration
		stepRoom := func(r *room, s fixedstep.Step) error { //nolint:unparam // ForEach sets the signature
			if r.probe != nil && s.Number > 1 {
				due := first + dropped + time.Duration(s.Number-1)*time.Second/roomHz
				*r.probe = append(*r.probe, a.Time.MeasureClock()-due)
			}
			r.work()
			return nil
		}
		pool := fixedstep.Pool[*room]{Cores: cores}
		_, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{
			Hz:    roomHz,
			Step:  func(s fixedstep.Step) { check(pool.ForEach(rooms, s, stepRoom)) },
			After: func(b fixedstep.Batch) { dropped += b.Lost },
		})
		check(err)

		var observer sync.WaitGroup
		observer.Go(func() {
			defer a.Quit()
			observe()
		})
		runFor(a, time.Hour)
		observer.Wait()
	}
}

func serveWithTickers(rooms []*room, observe func()) {
	var running sync.WaitGroup
	defer running.Wait()
	for _, r := range rooms {
		// Each has its own, because 10,000 selects on one channel would queue on its lock.
		quit := make(chan struct{})
		defer close(quit)
		running.Go(func() {
			ticker := time.NewTicker(time.Second / roomHz)
			defer ticker.Stop()
			for {
				select {
				case due := <-ticker.C: // a tick carries the time at which it was due
					if r.probe != nil {
						*r.probe = append(*r.probe, time.Since(due))
					}
					r.work()
				case <-quit:
					return
				}
			}
		})
	}
	observe()
}

func serveWithOneTicker(rooms []*room, observe func()) {
	var done atomic.Bool
	var running sync.WaitGroup
	running.Go(func() {
		ticker := time.NewTicker(time.Second / roomHz)
		defer ticker.Stop()
		for !done.Load() {
			due := <-ticker.C
			for _, r := range rooms {
				if r.probe != nil {
					*r.probe = append(*r.probe, time.Since(due))
				}
				r.work()
			}
		}
	})
	observe()
	done.Store(true)
	running.Wait()
}

// roomCosts is what serving the rooms cost in each of several turns.
type roomCosts struct {
	cpu, memory []float64
	lateness    []time.Duration
}

func (c *roomCosts) measure(serve roomServer, rounds int) {
	const settle, span = 500 * time.Millisecond, 3 * time.Second
	probes := make([][]time.Duration, roomCount/roomsPerProbe)
	for i := range probes {
		probes[i] = make([]time.Duration, 0, 8*roomHz)
	}
	empty := liveBytes()
	rooms := newRooms(roomCount, rounds)
	for i := range probes {
		rooms[(i+1)*roomsPerProbe].probe = &probes[i]
	}
	serve(rooms, func() {
		c.memory = append(c.memory, liveBytes()-empty)
		time.Sleep(settle)
		before := cputime.Used()
		time.Sleep(span)
		c.cpu = append(c.cpu, float64(cputime.Used()-before)/float64(span))
	})
	for _, probe := range probes {
		// The first steps overlap the start, and the collection that counts the memory.
		c.lateness = append(c.lateness, probe[min(len(probe), roomHz/2):]...)
	}
}

func benchRooms(t *table) {
	rounds := roundsFor(200 * time.Nanosecond)
	var one, all, forLoop, tickers roomCosts
	for range 3 {
		one.measure(serveWithForEach(1), rounds)
		all.measure(serveWithForEach(fixedstep.AllCores), rounds)
		forLoop.measure(serveWithOneTicker, rounds)
		tickers.measure(serveWithTickers, rounds)
	}
	cpu := func(c roomCosts) figure { return percent(stats.Quantile(c.cpu, 0.5)) }
	p99 := func(c roomCosts) figure { return nanos(float64(stats.Quantile(c.lateness, 0.99))) }
	memory := func(c roomCosts) figure { return megabytes(stats.Quantile(c.memory, 0.5)) }
	compare := func(row func(string, figure, string, figure, float64), beside string, theirs roomCosts) {
		row("CPU, one core", cpu(one), beside, cpu(theirs), 0)
		row("CPU, all cores", cpu(all), beside, cpu(theirs), 0)
		row("p99 lateness, one core", p99(one), beside, p99(theirs), 0)
		row("p99 lateness, all cores", p99(all), beside, p99(theirs), 0)
		row("memory", memory(all), beside, memory(theirs), 0)
	}
	compare(t.within, "one Ticker and a for loop", forLoop)
	compare(t.lower, "a goroutine and Ticker each", tickers)
	t.note("The rooms' own work is 12%% of a core. Lateness runs from a step's due time to the room's turn in it.")
}

func benchForEach(t *table) {
	rooms := newRooms(200, roundsFor(50*time.Microsecond))
	on := func(cores int, rooms []*room, calls int) contender {
		pool := fixedstep.Pool[*room]{Cores: cores}
		return repeat(calls, func() {
			check(pool.ForEach(rooms, fixedstep.Step{}, func(r *room, _ fixedstep.Step) error {
				r.work()
				return nil
			}))
		})
	}
	r := race(51, on(2, rooms, 2), on(1, rooms, 2))
	t.lower("time a call on two cores", r[0], "one core", r[1], 1.8)
	t.atMost("allocations a call", allocations(on(2, rooms[:4], 1000)), count(0))
	if runtime.GOMAXPROCS(0) < 2 {
		t.note("This process has one core, so two cannot be faster.")
	}
}

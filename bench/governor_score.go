package main

import (
	"math"
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// A run is scored in windows, each worth its frames on time less latePenalty for
// each late one, and never less than nothing.
const (
	windowSeconds = 2
	windows       = loadSeconds / windowSeconds
	latePenalty   = 4
)

type frameCount struct{ onTime, late int }

func (c *frameCount) add(other frameCount) {
	c.onTime += other.onTime
	c.late += other.late
}

func (c frameCount) lateShare() float64 { return float64(c.late) / float64(c.onTime+c.late) }

// frameLog is what happened in one run. A rung is named by its refreshes a frame.
type frameLog struct {
	load     *load
	windows  [windows]frameCount
	rungs    []int // by refresh
	switches int
}

func newFrameLog(l *load) *frameLog { return &frameLog{load: l, rungs: make([]int, len(l.cpu))} }

func (r *frameLog) windowOf(refresh int) int { return refresh * windows / len(r.rungs) }

// add logs a frame on a rung, which lasted from one refresh to another.
func (r *frameLog) add(from, to, rung int, late bool) {
	if w := &r.windows[r.windowOf(from)]; late {
		w.late++
	} else {
		w.onTime++
	}
	for i := from; i < min(to, len(r.rungs)); i++ {
		r.rungs[i] = rung
	}
}

func (r *frameLog) worth(window int) int {
	return max(0, r.windows[window].onTime-latePenalty*r.windows[window].late)
}

func (r *frameLog) totalWorth() (sum int) {
	for w := range windows {
		sum += r.worth(w)
	}
	return sum
}

// fixedRuns returns a run on each rung, from the top down.
func fixedRuns(l *load) (runs []*frameLog) {
	for rung := 1; rung <= len(adaptive.NewLadder(l.hz, l.hz, floorFPS).Rungs()); rung++ {
		r := newFrameLog(l)
		for i, last := 0, 0; i < len(l.cpu); {
			cpu, gpu := l.frame(i, last, float64(rung))
			took := max(rung, int(math.Ceil(max(cpu, gpu))))
			r.add(i, i+took, rung, took > rung)
			i, last = i+took, i
		}
		runs = append(runs, r)
	}
	return runs
}

// oracleRun takes each window from the fixed run that did best in it, or from the
// floor's where none was worth anything.
func oracleRun(fixed []*frameLog) *frameLog {
	oracle := newFrameLog(fixed[0].load)
	var best [windows]int
	for w := range best {
		best[w] = len(fixed) - 1
		for i, r := range fixed {
			if r.worth(w) > fixed[best[w]].worth(w) {
				best[w] = i
			}
		}
		oracle.windows[w] = fixed[best[w]].windows[w]
		if w > 0 && best[w] != best[w-1] {
			oracle.switches++
		}
	}
	for i := range oracle.rungs {
		oracle.rungs[i] = best[oracle.windowOf(i)] + 1
	}
	return oracle
}

// governed is a way to run the real loop on a simulated display.
type governed struct {
	policy    adaptive.Policy
	reportGPU bool
	learn     bool // the display's rate is not announced
}

func (g governed) start(hz float64) (a *tactustest.App, display *tactustest.Display, stop func()) {
	a, stop = startSimulated(app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.MaxFPS, c.IdleFPS, c.Adaptive = hz, 0, adaptive.Config{Floor: floorFPS, Policy: g.policy}
	})}})
	display = a.Display(hz)
	display.Announce, display.ReportGPU = !g.learn, g.reportGPU
	return a, display, stop
}

func (g governed) run(l *load) *frameLog {
	a, display, stop := g.start(l.hz)
	defer stop()

	r, last, rung := newFrameLog(l), 0, 0
	a.Time.OnRate(func(timeplugin.RateChange) { r.switches++ })
	a.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) {
		i := min(int(math.Round(a.Time.Uptime().Seconds()*l.hz)), len(l.cpu)-1)
		if rung > 0 {
			r.add(last, i, rung, i-last > rung)
		}
		rung = int(math.Round(l.hz / a.Time.Rate().FPS))
		cpu, gpu := l.frame(i, last, float64(rung))
		display.Work, display.GPU, last = l.duration(cpu), l.duration(gpu), i
	})
	display.Run(loadSeconds * time.Second)
	return r
}

// startSimulated returns a started app on simulated time.
func startSimulated(cfg app.Config) (a *tactustest.App, stop func()) {
	owner := new(noTest)
	a = tactustest.Start(owner, cfg)
	return a, owner.cleanup
}

// score sums up runs against their oracles.
type score struct {
	runs                     int
	worth, onRung, perMinute float64 // summed over the runs
	worst                    float64
	all                      frameCount
	servable                 frameCount // in the windows where some rung is worth anything
}

func (s *score) add(r, oracle *frameLog) {
	worth := 1.0
	if best := oracle.totalWorth(); best > 0 {
		worth = float64(r.totalWorth()) / float64(best)
	}
	onRung := 0
	for i, rung := range r.rungs {
		if rung == oracle.rungs[i] {
			onRung++
		}
	}
	one := score{runs: 1, worth: worth, worst: worth, onRung: float64(onRung) / float64(len(r.rungs)), perMinute: float64(r.switches) * 60 / loadSeconds}
	for w, frames := range r.windows {
		if one.all.add(frames); oracle.worth(w) > 0 {
			one.servable.add(frames)
		}
	}
	s.merge(one)
}

func (s *score) merge(other score) {
	if s.runs == 0 || other.worst < s.worst {
		s.worst = other.worst
	}
	s.runs += other.runs
	s.worth += other.worth
	s.onRung += other.onRung
	s.perMinute += other.perMinute
	s.all.add(other.all)
	s.servable.add(other.servable)
}

// mean returns the score as if of one run, so that merged families count alike.
func (s score) mean() score {
	n := float64(s.runs)
	s.runs, s.worth, s.onRung, s.perMinute = 1, s.worth/n, s.onRung/n, s.perMinute/n
	return s
}

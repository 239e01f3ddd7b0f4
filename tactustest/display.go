package tactustest

import (
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/nanos"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Display is a simulated host. It drives the app through a Driver, so the cap,
// idling, sleep, pauses and the adaptive rate all apply, and it moves the wall
// clock along. Its fields may be changed between runs and from callbacks.
type Display struct {
	// Hz is the refresh rate. At 0 there is no display, and ticks come when the
	// loop asks for them, as under Run.
	Hz float64
	// Announce tells the loop Hz. Unset, the loop must learn it from the ticks.
	Announce bool
	// Jitter moves each timestamp by up to this much either way, in the same
	// sequence on every run.
	Jitter time.Duration
	// Smooth has the loop smooth the timestamps, as [timeplugin.Host.Smooth] does.
	Smooth bool
	// Work is the CPU time that each frame takes, on top of any that callbacks
	// spend through Wall.Advance.
	Work time.Duration
	// GPU is the time from a frame's start until the GPU can take another, at a
	// render scale of 1. It shrinks with the square of the scale.
	GPU time.Duration
	// ReportGPU has the display give the loop each frame's GPU time, two frames
	// later, as a timer query would.
	ReportGPU bool
	// ManualDrawn leaves calling FrameDrawn to the app. Unset, the display calls
	// it in every frame.
	ManualDrawn bool

	app           *App
	driver        *timeplugin.Driver
	vsync, smooth bool
	ticking       bool
	woken         atomic.Bool
	random        *rand.Rand
	next          time.Duration         // when the loop wants a tick
	gpuFree       time.Duration         // when the GPU is done with the last frame
	gpuTimes      [gpuLag]time.Duration // a ring, of the frames that are yet to be reported
	drawn         int
	refresh       float64 // the last refresh that was ticked, in nanoseconds
}

// gpuLag is how many frames a GPU time takes to come in.
const gpuLag = 2

const never = time.Duration(math.MaxInt64)

// Display returns a display of the given refresh rate, which attaches to the app
// when it runs, in place of any other. Owner only.
func (a *App) Display(hz float64) *Display {
	a.tb.Helper()
	if a.Wall == nil {
		a.tb.Fatalf("tactustest: a Display moves the app's clock, so leave Config.Clock unset or use NewClock")
	}
	d := &Display{Hz: hz, app: a, random: rand.New(rand.NewPCG(1, 2))}
	a.Time.OnFrame(timeplugin.Render, d.draw, timeplugin.Named("tactustest.Display"))
	return d
}

func (d *Display) draw(timeplugin.Frame) {
	if !d.ticking { // a Step between runs
		return
	}
	d.app.Wall.Advance(d.Work)
	if d.ReportGPU && d.drawn >= gpuLag {
		d.app.Time.ReportGPU(d.gpuTimes[d.drawn%gpuLag])
	}
	if !d.ManualDrawn {
		d.app.Time.FrameDrawn()
	}
}

// Run lets span pass, and returns how many frames ran. What is due at the very end
// of the span belongs to the next one. It ends early if the app quits. Owner only.
func (d *Display) Run(span time.Duration) (frames int) {
	d.app.tb.Helper()
	wall := d.app.Wall
	end := wall.monotonic() + span
	for !d.app.hasQuit() {
		d.connect()
		at, refresh := d.nextTick()
		if at >= end {
			wall.Advance(max(0, end-wall.monotonic()))
			break
		}
		wall.Advance(at - wall.monotonic())
		d.refresh = refresh
		if d.tick(at) {
			frames++
		}
	}
	return frames
}

// connect brings the driver in line with the fields.
func (d *Display) connect() {
	tb := d.app.tb
	if d.Hz != 0 && !nanos.ValidRate(d.Hz) || min(d.Jitter, d.Work, d.GPU) < 0 {
		tb.Fatalf("tactustest: a Display needs an Hz of 0 or %s, and no negative duration; it has Hz %v, Jitter %v, Work %v, GPU %v",
			nanos.RateRange, d.Hz, d.Jitter, d.Work, d.GPU)
	}
	announced := 0.0
	if d.Announce {
		announced = d.Hz
	}
	var err error
	if d.app.display == d && d.vsync == (d.Hz > 0) && d.smooth == d.Smooth {
		err = d.driver.SetDisplayHz(announced)
	} else {
		if last := d.app.display; last != nil {
			last.driver.Detach()
		}
		d.vsync, d.smooth = d.Hz > 0, d.Smooth
		d.driver, err = d.app.Time.Attach(timeplugin.Host{Wake: func() { d.woken.Store(true) }, VSync: d.vsync, Smooth: d.smooth, DisplayHz: announced})
		d.refresh = math.NaN()
		d.woken.Store(true)
	}
	if err != nil {
		tb.Fatalf("%v", err)
	}
	d.app.display = d
}

func (d *Display) nextTick() (at time.Duration, refresh float64) {
	at = d.app.Wall.monotonic()
	if !d.woken.Load() && (!d.vsync || !d.driver.WantsFrames()) {
		at = max(at, d.next)
	}
	if at == never {
		return never, 0
	}
	at, refresh = d.onRefresh(at)
	// A busy GPU holds back a tick that would draw, but not one that would skip.
	if at < d.gpuFree && (!d.vsync || d.next <= at+time.Duration(float64(time.Second)/d.Hz/2)) {
		return d.onRefresh(d.gpuFree)
	}
	return at, refresh
}

// onRefresh returns the first refresh at or after at that has not been ticked.
func (d *Display) onRefresh(at time.Duration) (_ time.Duration, refresh float64) {
	if !d.vsync || math.IsNaN(d.refresh) {
		return at, float64(at)
	}
	period := float64(time.Second) / d.Hz
	const rounding = 1e-6
	refresh = d.refresh + period*max(1, math.Ceil((float64(at)-d.refresh)/period-rounding))
	return max(at, time.Duration(math.Round(refresh))), refresh
}

func (d *Display) tick(at time.Duration) (ran bool) {
	origin := time.Unix(0, 0)
	jitter := time.Duration((2*d.random.Float64() - 1) * float64(d.Jitter))
	d.woken.Store(false)
	d.ticking = true
	defer func() { d.ticking = false }()
	ran, next := d.driver.Tick(origin.Add(at + jitter))

	d.next = never
	if !next.IsZero() {
		d.next = next.Sub(origin)
	}
	if ran {
		scale := d.app.Time.Rate().RenderScale
		took := time.Duration(float64(d.GPU) * scale * scale)
		d.gpuFree, d.gpuTimes[d.drawn%gpuLag] = at+took, took
		d.drawn++
	}
	return ran
}

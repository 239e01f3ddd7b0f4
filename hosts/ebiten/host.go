package ebitenhost

import (
	"cmp"
	"image"
	"math"
	"runtime"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/ebiten/internal/feed"
	"github.com/tactus/tactus/hosts/ebiten/internal/speaker"
	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/cues"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// onDesktop is false in a browser and on a phone. There Ebitengine's loop stops without
// a word while the app is hidden, and an input method's text does not end a sleep.
const onDesktop = runtime.GOOS != "js" && runtime.GOOS != "android" && runtime.GOOS != "ios"

// host is the game that Ebitengine runs. Each pass of Ebitengine's loop is one
// tick: LayoutF, then Update any number of times, then Draw.
type host struct {
	app        *tactus.App
	driver     *timeplugin.Driver
	guest      *guest // nil under Run
	canvas     *Canvas
	poller     *poller
	feeder     *feed.Feeder
	speaker    *speaker.Speaker
	waker      *hostkit.Waker
	visibility *hostkit.Visibility
	sleeper    sleeper
	window     windowState
	pass       pass

	owner sync.Mutex // held in Ebitengine's calls, because a hidden app is ticked by the pump
	stops []func()
}

// pass is what has happened so far in one pass of Ebitengine's loop.
type pass struct {
	now, next        time.Time // what the tick is given, and what it returns
	wokenBy          cause
	polled, gotInput bool
	ticked           bool
}

type windowState struct{ focused, minimised, vsync bool }

func newHost(a *tactus.App, game ebiten.Game, options Options) (*host, error) {
	waker := hostkit.NewWaker()
	driver, err := a.Time.Attach(timeplugin.Host{
		Wake: waker.Wake, Presents: true, VSync: true, Smooth: true, CheckVSync: true, EveryRefresh: game != nil,
	})
	if err != nil {
		return nil, err
	}
	h := &host{
		app: a, driver: driver, canvas: cmp.Or(options.Canvas, new(Canvas)), poller: newPoller(), feeder: feed.New(a.Input),
		speaker: speaker.New(func(err error) { a.Report("sound", err) }),
		waker:   waker, sleeper: sleeper{waker: waker}, window: windowState{vsync: true},
		// An existing game runs on wherever plain Ebitengine would let it.
		visibility: hostkit.NewVisibility(a, options.RunHidden || game != nil && onDesktop),
	}
	if game != nil {
		h.guest = newGuest(a.Time, game, h.canvas)
	} else {
		ebiten.SetTPS(ebiten.SyncWithFPS) // the loop alone decides the rate
	}
	if sounds, ok := app.Lookup(a, cues.Plugin); ok && !options.NoAudio {
		sounds.SetSink(h.speaker)
	}
	ebiten.SetScreenClearedEveryFrame(false) // so that a pass which draws nothing needs no swap
	if !onDesktop {
		h.stops = append(h.stops, watchHidden(func(hidden bool) {
			h.visibility.SetHidden(hidden)
			waker.Wake()
		}))
	}
	h.stops = append(h.stops, waker.Pump(h.askForTick), driver.Detach, h.speaker.Close)
	return h, nil
}

func (h *host) close() {
	for _, stop := range h.stops {
		stop()
	}
}

// askForTick runs on the pump's goroutine.
func (h *host) askForTick() {
	if hostkit.HasQuit(h.app) {
		ebiten.SetRunnableOnUnfocused(true) // or the Update that ends the run may never come
	} else if !onDesktop && h.visibility.Hidden() {
		h.tickHidden()
		return
	}
	ebiten.ScheduleFrame() //nolint:staticcheck // it has no successor
}

// tickHidden stands in for Ebitengine's loop. It leaves the render phase out, because
// Ebitengine would queue all that is drawn until the app is shown again.
func (h *host) tickHidden() {
	h.owner.Lock()
	defer h.owner.Unlock()
	h.window.vsync = false
	h.driver.SetVSync(false)
	h.waker.Answer()
	_, next := h.driver.Update(time.Now())
	h.waker.WakeAt(next)
}

// Layout is never called, since there is a LayoutF.
func (h *host) Layout(width, height int) (int, int) { return width, height }

// LayoutF begins a pass. It is the first call after the swap, so its time is the
// closest there is to that of the refresh.
func (h *host) LayoutF(width, height float64) (float64, float64) {
	h.owner.Lock()
	defer h.owner.Unlock()
	wokenBy := h.sleeper.rise()
	if pacedBySwap := h.driver.WantsFrames() && h.driver.VSync(); wokenBy == notAsleep && !pacedBySwap {
		napUntil(h.pass.next)
	}
	h.pass = pass{now: time.Now(), wokenBy: wokenBy}

	ratio := 1.0 // an existing game's pointer is in its own pixels
	if h.guest != nil {
		width, height = h.guest.layout(width, height)
	} else if monitor := ebiten.Monitor(); monitor != nil {
		ratio = monitor.DeviceScaleFactor()
		width, height = width*ratio, height*ratio
	}
	h.canvas.size = image.Pt(int(math.Ceil(width)), int(math.Ceil(height)))
	h.poller.state.Screen = feed.Screen{Width: width, Height: height, PixelRatio: ratio}
	return width, height
}

func (h *host) Update() error {
	h.owner.Lock()
	defer h.owner.Unlock()
	if hostkit.HasQuit(h.app) {
		return ebiten.Termination
	}
	h.watchWindow()
	h.pass.polled = true
	h.app.Report("input method", h.poller.poll(h.pass.now, h.window.focused, h.app.Input.IsTyping()))
	if h.feeder.Feed(&h.poller.state) {
		h.pass.gotInput = true
	}
	if h.guest == nil {
		return nil
	}
	if !h.pass.ticked { // so that the game's Update sees this frame's input and animations
		h.pass.ticked = true
		h.waker.Answer()
		_, h.pass.next = h.driver.Update(h.pass.now)
	} else if h.pass.wokenBy != notAsleep {
		return nil // Ebitengine makes up for the sleep with five Updates, in which a game would jump
	}
	return h.guest.update()
}

func (h *host) Draw(screen *ebiten.Image) {
	h.owner.Lock()
	defer h.owner.Unlock()
	var rendered bool
	if h.pass.ticked {
		rendered = h.driver.Render()
	} else {
		h.waker.Answer()
		rendered, h.pass.next = h.driver.Tick(h.pass.now)
	}

	// The last picture is shown again too. Ebitengine stops swapping, and so
	// waiting for vsync, when the screen is left alone; and an event may mean that
	// the window has lost its content.
	nothingNew := h.pass.wokenBy == alarm && !h.pass.gotInput && !rendered
	if !nothingNew && !h.window.minimised {
		h.canvas.show(screen)
	}
	h.rest()
}

// rest lets Ebitengine sleep after this pass, if the loop allows it and no input is
// left to read. A pass that had no Update has read none.
func (h *host) rest() {
	if h.pass.gotInput {
		h.sleeper.stayUp(h.pass.now)
	}
	typing := h.app.Input.IsTyping()
	allRead := h.pass.polled && h.poller.settled && typing == h.poller.method.typing
	if h.driver.WantsFrames() || !allRead || hostkit.HasQuit(h.app) || !h.sleeper.maySleep(h.pass.now) {
		return
	}
	var pollText time.Duration
	if typing && !onDesktop {
		pollText = 2 * nap
	}
	h.sleeper.sleep(h.pass.next, h.feeder.PollEvery(), h.speaker.Rest(), pollText)
}

func (h *host) watchWindow() {
	was := h.window
	h.window = windowState{focused: ebiten.IsFocused(), vsync: ebiten.IsVsyncEnabled()}
	h.window.minimised = !h.window.focused && ebiten.IsWindowMinimized()
	if h.window == was {
		return
	}
	h.driver.SetVSync(h.window.vsync) // a window that was covered may have had no refreshes
	if h.window.minimised != was.minimised {
		h.visibility.SetHidden(h.window.minimised)
	}
}

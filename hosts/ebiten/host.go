package ebitenhost

import (
	"cmp"
	"image"
	"math"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/ebiten/internal/feed"
	"github.com/tactus/tactus/hosts/ebiten/internal/speaker"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// host is the game that Ebitengine runs. Each pass of Ebitengine's loop is one
// tick: LayoutF, then Update any number of times, then Draw.
type host struct {
	app     *tactus.App
	driver  *timeplugin.Driver
	guest   *guest // nil under Run
	canvas  *Canvas
	poller  *poller
	feeder  *feed.Feeder
	speaker *speaker.Speaker
	sleeper sleeper
	window  windowState
	pass    pass

	owner       sync.Mutex // held in Update and Draw, because a hidden page ticks by itself
	unwatchPage func()
}

// pass is what has happened so far in one pass of Ebitengine's loop.
type pass struct {
	now, next        time.Time // what the tick is given, and what it returns
	wokenBy          waker
	polled, gotInput bool
	ticked           bool
}

type windowState struct{ focused, minimised, vsync bool }

func newHost(a *tactus.App, game ebiten.Game, options Options) (*host, error) {
	h := &host{
		app: a, canvas: cmp.Or(options.Canvas, new(Canvas)), poller: newPoller(), feeder: feed.New(a.Input),
		speaker: speaker.New(func(err error) { a.Report("sound", err) }),
		window:  windowState{vsync: true},
	}
	var err error
	h.driver, err = a.Time.Attach(timeplugin.Host{Wake: wakeEngine, Presents: true, VSync: true, Smooth: true, CheckVSync: true})
	if err != nil {
		return nil, err
	}
	if game != nil {
		h.guest = newGuest(a.Time, game, h.canvas)
	}
	if sounds, ok := app.Lookup(a, cues.Plugin); ok && !options.NoAudio {
		sounds.SetSink(h.speaker)
	}
	ebiten.SetScreenClearedEveryFrame(false) // so that a pass which draws nothing needs no swap
	h.unwatchPage = h.watchPage()
	return h, nil
}

func (h *host) close() {
	h.unwatchPage()
	h.driver.Detach()
	h.sleeper.stop()
	h.speaker.Close()
}

// Layout is never called, since there is a LayoutF.
func (h *host) Layout(width, height int) (int, int) { return width, height }

// LayoutF begins a pass. It is the first call after the swap, so its time is the
// closest there is to that of the refresh.
func (h *host) LayoutF(width, height float64) (float64, float64) {
	wokenBy := h.sleeper.rise()
	if pacedBySwap := h.driver.WantsFrames() && h.driver.VSync(); wokenBy == notAsleep && !pacedBySwap {
		napUntil(h.pass.next)
	}
	h.pass = pass{now: time.Now(), wokenBy: wokenBy}

	ratio := 1.0 // an existing game's pointer is in its own pixels
	if h.guest != nil {
		width, height = h.guest.layout(width, height)
	} else {
		ratio = ebiten.Monitor().DeviceScaleFactor()
		width, height = width*ratio, height*ratio
	}
	h.canvas.size = image.Pt(int(math.Ceil(width)), int(math.Ceil(height)))
	h.poller.state.Screen = feed.Screen{Width: width, Height: height, PixelRatio: ratio}
	return width, height
}

func (h *host) Update() error {
	h.owner.Lock()
	defer h.owner.Unlock()
	if h.hasQuit() {
		return ebiten.Termination
	}
	h.watchWindow()
	h.pass.polled = true
	if h.feeder.Feed(h.poller.poll(h.window.focused), h.app.Time.IsPaused()) {
		h.pass.gotInput = true
	}
	if h.guest == nil {
		return nil
	}
	if !h.pass.ticked { // so that the game's Update sees this frame's input and animations
		h.pass.ticked = true
		_, h.pass.next = h.driver.Update(h.pass.now)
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
		rendered, h.pass.next = h.driver.Tick(h.pass.now)
	}

	// The last picture is shown again too. Ebitengine stops swapping, and so
	// waiting for vsync, when the screen is left alone; and an event may mean that
	// the window has lost its content.
	nothingNew := h.pass.wokenBy == alarm && !h.pass.gotInput && !rendered
	if !nothingNew && !h.window.minimised {
		h.canvas.show(screen)
	}

	if h.pass.gotInput || h.pass.wokenBy != notAsleep && !h.pass.polled { // then input may be unread
		h.sleeper.stayUp(h.pass.now)
	}
	if !h.driver.WantsFrames() && !h.hasQuit() && h.sleeper.maySleep(h.pass.now) {
		h.sleeper.sleep(h.pass.next, h.feeder.PollEvery(), h.speaker.Rest())
	}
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
		h.setHidden(h.window.minimised)
	}
}

func (h *host) setHidden(hidden bool) {
	if hidden {
		h.app.Lifecycle.Push(lifecycle.Background)
	} else {
		h.app.Lifecycle.Pop(lifecycle.Background)
	}
}

func (h *host) hasQuit() bool {
	select {
	case <-h.app.Done():
		return true
	default:
		return false
	}
}

package gio

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	gioapp "gioui.org/app"
	"gioui.org/io/system"
	"gioui.org/op"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/hostkit"
)

// window is Gio's event loop, and the window's life in it.
type window struct {
	gioapp.Window

	native                     native
	opened, closing, destroyed bool
	minimised, detached        bool // as far as Gio knows
}

func (w *window) run(ctx context.Context, a *tactus.App, options *Options) (err error) {
	waker := hostkit.NewWaker()
	defer waker.Pump(w.Invalidate)()
	h, err := newHost(a, options, waker)
	if err != nil {
		return err
	}
	defer h.detach()
	defer func() { err = errors.Join(err, w.close()) }()
	defer context.AfterFunc(ctx, waker.Wake)()

	for ctx.Err() == nil && !hostkit.HasQuit(a) {
		event := w.Event()
		w.opened = true
		switch e := event.(type) {
		case gioapp.DestroyEvent:
			w.destroyed = true
			return explain(e.Err)
		case *gioapp.ClosingEvent:
			w.closing = true
			return nil
		case gioapp.ViewEvent:
			w.detached = !e.Valid()
			w.native.attach(e, &h.feeder, waker.Wake)
		case gioapp.ConfigEvent:
			w.minimised = e.Config.Mode == gioapp.Minimized
			h.setFocused(e.Config.Focused)
		}

		minimised, known := w.native.isMinimised()
		if !known {
			minimised = w.minimised
		}
		h.onEvent(event, minimised || w.detached)
	}
	return nil
}

// canClose is false where Gio ignores a request to close the window.
const canClose = runtime.GOOS != "js" && runtime.GOOS != "android" && runtime.GOOS != "ios"

// close returns once the window is gone, or at once if it cannot be closed.
func (w *window) close() error {
	defer w.native.wait()
	if !w.opened || w.destroyed {
		return nil
	}
	if !canClose {
		go func() { _ = w.awaitEnd() }() // the system's own thread waits for each event to be taken
		return nil
	}
	if !w.closing {
		w.Perform(system.ActionClose)
	}
	return w.awaitEnd()
}

func (w *window) awaitEnd() error {
	for {
		switch e := w.Event().(type) {
		case gioapp.FrameEvent:
			e.Frame(new(op.Ops))
		case gioapp.DestroyEvent:
			return explain(e.Err)
		}
	}
}

func explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("tactus: cannot show a window: %w; it needs a display (on Linux, DISPLAY or WAYLAND_DISPLAY) and a graphics driver", err)
}

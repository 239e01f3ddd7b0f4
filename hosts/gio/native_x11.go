//go:build ((linux && !android) || freebsd || openbsd) && !nox11

package gio

/*
#cgo freebsd openbsd CFLAGS: -I/usr/X11R6/include -I/usr/local/include
#cgo freebsd openbsd LDFLAGS: -L/usr/X11R6/lib -L/usr/local/lib -lX11
#cgo linux pkg-config: x11

#include <X11/Xlib.h>
#include <X11/XKBlib.h>

static int nextEventType(Display *display) {
	XEvent event;
	XNextEvent(display, &event);
	return event.type;
}
*/
import "C"

import (
	"sync"
	"sync/atomic"

	gioapp "gioui.org/app"
)

// native asks the window system what Gio does not pass on.
type native struct {
	watched  bool
	unmapped atomic.Bool
	watching sync.WaitGroup
}

// attach starts to watch a view, and calls changed when it is minimised or comes
// back. It tells the feeder how X11's events differ.
func (n *native) attach(view gioapp.ViewEvent, f *feeder, changed func()) {
	x11, ok := view.(gioapp.X11ViewEvent)
	if !ok || !x11.Valid() {
		return
	}
	display := (*C.Display)(x11.Display)
	// Where the server agrees to leave the releases out, no timing can go wrong.
	var supported C.Bool
	detectable := C.XkbSetDetectableAutoRepeat(display, C.True, &supported)
	C.XSync(display, C.False) // so that the window exists for other connections
	n.watch(C.XOpenDisplay(C.XDisplayString(display)), C.Window(x11.Window), changed)
	f.x11, f.keyboard.mergesRepeats = true, detectable == C.False
}

// watch listens on a connection of its own, as Gio's throws these events away.
// A window manager minimises a window by unmapping it.
func (n *native) watch(display *C.Display, window C.Window, changed func()) {
	if display == nil {
		return
	}
	C.XSelectInput(display, window, C.StructureNotifyMask)
	C.XSync(display, C.False)
	n.watched = true
	n.watching.Go(func() {
		defer C.XCloseDisplay(display)
		for {
			switch kind := C.nextEventType(display); kind {
			case C.MapNotify, C.UnmapNotify:
				n.unmapped.Store(kind == C.UnmapNotify)
				changed()
			case C.DestroyNotify:
				return
			}
		}
	})
}

func (n *native) isMinimised() (minimised, known bool) { return n.unmapped.Load(), n.watched }

// wait returns once nothing is left of a window that was destroyed.
func (n *native) wait() { n.watching.Wait() }

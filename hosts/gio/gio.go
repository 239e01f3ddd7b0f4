package gio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	gioapp "gioui.org/app"
	"gioui.org/layout"
	"gioui.org/unit"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
)

// Options are the options of [Run]. Every field may be left unset.
type Options struct {
	// Canvas is what the window shows. Unset, the window is black, or with Widgets
	// white, as in any Gio program.
	Canvas *Canvas
	// Widgets lays out Gio's widgets, over the canvas. It runs on the owner for each
	// of Gio's frame events, after the tick and with that event's context, also
	// while the app sleeps or is paused. The input plugin gets what they leave.
	Widgets layout.Widget
	// VSync has frames follow the display's refreshes, with even deltas, wherever
	// Gio turns out to wait for those. Unset, they follow the loop's deadlines.
	VSync bool
	// RunHidden keeps the frames going while the window is minimised or hidden. Unset,
	// the app is paused then, for the reason lifecycle.Background.
	RunHidden bool
	// Title is the window's title. Unset, it is "tactus".
	Title string
	// Width and Height are the window's first size, in Gio's device-independent
	// pixels. Unset, it is the app's logical size, or else 800 by 600.
	Width, Height float64
	// Window holds further options of Gio's, such as full screen. They apply last.
	Window []gioapp.Option
}

// maxSide is more than any display has, and what most GPUs can still draw.
const maxSide = 16384

func isSide(length float64) bool { return length >= 1 && length <= maxSide }

func (o Options) validate() error {
	if o.Width == 0 && o.Height == 0 {
		return nil
	}
	var faults []error
	check := func(field string, length float64) {
		if !isSide(length) {
			faults = append(faults, app.BadField(field, length, fmt.Sprintf("from 1 to %d, or both sides 0", maxSide)))
		}
	}
	check("Width", o.Width)
	check("Height", o.Height)
	if err := errors.Join(faults...); err != nil {
		return fmt.Errorf("tactus: the window's options: %w", err)
	}
	return nil
}

func (o Options) windowOptions(logical input.Viewport) []gioapp.Option {
	title := "tactus"
	if o.Title != "" {
		title = strings.ReplaceAll(o.Title, "\x00", "\uFFFD") // which would end it, or fail on Windows
	}
	width, height := o.Width, o.Height
	if width == 0 {
		width, height = math.Round(logical.Width), math.Round(logical.Height)
	}
	options := []gioapp.Option{gioapp.Title(title)}
	if isSide(width) && isSide(height) {
		options = append(options, gioapp.Size(unit.Dp(width), unit.Dp(height)))
	}
	return append(options, o.Window...)
}

// Run starts the app, runs it in a new window until ctx ends, it quits or the
// window is closed, and stops it. Each of those is clean and gives nil. Wrong
// options are refused before the app starts. The calling goroutine owns the app.
//
// On js, Android and iOS, a program cannot close its window, which stays blank.
func Run(ctx context.Context, a *tactus.App, options Options) error {
	if err := options.validate(); err != nil {
		return err
	}
	return a.RunWith(ctx, func(ctx context.Context) error {
		w := new(window)
		w.Option(options.windowOptions(a.Input.Viewport())...)
		return w.run(ctx, a, &options)
	})
}

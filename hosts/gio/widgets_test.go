package gio

import (
	"image"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	gioapp "gioui.org/app"
	"gioui.org/f32"
	"gioui.org/font/gofont"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/text"
	"gioui.org/widget"
	"gioui.org/widget/material"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// stage is a host with options, whose app runs frames on demand.
type stage struct {
	offscreen

	heard    []string // the presses and text that the input plugin got
	field    string   // a text field of the app's
	failures []error
}

func newStage(t *testing.T, options Options, invalidate func()) *stage {
	t.Helper()
	s := &stage{offscreen: offscreen{pixels: image.Pt(400, 200), now: time.Unix(1, 0)}}
	a, err := tactus.New(app.Config{
		Plugins: []app.Plugin{profile.Plugin},
		OnError: func(err error) { s.failures = append(s.failures, err) },
		Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.MaxFPS, c.SleepWhenIdle, c.IdleAfter = 100, true, 0
		})},
	})
	require.NoError(t, err)
	require.NoError(t, a.Start(t.Context()))
	t.Cleanup(func() { assert.NoError(t, a.Stop(t.Context())) })
	a.Input.OnEvent(func(e input.Event) {
		switch e.Kind {
		case input.EventKeyDown:
			s.heard = append(s.heard, string(e.Key))
		case input.EventText:
			s.heard = append(s.heard, "text "+e.Text)
		case input.EventPointerDown:
			s.heard = append(s.heard, "pointer")
		}
	})
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { s.field = a.Input.Edit(s.field) })
	waker := hostkit.NewWaker()
	t.Cleanup(waker.Pump(invalidate))
	s.host, err = newHost(a, &options, waker)
	require.NoError(t, err)
	t.Cleanup(s.detach)
	s.send()
	return s
}

// send delivers events, and returns what the input plugin heard of them.
func (s *stage) send(events ...event.Event) []string {
	s.heard = nil
	s.router.Queue(events...)
	for range 3 {
		s.frameEvent(10 * ms)
	}
	return s.heard
}

func press(name key.Name, modifiers key.Modifiers) key.Event {
	return key.Event{Name: name, Modifiers: modifiers, State: key.Press}
}

func letGo(name key.Name) key.Event { return key.Event{Name: name, State: key.Release} }

func typed(text string) key.EditEvent { return key.EditEvent{Text: text} }

func clickAt(x, y float32) []event.Event {
	return []event.Event{
		pointer.Event{Kind: pointer.Press, Source: pointer.Mouse, Position: f32.Pt(x, y), Buttons: pointer.ButtonPrimary},
		pointer.Event{Kind: pointer.Release, Source: pointer.Mouse, Position: f32.Pt(x, y)},
	}
}

// inCorner lays a widget out in the top left 100 by 100 pixels.
func inCorner(w layout.Widget) layout.Widget {
	return func(gtx layout.Context) layout.Dimensions {
		gtx.Constraints = layout.Exact(image.Pt(100, 100))
		return w(gtx)
	}
}

func newTheme() *material.Theme {
	theme := material.NewTheme()
	theme.Shaper = text.NewShaper(text.NoSystemFonts(), text.WithCollection(gofont.Regular()))
	return theme
}

func TestAButtonGetsEveryClickAwakeAsleepOrPaused(t *testing.T) {
	var button widget.Clickable
	clicks, style := 0, material.Button(newTheme(), &button, "")
	s := newStage(t, Options{Widgets: inCorner(func(gtx layout.Context) layout.Dimensions {
		for button.Clicked(gtx) {
			clicks++
		}
		return style.Layout(gtx)
	})}, func() {})
	assert.Equal(t, []string{"pointer"}, s.send(clickAt(200, 50)...), "beside the button")
	for i := range 5 {
		if i == 3 {
			s.app.Lifecycle.Push(lifecycle.Devtools)
		}
		assert.Empty(t, s.send(clickAt(50, 50)...))
	}
	assert.Equal(t, 5, clicks)
}

func TestAWidgetsOwnAnimationGetsThroughASleep(t *testing.T) {
	s := newStage(t, Options{Widgets: func(gtx layout.Context) layout.Dimensions {
		gtx.Execute(op.InvalidateCmd{At: gtx.Now.Add(500 * ms)})
		return layout.Dimensions{}
	}}, func() {})
	frames := s.app.Time.Snapshot().Number
	next, asked := s.frameEvent(time.Second)
	assert.True(t, asked)
	assert.Equal(t, 500*ms, next)
	assert.Equal(t, frames, s.app.Time.Snapshot().Number)
}

func TestAFocusedEditorKeepsItsKeysAndLeavesTheRest(t *testing.T) {
	var editor widget.Editor
	s := newStage(t, Options{Widgets: inCorner(material.Editor(newTheme(), &editor, "").Layout)}, func() {})
	left := s.app.Input.Bind("left", input.ArrowLeft)
	assert.Equal(t, []string{"KeyF", "text f", "ArrowLeft"}, s.send(press("F", 0), typed("f"), letGo("F"), press(key.NameLeftArrow, 0)))

	s.send(clickAt(50, 50)...)
	s.send(letGo(key.NameLeftArrow))
	assert.False(t, left.Held(), "it was pressed before the editor had the focus")
	assert.Empty(t, s.send(press("G", 0), typed("g"), letGo("G"), press(key.NameLeftArrow, 0), press("A", key.ModShortcut)))
	assert.Equal(t, "g", editor.Text())
	assert.Equal(t, []string{"Escape", "ControlLeft+KeyS"}, s.send(press(key.NameEscape, 0), press("S", key.ModCtrl)))
}

func TestAPanicInWidgetsIsReportedAndTheWindowGoesOn(t *testing.T) {
	broken := false
	s := newStage(t, Options{Widgets: func(gtx layout.Context) layout.Dimensions {
		if broken {
			op.Record(gtx.Ops)
			clip.Rect{Max: image.Pt(1, 1)}.Push(gtx.Ops)
			panic("in the middle of a clip")
		}
		return layout.Dimensions{}
	}}, func() {})
	broken = true
	s.frameEvent(10 * ms)
	broken = false
	assert.Equal(t, []string{"KeyF"}, s.send(press("F", 0)))
	require.Len(t, s.failures, 1)
	var panicked *app.PanicError
	require.ErrorAs(t, s.failures[0], &panicked)
	assert.Contains(t, string(panicked.Stack), "widgets_test.go")
}

func TestTheProfilerNamesTheWidgets(t *testing.T) {
	s := newStage(t, Options{Widgets: func(layout.Context) layout.Dimensions { return layout.Dimensions{} }}, func() {})
	profiler := app.Require(s.app, profile.Plugin)
	profiler.RecordCallbacks(true)
	s.app.Time.KeepAwake()
	s.send()
	var trace strings.Builder
	require.NoError(t, profiler.WriteTrace(&trace))
	assert.Contains(t, trace.String(), `"name":"Widgets"`)
}

func TestUnderVSyncEveryRefreshIsAskedFor(t *testing.T) {
	s := newStage(t, Options{VSync: true}, func() {})
	stop := s.app.Time.KeepAwake()
	for range 240 {
		next, asked := s.frameEvent(time.Second / 120)
		require.True(t, asked)
		require.Zero(t, next)
	}
	assert.InDelta(t, 120, s.app.Time.Rate().DisplayHz, 0.01)

	var next time.Duration
	for range 12000 { // the swap stops waiting
		next, _ = s.frameEvent(ms)
	}
	assert.Positive(t, next)
	stop()
	s.send()
	_, asked := s.frameEvent(time.Second)
	assert.False(t, asked)
}

func TestWhenFrameEventsStopTheAppIsPausedAndPostsRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wakeups := make(chan struct{}, 1)
		s := newStage(t, Options{}, func() {
			select {
			case wakeups <- struct{}{}:
			default:
			}
		})
		// As Gio does for a hidden window, it answers each Invalidate with no frame.
		hideFor := func(d time.Duration) {
			for end := time.After(d); ; {
				select {
				case <-wakeups:
					s.onEvent(gioapp.ConfigEvent{}, false)
				case <-end:
					return
				}
			}
		}
		show := func() {
			s.onEvent(gioapp.FrameEvent{Now: time.Now(), Size: s.pixels, Source: s.router.Source(), Frame: s.router.Frame}, false)
		}
		s.app.Time.KeepAwake()
		show()
		hideFor(500 * ms)
		assert.False(t, s.app.Time.IsPaused(), "it may only be slow")
		hideFor(500 * ms)
		assert.Equal(t, []lifecycle.Reason{lifecycle.Background}, s.app.Lifecycle.Reasons())

		posted := false
		require.NoError(t, s.app.Time.Post(func() { posted = true }))
		hideFor(ms)
		assert.True(t, posted)

		show()
		for range 100 {
			s.app.Time.Wake()
			hideFor(ms)
		}
		assert.False(t, s.app.Time.IsPaused(), "many wakes between two frames are no stall")
	})
}

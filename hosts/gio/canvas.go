package gio

import (
	"runtime/debug"

	"gioui.org/layout"
	"gioui.org/op"

	"github.com/tactus/tactus/app"
)

// Canvas holds the window's picture, which stays until the next is begun. The
// zero value is ready for [Options].
type Canvas struct {
	window    layout.Context // the size, density and time of the latest tick
	ops       op.Ops
	recording op.MacroOp
	picture   op.CallOp
	begun     bool
}

// Begin throws the last picture away, and returns the context to draw the next
// in. That appears when the frame ends. The context's constraints are the
// window's size in device pixels. It delivers no events: those go to the input
// plugin, and to [Options.Widgets]. Owner only.
func (c *Canvas) Begin() layout.Context {
	c.ops.Reset()
	c.recording, c.picture, c.begun = op.Record(&c.ops), op.CallOp{}, true
	gtx := c.window
	gtx.Ops = &c.ops
	return gtx
}

func (c *Canvas) addTo(ops *op.Ops) {
	if c.begun {
		c.begun = false
		// Stop panics if a render callback failed, and was reported, with a
		// recording of its own open. That picture stays empty.
		_ = try(func() { c.picture = c.recording.Stop() })
	}
	c.picture.Add(ops)
}

// try returns fn's panic as an error.
func try(fn func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &app.PanicError{Value: value, Stack: debug.Stack()}
		}
	}()
	fn()
	return nil
}

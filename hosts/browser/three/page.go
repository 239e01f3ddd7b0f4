//go:build js && wasm

package three

import (
	"context"
	"errors"
	"syscall/js"
	"time"
)

// page is Go's handle on what stage.js made.
type page struct {
	stage  js.Value
	onLost js.Func

	drawFunc js.Value // looked up once, since a lookup allocates
	buffer   js.Value // the bytes that it reads
	room     int      // the buffer's size in bytes
}

func openPage(ctx context.Context, canvas js.Value, lostMessage string, setLost func(bool)) (*page, error) {
	open, err := loadScript()
	if err != nil {
		return nil, err
	}
	stage, err := await(ctx, open.Invoke(canvas))
	if err != nil {
		return nil, err
	}
	p := &page{stage: stage, drawFunc: stage.Get("draw")}
	p.onLost = js.FuncOf(func(_ js.Value, args []js.Value) any {
		setLost(args[0].Bool())
		return nil
	})
	stage.Call("watchContext", lostMessage, p.onLost)
	return p, nil
}

func (p *page) close() {
	p.stage.Call("close")
	p.onLost.Release()
}

func (p *page) addModel(ctx context.Context, prototype int, file []byte) error {
	bytes := js.Global().Get("Uint8Array").New(len(file))
	js.CopyBytesToJS(bytes, file)
	_, err := await(ctx, p.stage.Call("addModel", prototype, bytes.Get("buffer")))
	return err
}

// draw shows an encoded picture. It returns the GPU time of an earlier one if that
// has become known, and whether this one had to compile shaders.
func (p *page) draw(picture []byte) (gpu time.Duration, compiled bool) {
	if len(picture) > p.room {
		p.room = 2 * len(picture)
		p.buffer = p.stage.Call("reserve", p.room)
	}
	js.CopyBytesToJS(p.buffer, picture)
	nanoseconds := p.drawFunc.Invoke().Float()
	return time.Duration(max(nanoseconds, 0)), nanoseconds < 0
}

// await waits for a promise of stage.js, all of which reject with an Error.
func await(ctx context.Context, promise js.Value) (js.Value, error) {
	outcomes := make(chan js.Value, 1)
	var settled js.Func
	settled = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled.Release()
		outcomes <- args[0]
		return nil
	})
	promise.Call("then", settled, settled)
	select {
	case <-ctx.Done():
		return js.Undefined(), ctx.Err()
	case outcome := <-outcomes:
		if outcome.InstanceOf(js.Global().Get("Error")) {
			return js.Undefined(), errors.New(outcome.Get("message").String())
		}
		return outcome, nil
	}
}

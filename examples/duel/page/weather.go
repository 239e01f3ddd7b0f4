//go:build js && wasm

package main

import (
	"bytes"
	"math/rand/v2"
	"syscall/js"
	"time"
)

// weather is the lag and loss that the sliders add, in each direction. It needs no lock,
// because WebAssembly has one thread.
type weather struct{ lagMs, lossPercent int }

func newWeather(w words) *weather {
	added := &weather{}
	slider := func(id, unit string, value *int) {
		listen(element(id), "input", func(js.Value) {
			*value = element(id).Get("valueAsNumber").Int()
			w.set(id+"-shown", element(id).Get("value").String()+unit)
		})
		// With the focus, a slider would take the arrow keys from the game.
		listen(element(id), "pointerup", func(js.Value) { element(id).Call("blur") })
	}
	slider("lag", " ms", &added.lagMs)
	slider("loss", "%", &added.lossPercent)
	return added
}

func (w *weather) send(next func(int, []byte)) func(int, []byte) {
	return func(player int, packet []byte) {
		switch {
		case rand.IntN(100) < w.lossPercent:
		case w.lagMs == 0:
			next(player, packet)
		default:
			packet = bytes.Clone(packet)
			time.AfterFunc(time.Duration(w.lagMs)*time.Millisecond, func() { next(player, packet) })
		}
	}
}

func (w *weather) receive(next func(int, []byte) error) func(int, []byte) error {
	pass := w.send(func(player int, packet []byte) { _ = next(player, packet) }) // the match counts what it refuses
	return func(player int, packet []byte) error {
		pass(player, packet)
		return nil
	}
}

//go:build js && wasm

package browser

import (
	"encoding/binary"
	"math"
	"syscall/js"

	"github.com/tactus/tactus/plugins/cues"
)

// output is the page's audio context, and the volume that mutes it.
type output struct{ context, volume js.Value }

func (o *output) isRunning() bool { return text(o.context, "state") == "running" }

// voice is one play of a sound.
type voice struct{ source, gain, panner js.Value }

func (o *output) start(buffer js.Value, loop bool, mix cues.Mix) *voice {
	volume, pan, pitch := mix.Levels()
	node := func(class string, options map[string]any) js.Value {
		return window().Get(class).New(o.context, options)
	}
	v := &voice{
		source: node("AudioBufferSourceNode", map[string]any{"buffer": buffer, "loop": loop, "playbackRate": pitch}),
		// In stereo, since a panner at the centre takes 3 dB off a mono sound.
		gain:   node("GainNode", map[string]any{"gain": volume, "channelCount": 2, "channelCountMode": "explicit"}),
		panner: node("StereoPannerNode", map[string]any{"pan": pan}),
	}
	v.source.Call("connect", v.gain).Call("connect", v.panner).Call("connect", o.volume)
	v.source.Call("start")
	return v
}

// remix glides to the new levels, since a jump would click.
func (v *voice) remix(mix cues.Mix) {
	const glideSeconds = 0.01
	volume, pan, pitch := mix.Levels()
	now := v.source.Get("context").Get("currentTime")
	v.gain.Get("gain").Call("setTargetAtTime", volume, now, glideSeconds)
	v.panner.Get("pan").Call("setTargetAtTime", pan, now, glideSeconds)
	v.source.Get("playbackRate").Call("setTargetAtTime", pitch, now, glideSeconds)
}

func (v *voice) stop() { v.source.Call("stop") }

func (o *output) synthesise(tone cues.Tone, loop bool) (buffer js.Value) {
	const rate = 48000 // the browser resamples if its own is another
	samples := tone.Samples(rate, loop)
	data := make([]byte, 0, 4*len(samples))
	for _, sample := range samples {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(sample))
	}
	buffer = o.context.Call("createBuffer", 1, len(samples), rate)
	buffer.Call("copyToChannel", window().Get("Float32Array").New(toArrayBuffer(data)), 0)
	return buffer
}

func toArrayBuffer(data []byte) js.Value {
	bytes := window().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	return bytes.Get("buffer")
}

package speaker

import (
	"io"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/hajimehoshi/ebiten/v2/audio"
)

// device plays streams of 16-bit stereo.
type device interface {
	sampleRate() int
	// newPlayer reads ahead by about buffer, or by its default if that is 0.
	newPlayer(stream io.Reader, buffer time.Duration) player
	// awaitsGesture reports that a browser holds sound back until the user acts.
	// What was played meanwhile would then all sound at once.
	awaitsGesture() bool
	// setSuspended reports false if it is too early to tell the device.
	setSuspended(bool) (done bool)
	err() error
}

// player is closed once it is unreachable. Until then, only Pause silences it.
type player interface {
	Play()
	IsPlaying() bool
	SetVolume(float64)
	Pause()
}

// openDevice shares the game's audio context, as a process can have only one.
// It makes none itself, because that ends the game when there is no sound device.
func openDevice() device {
	if context := audio.CurrentContext(); context != nil {
		return sharedDevice{context}
	}
	d := new(ownDevice)
	d.context, d.ready, d.failure = oto.NewContext(&oto.NewContextOptions{
		SampleRate: d.sampleRate(), ChannelCount: 2, Format: oto.FormatSignedInt16LE,
	})
	return d
}

// ownDevice is the library that Ebitengine's audio is built on.
type ownDevice struct {
	context   *oto.Context
	ready     chan struct{}
	failure   error
	suspended bool
}

func (*ownDevice) sampleRate() int { return 48000 }

func (d *ownDevice) newPlayer(stream io.Reader, buffer time.Duration) player {
	p := d.context.NewPlayer(stream)
	p.SetBufferSize(int(buffer.Seconds()*float64(d.sampleRate())) * frameBytes)
	return p
}

func (d *ownDevice) awaitsGesture() bool { return runtime.GOOS == "js" && !d.isReady() }

func (d *ownDevice) setSuspended(suspended bool) (done bool) {
	switch {
	case suspended == d.suspended:
	case !d.isReady(): // the calls below would wait for that
		return false
	case suspended:
		d.suspended, d.failure = true, d.context.Suspend()
	default:
		d.suspended, d.failure = false, d.context.Resume()
	}
	return true
}

func (d *ownDevice) err() error {
	if d.failure != nil {
		return d.failure
	}
	return d.context.Err()
}

func (d *ownDevice) isReady() bool {
	select {
	case <-d.ready:
		return true
	default:
		return false
	}
}

// sharedDevice is the game's own, so its failures and its sleep are the game's too.
type sharedDevice struct{ context *audio.Context }

func (d sharedDevice) sampleRate() int { return d.context.SampleRate() }

func (d sharedDevice) newPlayer(stream io.Reader, buffer time.Duration) player {
	p, _ := d.context.NewPlayer(stream) // only a stream that seeks can fail
	p.SetBufferSize(buffer)
	return p
}

func (d sharedDevice) awaitsGesture() bool { return runtime.GOOS == "js" && !d.context.IsReady() }

func (sharedDevice) setSuspended(bool) (done bool) { return true }

func (sharedDevice) err() error { return nil }

package speaker

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"sync"

	"github.com/tactus/tactus/plugins/cues"
)

// mixer pans a stream and changes its pitch. The volume is left to the player, which
// applies it without the delay of its buffer.
type mixer struct {
	source *bufio.Reader

	mu  sync.Mutex // the owner sets mix while the device reads
	mix cues.Mix

	from, to [2]float64 // the two frames of the source that the output lies between
	between  float64    // how far from the first it is; from 1 on, more frames must be read
}

func newMixer(source io.Reader, mix cues.Mix) *mixer {
	return &mixer{source: bufio.NewReader(source), mix: mix, between: 1}
}

func (m *mixer) set(mix cues.Mix) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.mix = mix
}

func (m *mixer) Read(buffer []byte) (n int, err error) {
	m.mu.Lock()
	_, pan, pitch := m.mix.Levels()
	m.mu.Unlock()

	// The far channel fades, and is folded into the near one without making that louder.
	near, far := 0, 1
	if pan > 0 {
		near, far = 1, 0
	}
	folded, kept := math.Sincos(math.Abs(pan) * math.Pi / 2)

	for ; n+frameBytes <= len(buffer); n += frameBytes {
		frame, err := m.next(pitch)
		if err != nil {
			return n, err
		}
		frame[near], frame[far] = (frame[near]+folded*frame[far])/(1+folded), kept*frame[far]
		for channel, level := range frame {
			binary.LittleEndian.PutUint16(buffer[n+2*channel:], uint16(int16(math.Round(level))))
		}
	}
	return n, nil
}

// next returns a frame by linear interpolation, and moves on by pitch frames.
func (m *mixer) next(pitch float64) (frame [2]float64, err error) {
	for ; m.between >= 1; m.between-- {
		data, err := m.source.Peek(frameBytes)
		if err != nil {
			return frame, err
		}
		m.from = m.to
		for channel := range m.to {
			m.to[channel] = float64(int16(binary.LittleEndian.Uint16(data[2*channel:])))
		}
		_, _ = m.source.Discard(frameBytes) // Peek has found them
	}
	for channel := range frame {
		frame[channel] = m.from[channel] + m.between*(m.to[channel]-m.from[channel])
	}
	m.between += pitch
	return frame, nil
}

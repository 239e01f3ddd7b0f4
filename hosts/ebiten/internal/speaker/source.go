package speaker

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2/audio"

	"github.com/tactus/tactus/plugins/cues"
)

const frameBytes = 4 // of 16-bit stereo

// samples is a sound as 16-bit stereo.
type samples interface {
	io.ReadSeeker
	Length() int64
}

// source opens a sound for each play. A file is decoded as it plays, since
// minutes of music would take seconds and many megabytes to decode at once.
type source struct {
	name string
	open func(loop bool) (samples, error)
}

func newSource(sound cues.Sound, data []byte, rate int) (source, error) {
	if sound.File == "" {
		once := sync.OnceValue(func() []byte { return synthesise(sound.Tone, rate, false) })
		looped := sync.OnceValue(func() []byte { return synthesise(sound.Tone, rate, true) })
		return source{sound.Name, func(loop bool) (samples, error) {
			if loop {
				return rawSamples{bytes.NewReader(looped())}, nil
			}
			return rawSamples{bytes.NewReader(once())}, nil
		}}, nil
	}
	decode := decoderOf(data)
	s := source{sound.Name, func(bool) (samples, error) { return decode(rate) }}
	if n, err := s.stream(false).read(make([]byte, 1024*frameBytes)); n == 0 && err != nil {
		return source{}, fmt.Errorf("cannot decode %q; use MP3, Ogg Vorbis, or WAV of 8 or 16 bits: %w", sound.File, err)
	}
	return s, nil
}

type rawSamples struct{ *bytes.Reader }

func (r rawSamples) Length() int64 { return r.Size() }

func synthesise(tone cues.Tone, rate int, loop bool) []byte {
	levels := tone.Samples(rate, loop)
	data := make([]byte, 0, frameBytes*len(levels))
	for _, level := range levels {
		sample := uint16(int16(level * math.MaxInt16))
		data = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(data, sample), sample)
	}
	return data
}

// stream is one play of a sound. The device reads it on a goroutine of its own,
// where a damaged file's error or panic would end the game. So it only ends the
// play, and is kept for the owner to report.
type stream struct {
	source

	loop    bool
	samples io.Reader // nil until the first read, so that the owner does no decoding
	failure atomic.Pointer[error]
}

func (s source) stream(loop bool) *stream { return &stream{source: s, loop: loop} }

func (s *stream) Read(buffer []byte) (int, error) {
	n, err := s.read(buffer)
	if err == nil {
		return n, nil
	}
	if !errors.Is(err, io.EOF) {
		err = fmt.Errorf("cue %q: its file is damaged: %w", s.name, err)
		s.failure.Store(&err)
	}
	return n, io.EOF
}

func (s *stream) read(buffer []byte) (n int, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("%v", value)
		}
	}()
	if s.samples == nil {
		samples, err := s.open(s.loop)
		if err != nil {
			return 0, err
		}
		if samples.Length() < frameBytes {
			return 0, errors.New("it holds no sound")
		}
		if s.samples = samples; s.loop {
			s.samples = audio.NewInfiniteLoop(samples, samples.Length())
		}
	}
	return s.samples.Read(buffer)
}

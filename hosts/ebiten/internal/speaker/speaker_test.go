package speaker

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/cues"
)

const rate = 48000

type fakeDevice struct {
	players           []*fakePlayer
	locked, suspended bool
	failure           error
}

type fakePlayer struct {
	io.Reader

	playing bool
	volume  float64
}

func (*fakeDevice) sampleRate() int       { return rate }
func (d *fakeDevice) awaitsGesture() bool { return d.locked }
func (d *fakeDevice) err() error          { return d.failure }

func (d *fakeDevice) setSuspended(suspended bool) bool {
	d.suspended = suspended
	return true
}

func (d *fakeDevice) newPlayer(stream io.Reader, _ time.Duration) player {
	d.players = append(d.players, &fakePlayer{Reader: stream})
	return d.players[len(d.players)-1]
}

func (d *fakeDevice) playing() []*fakePlayer {
	return slices.DeleteFunc(slices.Clone(d.players), func(p *fakePlayer) bool { return !p.playing })
}

func (p *fakePlayer) Play()               { p.playing = true }
func (p *fakePlayer) IsPlaying() bool     { return p.playing }
func (p *fakePlayer) SetVolume(v float64) { p.volume = v }
func (p *fakePlayer) Pause()              { p.playing = false }

// hear plays to the end, or for half a second, and returns how long and how loud that was.
func (p *fakePlayer) hear(t *testing.T) (length time.Duration, peak float64) {
	t.Helper()
	var data []byte
	for buffer := make([]byte, 4096); p.playing && len(data) < rate/2*frameBytes; {
		n, err := p.Read(buffer)
		if data = append(data, buffer[:n]...); err != nil {
			require.Equal(t, io.EOF, err, "anything else would end the game")
			p.playing = false
		}
	}
	for sample := range slices.Chunk(data, 2) {
		peak = max(peak, float64(int16(binary.LittleEndian.Uint16(sample)))/(1<<15))
	}
	return time.Duration(len(data)/frameBytes) * time.Second / rate, peak
}

// newSpeaker has the tone "beep", of 100 ms.
func newSpeaker(t *testing.T) (s *Speaker, d *fakeDevice, reported *[]error) {
	t.Helper()
	d, reported = new(fakeDevice), new([]error)
	s = New(func(err error) { *reported = append(*reported, err) })
	s.open = func() device { return d }
	require.NoError(t, s.Load(cues.Sound{Name: "beep", Tone: cues.Tone{Frequency: 440, Gain: 0.5, Duration: 100 * time.Millisecond}}, nil))
	return s, d, reported
}

// wavFile is a quarter of a second of mono at half the full level. chunks stand
// before its samples, which claim to be dataSize bytes.
func wavFile(sampleRate, dataSize uint32, chunks string) []byte {
	le := binary.LittleEndian
	file := le.AppendUint32([]byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"), sampleRate)
	file = append(le.AppendUint32(file, 2*sampleRate), "\x02\x00\x10\x00"+chunks+"data"...)
	return append(le.AppendUint32(file, dataSize), slices.Repeat([]byte{0, 0x40}, int(sampleRate/4))...)
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return data
}

func TestAToneEndsAndALoopDoesNot(t *testing.T) {
	s, d, _ := newSpeaker(t)
	s.Play("beep", false)
	s.Play("beep", true)
	length, peak := d.players[0].hear(t)
	assert.Equal(t, 100*time.Millisecond, length)
	assert.InDelta(t, 0.5, peak, 0.01)
	d.players[1].hear(t)
	assert.Len(t, d.playing(), 1)
	s.Stop("beep")
	assert.Empty(t, d.playing())
}

var _ cues.Mixer = (*Speaker)(nil)

// listen reads a twentieth of a second, and returns each channel's peak and the pitch in hertz.
func (p *fakePlayer) listen(t *testing.T) (left, right, hertz float64) {
	t.Helper()
	frames := make([][2]int16, rate/20)
	require.NoError(t, binary.Read(p, binary.LittleEndian, frames))
	for i, frame := range frames {
		left, right = max(left, float64(frame[0])/(1<<15)), max(right, float64(frame[1])/(1<<15))
		if i > 0 && frames[i-1][0]/2+frames[i-1][1]/2 < 0 && frame[0]/2+frame[1]/2 >= 0 {
			hertz += 20
		}
	}
	return left * p.volume, right * p.volume, hertz
}

func TestAMixSetsTheVolumePanAndPitchAndALoopsCanChange(t *testing.T) {
	s, d, _ := newSpeaker(t)
	hears := func(p *fakePlayer, left, right, hertz float64) {
		t.Helper()
		gotLeft, gotRight, gotHertz := p.listen(t)
		assert.InDeltaSlice(t, []float64{left, right}, []float64{gotLeft, gotRight}, 0.01)
		assert.InDelta(t, hertz, gotHertz, 20)
	}
	s.PlayWith("beep", false, cues.Volume(0.5).Pan(-1).Pitch(0.5))
	hears(d.players[0], 0.25, 0, 220)
	length, _ := d.players[0].hear(t)
	assert.Equal(t, 150*time.Millisecond, length, "the rest of twice its length")

	s.Play("beep", true)
	hears(d.players[1], 0.5, 0.5, 440)
	s.SetMuted(true)
	s.SetMix("beep", cues.Volume(0.8).Pan(2.0/3).Pitch(3))
	assert.Zero(t, d.players[1].volume)
	s.SetMuted(false)
	hears(d.players[1], 0.2, 0.4, 1320)
}

func TestFilesPlayAtTheirOwnSpeed(t *testing.T) {
	for name, data := range map[string][]byte{
		"WAV":                        wavFile(rate, rate/2, ""),
		"WAV of another rate":        wavFile(8000, 4000, ""),
		"WAV with an odd-sized tag":  wavFile(rate, rate/2, "LIST\x03\x00\x00\x00abc\x00"),
		"WAV that came from a pipe":  wavFile(rate, 0xffffffff, ""),
		"MP3 of a sine, with a tag":  read(t, "tone.mp3"),
		"Ogg Vorbis of the same one": read(t, "tone.ogg"),
	} {
		t.Run(name, func(t *testing.T) {
			s, d, reported := newSpeaker(t)
			require.NoError(t, s.Load(cues.Sound{Name: "file", File: "misnamed.txt"}, data))
			s.Play("file", false)
			length, peak := d.players[0].hear(t)
			assert.InDelta(t, 0.27, length.Seconds(), 0.03) // MP3 pads
			assert.InDelta(t, 0.5, peak, 0.1)
			s.Play("file", true)
			d.players[1].hear(t)
			assert.True(t, d.players[1].playing)
			s.Close()
			assert.Empty(t, *reported)
		})
	}
}

func TestABadFileIsRefusedByNameAndAllocatesLittle(t *testing.T) {
	for name, data := range map[string][]byte{
		"empty":              nil,
		"text":               []byte("not a sound"),
		"no samples":         wavFile(rate, 0, "")[:44],
		"a rate of 0":        wavFile(0, 100, ""),
		"a tag of 4 GB":      wavFile(rate, 100, "LIST\xfe\xff\xff\xff"),
		"an ID3 of 256 MB":   []byte("ID3\x04\x00\x00\x7f\x7f\x7f\x7f"),
		"half an Ogg header": read(t, "tone.ogg")[:100],
	} {
		s, d, _ := newSpeaker(t)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		assert.ErrorContains(t, s.Load(cues.Sound{Name: "file", File: "bad.wav"}, data), `cannot decode "bad.wav"`, name)
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(10<<20), name)
		s.Play("file", true)
		assert.Empty(t, d.players, name)
	}
}

func TestDamageFoundWhilePlayingEndsThePlayAndIsReported(t *testing.T) {
	s, d, reported := newSpeaker(t)
	s.clips["beep"].open = func(bool) (samples, error) { panic("index out of range") }
	s.Play("beep", false)
	d.players[0].hear(t)
	s.Rest()
	require.Len(t, *reported, 1)
	assert.EqualError(t, (*reported)[0], `cue "beep": its file is damaged: index out of range`)
}

func TestTheOldestOfTooManyPlaysGivesWay(t *testing.T) {
	s, d, _ := newSpeaker(t)
	for range maxVoices + 1 {
		s.Play("beep", false)
	}
	assert.Equal(t, d.players[1:], d.playing())
}

func TestBeforeABrowsersFirstGestureOnlyLoopsWait(t *testing.T) {
	s, d, _ := newSpeaker(t)
	d.locked = true
	s.Play("beep", false)
	assert.Empty(t, d.players)
	s.Play("beep", true)
	assert.Len(t, d.players, 1)
}

func TestTheDeviceRestsOnlyInSilence(t *testing.T) {
	s, d, _ := newSpeaker(t)
	s.Play("beep", false)
	assert.Equal(t, restAgain, s.Rest())
	assert.False(t, d.suspended)
	d.players[0].hear(t)
	assert.Zero(t, s.Rest())
	assert.True(t, d.suspended)

	s.Play("beep", true)
	s.Play("beep", false)
	s.SetMuted(true)
	require.Equal(t, d.players[1:2], d.playing(), "only the loop goes on")
	assert.Zero(t, d.players[1].volume)
	s.Rest()
	assert.True(t, d.suspended)

	s.SetMuted(false)
	assert.Zero(t, s.Rest())
	assert.False(t, d.suspended)
	assert.Equal(t, 1.0, d.players[1].volume)
}

func TestAFailedDeviceIsReportedOnce(t *testing.T) {
	s, d, reported := newSpeaker(t)
	d.failure = errors.New("no such card")
	s.Play("beep", false)
	s.Play("beep", true)
	assert.Zero(t, s.Rest())
	assert.Empty(t, d.players)
	require.Len(t, *reported, 1)
	assert.ErrorIs(t, (*reported)[0], d.failure)
}

package replay

import (
	"errors"
	"fmt"
	"io"
	"time"
)

// Length is how long a recording is.
type Length struct {
	Frames   uint64
	Duration time.Duration // the uptime at its end, so pauses and sleep are included
	CutShort bool          // as in [Result]
}

// Length reads the whole recording without playing it, and leaves the playback
// where it is. It fails if the recording is damaged, or if its reader cannot seek
// as a file or a bytes.Reader can. Owner only.
func (p *Player) Length() (Length, error) {
	length, err := p.measure()
	return length.Length, err
}

// extent is a length, and the uptime of the last frame.
type extent struct {
	Length

	lastFrame time.Duration
}

func (p *Player) measure() (length extent, err error) {
	if p.file.seeker == nil {
		return length, errors.New("tactus: cannot tell the length of a recording whose reader cannot seek; use a file or a bytes.Reader")
	}
	resume, err := p.file.seeker.Seek(0, io.SeekCurrent)
	if err == nil {
		_, err = p.file.seeker.Seek(p.file.start, io.SeekStart)
	}
	if err != nil {
		return length, fmt.Errorf("tactus: cannot read the recording: %w", err)
	}
	length, err = measure(p.file.seeker)
	_, lost := p.file.seeker.Seek(resume, io.SeekStart)
	return length, errors.Join(err, lost)
}

// source remembers where a recording begins, so that Length can seek there.
type source struct {
	seeker io.ReadSeeker // nil if the reader cannot seek, as with a pipe
	start  int64
}

func newSource(recording io.Reader) source {
	if seeker, ok := recording.(io.ReadSeeker); ok {
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			return source{seeker: seeker, start: start}
		}
	}
	return source{}
}

func measure(recording io.Reader) (length extent, err error) {
	r, err := newReader(recording)
	if err != nil {
		return length, err
	}
	var epoch time.Duration
	for r.entry.kind != kindEnd {
		e, err := r.next()
		if length.CutShort = errors.Is(err, errCutShort); length.CutShort {
			break
		} else if err != nil {
			return length, err
		}
		if e.kind == kindFrame {
			length.Frames, length.lastFrame, epoch = length.Frames+1, e.turn.Frame.Uptime, e.at.loop-e.turn.Frame.Uptime
		}
		if length.Frames > 0 {
			length.Duration = e.at.loop - epoch
		}
	}
	return length, nil
}

package netplay

import (
	"errors"

	"github.com/tactus/tactus/internal/seam"
)

// A recording holds no packet and no prediction. It holds what each frame did to the game
// for good, as a list of events, so a playback's game is always at the confirmed step.

// event is one of those. Recordings hold these numbers, so they never change.
type event int64

const (
	eventTakeOver event = iota // with this machine's player and the seed
	eventGiveBack
	eventConfirm // with the absent players, and each player's changes of input
	eventSample  // the match took this machine's presses, which the game must not see later
	eventQuit
)

// maxEvents is more than a live frame has. It keeps a damaged file from hanging a playback.
const maxEvents = 1024

// tape writes a match's events to a recording, or reads them from one.
type tape struct {
	*seam.Playback

	bits bitWriter
	last stepInput // of the last confirmed step
}

func (t *tape) isPlaying() bool { return t.Version != 0 }

func (t *tape) note(e event) {
	if t.IsRecording() {
		t.Write(seam.Reading{Source: seam.FromMatch, Value: int64(e), Text: string(t.bits.bytes)})
	}
	t.bits.reset()
}

func (t *tape) noteTakeOver(me int, seed uint64) {
	t.bits.fixed(uint64(me), 8)
	t.bits.fixed(seed, 64)
	t.note(eventTakeOver)
}

func (t *tape) noteConfirm(l layout, in *stepInput) {
	if !t.IsRecording() {
		return
	}
	t.bits.fixed(uint64(in.absent), maxPlayers)
	for player, controls := range in.players {
		l.write(&t.bits, controls, t.last.players[player])
		copy(t.last.players[player], controls)
	}
	t.note(eventConfirm)
}

var errForeignMatch = errors.New("the recording holds a match that does not fit this game's players and actions; play it with the game that recorded")

// playFrame does what the recording says that this frame did.
func (d *driver) playFrame() error {
	for range maxEvents {
		r, ok := d.tape.Read(seam.FromMatch)
		if !ok {
			return nil
		}
		if err := d.playEvent(event(r.Value), &bitReader{bytes: []byte(r.Text)}); err != nil {
			return err
		}
	}
	return errForeignMatch
}

func (d *driver) playEvent(e event, bits *bitReader) error {
	if inMatch := d.timeline != nil; inMatch == (e == eventTakeOver) {
		return errForeignMatch
	}
	switch e {
	case eventTakeOver:
		o, err := d.open(int(bits.fixed(8)), bits.fixed(64))
		if err != nil {
			return err
		}
		d.takeOver(o)
	case eventGiveBack:
		d.giveBack()
	case eventConfirm:
		in := &d.tape.last
		in.absent = playerSet(bits.fixed(maxPlayers))
		for _, controls := range in.players {
			d.layout.read(bits, controls, controls)
		}
		if !bits.isDone() {
			return errForeignMatch
		}
		d.timeline.runConfirmed(in)
		d.stats.Step, d.stats.Confirmed = d.timeline.step, d.timeline.step
	case eventSample:
		d.readActions()
	case eventQuit:
		d.quit()
	default:
		return errForeignMatch
	}
	return nil
}

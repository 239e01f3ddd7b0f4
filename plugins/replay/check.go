package replay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/seam"
)

// DivergedError says that a playback's state is not the recorded one. Its message names
// the fields of a game's state that differ, and all that is known to differ between the
// two runs.
type DivergedError struct {
	Frame            uint64 // the first whose checksum differs, or the last if the final one does
	Recorded, Played uint64

	fields, causes string
	hasFields      bool // they have been compared
}

func (e *DivergedError) Error() string {
	text := fmt.Sprintf("tactus: playback differs from the recording in frame %d: the checksum is %#x, and was %#x", e.Frame, e.Played, e.Recorded)
	if e.fields != "" {
		text += "; these fields differ: " + e.fields
	}
	return text + "; " + cmp.Or(e.causes, "the code or its settings have changed") + "; or the state depends on something that is not recorded"
}

// checkSetup refuses an app whose setup differs from the recorded one, unless
// checksums will show whether that matters.
func (p *Player) checkSetup() error {
	differences, h := listed(p.mismatch.setup), &p.reader.header
	switch {
	case differences == "" || p.playback.unchecked:
	case !h.checksums:
		return fmt.Errorf("tactus: the app differs from the one that made the recording, and the recording has no checksum to tell whether that matters: %s; "+
			"play it with the same app, or set the replay plugin's Unchecked", differences)
	case h.Version == version: // An app that has outlived a format is bound to differ.
		p.playback.ctx.Logger().Warn("the app differs from the one that made the recording", "differences", differences)
	}
	return nil
}

func (p *Player) check(recorded *checksum) error {
	r := p.playback
	if p.diverged != nil {
		p.nameFields(p.diverged, recorded)
		return nil //nolint:nilerr // findFields has that error, and plays on for the names
	}
	if r.unchecked {
		return nil
	}
	if recorded.hasOwn && len(r.checksums) == 0 || recorded.hasState && !slices.Equal(p.hashed, p.reader.header.hashed) {
		return errors.New(listed([]string{p.describeLackOfChecksums()}, p.mismatch.setup,
			[]string{"play with the plugins that recorded, or set the replay plugin's Unchecked"}))
	}
	checked := recorded.hasState
	if recorded.hasOwn {
		played, ok := r.sum, r.summed
		if r.hooks.HasReadings() {
			played, ok = r.ownSum()
		}
		// If it is not ok, the checksum has panicked, which has been reported.
		if checked = checked || ok; ok && played != recorded.own {
			return p.diverge(recorded, recorded.own, played)
		}
	}
	if recorded.hasState {
		if played, _ := r.stateSum(); played != recorded.state {
			return p.diverge(recorded, recorded.state, played)
		}
	}
	if checked && !recorded.final {
		p.result.Checked++
	}
	return nil
}

func (p *Player) describeLackOfChecksums() string {
	if len(p.playback.checksums)+len(p.hashed) == 0 {
		return "tactus: the recording has checksums and the app has none"
	}
	return "tactus: the recording has checksums that the app lacks, as when it is of another game, or a Checksum has been added or removed"
}

func (p *Player) diverge(c *checksum, recorded, played uint64) error {
	var causes []string
	if p.lostCall != "" {
		causes = append(causes, p.lostCall)
	}
	if p.sayMissed(); p.result.Unrecorded != "" {
		causes = append(causes, notHeld+p.result.Unrecorded)
	}
	err := &DivergedError{Frame: p.result.Frames, Recorded: recorded, Played: played, causes: listed(causes, p.mismatch.setup, p.mismatch.build)}
	p.nameFields(err, c)
	return err
}

func (p *Player) nameFields(err *DivergedError, recorded *checksum) {
	if len(recorded.fields) > 0 && !err.hasFields {
		err.fields, err.hasFields = p.playback.differingFields(recorded.fields), true
	}
}

// findFields plays on to the next hashes of fields, which are at most a second away. It then
// puts the games back to where they diverged.
func (p *Player) findFields(err *DivergedError) {
	if err.hasFields || len(p.reader.header.fields) == 0 {
		return
	}
	result := p.result
	defer func() { p.result = result }()
	for _, g := range p.playback.games() {
		defer g.Bookmark()()
	}
	for p.diverged = err; !err.hasFields && !p.over; {
		if p.playFrame() != nil { // The divergence is the error to report.
			return
		}
	}
}

const notHeld = "the recording does not hold "

// noteMisses takes in what the recorder knew that it could not hold.
func (p *Player) noteMisses(recorded []run) {
	for _, r := range recorded {
		if r.Source == seam.FromMiss {
			quoted := fmt.Sprintf("%.200q", r.Text) // since the file may hold any bytes
			p.playback.tape.Miss(quoted[1 : len(quoted)-1])
		}
	}
}

// sayMissed adds to the result and the log what is newly known not to be recorded.
func (p *Player) sayMissed() {
	news := p.playback.tape.missed.since(p.said)
	if len(news) == 0 {
		return
	}
	p.said += len(news)
	p.result.Unrecorded = strings.Join(p.playback.tape.missed.since(0), "; nor ")
	for _, what := range news {
		p.playback.ctx.Logger().Warn("the playback may not be exact", "unrecorded", what, "frame", p.result.Frames)
	}
}

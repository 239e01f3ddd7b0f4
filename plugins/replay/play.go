package replay

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/tactus/tactus/app"
)

// Play builds an app from cfg and the default plugins, starts it, plays the whole
// recording as fast as it can, and stops it. Read the final state from the app
// with app.Require. If playing fails part of the way, the app is returned too, as
// it was then. A callback that fails goes to OnError, as it did live. The
// calling goroutine owns the app.
func Play(ctx context.Context, recording io.Reader, cfg app.Config) (*app.App, Result, error) {
	p, err := NewPlayer(recording)
	if err != nil {
		return nil, Result{}, err
	}
	a, err := app.New(p.Config(cfg)) // the player's dependencies are the default plugins
	if err != nil {
		return nil, Result{}, err
	}
	err = a.RunWith(ctx, p.Run)
	return a, p.Result(), err
}

// PlayFile is [Play] of the file at path. The calling goroutine owns the app.
func PlayFile(ctx context.Context, path string, cfg app.Config) (*app.App, Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Result{}, fmt.Errorf("tactus: cannot play: %w", err)
	}
	defer file.Close()
	return Play(ctx, file, cfg)
}

// Result says how far a playback got.
type Result struct {
	Frames   uint64 // how many were played
	Checked  uint64 // how many of them had a checksum that was compared and agreed
	CutShort bool   // the file lacks its end, as after a crash, and played up to its last whole frame
	AtLimit  bool   // the run went on, but the recording had reached its MaxBytes
	// Unrecorded lists, in words, what is known to have happened that the recording does not
	// hold. Each is logged too. Only a checksum can tell whether the state depends on it.
	Unrecorded string
}

// String puts the result in words, and says so if nothing was checked. Safe from
// any goroutine.
func (r Result) String() string {
	text := fmt.Sprintf("played %d frames, and %d checksums agreed", r.Frames, r.Checked)
	if r.Checked == 0 {
		text = fmt.Sprintf("played %d frames, but nothing was checked, so the state may not be the recorded one", r.Frames)
	}
	if r.CutShort {
		text += "; the file is cut short"
	}
	if r.AtLimit {
		text += "; the recording ended at its size limit"
	}
	if r.Unrecorded != "" {
		text += "; " + notHeld + r.Unrecorded
	}
	return text
}

package terminal

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
)

// Options are the options of [Run]. Every field may be left unset.
type Options struct {
	// Canvas is connected to the screen for as long as the app runs.
	Canvas *Canvas
	// Holds says, by an action's name, how long its keys count as down. An action
	// that is not listed is a [Pulse].
	Holds map[string]Hold
	// QuitKeys, which may be chords, end the run as Ctrl-C does. The app does not see
	// them. While it has called SetTyping(true), those that type are text instead.
	QuitKeys []input.Key
	// Screen replaces the process's terminal, as with a simulation in a test or
	// an SSH session. Run calls its Init and Fini, and leaves the process's
	// signals and output alone.
	Screen tcell.Screen
}

// Policy is a way to guess when a key was let go. A key that drives actions of
// different policies follows the one that is last in this list.
type Policy int

const (
	// Pulse holds the key for one frame. Each auto-repeat is another press, as in
	// typing. It suits menus and shots.
	Pulse Policy = iota
	// Timed holds the key for as long as its repeats keep coming. It suits steering.
	Timed
	// Latch holds the action from one press to the next, whatever other keys are
	// pressed between. It suits a throttle.
	Latch
)

func (p Policy) String() string {
	if p < Pulse || p > Latch {
		return fmt.Sprintf("Policy(%d)", int(p))
	}
	return [...]string{"pulse", "timed", "latch"}[p]
}

// Hold says how long an action's keys count as down.
type Hold struct {
	Policy Policy
	// First is how long after a press its first repeat may come. Unset, it is
	// 700 ms, a little over a keyboard's usual delay. Less makes a Timed tap
	// shorter, but leaves a gap before a held key's repeats begin.
	First time.Duration
	// Repeat is how long after one repeat the next may come. Unset, it is 120 ms.
	Repeat time.Duration
	// Group names actions that exclude each other, such as left and right: a
	// press of one releases the rest.
	Group string
}

const (
	defaultFirst  = 700 * time.Millisecond
	defaultRepeat = 120 * time.Millisecond
	maxTimeout    = time.Hour
)

func (o Options) validate() error {
	var faults []error
	for _, action := range slices.Sorted(maps.Keys(o.Holds)) {
		hold, path := o.Holds[action], fmt.Sprintf("Holds[%q].", action)
		if hold.Policy < Pulse || hold.Policy > Latch {
			faults = append(faults, app.BadField(path+"Policy", hold.Policy, "Pulse, Timed or Latch"))
		}
		checkTimeout := func(field string, d time.Duration) {
			if d < 0 || d > maxTimeout {
				faults = append(faults, app.BadField(path+field, d, "up to an hour, or 0 for the default"))
			}
		}
		checkTimeout("First", hold.First)
		checkTimeout("Repeat", hold.Repeat)
	}
	if err := errors.Join(faults...); err != nil {
		return fmt.Errorf("tactus: the terminal's options: %w", err)
	}
	return nil
}

package terminal

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// keyboard makes presses and releases out of a terminal's strokes. Owner only.
type keyboard struct {
	input   *input.Input
	loop    *timeplugin.Loop
	pulses  *hostkit.Pulses
	holds   map[string]Hold
	timeout *timeplugin.Signal // a deadline, so that a sleeping loop leaves no key stuck
	down    []press            // at most one for each key; a pulse only if its group may release it early

	// Only the latest key can repeat. Its strokes are compared by when they were
	// read, so that a slow frame does not turn a repeat into a press.
	latest      input.Key
	repeatsTill time.Time
	repeating   bool // its last stroke was a repeat
}

// press is a key that the input plugin has been told is down.
type press struct {
	Hold

	key    input.Key
	action string
	until  time.Duration // the uptime at which a Timed one ends
}

func newKeyboard(a *tactus.App, holds map[string]Hold) *keyboard {
	k := &keyboard{input: a.Input, loop: a.Time, pulses: hostkit.NewPulses(a), holds: maps.Clone(holds)}
	k.timeout = a.Time.NewSignal("terminal.timeout", k.endTimedOut)
	return k
}

func (k *keyboard) close() {
	k.pulses.Close()
	k.timeout.Close()
}

// strike feeds a stroke, and reports whether it only continued a hold.
func (k *keyboard) strike(key input.Key, at time.Time) (continued bool) {
	p := k.pressOf(key)
	isRepeat, wait := key == k.latest && at.Before(k.repeatsTill), cmp.Or(p.First, defaultFirst)
	if isRepeat {
		wait = cmp.Or(p.Repeat, defaultRepeat)
	}
	k.latest, k.repeating, k.repeatsTill, p.until = key, isRepeat, at.Add(wait), k.loop.Uptime()+wait

	switch p.Policy {
	case Timed:
		defer k.setTimeout()
		if i := slices.IndexFunc(k.down, func(d press) bool { return d.key == key }); i >= 0 {
			k.down[i] = p
			return true
		}
	case Latch:
		if isRepeat || k.release(func(d press) bool { return d.action == p.action }) {
			return isRepeat
		}
		if k.loop.IsPaused() {
			p.Policy = Pulse // the input plugin would not count it as held
		}
	}
	k.release(func(d press) bool {
		return d.key == key || (p.Group != "" && d.Group == p.Group && d.action != p.action)
	})
	if p.Policy != Pulse || p.Group != "" {
		k.down = append(k.down, p)
	}
	if p.Policy == Pulse {
		k.pulses.Press(key)
	} else {
		k.input.KeyDown(key)
	}
	return false
}

// pressOf looks the hold up at each stroke, so it follows any rebinding.
func (k *keyboard) pressOf(key input.Key) press {
	p := press{key: key}
	for _, action := range k.input.ActionsOf(key) {
		if hold, ok := k.holds[action]; ok && (p.action == "" || hold.Policy > p.Policy) {
			p.Hold, p.action = hold, action
		}
	}
	return p
}

// release lets go of the presses that match, and reports whether there were any.
func (k *keyboard) release(matches func(press) bool) bool {
	before := len(k.down)
	k.down = slices.DeleteFunc(k.down, func(p press) bool {
		if !matches(p) {
			return false
		}
		k.input.KeyUp(p.key)
		return true
	})
	return len(k.down) < before
}

func (k *keyboard) endTimedOut() {
	k.release(func(p press) bool { return p.Policy == Timed && p.until <= k.loop.Uptime() })
	k.setTimeout()
}

// onPause ends the latches. The input plugin lets go of their buttons, so each would need two
// presses to come on again. A key that is repeating makes no new press.
func (k *keyboard) onPause() {
	k.release(func(p press) bool { return p.Policy == Latch })
	if !k.repeating {
		k.latest = ""
	}
}

func (k *keyboard) releaseAll() {
	k.release(func(press) bool { return true })
	k.latest = ""
	k.timeout.Cancel()
}

func (k *keyboard) setTimeout() {
	soonest, pending := maxTimeout, false
	for _, p := range k.down {
		if p.Policy == Timed {
			soonest, pending = min(soonest, p.until-k.loop.Uptime()), true
		}
	}
	if pending {
		k.timeout.RaiseAfter(soonest)
	}
}

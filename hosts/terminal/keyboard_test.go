package terminal_test

import (
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
)

var driving = terminal.Options{Holds: map[string]terminal.Hold{
	"left":   {Policy: terminal.Timed, Group: "wheel"},
	"right":  {Policy: terminal.Timed, Group: "wheel", First: 200 * ms, Repeat: 60 * ms},
	"thrust": {Policy: terminal.Latch},
}}

func TestAPulseLastsOneFrameAndEachRepeatIsAPress(t *testing.T) {
	simulate(t, driving, func(s *session) {
		s.strike('f', frame/2)
		s.saw("+fire")
		s.wait(frame)
		s.saw("-fire")
		s.strike('f', 40*ms)
		s.strike('f', 40*ms)
		s.saw("+fire", "-fire", "+fire", "-fire")
	})
}

func TestATimedKeyIsHeldUntilItsRepeatsEnd(t *testing.T) {
	simulate(t, driving, func(s *session) {
		s.hold('a')
		s.wait(75 * ms) // 115 since the last repeat
		s.saw("+left")
		s.wait(5*ms + frame)
		s.saw("-left")
	})
}

func TestATimedKeyThatDoesNotRepeatIsReleasedAndTheLoopSleeps(t *testing.T) {
	simulate(t, driving, func(s *session) {
		s.strike('a', 695*ms)
		s.saw("+left")
		s.wait(5*ms + frame)
		s.saw("-left")
		s.wait(200 * ms)
		asleep := s.Time.Snapshot().Number
		s.wait(time.Second)
		assert.Equal(s.t, asleep, s.Time.Snapshot().Number)
	})
}

func TestAHoldHasItsOwnTimeouts(t *testing.T) {
	simulate(t, driving, func(s *session) {
		s.strike('d', 195*ms)
		s.saw("+right")
		s.wait(5*ms + frame)
		s.saw("-right")

		s.wait(time.Second)
		s.strike('d', 100*ms)
		s.strike('d', 55*ms)
		s.saw("+right")
		s.wait(5*ms + frame)
		s.saw("-right")
	})
}

func TestALatchOutlastsItsRepeatsAndOtherKeys(t *testing.T) {
	simulate(t, driving, func(s *session) {
		s.hold('w')
		s.strike('f', time.Minute)
		s.saw("+thrust", "+fire", "-fire")
		s.hold('w')
		s.saw("-thrust")
	})
}

func TestAnyKeyOfItsActionUndoesALatch(t *testing.T) {
	simulate(t, driving, func(s *session) {
		s.strike('w', 100*ms)
		s.send(tcell.NewEventKey(tcell.KeyUp, 0, tcell.ModNone))
		s.saw("+thrust", "-thrust")
	})
}

func TestAPressReleasesTheRestOfItsGroup(t *testing.T) {
	simulate(t, driving, func(s *session) {
		s.strike('w', 2*frame)
		s.strike('a', 2*frame)
		s.strike('d', 2*frame)
		s.saw("+thrust", "+left", "-left", "+right")
	})
}

func TestAHoldFollowsRebinding(t *testing.T) {
	simulate(t, driving, func(s *session) {
		s.do(func() { s.Input.Bind("thrust", input.KeyT) })
		s.strike('t', time.Minute)
		s.saw("+thrust")
	})
}

func TestLosingFocusOrPausingUndoesALatch(t *testing.T) {
	for name, interrupt := range map[string]func(*session){
		"focus": func(s *session) { s.send(tcell.NewEventFocus(false)) },
		"pause": func(s *session) {
			s.Lifecycle.Push("menu")
			s.wait(2 * frame)
			s.Lifecycle.Pop("menu")
			s.wait(2 * frame)
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, driving, func(s *session) {
				s.strike('w', 2*frame)
				s.send(tcell.NewEventFocus(true))
				s.saw("+thrust")
				interrupt(s)
				s.saw("-thrust")
				s.strike('w', 2*frame)
				s.saw("+thrust")
			})
		})
	}
}

func TestAKeyHasItsCodeWhateverTheModifiers(t *testing.T) {
	simulate(t, terminal.Options{}, func(s *session) {
		t := s.t
		s.strike('Z', frame)
		s.strike('?', frame)
		s.strike('é', frame)
		for _, key := range []tcell.Key{tcell.KeyCtrlB, tcell.KeyF12, tcell.KeyBacktab, tcell.KeyEnter, tcell.KeyBackspace2, tcell.KeyEscape} {
			s.send(tcell.NewEventKey(key, 0, tcell.ModNone))
		}
		var keys []input.Key
		for _, e := range s.events {
			if e.Kind == input.EventKeyDown {
				keys = append(keys, e.Key)
			}
		}
		assert.Equal(t, []input.Key{input.KeyZ, input.Slash, "é", input.KeyB, input.F12, input.Tab, input.Enter, input.Backspace, input.Escape}, keys)
	})
}

func TestAKeyThatRepeatsThroughAPauseIsNoNewPress(t *testing.T) {
	for key, action := range map[rune]string{'w': "thrust", 'a': "left"} {
		simulate(t, driving, func(s *session) {
			s.strike(key, 500*ms)
			s.strike(key, 3*frame)
			s.saw("+" + action)
			s.Lifecycle.Push("menu")
			s.wait(frame)
			s.Lifecycle.Pop("menu")
			for range 5 {
				s.strike(key, 3*frame)
			}
			s.saw("-" + action)
		})
	}
}

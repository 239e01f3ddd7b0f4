package feed

import (
	"slices"
	"time"
	"unicode"

	"github.com/tactus/tactus/plugins/input"
)

// Ebitengine drops the keyboard's auto-repeat, which a text field needs for Backspace.
const repeatDelay, repeatInterval = 400 * time.Millisecond, 40 * time.Millisecond

// InputMethod is what the system's input method has done since the last poll.
type InputMethod struct {
	Active    bool   // it has the keyboard, so its text takes the place of State.Text
	Committed string // the text that the user has accepted
	Composing string // all that is still being composed
}

type keyboard struct {
	down      []input.Key // as last polled, whether or not they were fed
	underMeta []input.Key // those that were pressed while Meta was down
	composing string
	repeating input.Key
	repeatAt  time.Duration
}

var modifiers = []input.Key{
	input.ControlLeft, input.ControlRight, input.ShiftLeft, input.ShiftRight,
	input.AltLeft, input.AltRight, input.MetaLeft, input.MetaRight,
}

func (k *keyboard) holds(left, right input.Key) bool {
	return slices.Contains(k.down, left) || slices.Contains(k.down, right)
}

// feedKeys cannot know the order of what changed between two polls. It presses
// modifiers before other keys, so that a quick Ctrl+S is a chord.
func (f *Feeder) feedKeys(s *State) {
	k, down := &f.keyboard, s.Keys
	if !f.focused {
		down = nil // a browser goes on reporting what was down
	}
	k.down = slices.DeleteFunc(k.down, func(key input.Key) bool {
		released := !slices.Contains(down, key) || slices.Contains(s.Pressed, key)
		if released {
			f.release(key)
		}
		return released
	})
	for _, key := range down {
		if slices.Contains(modifiers, key) && !slices.Contains(k.down, key) {
			k.down = append(k.down, key)
			f.in().KeyDown(key)
		}
	}
	if !k.holds(input.MetaLeft, input.MetaRight) {
		for _, key := range k.underMeta { // a browser on macOS never tells of their release
			f.release(key)
		}
		k.underMeta = k.underMeta[:0]
	}
	if k.typesWithAltGr(s.Text) {
		f.release(input.AltRight)
	}
	for _, key := range down {
		if !slices.Contains(k.down, key) {
			k.down = append(k.down, key)
			if k.composing == "" && s.Method.Composing == "" { // or it is the input method's
				f.press(key)
			}
		}
	}
	f.repeat()
}

func (f *Feeder) press(key input.Key) {
	k := &f.keyboard
	f.in().KeyDown(key)
	if !k.holds(input.MetaLeft, input.MetaRight) {
		k.repeating, k.repeatAt = key, f.time+repeatDelay
	} else if !slices.Contains(k.underMeta, key) {
		k.underMeta = append(k.underMeta, key)
	}
}

func (f *Feeder) release(key input.Key) {
	f.in().KeyUp(key)
	if key == f.keyboard.repeating {
		f.keyboard.repeating = ""
	}
}

func (f *Feeder) repeat() {
	switch k := &f.keyboard; {
	case !f.input.IsTyping():
		k.repeating = ""
	case k.repeating != "" && f.time >= k.repeatAt:
		k.repeatAt = max(k.repeatAt+repeatInterval, f.time)
		f.in().KeyRepeat(k.repeating)
	}
}

// typesWithAltGr reports that the right Alt key is AltGr on this layout, and so no
// modifier. Ebitengine shows that only by the text which comes with it. Where Windows
// adds left Control, the input plugin knows the pair.
func (k *keyboard) typesWithAltGr(text []rune) bool {
	return len(text) > 0 && slices.Contains(k.down, input.AltRight) && !slices.Contains(k.down, input.ControlLeft) && !k.isShortcut(text)
}

// isShortcut reports that text is only the name of a command's key, which a browser
// sends as if it were typed. No layout needs Alt for a plain letter.
func (k *keyboard) isShortcut(text []rune) bool {
	switch {
	case k.holds(input.MetaLeft, input.MetaRight):
		return true
	case k.holds(input.AltLeft, input.AltRight):
		return text[0] < unicode.MaxASCII && unicode.IsLetter(text[0])
	default:
		return k.holds(input.ControlLeft, input.ControlRight)
	}
}

func (f *Feeder) feedText(s *State) {
	k, text := &f.keyboard, s.Method.Committed
	if !s.Method.Active && len(s.Text) > 0 && !k.isShortcut(s.Text) {
		text = string(s.Text)
	}
	if text != "" {
		_ = f.in().Type(text)
		k.composing = "" // which typing ends
	}
	if s.Method.Composing != k.composing {
		k.composing = s.Method.Composing
		_ = f.in().Compose(k.composing)
	}
}

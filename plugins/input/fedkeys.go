package input

import (
	"math"
	"slices"
)

// fedKeys is the keys that the host has said are down, and the axes that it has said
// are off their centres, oldest first. It tells a press from auto-repeat as events
// are fed, and knows what is still held after a pause has released it all.
type fedKeys struct {
	keys     []fedKey
	deadZone float64
}

type fedKey struct {
	key      Key
	analog   float64 // 0 for a key
	spent    bool    // its press ended a pause
	released bool    // by a pause, and not by the player
}

// arrival is what a fed event amounts to.
type arrival uint8

const (
	ordinary    arrival = iota
	firstPress          // of a key or a pointer's button
	secondPress         // of a key whose release was not told
	ignored             // a repeat of a key that is up, or of the press that ended a pause
)

func (f *fedKeys) find(key Key) int {
	for i := range f.keys {
		if f.keys[i].key.is(key) {
			return i
		}
	}
	return -1
}

// note records e, and sets its Repeat if its key was down already.
func (f *fedKeys) note(e *Event) arrival {
	switch e.Kind {
	case EventKeyDown:
		return f.noteDown(e)
	case EventKeyUp:
		_, key := splitChord(e.Key)
		f.remove(f.find(key))
	case EventAnalog:
		f.noteAnalog(e)
	case EventPointerDown:
		return firstPress
	case EventPadDisconnect:
		f.keys = slices.DeleteFunc(f.keys, func(k fedKey) bool { return isOnPad(k.key, e.ID) })
	case EventReleaseAll:
		f.keys = f.keys[:0]
	default:
	}
	return ordinary
}

func (f *fedKeys) noteDown(e *Event) arrival {
	mods, key := splitChord(e.Key)
	switch i := f.find(key); {
	case i < 0 && e.Repeat:
		return ignored
	case i < 0:
		f.add(fedKey{key: key})
		return firstPress
	case !e.Repeat && f.losesReleases(mods, key):
		f.keys[i] = fedKey{key: key}
		return secondPress
	case f.keys[i].spent:
		return ignored
	default:
		e.Repeat = true
		return ordinary
	}
}

// losesReleases reports whether Meta is held with a key of the keyboard. macOS then
// sends no release of that key.
func (f *fedKeys) losesReleases(mods modifiers, key Key) bool {
	for i := range f.keys {
		mods |= modifierOf(f.keys[i].key)
	}
	_, pad := padOf(key)
	return mods&metaBit != 0 && modifierOf(key) == 0 && pad < 0
}

func (f *fedKeys) noteAnalog(e *Event) {
	switch i := f.find(e.Key); {
	case e.Value == 0:
		f.remove(i)
	case i < 0:
		f.add(fedKey{key: e.Key, analog: e.Value})
	default:
		was := f.keys[i].analog
		e.Repeat = math.Abs(was) > f.deadZone && was < 0 == (e.Value < 0)
		f.keys[i].analog = e.Value
	}
}

func (f *fedKeys) add(k fedKey) {
	if len(f.keys) == maxUnbound {
		f.remove(0)
	}
	f.keys = append(f.keys, k)
}

func (f *fedKeys) remove(i int) {
	if i >= 0 {
		f.keys = append(f.keys[:i], f.keys[i+1:]...)
	}
}

// noteRelease marks the keys that a pause takes: all but those pressed again later.
func (f *fedKeys) noteRelease(later []queued) {
	for i := range f.keys {
		f.keys[i].released = true
	}
	for i := range later {
		if e := &later[i]; !e.Repeat && (e.Kind == EventKeyDown || e.Kind == EventAnalog) {
			_, key := splitChord(e.Key)
			if at := f.find(key); at >= 0 {
				f.keys[at].released = false
			}
		}
	}
}

// appendStillHeld adds a repeat of each key that was held through a pause. A repeat
// is no press, but it lets an axis or a stick go on.
func (f *fedKeys) appendStillHeld(events []queued) []queued {
	for i := range f.keys {
		k := &f.keys[i]
		if e := (Event{Kind: EventKeyDown, Key: k.key, Value: k.analog, Repeat: true}); k.released && !k.spent {
			if k.analog != 0 {
				e.Kind = EventAnalog
			}
			events = append(events, queued{Event: e})
		}
		k.released = false
	}
	return events
}

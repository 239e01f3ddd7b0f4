package input

import (
	"slices"
	"time"
)

// maxStrays bounds the unbound keys that are known to be down. That is known
// only so that their auto-repeat is no press once they are bound.
const maxStrays = 32

// keyState is a key that is bound, or once was.
type keyState struct {
	value float64
	uses  []use
}

// use is a key's place in an action.
type use struct {
	action *Action
	value  *float64
}

func (b *bindings) track(key Key) *keyState {
	k := b.keys[key]
	if k == nil {
		if b.keys == nil {
			b.keys = make(map[Key]*keyState)
		}
		k = new(keyState)
		b.keys[key] = k
		if slices.Contains(b.strays, key) {
			b.set(k, 1)
		}
	}
	return k
}

func (in *Input) setButton(key Key, down bool) {
	b := &in.bindings
	k := b.keys[key]
	if k == nil {
		b.setStray(key, down)
		return
	}
	in.settle()
	if down {
		b.set(k, 1)
	} else {
		b.set(k, 0)
	}
	in.settle()
}

// setAnalog lets different axes move as one, or a stick that turns from right to
// down would pass through its centre and be released on the way.
func (in *Input) setAnalog(key Key, value float64) {
	b := &in.bindings
	if k := b.keys[key]; k != nil {
		if slices.Contains(b.moved, k) {
			in.settle()
		}
		b.moved = append(b.moved, k)
		b.set(k, value)
	}
}

func (b *bindings) setStray(key Key, down bool) {
	b.strays = without(b.strays, key)
	if down {
		if len(b.strays) == maxStrays {
			b.strays = slices.Delete(b.strays, 0, 1)
		}
		b.strays = append(b.strays, key)
	}
}

func (b *bindings) set(k *keyState, value float64) {
	switch {
	case k.value == value:
		return
	case k.value == 0:
		b.down = append(b.down, k)
	case value == 0:
		b.down = without(b.down, k)
	}
	k.value = value
	for _, u := range k.uses {
		*u.value = value
		b.unsettle(u.action)
	}
}

func (in *Input) releaseKeys() {
	b := &in.bindings
	in.settle()
	for len(b.down) > 0 {
		b.set(b.down[0], 0)
	}
	b.strays = b.strays[:0]
	in.settle()
}

func (b *bindings) unsettle(a *Action) {
	if !a.unsettled {
		a.unsettled, b.unsettled = true, append(b.unsettled, a)
	}
}

// settle brings actions in line with their keys, and counts the edges.
func (in *Input) settle() {
	b := &in.bindings
	for _, a := range b.unsettled {
		was := a.held
		a.vector, a.held = a.combine(in.cfg.DeadZone)
		a.unsettled = false
		switch {
		case a.held && !was:
			b.held = append(b.held, a)
			in.frame.count(a, edges{presses: 1})
		case was && !a.held:
			b.held, a.heldFor = without(b.held, a), 0
			in.frame.count(a, edges{releases: 1})
		}
	}
	b.unsettled, b.moved = b.unsettled[:0], b.moved[:0]
}

// age adds a frame's time to all that was held before it.
func (in *Input) age(d time.Duration) {
	for _, a := range in.bindings.held {
		a.heldFor += d
	}
	for i := range in.pointers.contacts {
		if p := &in.pointers.contacts[i]; p.press.active {
			p.press.age += d
		}
	}
}

func without[T comparable](list []T, v T) []T {
	if i := slices.Index(list, v); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}

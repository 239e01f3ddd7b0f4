package input

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/words"
)

// Bindings is the keys of actions as plain data, for a settings screen or a file.
// An action of Bind has one entry, under its name. An axis has "NAME.negative",
// ".positive" and ".analog", and a stick ".left", ".right", ".up", ".down", ".x"
// and ".y".
type Bindings map[string][]Key

// maxEntryKeys bounds the keys that SetBindings takes for one entry.
const maxEntryKeys = 32

// Clashes returns the entries other than name that a press of key would drive
// too, sorted. Safe from any goroutine.
func (b Bindings) Clashes(name string, key Key) (names []string) {
	for other, keys := range b {
		if other != name && slices.ContainsFunc(keys, key.overlaps) {
			names = append(names, other)
		}
	}
	slices.Sort(names)
	return names
}

// overlaps reports whether one press can be both keys, as it can ShiftLeft and Shift.
func (k Key) overlaps(other Key) bool {
	mods, last := splitChord(k)
	otherMods, otherLast := splitChord(other)
	if mods&eitherSide != otherMods&eitherSide || !mods.within(otherMods) && !otherMods.within(mods) {
		return false
	}
	a, b := modifierOf(last), modifierOf(otherLast)
	return last == otherLast || a != 0 && b != 0 && (a.within(b) || b.within(a))
}

// Bindings returns a copy of the app's own bindings. Owner only.
func (in *Input) Bindings() Bindings { return in.base.Bindings() }

// DefaultBindings is [Input.Bindings] with the keys that each action was first
// bound to. Pass it to SetBindings to return to them. Owner only.
func (in *Input) DefaultBindings() Bindings { return in.base.DefaultBindings() }

// SetBindings replaces the keys of the entries in b, and leaves the other entries
// alone, so an older file keeps the defaults of new actions. The actions must have
// been bound. Keys may be written as a player would: "w", "Esc", "Ctrl+S".
//
// The error names each unknown entry and key, and all the rest is applied. An entry
// with only unknown keys stays as it was. An entry takes at most 32 keys. Owner only.
func (in *Input) SetBindings(b Bindings) error { return in.base.SetBindings(b) }

// Bindings is [Input.Bindings] for this layer. Owner only.
func (l *Layer) Bindings() Bindings {
	return l.collect(func(a *Action) []control { return a.controls })
}

// DefaultBindings is [Input.DefaultBindings] for this layer. Owner only.
func (l *Layer) DefaultBindings() Bindings {
	return l.collect(func(a *Action) []control { return a.defaults })
}

// SetBindings is [Input.SetBindings] for this layer. Owner only.
func (l *Layer) SetBindings(b Bindings) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(b)) {
		e, err := l.findEntry(name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		keys, faults := e.parse(b[name])
		if errs = append(errs, faults...); len(keys) > 0 || len(faults) == 0 {
			e.set(keys)
		}
	}
	return errors.Join(errs...)
}

// shape is which of Bind, BindAxis and BindStick made an action.
type shape uint8

const (
	button shape = iota
	axis
	stick
)

// suffixes names the parts that each shape has.
var suffixes = [...]map[int]string{
	button: {partX: ""},
	axis:   {partLeft: ".negative", partRight: ".positive", partX: ".analog"},
	stick:  {partLeft: ".left", partRight: ".right", partUp: ".up", partDown: ".down", partX: ".x", partY: ".y"},
}

// entry is one part of one action.
type entry struct {
	action *Action
	part   int
	name   string
}

func (l *Layer) entries() map[string]entry {
	all := make(map[string]entry, len(l.order))
	for _, a := range l.order {
		for part, suffix := range suffixes[a.shape] {
			all[a.name+suffix] = entry{a, part, a.name + suffix}
		}
	}
	return all
}

func (l *Layer) collect(controlsOf func(*Action) []control) Bindings {
	b := make(Bindings)
	for name, e := range l.entries() {
		b[name] = keysOfPart(controlsOf(e.action), e.part)
	}
	return b
}

// keysOfPart never returns nil, which JSON would write as null.
func keysOfPart(controls []control, part int) []Key {
	keys := []Key{}
	for i := range controls {
		if key := controls[i].keys[part]; key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

func (l *Layer) findEntry(name string) (entry, error) {
	for _, owner := range [...]string{name, strings.TrimSuffix(name, path.Ext(name))} {
		if a := l.byName[owner]; a != nil {
			for part, suffix := range suffixes[a.shape] {
				if suffix == name[len(owner):] {
					return entry{a, part, name}, nil
				}
			}
		}
	}
	all := l.entries()
	names, folded := slices.Sorted(maps.Keys(all)), words.Fold(name)
	if i := slices.IndexFunc(names, func(known string) bool { return words.Fold(known) == folded }); i >= 0 {
		return all[names[i]], nil
	}
	if nearest, isNear := words.Nearest(name, names); isNear {
		return entry{}, fmt.Errorf("tactus: there is no action %.*q; did you mean %q?", longestName, name, nearest)
	}
	return entry{}, fmt.Errorf("tactus: there is no action %.*q; remove its keys", longestName, name)
}

func (e entry) parse(names []Key) (keys []Key, faults []error) {
	if len(names) > maxEntryKeys {
		faults = append(faults, fmt.Errorf("tactus: %q has %d keys; those after the first %d are left out", e.name, len(names), maxEntryKeys))
		names = names[:maxEntryKeys]
	}
	for _, name := range names {
		key, err := name, error(nil)
		if !e.action.layer.knowsCode(name) {
			key, err = parseKey(strings.TrimSpace(string(name)), shortKeyNamed)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("tactus: for %q, %w", e.name, err))
		} else if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys, faults
}

// knowsCode reports whether the program itself has bound key, which may be a code
// of its own that ParseKey does not know.
func (l *Layer) knowsCode(key Key) bool {
	if l.defaultKeys == nil {
		l.defaultKeys = make(map[Key]bool)
		for _, a := range l.order {
			eachKey(a.defaults, func(key Key, _ *float64) { l.defaultKeys[key] = true })
		}
	}
	mods, last := splitChord(key)
	return l.defaultKeys[key] || slices.ContainsFunc(l.in.bindings.uses[last], func(u use) bool {
		return u.action.layer == l && u.mods == mods && key == mods.chord(last)
	})
}

func (e entry) set(keys []Key) {
	a := e.action
	parts := partsOf(a.controls)
	if slices.Equal(parts[e.part], keys) {
		return
	}
	parts[e.part] = keys
	controls := slices.Concat(zip(parts, partLeft, partCount), zip(parts, partX, partLeft))
	if defaults := partsOf(a.defaults); slices.EqualFunc(parts[:], defaults[:], slices.Equal) {
		controls = slices.Clone(a.defaults) // grouped as the program wrote them
	}
	a.layer.bind(a.name, controls, a.shape)
}

func partsOf(controls []control) (parts [partCount][]Key) {
	for part := range parts {
		parts[part] = keysOfPart(controls, part)
	}
	return parts
}

// zip makes a control of the first keys of some parts, one of their second keys,
// and so on.
func zip(parts [partCount][]Key, from, to int) (controls []control) {
	for part := from; part < to; part++ {
		for i, key := range parts[part] {
			if i == len(controls) {
				controls = append(controls, control{})
			}
			controls[i].keys[part] = key
		}
	}
	return controls
}

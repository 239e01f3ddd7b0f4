package anim

import (
	"fmt"
	"slices"
	"time"

	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/scope"
)

// Presence animates the items of a list in and out, by their keys. It keeps an item that
// has been removed until its exit has played, and one that returns turns round from where
// it is.
type Presence[K comparable] struct {
	animator *Animator
	scope    *scope.Scope
	name     string
	length   time.Duration
	ease     motion.Ease

	keys    []K // as last set
	members map[K]*member[K]
	order   []*member[K] // with those that are leaving
	items   []Item[K]
}

// Item is one item of a [Presence].
type Item[K comparable] struct {
	Key   K
	State ItemState
	// Share is how far in the item is, from 0 to 1. Use it for its height or its opacity.
	Share float64
}

// ItemState says where an [Item] is going.
type ItemState uint8

// The states of an item.
const (
	Entering ItemState = iota
	Present
	Leaving
)

func (s ItemState) String() string {
	if s > Leaving {
		return fmt.Sprintf("ItemState(%d)", s)
	}
	return [...]string{"entering", "present", "leaving"}[s]
}

type member[K comparable] struct {
	key      K
	wanted   bool
	progress float64 // before the ease, so that a turn makes no jump
	playback *Playback
}

// NewPresence returns a list whose items take d to enter or leave, on the clock of s. The
// given keys are present from the start. It panics if d is negative. Owner only.
func NewPresence[K comparable](a *Animator, s *scope.Scope, d time.Duration, ease motion.Ease, keys ...K) *Presence[K] {
	mustNotBeNegative("NewPresence", d)
	maker := callerName()
	p := &Presence[K]{animator: a, scope: s, name: maker.String(), length: d, ease: ease}
	p.set(keys, func(m *member[K]) { m.progress = 1 })
	return p
}

// Set says which keys the list has, and in what order. It costs little when nothing has
// changed, so it can be called in every frame. A key that comes twice goes to OnError,
// and counts once. Owner only.
func (p *Presence[K]) Set(keys []K) {
	if !slices.Equal(keys, p.keys) {
		p.set(keys, p.turn)
	}
}

func (p *Presence[K]) set(keys []K, turn func(*member[K])) {
	p.keys = append(p.keys[:0], keys...)
	members, wanted := make(map[K]*member[K], len(keys)), make([]*member[K], 0, len(keys))
	for i, key := range keys {
		if members[key] != nil {
			p.animator.ctx.Report(p.scope.String(), fmt.Errorf("the key at index %d of a Presence is there twice; give each item a key of its own", i))
			continue
		}
		m := p.members[key]
		if m == nil {
			m = &member[K]{key: key}
		}
		members[key], wanted = m, append(wanted, m)
	}

	// An item that leaves stays behind the nearest item before it that remains.
	behind := make(map[*member[K]][]*member[K])
	var before *member[K]
	for _, m := range p.order {
		if members[m.key] == m {
			before = m
			continue
		}
		if m.wanted {
			m.wanted = false
			turn(m)
		}
		members[m.key], behind[before] = m, append(behind[before], m)
	}
	p.members, p.order = members, behind[nil]
	for _, m := range wanted {
		if !m.wanted {
			m.wanted = true
			turn(m)
		}
		p.order = append(append(p.order, m), behind[m]...)
	}
	p.dropGone()
}

// turn starts an item towards where it is wanted, at the speed of a whole entrance.
func (p *Presence[K]) turn(m *member[K]) {
	target, way := 0.0, m.progress
	if m.wanted {
		target, way = 1, 1-way
	}
	m.playback.Cancel()
	m.playback = p.animator.Play(p.scope, Named(p.name, To(&m.progress, target, durationOf(way*float64(p.length)), motion.Linear)))
}

func (p *Presence[K]) dropGone() {
	p.order = slices.DeleteFunc(p.order, func(m *member[K]) bool {
		gone := !m.wanted && m.playback.Done()
		if gone {
			delete(p.members, m.key)
		}
		return gone
	})
}

// Items returns what to draw now, in order. The slice is valid until the next call of
// Items. Owner only.
func (p *Presence[K]) Items() []Item[K] {
	p.dropGone()
	clear(p.items)
	p.items = p.items[:0]
	for _, m := range p.order {
		item := Item[K]{Key: m.key, State: Present, Share: 1}
		if !m.playback.Done() {
			item.State, item.Share = Leaving, max(0, min(p.ease.At(m.progress), 1))
			if m.wanted {
				item.State = Entering
			}
		}
		p.items = append(p.items, item)
	}
	return p.items
}

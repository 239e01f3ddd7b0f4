package profile

import (
	"context"
	"reflect"
	"time"

	"github.com/tactus/tactus/internal/guard"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// place is where code ran: in a timeplugin.Phase, or in one of these.
type place int8

const (
	inPosts place = place(phaseCount) + iota
	betweenFrames
	onWorker // the world's goroutine, which is no part of a frame
)

// postsName stands for all of a frame's posted functions.
const postsName = "posts"

func (p place) String() string {
	switch p {
	case inPosts:
		return postsName
	case betweenFrames:
		return "between frames"
	default:
		return p.phase().String()
	}
}

func placeNamed(name string) place {
	for p := range inPosts {
		if p.String() == name {
			return p
		}
	}
	return inPosts
}

func (p place) inFrame() bool { return p <= inPosts }

func (p place) phase() timeplugin.Phase {
	switch p {
	case inPosts, betweenFrames:
		return timeplugin.Input
	case onWorker:
		return timeplugin.Animate
	default:
		return timeplugin.Phase(p)
	}
}

// identity is what runs that add up have in common.
type identity struct {
	kind, text string
	place      place
}

// name is an identity with what the owner keeps for it. Other goroutines read only
// the identity.
type name struct {
	identity
	labels context.Context // for CPU profiles; nil until it is needed
	total  time.Duration   // while a culprit is being found
}

// nameCache makes each name once, so that recording allocates nothing.
type nameCache struct {
	names     map[identity]*name
	functions map[uintptr]string
}

func newNameCache() nameCache {
	return nameCache{names: make(map[identity]*name), functions: make(map[uintptr]string)}
}

func (c *nameCache) find(id identity) *name {
	n := c.names[id]
	if n == nil {
		n = &name{identity: id}
		c.names[id] = n
	}
	return n
}

func (c *nameCache) ofFunction(fn any) string {
	if fn == nil {
		return "(unnamed)"
	}
	pc := reflect.ValueOf(fn).Pointer()
	text, ok := c.functions[pc]
	if !ok {
		text = guard.FuncName(fn)
		c.functions[pc] = text
	}
	return text
}

package scope

import (
	"container/list"
	"fmt"
	"strings"
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Tree describes a scope, or one thing that a scope owns.
type Tree struct {
	// Kind is "scope", or a word such as "callback", "timer", "animation" or "deferred".
	Kind string
	// Name is the name that it was given, or else that of its function.
	Name string
	// Detail says more, such as "paused", or when a timer is due on its scope's clock.
	Detail string
	// Owns is what a scope owns, and then its children.
	Owns []Tree
}

// Tree describes s with all that it owns, for a person who looks for a leak. It
// allocates, so it is not for every frame. Owner only.
func (s *Scope) Tree() Tree {
	t := Tree{Kind: "scope", Name: s.name, Detail: s.describeClock()}
	t.Owns = appendOwned(t.Owns, &s.owned)
	for _, e := range s.time.List() {
		t.Owns = append(t.Owns, Tree{Kind: e.Kind.String(), Name: e.Name, Detail: describeWait(e)})
	}
	t.Owns = appendOwned(t.Owns, &s.deferred)
	for child := s.children.Front(); child != nil; child = child.Next() {
		t.Owns = append(t.Owns, child.Value.(*Scope).Tree())
	}
	return t
}

// String gives a line for t, and an indented one for each thing below it.
func (t Tree) String() string {
	var text strings.Builder
	t.write(&text, "")
	return strings.TrimSuffix(text.String(), "\n")
}

func (t Tree) write(text *strings.Builder, indent string) {
	fmt.Fprintf(text, "%s%s %q", indent, t.Kind, t.Name)
	if t.Detail != "" {
		text.WriteString(" " + t.Detail)
	}
	text.WriteByte('\n')
	for _, below := range t.Owns {
		below.write(text, indent+"  ")
	}
}

func (s *Scope) describeClock() string {
	var facts []string
	switch {
	case s.closed:
		return "closed"
	case s.inherits || s.source == schedule.Game:
	case s.source == schedule.Manual:
		facts = append(facts, "manual")
	default:
		facts = append(facts, "real time")
	}
	if s.scale != 1 {
		facts = append(facts, fmt.Sprint("scale ", s.scale))
	}
	if s.paused {
		facts = append(facts, "paused")
	}
	return strings.Join(facts, ", ")
}

func describeWait(e schedule.Entry) string {
	wait := "in " + e.In.Round(time.Millisecond).String()
	if e.Timeline == schedule.Frames {
		wait = fmt.Sprint("frames to go: ", e.InFrames)
	}
	if e.Repeats != "" {
		return e.Repeats + ", " + wait
	}
	return wait
}

func appendOwned(trees []Tree, l *list.List) []Tree {
	for e := l.Front(); e != nil; e = e.Next() {
		switch o := e.Value.(owned); {
		case o.names != nil:
			for _, name := range o.names() {
				trees = append(trees, Tree{Kind: o.kind, Name: name})
			}
		case o.name == "" && o.fn != nil:
			trees = append(trees, Tree{Kind: o.kind, Name: timeplugin.NameOf(o.fn)})
		default:
			trees = append(trees, Tree{Kind: o.kind, Name: o.name})
		}
	}
	return trees
}

type door = seam.Door[seam.Scope]

// describer is a [seam.Scope].
type describer struct{ *Scope }

func (s describer) Describe(kind string, names func() []string) {
	if s.latest != nil && s.latest.Len() > 0 { // a closed scope has taken nothing
		last := s.latest.Back()
		o := last.Value.(owned)
		o.kind, o.names = kind, names
		last.Value = o
	}
}

package scope

import (
	"context"
	"errors"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// owned is something that a scope ends as it closes.
type owned struct {
	kind, name string
	fn         any // the user's function, whose name serves if name is empty
	end        func()
	names      func() []string // of the things that it stands for, if a plugin has said so
}

// own ends o when s closes, or at once if s is closed.
func (s *Scope) own(o owned) {
	if s.closed {
		o.end()
	} else {
		push(&s.owned, o)
	}
}

// ownUntilEnded is own for an open scope, and returns a function that ends o sooner.
func (s *Scope) ownUntilEnded(o owned) (end func()) {
	forget := push(&s.owned, o)
	return func() {
		forget()
		o.end()
	}
}

// takes reports whether s is open to a new callback, and panics if that is nil.
func (s *Scope) takes(call string, isNil bool) bool {
	if isNil {
		panic("tactus: " + call + " with a nil callback; pass a function")
	}
	return !s.closed
}

// NewLayer is the input plugin's NewLayer, and closes the layer with s. Owner only.
func (s *Scope) NewLayer(name string, options ...input.LayerOption) *input.Layer {
	layer := app.Require(s.plugin, input.Plugin).NewLayer(name, options...)
	s.own(owned{kind: "layer", name: name, end: layer.Close})
	return layer
}

// NewInbox is timeplugin.NewInbox, and closes the inbox with s. That drops the values
// that still wait, and makes Send fail. Owner only.
func NewInbox[T any](s *Scope, name string, limit int, receive func(T)) *timeplugin.Inbox[T] {
	inbox := timeplugin.NewInbox(s.plugin, name, limit, receive)
	s.own(owned{kind: "inbox", name: name, end: inbox.Close})
	return inbox
}

// Go is schedule.Go for as long as the context of s lasts. When s closes or Stop begins,
// fn's context ends and done is not called; a panic of fn still goes to OnError. In a
// closed scope it does nothing. Owner only.
func Go[T any](s *Scope, fn func(context.Context) (T, error), done func(T, error), options ...schedule.Option) (schedule.Job, error) {
	if s.closed {
		return schedule.Job{}, nil
	}
	var forget func()
	job, err := schedule.Go(s.scheduler, fn, func(value T, err error) {
		forget()
		_, panicked := errors.AsType[*app.PanicError](err)
		switch wanted := !s.closed && s.context.Err() == nil; {
		case wanted && done != nil:
			done(value, err)
		case panicked, wanted && !errors.Is(err, context.Canceled):
			s.plugin.Report(s.name+": "+timeplugin.NameOf(fn), err)
		}
	}, options...)
	if err == nil {
		forget = push(&s.owned, owned{kind: "job", fn: fn, end: func() { job.Cancel() }})
	}
	return job, err
}

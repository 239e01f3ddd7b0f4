package inspect

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/lifecycle"
)

const (
	pauseReason lifecycle.Reason = "inspector"

	maxOrders = 64
	maxScale  = 100
)

// order is something that the page has asked the owner to do.
type order struct {
	do   func() error
	done chan error
}

// serveOrder answers with what went wrong, in words for the page, or with "".
func (i *Inspector) serveOrder(w http.ResponseWriter, r *http.Request, query url.Values) {
	do, err := i.parseOrder(query)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), hangAfter)
	defer cancel()
	o := order{do, make(chan error, 1)}
	if err = i.orders.Send(o); err == nil {
		select {
		case err = <-o.done:
		case <-ctx.Done():
			err = errors.New("the loop has not answered yet, and will do this when it does")
		}
	}
	failure := ""
	if err != nil {
		failure = err.Error()
	}
	writeJSON(w, failure)
}

func (i *Inspector) carryOut(o order) {
	err := o.do()
	i.surveyor.endRest()
	o.done <- err
}

func (i *Inspector) parseOrder(query url.Values) (func() error, error) {
	plain := func(do func()) (func() error, error) { return func() error { do(); return nil }, nil }
	switch name := query.Get("do"); name {
	case "pause":
		return plain(func() { i.lifecycle.Push(pauseReason) })
	case "resume":
		return plain(func() { i.lifecycle.Pop(pauseReason) })
	case "step":
		return plain(func() {
			i.lifecycle.Push(pauseReason)
			i.loop.StepPaused()
		})
	case "scale":
		scale, err := strconv.ParseFloat(query.Get("to"), 64)
		if err != nil || !(scale >= 0 && scale <= maxScale) {
			return nil, fmt.Errorf("the scale must be a number from 0 to %d", maxScale)
		}
		return plain(func() { i.loop.SetScale(scale) })
	case "seek":
		step, err := strconv.ParseUint(query.Get("to"), 10, 64)
		if err != nil {
			return nil, errors.New("the step must be a whole number")
		}
		return i.withPast(query.Get("game"), func(past *seam.Past) error {
			err := past.Seek(step)
			if err == nil {
				i.loop.StepPaused() // so that a paused app draws it; the game itself is held
			}
			return err
		}), nil
	case "play":
		return i.withPast(query.Get("game"), func(past *seam.Past) error { past.Resume(); return nil }), nil
	default:
		return nil, fmt.Errorf("there is no order %q", name)
	}
}

func (i *Inspector) withPast(game string, do func(*seam.Past) error) func() error {
	return func() error {
		for _, g := range seam.Of(i.ctx).Games.List {
			if g.Name == game && g.Past != nil {
				return do(g.Past)
			}
		}
		return fmt.Errorf("no game %q has the rewind plugin", game)
	}
}

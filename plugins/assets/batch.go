package assets

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tactus/tactus/internal/guard"
)

// batch is one load. Workers only take items and send outcomes; the rest is the
// owner's, so a worker that was given up on can touch nothing.
type batch struct {
	items    []Item
	taken    atomic.Int64
	outcomes chan outcome // has room for all, so no worker waits
	notify   func()
	cancel   context.CancelFunc

	ended []bool
	errs  []error
	left  int
	done  func(error)
}

type outcome struct {
	index int
	store func()
	err   error
}

func (b *batch) err() error { return errors.Join(b.errs...) }

func (l *Loader) begin(ctx context.Context, items []Item, notify func()) *batch {
	n := len(items)
	ctx, cancel := context.WithCancel(ctx)
	b := &batch{
		items: slices.Clone(items), outcomes: make(chan outcome, n), notify: notify, cancel: cancel,
		ended: make([]bool, n), errs: make([]error, n), left: n,
	}
	if p := l.progress; p.Loaded+p.Failed == p.Total {
		l.progress = Progress{}
	}
	l.progress.Total += n
	for range min(n, l.cfg.MaxWorkers) {
		l.startNext(ctx, b)
	}
	return b
}

// startNext gives each item a goroutine of its own, which starts the next as it
// ends. So Stop can name a file that hangs, and a decoder's runtime.Goexit
// costs only its own item.
func (l *Loader) startNext(ctx context.Context, b *batch) {
	i := int(b.taken.Add(1)) - 1
	if i >= len(b.items) || ctx.Err() != nil {
		return
	}
	l.workers.Go(b.items[i].path, func() {
		o := outcome{index: i, err: errors.New("its decoder called runtime.Goexit")}
		defer func() {
			b.outcomes <- o
			b.notify()
			l.startNext(ctx, b)
		}()
		o.err = guard.Try(func() (err error) {
			o.store, err = b.items[i].load(ctx, l.cfg.FS, l.memory)
			return err
		})
	})
}

func (l *Loader) finishItem(b *batch, o outcome) {
	path := b.items[o.index].path
	b.ended[o.index] = true
	b.left--
	if o.err == nil {
		o.store()
		l.progress.Loaded++
	} else {
		b.errs[o.index] = fmt.Errorf("tactus: asset %q: %w", path, o.err)
		l.progress.Failed++
	}
	l.results.Emit(Result{Path: path, Err: o.err, Progress: l.progress})
}

// abandon takes what has arrived, and fails the rest for the given reason.
func (l *Loader) abandon(b *batch, reason error) {
	for b.left > 0 && len(b.outcomes) > 0 {
		l.finishItem(b, <-b.outcomes)
	}
	for i, ended := range b.ended {
		if !ended {
			l.finishItem(b, outcome{index: i, err: reason})
		}
	}
}

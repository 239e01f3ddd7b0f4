package bubbletea

import (
	"context"
	"errors"
	"log"
	"log/slog"
	"os"
	"sync"

	"github.com/charmbracelet/x/term"

	"github.com/tactus/tactus/app"
)

const maxHeldEntries = 1000

// heldLog keeps the app's log off the screen from Start to Stop. A callback's panic
// would otherwise garble the view, and vanish with the alternate screen. It keeps
// the first entries, where the cause of trouble is, and counts the rest.
type heldLog struct {
	isOnScreen func() bool

	mu      sync.Mutex
	holding bool
	entries []func() error // each writes one
	dropped int
}

// logsToTerminal is false after tea.LogToFile or slog.SetDefault.
func logsToTerminal() bool {
	out, ok := log.Writer().(*os.File)
	return ok && term.IsTerminal(out.Fd())
}

func (h *heldLog) plugin() app.Plugin {
	return app.Define("bubbletea-log", func(c *app.Context) (struct{}, error) {
		c.OnStart(func(context.Context) error {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.holding = true
			return nil
		})
		c.OnStopping(func(context.Context) error {
			dropped, err := h.release()
			if dropped > 0 {
				c.Logger().Warn("more entries came than could be held; log to a file, as with tea.LogToFile", "dropped", dropped)
			}
			return err
		})
		return struct{}{}, nil
	})
}

func (h *heldLog) release() (dropped int, err error) {
	h.mu.Lock()
	entries, dropped := h.entries, h.dropped
	h.holding, h.entries, h.dropped = false, nil, 0
	h.mu.Unlock()
	for _, write := range entries {
		err = errors.Join(err, write())
	}
	return dropped, err
}

// hold reports whether it has taken the entry.
func (h *heldLog) hold(write func() error) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case !h.holding || !h.isOnScreen():
		return false
	case len(h.entries) < maxHeldEntries:
		h.entries = append(h.entries, write)
	default:
		h.dropped++
	}
	return true
}

// holdingHandler offers each record to a heldLog before it writes it.
type holdingHandler struct {
	slog.Handler

	held *heldLog
}

func (h holdingHandler) Handle(ctx context.Context, record slog.Record) error {
	record = record.Clone()
	write := func() error { return h.Handler.Handle(ctx, record) }
	if h.held.hold(write) {
		return nil
	}
	return write()
}

func (h holdingHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return holdingHandler{h.Handler.WithAttrs(attrs), h.held}
}

func (h holdingHandler) WithGroup(name string) slog.Handler {
	return holdingHandler{h.Handler.WithGroup(name), h.held}
}

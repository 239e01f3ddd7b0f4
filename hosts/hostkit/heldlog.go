package hostkit

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"log/slog"
	"os"
	"sync"
)

const maxHeldEntries = 10_000

// HeldLog keeps log entries off a terminal from Hold to Release, where they would garble
// the picture and vanish with it. It keeps the first 10,000 entries, which show the
// cause of any trouble, and counts the rest. The zero value holds nothing.
type HeldLog struct {
	mu      sync.Mutex
	holding bool
	entries []func() error // each writes one entry
	dropped int
}

// Hold begins to keep entries back. Safe from any goroutine.
func (h *HeldLog) Hold() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.holding = true
}

// Release writes the entries that were held, and lets later ones through. It tells the
// standard logger how many were dropped. Safe from any goroutine.
func (h *HeldLog) Release() (err error) {
	h.mu.Lock()
	entries, dropped := h.entries, h.dropped
	h.holding, h.entries, h.dropped = false, nil, 0
	h.mu.Unlock()
	for _, write := range entries {
		err = errors.Join(err, write())
	}
	if dropped > 0 {
		log.Printf("tactus: %d more log entries came than the %d that can be held; log to a file instead", dropped, maxHeldEntries)
	}
	return err
}

// Writer returns a writer to w, each of whose writes is an entry. If w is not a terminal,
// nothing is held. Safe from any goroutine.
func (h *HeldLog) Writer(w io.Writer) io.Writer { return heldWriter{w, h} }

// Handler wraps slog's default handler. Entries are held only while the standard logger
// writes to a terminal, and so not after log.SetOutput to a file. Safe from any goroutine.
func (h *HeldLog) Handler(handler slog.Handler) slog.Handler { return heldHandler{handler, h} }

// offer calls write now, or keeps it for Release if it would write to a terminal.
func (h *HeldLog) offer(to io.Writer, write func() error) error {
	h.mu.Lock()
	if !h.holding || !isTerminal(to) {
		h.mu.Unlock()
		return write()
	}
	defer h.mu.Unlock()
	if len(h.entries) < maxHeldEntries {
		h.entries = append(h.entries, write)
	} else {
		h.dropped++
	}
	return nil
}

// isTerminal is true of the null device too, for which holding does no harm.
func isTerminal(w io.Writer) bool {
	file, ok := w.(interface{ Stat() (os.FileInfo, error) })
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

type heldWriter struct {
	to   io.Writer
	held *HeldLog
}

func (w heldWriter) Write(entry []byte) (int, error) {
	entry = bytes.Clone(entry)
	err := w.held.offer(w.to, func() error {
		_, err := w.to.Write(entry)
		return err
	})
	if err != nil {
		return 0, err
	}
	return len(entry), nil
}

type heldHandler struct {
	slog.Handler

	held *HeldLog
}

func (h heldHandler) Handle(ctx context.Context, record slog.Record) error {
	record = record.Clone()
	return h.held.offer(log.Writer(), func() error { return h.Handler.Handle(ctx, record) })
}

func (h heldHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return heldHandler{h.Handler.WithAttrs(attrs), h.held}
}

func (h heldHandler) WithGroup(name string) slog.Handler {
	return heldHandler{h.Handler.WithGroup(name), h.held}
}

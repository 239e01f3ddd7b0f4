package terminal

import (
	"bytes"
	"fmt"
	"log"
	"os"

	"golang.org/x/term"
)

// maxHeldLog bounds the log that is held in memory.
const maxHeldLog = 16 << 20

// heldLog keeps the start of a log, where the cause of trouble is, and counts
// the rest. The log package serialises the writes.
type heldLog struct {
	text    bytes.Buffer
	dropped int
}

func (h *heldLog) Write(entry []byte) (int, error) {
	if h.dropped > 0 || h.text.Len()+len(entry) > maxHeldLog {
		h.dropped++
		return len(entry), nil
	}
	return h.text.Write(entry)
}

func (h *heldLog) String() string {
	if h.dropped == 0 {
		return h.text.String()
	}
	return fmt.Sprintf("%stactus: %d more log entries did not fit in %d MiB; log to a file instead\n", &h.text, h.dropped, maxHeldLog>>20)
}

// holdLog holds the standard logger's output, and with it that of slog's default
// logger, if it goes to a terminal. It is for where descriptors cannot be held.
func holdLog() (release func() error) {
	out, ok := log.Writer().(*os.File)
	if !ok || !term.IsTerminal(int(out.Fd())) {
		return func() error { return nil }
	}
	held := new(heldLog)
	log.SetOutput(held)
	return func() error {
		log.SetOutput(out)
		_, err := fmt.Fprint(out, held)
		return err
	}
}

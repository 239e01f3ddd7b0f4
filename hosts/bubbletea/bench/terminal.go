//go:build unix

package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const columns, rows = 120, 36

// screen is what the viewer showed from some time on.
type screen struct {
	at     time.Time
	frame  int
	filter string
	count  string // of the matches
}

// output is what one read from the viewer gave.
type output struct {
	at    time.Time
	bytes []byte
}

// terminal runs the viewer, and notes each change of its top two rows. Output is
// only timed as it comes, and emulated later, so that emulating delays no read.
type terminal struct {
	pty      *os.File
	emulator *vt.Emulator
	screens  []screen

	mu      sync.Mutex
	pending []output
}

// withViewer calls measure once a new viewer has come to rest.
func withViewer(program string, args []string, measure func(*terminal) error) error {
	viewer := exec.Command(program, args...)
	viewer.Env = append(viewer.Environ(), "TERM=xterm-256color", "COLORTERM=truecolor")
	file, err := pty.StartWithSize(viewer, &pty.Winsize{Cols: columns, Rows: rows})
	if err != nil {
		return err
	}
	defer file.Close()
	t := &terminal{pty: file, emulator: vt.NewEmulator(columns, rows), screens: []screen{{}}}
	go t.read()
	go func() { _, _ = io.Copy(file, t.emulator) }() // its answers to the viewer's queries

	if _, err = t.await(func(s screen) bool { return s.frame > 0 }); err == nil {
		time.Sleep(2 * time.Second) // for the first toast to fade
		err = measure(t)
	}
	t.press("\x03")
	return errors.Join(err, viewer.Wait())
}

// press leaves a failure to show when the viewer is waited for.
func (t *terminal) press(key string) { _, _ = io.WriteString(t.pty, key) }

func (t *terminal) read() {
	for buffer := make([]byte, 1<<16); ; {
		n, err := t.pty.Read(buffer)
		if err != nil {
			return
		}
		read := output{time.Now(), bytes.Clone(buffer[:n])}
		t.mu.Lock()
		t.pending = append(t.pending, read)
		t.mu.Unlock()
	}
}

var frameNumber = regexp.MustCompile(`frame (\d+)`)

// history returns the screens so far.
func (t *terminal) history() []screen {
	t.mu.Lock()
	pending := t.pending
	t.pending = nil
	t.mu.Unlock()

	for _, read := range pending {
		// One read can hold two frames, so look at the screen before each escape sequence.
		for piece := range bytes.SplitAfterSeq(read.bytes, []byte{'\x1b'}) {
			_, _ = t.emulator.Write(piece)
			last := t.screens[len(t.screens)-1]
			s := screen{at: read.at, frame: last.frame, filter: t.text(1, 0, 32), count: t.text(1, columns-20, columns)}
			if found := frameNumber.FindStringSubmatch(t.text(0, columns-13, columns)); found != nil {
				s.frame, _ = strconv.Atoi(found[1])
			}
			if s.frame != last.frame || s.filter != last.filter || s.count != last.count {
				t.screens = append(t.screens, s)
			}
		}
	}
	return t.screens
}

func (t *terminal) text(row, from, to int) string {
	var text strings.Builder
	for column := from; column < to; column++ {
		text.WriteString(t.emulator.CellAt(column, row).Content)
	}
	return text.String()
}

// await returns when the first screen that matches was shown.
func (t *terminal) await(matches func(screen) bool) (time.Time, error) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		screens := t.history()
		if i := slices.IndexFunc(screens, matches); i >= 0 {
			return screens[i].at, nil
		}
	}
	return time.Time{}, errors.New("the viewer did not show what was expected within a minute")
}

// framesSeen returns the frame numbers that were shown, each once and in order.
func (t *terminal) framesSeen() (numbers []int) {
	for _, s := range t.history() {
		numbers = append(numbers, s.frame)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

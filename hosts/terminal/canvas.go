package terminal

import (
	"strings"
	"sync"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

// The size of a cell in window pixels, as the input plugin is told it.
const (
	CellWidth  = 8
	CellHeight = 16
)

// Canvas is the terminal's cells. What is drawn appears when the frame ends, and
// stays until it is drawn over. The zero value is ready for [Options]; outside
// [Run] it has no cells.
type Canvas struct {
	mu      sync.Mutex // the terminal can be given back in the middle of a frame
	screen  tcell.Screen
	changed *timeplugin.Signal
}

// Size returns how many cells there are. Owner only.
func (c *Canvas) Size() (columns, rows int) {
	c.use(func() { columns, rows = c.screen.Size() })
	return columns, rows
}

// Clear makes every cell a blank of the given style. Owner only.
func (c *Canvas) Clear(style tcell.Style) {
	c.use(func() {
		c.screen.Fill(' ', style)
		c.changed.Raise()
	})
}

// Text writes one line from a cell to the right, and returns how many columns
// wide it is. What lies off the screen is clipped. A control character, a
// newline included, shows as U+FFFD, so no escape sequence takes effect. Owner only.
func (c *Canvas) Text(column, row int, text string, style tcell.Style) (width int) {
	c.use(func() {
		for rest, state := strings.Map(harmless, text), -1; rest != ""; {
			var cluster string
			var cells int
			if cluster, rest, cells, state = uniseg.FirstGraphemeClusterInString(rest, state); cells > 0 {
				c.screen.Put(column+width, row, cluster, style)
				width += cells
			}
		}
		c.changed.Raise()
	})
	return width
}

// harmless replaces what a terminal would obey instead of showing. tcell passes
// such characters on.
func harmless(r rune) rune {
	if unicode.IsControl(r) || (r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)) {
		return unicode.ReplacementChar
	}
	return r
}

// use calls fn if the canvas is connected.
func (c *Canvas) use(fn func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.screen != nil {
		fn()
	}
}

func (c *Canvas) connect(screen tcell.Screen, loop *timeplugin.Loop) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A signal is handled after the last render callback, whenever that was added.
	c.screen, c.changed = screen, loop.NewSignal("terminal.show", func() { c.use(screen.Show) })
}

func (c *Canvas) disconnect() { c.use(func() { c.screen = nil }) }

//go:build js && wasm

package browser

import (
	"fmt"
	"syscall/js"

	"github.com/tactus/tactus/plugins/game"
)

// The most rows in a table, and characters in a cell.
const maxRows, maxCell = 64, 200

// addPart appends a div of the given classes to parent.
func addPart(parent js.Value, classes string) js.Value {
	part := add(parent, "div", "")
	part.Set("className", classes)
	return part
}

// table shows names and values. They only ever go into textContent, where no
// markup takes effect.
type table struct {
	element js.Value
	cells   []cell // two to a row
}

type cell struct {
	element js.Value
	text    string
}

func (t *table) show(rows []game.Reading) {
	rows = rows[:min(len(rows), maxRows)]
	if len(t.cells) != 2*len(rows) {
		t.resize(len(rows))
	}
	for i, row := range rows {
		t.cells[2*i].set(row.Name)
		t.cells[2*i+1].set(row.Value)
	}
}

func (t *table) resize(rows int) {
	t.element.Call("replaceChildren")
	t.cells = t.cells[:0]
	for range 2 * rows {
		t.cells = append(t.cells, cell{element: add(t.element, "div", "")})
	}
}

func (c *cell) set(text string) {
	if text != c.text {
		c.text = text
		c.element.Set("textContent", fmt.Sprintf("%.*s", maxCell, text))
	}
}

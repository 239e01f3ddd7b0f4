package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tactus/tactus/plugins/input"
)

// maxClosedLayers is how many closed layers a saved game can still open again.
const maxClosedLayers = 256

// layers knows the input layers that a game has opened by ids that a saved game can hold.
type layers struct {
	input inputHooks
	known []knownLayer // oldest first
	count int
	first string // the ids of those that Initialize left open
}

type knownLayer struct {
	*input.Layer
	id string
	// standing marks a layer that Initialize opened and that is not modal. It is part
	// of the game's controls rather than of a screen, so any saved game may rely on it.
	standing bool
}

// note takes in the layers that the last step, or Initialize, opened.
func (ls *layers) note(byInitialize bool) {
	for _, l := range ls.input.Opened() {
		ls.count++
		name, modal := ls.input.Describe(l)
		ls.known = append(ls.known, knownLayer{l, fmt.Sprintf("[%d %q]", ls.count, name), byInitialize && !modal})
		if len(ls.known) > maxClosedLayers {
			ls.forgetOldestClosed()
		}
	}
}

func (ls *layers) forgetOldestClosed() {
	if open := ls.input.Layers(nil); len(ls.known)-len(open) > maxClosedLayers {
		i := slices.IndexFunc(ls.known, func(k knownLayer) bool { return !slices.Contains(open, k.Layer) })
		ls.known = slices.Delete(ls.known, i, i+1)
	}
}

// save returns the ids of the open layers.
func (ls *layers) save() string {
	var ids strings.Builder
	open := ls.input.Layers(nil)
	for _, k := range ls.known {
		if slices.Contains(open, k.Layer) {
			ids.WriteString(k.id)
		}
	}
	return ids.String()
}

func (ls *layers) restore(ids string) {
	var wanted []*input.Layer
	open := ls.input.Layers(nil)
	for _, k := range ls.known {
		if strings.Contains(ids, k.id) || ids == "" && k.standing && slices.Contains(open, k.Layer) {
			wanted = append(wanted, k.Layer)
		}
	}
	ls.input.SetLayers(wanted)
}

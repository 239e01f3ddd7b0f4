package callbacks

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/testkit"
)

func TestAListMatchesAPlainSliceUnderAnyEdits(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		var list List[int]
		var live, called []int
		var removers []func()
		var edit func()
		var owed []int // in the call under way
		edit = func() {
			if id := len(removers); id == 0 || rapid.Bool().Draw(t, "add") {
				live = append(live, id)
				removers = append(removers, Add(&list, Spec{}, func(int) {
					assert.Equal(t, owed[0], id)
					owed, called = owed[1:], append(called, id)
					if len(removers) < 200 {
						edit()
					}
					if id%3 == 0 {
						panic("boom")
					}
				}))
				return
			}
			id := rapid.IntRange(0, len(removers)-1).Draw(t, "remove")
			removers[id]()
			isID := func(other int) bool { return other == id }
			live, owed = slices.DeleteFunc(live, isID), slices.DeleteFunc(owed, isID)
		}
		for range 10 {
			edit()
			edit()
			owed, called = slices.Clone(live), nil
			failures := 0
			Hold(&list)
			Call(&list, 0, func(string, error) { failures++ })
			Release(&list)
			assert.Empty(t, owed)
			assert.Len(t, slices.DeleteFunc(called, func(id int) bool { return id%3 != 0 }), failures)
			assert.Equal(t, len(live), list.Len())
		}
	})
}

func TestRemovedCallbacksDoNotPileUp(t *testing.T) {
	var list List[int]
	Add(&list, Spec{Name: "kept"}, func(int) {})
	for range 100_000 {
		Add(&list, Spec{}, func(int) {})()
	}
	assert.Less(t, len(list.funcs), 4)
}

func TestCallAllGoesOnAfterAPanicAnywhere(t *testing.T) {
	lists := make([]List[int], 4)
	var ran, failed []string
	for i, names := range [][]string{{"a", "b!"}, {}, {"c!", "d!", "e"}, {"f!"}} {
		for _, name := range names {
			Add(&lists[i], Spec{Name: name}, func(int) {
				if ran = append(ran, name); len(name) > 1 {
					panic("boom")
				}
			})
		}
		Hold(&lists[i])
	}
	CallAll(lists, new(int), func(name string, _ error) { failed = append(failed, name) })
	assert.Equal(t, []string{"a", "b!", "c!", "d!", "e", "f!"}, ran)
	assert.Equal(t, []string{"b!", "c!", "d!", "f!"}, failed)
}

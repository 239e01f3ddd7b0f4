package anim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
)

func shown(list *anim.Presence[string]) string {
	var items []string
	for _, item := range list.Items() {
		items = append(items, fmt.Sprintf("%s %v %.1f", item.Key, item.State, item.Share))
	}
	return strings.Join(items, ", ")
}

func TestAnItemStaysInItsPlaceUntilItsExitHasPlayed(t *testing.T) {
	r := start(t)
	list := anim.NewPresence(r.animator, r.root, 100*ms, motion.Linear, "a", "b", "c")
	list.Set([]string{"b", "d"})
	r.steps(3)
	assert.Equal(t, "a leaving 0.7, b present 1.0, c leaving 0.7, d entering 0.3", shown(list))
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		list.Set([]string{"b", "d"})
		list.Items()
	}))
	r.steps(7)
	assert.Equal(t, "b present 1.0, d present 1.0", shown(list))
}

func TestAnItemThatReturnsTurnsRoundFromWhereItIs(t *testing.T) {
	r := start(t)
	list := anim.NewPresence(r.animator, r.root, 100*ms, motion.EaseOut, "a")
	list.Set(nil)
	r.steps(4)
	share := list.Items()[0].Share
	list.Set([]string{"a"})
	assert.Equal(t, []anim.Item[string]{{Key: "a", State: anim.Entering, Share: share}}, list.Items())
	r.steps(4)
	assert.Equal(t, "a present 1.0", shown(list))
}

func TestAPresenceUnderReducedMotionInAClosedScopeAndWithAKeyTwice(t *testing.T) {
	r := start(t)
	s := r.root.New("list")
	list := anim.NewPresence(r.animator, s, 100*ms, motion.Linear, "a")
	r.animator.SetReducedMotion(true)
	list.Set([]string{"b"})
	r.steps(1)
	assert.Equal(t, "b present 1.0", shown(list))
	s.Close()
	list.Set([]string{"c", "c"})
	assert.Equal(t, "c present 1.0", shown(list))
	require.Len(t, r.failures, 1)
	require.ErrorContains(t, r.failures[0], "index 1 of a Presence is there twice")
	r.failures = nil
}

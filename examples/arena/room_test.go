package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/fixedstep"
)

func TestARoomsNameIgnoresCase(t *testing.T) {
	s := startStepped(t, "")
	seats := []*seat{s.seat("a", "Friday"), s.seat("b", "friday")}
	require.Len(t, s.arena.rooms, 1)
	assert.Equal(t, "Friday", s.arena.rooms[0].name)
	for _, seat := range seats {
		seat.close(left)
	}
	s.Frames(1)
	assert.Empty(t, s.arena.byName)
}

func TestTheRoomsUseTheCoresOfEitherKey(t *testing.T) {
	assert.Equal(t, fixedstep.AllCores, startStepped(t, "fixedstep: {cores: auto}").arena.pool.Cores)
	assert.Equal(t, 3, startStepped(t, "{fixedstep: {cores: auto}, arena: {cores: 3}}").arena.pool.Cores)
}

package main

import (
	"bytes"
	"context"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/arena/protocol"
	"github.com/tactus/tactus/examples/arena/world"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/tactustest"
)

// stepped is a server whose frames the test runs, and whose players are bare seats.
type stepped struct {
	*site
	*tactustest.App
	arena    *arena
	failures []error
}

func startStepped(t *testing.T, yaml string) *stepped {
	t.Helper()
	s := &stepped{site: newSite(t)}
	cfg := s.config(yaml)
	cfg.OnError = func(err error) { s.failures = append(s.failures, err) }
	t.Cleanup(func() { assert.Empty(t, s.failures) })
	s.App = tactustest.Start(t, cfg)
	s.arena = app.Require(s, arenaPlugin)
	return s
}

func (s *stepped) seat(name, room string) *seat {
	seat := newSeat(name)
	s.arena.join(seat, room)
	return seat
}

func (s *stepped) settle() {
	s.t.Helper()
	require.NoError(s.t, app.Require(s, schedule.Plugin).Settle(s.t.Context()))
}

// snapshots empties a seat's outbox, and returns the snapshots that were in it.
func (s *stepped) snapshots(seat *seat) (shots []protocol.Snapshot) {
	s.t.Helper()
	for len(seat.outbox) > 0 {
		if message := <-seat.outbox; bytes.Contains(message, []byte(`"snapshot"`)) {
			shots = append(shots, decode[protocol.Snapshot](s.t, message))
		}
	}
	return shots
}

func TestASecondHas60Steps25ForceStepsAnd20Snapshots(t *testing.T) {
	s := startStepped(t, "")
	steps := map[string]int{}
	app.Require(s, fixedstep.Plugin).Measure(func(m fixedstep.Measurement) { steps[m.Name] += m.Batch.Steps })
	seat := s.seat("ada", "")
	s.Frames(60)
	assert.Equal(t, 60, steps["rooms"])
	assert.Equal(t, 25, steps["forces"])
	assert.Len(t, s.snapshots(seat), 20)
}

func TestRoomsTakeTurnsToSend(t *testing.T) {
	s := startStepped(t, "arena: {roomSize: 1}")
	seats := []*seat{s.seat("a", ""), s.seat("b", ""), s.seat("c", "")}
	for range 6 {
		s.Frames(1)
		assert.Equal(t, 1, len(s.snapshots(seats[0]))+len(s.snapshots(seats[1]))+len(s.snapshots(seats[2])))
	}
}

func TestALateFrameSendsOneSnapshotAndLosesNoStep(t *testing.T) {
	s := startStepped(t, "")
	seat := s.seat("ada", "")
	s.Frame(200 * time.Millisecond)
	assert.Len(t, s.snapshots(seat), 1)
	s.Frames(1)
	assert.Equal(t, 13, s.arena.rooms[0].steps)
}

func TestAPlayerHearsOnlyOfThoseInSight(t *testing.T) {
	s := startStepped(t, "arena: {world: {sight: 300, gravity: 0, orbs: 0, bumpers: 0}}")
	me, near, far := s.seat("me", ""), s.seat("near", ""), s.seat("far", "")
	s.Frames(1)
	me.body.Pos, near.body.Pos, far.body.Pos = world.Vec{X: 100, Y: 100}, world.Vec{X: 390, Y: 100}, world.Vec{X: 100, Y: 420}
	s.Frames(3)
	shot := s.snapshots(me)[0]
	require.Len(t, shot.Bodies, 2)
	assert.Equal(t, []int{me.body.ID, near.body.ID}, []int{shot.Bodies[0][0], shot.Bodies[1][0]})
	assert.Len(t, shot.Scores, 3)
}

func TestADashBetweenTwoStepsIsNotLost(t *testing.T) {
	s := startStepped(t, "")
	seat := s.seat("ada", "")
	seat.inputs.add(protocol.Input{X: 1, Dash: true})
	seat.inputs.add(protocol.Input{X: 1})
	s.Frames(1)
	assert.True(t, seat.body.IsDashing())
}

func TestPublicRoomsFillUpAndNamedOnesStayApart(t *testing.T) {
	s := startStepped(t, "arena: {roomSize: 2}")
	for _, name := range []string{"a", "b", "c"} {
		s.seat(name, "")
	}
	s.seat("friend", "2") // the number of a public room with space
	s.seat("friend", "4")
	s.seat("d", "")
	s.seat("e", "")
	s.seat("f", "")
	s.seat("another", "5")
	sizes := map[roomKey]int{}
	for key, r := range s.arena.byName {
		sizes[key] = len(r.seats)
	}
	assert.Equal(t, map[roomKey]int{{"1", true}: 2, {"2", true}: 2, {"2", false}: 1, {"4", false}: 1, {"5", true}: 2, {"5", false}: 1}, sizes)
}

func TestANewPlayerIsNotPutInAPublicMatchThatIsNearlyOver(t *testing.T) {
	s := startStepped(t, "")
	s.seat("first", "")
	s.seat("host", "ours")
	for _, r := range s.arena.rooms {
		r.steps = r.lastStep - stepsIn(leastToPlay)
	}
	s.seat("in time", "")
	assert.Len(t, s.arena.rooms, 2)

	for _, r := range s.arena.rooms {
		r.steps = r.lastStep - stepsIn(6*time.Second)
	}
	s.seat("friend", "ours")
	assert.Len(t, s.arena.rooms, 2)
	late := s.seat("late", "")
	s.Frames(3)
	assert.Greater(t, s.snapshots(late)[0].LeftMs, 119_000)
}

func TestAnInputWaitsForItsStep(t *testing.T) {
	var q inputs
	q.add(protocol.Input{X: 1, Dash: true, Step: 12, SentMs: 700})
	assert.Zero(t, q.next(10).X)
	assert.Equal(t, []int64{700, 10}, []int64{q.sentMs, q.heardStep})
	assert.True(t, q.next(11).Dash)
	assert.False(t, q.next(12).Dash)

	for range 10 * maxWaiting {
		q.add(protocol.Input{X: 0.5, Step: 1 << 30})
	}
	assert.Len(t, q.waiting, maxWaiting)
	q.add(protocol.Input{X: -1})
	assert.InDelta(t, -1, q.next(13).X, 0)
	assert.Empty(t, q.waiting)
}

func TestAFullOutboxDropsOnlyItsPlayer(t *testing.T) {
	s := startStepped(t, "")
	slow, quick := s.seat("slow", ""), s.seat("quick", "")
	received := 0
	for range 4 {
		s.Frames(60)
		received += len(s.snapshots(quick))
	}
	assert.Equal(t, tooSlow, slow.closedFor())
	assert.Nil(t, quick.closedFor())
	assert.Equal(t, 80, received)
	assert.EqualValues(t, 1, s.arena.playerCount.Load())
}

func TestABusyFrameAllocatesNothing(t *testing.T) {
	s := startStepped(t, "")
	var seats []*seat
	for range 40 {
		seats = append(seats, s.seat("ada", ""))
	}
	frame := func() {
		s.Frames(1)
		for _, seat := range seats {
			for len(seat.outbox) > 0 {
				seat.recycle(<-seat.outbox)
			}
		}
	}
	for range 120 {
		frame()
	}
	assert.Zero(t, testing.AllocsPerRun(300, frame))
}

func TestAMatchEndsOnItsLastStepAndIsSaved(t *testing.T) {
	s := startStepped(t, "arena: {matchLength: 1s, world: {orbs: 0}}")
	stays, leaves := s.seat("stays", "duel"), s.seat("leaves", "duel")
	s.Frames(30)
	leaves.body.Score = 2
	leaves.close(left)
	s.Frames(29)
	assert.Nil(t, stays.closedFor())
	s.Frame(100 * time.Millisecond)
	assert.Equal(t, matchOver, stays.closedFor())
	assert.Empty(t, s.arena.byName)

	s.settle()
	require.Len(t, s.saved(), 1)
	result := s.saved()[0]
	assert.Equal(t, []string{"duel", "finished"}, []string{result.Room, result.Outcome})
	assert.Equal(t, []protocol.Score{{Name: "leaves", Score: 2, Left: true}, {Name: "stays"}}, result.Scores)
}

// abandon plays a match that its one player leaves at once.
func (s *stepped) abandon(room string) {
	seat := s.seat("ada", room)
	s.Frames(1)
	seat.close(left)
	s.Frames(1)
	s.settle()
}

// breakDisk puts a folder where the results file was, until mend.
func (s *stepped) breakDisk() (mend func()) {
	require.NoError(s.t, os.Remove(s.results))
	require.NoError(s.t, os.Mkdir(s.results, 0o700))
	return func() { require.NoError(s.t, os.Remove(s.results)) }
}

func TestAFailedSaveIsTriedAgain(t *testing.T) {
	s := startStepped(t, "")
	mend := s.breakDisk()
	s.abandon("first")
	s.abandon("second")
	require.Len(t, s.failures, 1)
	assert.ErrorContains(t, s.failures[0], "save results")
	s.failures = nil

	mend()
	s.Advance(retryAfter)
	s.settle()
	saved := s.saved()
	require.Len(t, saved, 2)
	assert.Equal(t, []string{"first", "second", "abandoned"}, []string{saved[0].Room, saved[1].Room, saved[1].Outcome})
}

func TestWhatStopCannotSaveGoesToTheLog(t *testing.T) {
	s := startStepped(t, "")
	s.breakDisk()
	s.seat("ada", "")
	s.Frames(1)
	assert.ErrorContains(t, s.Stop(context.Background()), s.results)
	assert.Regexp(t, `result not saved.*interrupted.*ada`, s.log.String())
}

func TestFullResultsFilesAreMovedAsideAndNoneIsDeleted(t *testing.T) {
	s := startStepped(t, "results: {maxBytes: 1024}")
	const earlier = `{"type":"result","room":"0","started":"2026-01-02T03:04:05Z","ended":"2026-01-02T03:06:05Z","outcome":"finished","scores":[{"name":"ada","score":3,"left":true}]}`
	file := s.results
	require.NoError(t, os.WriteFile(file+".1", []byte(earlier+"\n"), 0o600))
	want := []string{"0"}
	for n := 1; n <= 24; n++ {
		s.abandon("")
		want = append(want, strconv.Itoa(n))
	}
	var rooms []string
	for _, suffix := range []string{".1", ".2", ".3", ".4", ""} {
		s.results = file + suffix
		for _, result := range s.saved() {
			rooms = append(rooms, result.Room)
		}
	}
	assert.Equal(t, want, rooms)
}

func TestADrainRefusesJoinsThatWereOnTheirWay(t *testing.T) {
	s := startStepped(t, "arena: {matchLength: 1s}")
	s.seat("early", "")
	s.arena.drain()
	assert.Equal(t, stopping, s.seat("late", "").closedFor())

	isDrained := func() bool {
		select {
		case <-s.arena.drained:
			return true
		default:
			return false
		}
	}
	s.Frames(59)
	assert.False(t, isDrained())
	s.Frames(1)
	assert.True(t, isDrained())
}

func TestTheCronJobReports(t *testing.T) {
	s := startStepped(t, `report: {cron: "5 12 * * *"}`)
	s.seat("ada", "")
	s.Wall.Advance(4 * time.Minute)
	s.Frames(1)
	s.settle()
	assert.NotContains(t, s.log.String(), "msg=report")

	s.Wall.Advance(time.Minute)
	s.Frames(1)
	s.settle()
	assert.Contains(t, s.log.String(), "msg=report plugin=report rooms=1 players=1")
}

func TestABudgetAllowsABurstAndThenItsRate(t *testing.T) {
	b, now := budget{perSecond: 10}, time.Now()
	for range 20 {
		require.True(t, b.spend(now))
	}
	for range 100 {
		now = now.Add(100 * time.Millisecond)
		require.True(t, b.spend(now))
	}
	assert.False(t, b.spend(now))
}

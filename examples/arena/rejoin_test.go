package main

import (
	"bytes"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/examples/arena/protocol"
)

// seatWithToken seats a player who may come back, and runs the step that admits them.
func (s *stepped) seatWithToken(name, room string) (seat *seat, token string) {
	s.t.Helper()
	seat = newSeat(name)
	seat.secret = name + "'s secret"
	s.arena.join(seat, room)
	s.Frames(1)
	return seat, received[protocol.Ticket](s.t, seat, "ticket").Token
}

func (s *stepped) rejoin(token string) *seat {
	seat := newSeat("another name")
	s.arena.rejoin(seat, token)
	s.Frames(1)
	return seat
}

// received skips to a message of the given type in a seat's outbox.
func received[T any](t *testing.T, s *seat, kind string) T {
	t.Helper()
	for {
		require.NotEmpty(t, s.outbox, "no %s was sent", kind)
		if message := <-s.outbox; bytes.HasPrefix(message, []byte(`{"type":"`+kind+`"`)) {
			return decode[T](t, message)
		}
	}
}

func TestAPlayerWhoComesBackHasTheSameSeatAndOneEntry(t *testing.T) {
	s := startStepped(t, "arena: {matchLength: 2s, roomSize: 2, world: {orbs: 0}}")
	rival := s.seat("rival", "duel")
	first, token := s.seatWithToken("ada", "duel")
	first.body.Score = 7
	first.close(lost)
	s.Frames(30)
	shots := s.snapshots(rival)
	assert.Len(t, shots[len(shots)-1].Scores, 1, "a player who is away is no ghost")
	assert.Equal(t, roomFull, s.seat("stranger", "duel").closedFor())

	second := s.rejoin(token)
	assert.Equal(t, first.body.ID, received[protocol.Welcome](t, second, "welcome").You)
	third := s.rejoin(token) // before the second is known to be lost
	assert.Equal(t, replaced, second.closedFor())
	s.Frames(90)
	assert.Contains(t, s.snapshots(third)[0].Scores, [2]int{first.body.ID, 7})

	s.settle()
	require.Len(t, s.saved(), 1)
	assert.Equal(t, []protocol.Score{{Name: "ada", Score: 7}, {Name: "rival"}}, s.saved()[0].Scores)
}

func TestASeatIsKeptOnlyForTheGracePeriod(t *testing.T) {
	s := startStepped(t, "arena: {rejoinGrace: 1s, world: {orbs: 0}}")
	seat, token := s.seatWithToken("ada", "")
	seat.close(tooSlow)
	s.Frames(60)
	assert.Len(t, s.arena.rooms, 1)
	s.Frames(1)
	assert.Equal(t, seatGone, s.rejoin(token).closedFor())
	s.settle()
	require.Len(t, s.saved(), 1)
	assert.Equal(t, []protocol.Score{{Name: "ada", Left: true}}, s.saved()[0].Scores)
}

func TestAPlayerWhoMissesTheEndGetsTheResultOnReturn(t *testing.T) {
	s := startStepped(t, "arena: {matchLength: 1s, world: {orbs: 0}}")
	away, awayToken := s.seatWithToken("ada", "")
	_, unnoticedToken := s.seatWithToken("bob", "")
	gone, goneToken := s.seatWithToken("cy", "")
	away.body.Score = 5
	away.close(lost)
	gone.close(left)
	s.Frames(60)
	s.settle()
	assert.Equal(t, []protocol.Score{{Name: "ada", Score: 5}, {Name: "bob"}, {Name: "cy", Left: true}}, s.saved()[0].Scores)

	s.Wall.Advance(20 * time.Second)
	s.Frames(1)
	for _, token := range []string{awayToken, unnoticedToken} {
		back := s.rejoin(token)
		assert.Equal(t, s.saved()[0], received[protocol.Result](t, back, "result"))
		assert.Equal(t, matchOver, back.closedFor())
	}
	assert.Equal(t, seatGone, s.rejoin(goneToken).closedFor())

	s.Wall.Advance(noticeTime + time.Second)
	s.Frames(1)
	assert.Equal(t, seatGone, s.rejoin(awayToken).closedFor())
	assert.Empty(t, s.arena.endings.bySecret)
}

func TestTheOthersAreToldWhoIsAway(t *testing.T) {
	s := startStepped(t, "arena: {rejoinGrace: 1s, world: {orbs: 0}}")
	rival := s.seat("rival", "")
	ada, token := s.seatWithToken("ada", "")
	ada.body.Score = 4
	awayAfter := func(change func(), frames int) map[int]protocol.Score {
		s.Frames(3)
		s.snapshots(rival)
		change()
		s.Frames(frames)
		return received[protocol.Roster](t, rival, "roster").Away
	}
	marked := map[int]protocol.Score{ada.body.ID: {Name: "ada", Score: 4}}
	assert.Equal(t, marked, awayAfter(func() { ada.close(lost) }, 3))
	assert.Empty(t, awayAfter(func() { ada = s.rejoin(token) }, 3))
	assert.Equal(t, marked, awayAfter(func() { ada.close(lost) }, 3))
	assert.Empty(t, awayAfter(func() {}, 60))
}

func TestOnlyTheRightTokenGetsASeatThatWasNotGivenUp(t *testing.T) {
	s := startStepped(t, "")
	tokenless := s.seat("guest", "duel")
	ada, token := s.seatWithToken("ada", "duel")
	for _, wrong := range []string{"duel", "duel.", "duel.guess", token + "x", "other." + ada.secret} {
		assert.Equal(t, seatGone, s.rejoin(wrong).closedFor(), wrong)
	}
	assert.Nil(t, tokenless.closedFor())
	assert.Nil(t, ada.closedFor())

	ada.close(left)
	assert.Equal(t, seatGone, s.rejoin(token).closedFor())
}

func TestAGoodbyeFreesTheSeatAndALostConnectionKeepsIt(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "")
	ticket := func(p *player) string { return decode[protocol.Ticket](t, p.next("ticket")).Token }
	first, other := s.join("name=ada&token=new"), s.join("token=new")
	token := ticket(first)
	assert.Regexp(t, `^1\.[A-Z2-7]{26,}$`, token)
	assert.NotEqual(t, token, ticket(other))

	require.NoError(t, first.conn.CloseNow())
	s.awaitLog("reason=lost player=ada")
	rejoin := func() *player {
		p, _ := s.dial("", http.Header{"Sec-WebSocket-Protocol": {"token." + token}})
		return p
	}
	second := rejoin()
	second.welcome = decode[protocol.Welcome](t, second.next("welcome"))
	assert.Equal(t, first.welcome, second.welcome)
	second.requirePlaying()

	_, status := s.dial("token="+url.QueryEscape(token), nil)
	assert.Equal(t, http.StatusBadRequest, status, "proxies log a URL")
	second.requirePlaying()

	third := rejoin()
	second.requireClosedFor(replaced)

	require.NoError(t, third.conn.Close(websocket.StatusNormalClosure, ""))
	s.awaitLog("reason=left")
	rejoin().requireClosedFor(seatGone)
	assert.NotContains(t, s.log.String(), token)
}

func TestADrainShowsTheTimeThatIsReallyLeft(t *testing.T) {
	s := startStepped(t, "")
	early := s.seat("early", "a")
	s.Frames(1)
	s.arena.rooms[0].lastStep = 601
	late, token := s.seatWithToken("late", "b")
	s.arena.announceShutdown(25 * time.Second)
	assert.False(t, received[protocol.Shutdown](t, early, "shutdown").Early)
	assert.True(t, received[protocol.Shutdown](t, late, "shutdown").Early)

	s.Frames(60)
	assert.InDelta(t, 9000, s.snapshots(early)[19].LeftMs, 60)
	assert.InDelta(t, 24_000, s.snapshots(late)[19].LeftMs, 60)
	assert.True(t, received[protocol.Shutdown](t, s.rejoin(token), "shutdown").Early)
}

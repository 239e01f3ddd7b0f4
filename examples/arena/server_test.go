package main

import (
	"context"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/arena/protocol"
)

func TestAPlayerFliesInTheWorldOfTheConfigFile(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "arena: {world: {width: 600, height: 500, gravity: -90, cellSize: 64, orbs: 0, bumpers: 0}}")
	p := s.join("name=ada&room=blue")
	assert.Equal(t, protocol.Welcome{
		Type: "welcome", Room: "blue", You: 1, Width: 600, Height: 500, Gravity: -90, CellSize: 64, Sight: 700, InputRate: 60,
	}, p.welcome)

	p.say(`{"x":1,"y":1}`)
	for me := [6]int{}; me[2] < 570 || me[3] < 470; { // until it is in the corner
		me = p.snapshot().Bodies[0]
	}
}

func TestOnlyPublicRoomsAreListed(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "arena: {world: {orbs: 0}}")
	s.join("name=ada")
	s.join("name=bob&room=secret")
	_, body := s.get("/api/rooms")
	rooms := decode[struct{ Rooms []roomState }](t, []byte(body)).Rooms
	require.Len(t, rooms, 1)
	assert.Equal(t, []protocol.Score{{Name: "ada"}}, rooms[0].Players)
	assert.Positive(t, rooms[0].Step)
}

func TestPlayersHearWhoComesAndGoes(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "")
	ada := s.join("name=ada")
	roster := func() map[int]string { return decode[protocol.Roster](t, ada.next("roster")).Names }
	assert.Len(t, roster(), 1)
	guest := s.join("")
	assert.Equal(t, map[int]string{ada.welcome.You: "ada", guest.welcome.You: "guest"}, roster())
	require.NoError(t, guest.conn.CloseNow())
	assert.Len(t, roster(), 1)
}

func TestBadMessagesCloseOnlyTheirConnection(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		send func(*player)
		want *reason
	}{
		"one byte over": {func(p *player) { p.say("{}" + strings.Repeat(" ", protocol.MaxInputBytes-1)) }, tooBig},
		"a megabyte":    {func(p *player) { p.say(strings.Repeat("x", 1<<20)) }, tooBig},
		"not JSON":      {func(p *player) { p.say("left!") }, malformed},
		"empty":         {func(p *player) { p.say("") }, malformed},
		"out of range":  {func(p *player) { p.say(`{"x":50}`) }, malformed},
		"binary":        {func(p *player) { _ = p.conn.Write(p.ctx, websocket.MessageBinary, []byte("{}")) }, malformed},
		"too frequent": {func(p *player) {
			for range 1000 {
				_ = p.conn.Write(p.ctx, websocket.MessageText, []byte("{}"))
			}
		}, tooFrequent},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, _ := serve(t, "")
			good, bad := s.join("name=good"), s.join("name=bad")
			good.say("{}" + strings.Repeat(" ", protocol.MaxInputBytes-2))
			c.send(bad)
			bad.requireClosedFor(c.want)
			good.requirePlaying()
			s.awaitMetric(`arena_disconnects_total{reason="`+c.want.word+`"}`, 1)
		})
	}
}

func TestTooManyPingsCloseTheConnection(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "")
	p := s.join("")
	var pings sync.WaitGroup
	defer pings.Wait()
	for range 10 * maxControlRate {
		pings.Go(func() { _ = p.conn.Ping(p.ctx) })
	}
	p.requireClosedFor(tooFrequent)
}

func TestEveryReasonFitsInACloseFrame(t *testing.T) {
	for _, why := range allReasons {
		assert.LessOrEqual(t, len(why.text), 123, why.word)
	}
}

func TestTheOriginIsChecked(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, `server: {origins: ["*.friends.test"]}`)
	for origin, want := range map[string]int{
		"http://" + s.addr:          http.StatusSwitchingProtocols,
		"https://play.friends.test": http.StatusSwitchingProtocols,
		"https://strangers.test":    http.StatusForbidden,
		"null":                      http.StatusForbidden,
	} {
		_, status := s.dial("", http.Header{"Origin": {origin}})
		assert.Equal(t, want, status, origin)
	}
}

func TestRoomsAndSeatsHaveLimits(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "arena: {maxRooms: 1, roomSize: 1}")
	p := s.join("room=only")
	s.connect("room=only").requireClosedFor(roomFull)
	s.connect("room=another").requireClosedFor(serverFull)
	s.connect("").requireClosedFor(serverFull)
	p.requirePlaying()
}

func TestConnectionsHaveALimit(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "server: {maxConnections: 1}")
	first := s.join("")
	_, status := s.dial("", nil)
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Equal(t, http.StatusOK, s.status("/livez"))

	require.NoError(t, first.conn.CloseNow())
	s.await("the place to be free", func() bool {
		p, _ := s.dial("", nil)
		return p != nil
	})
}

func TestARefusedPostClosesItsConnection(t *testing.T) {
	t.Parallel()
	s, a := serve(t, "time: {maxPosts: 1}")
	hung, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	require.NoError(t, a.Time.Post(func() { close(hung); <-release }))
	<-hung
	require.NoError(t, a.Time.Post(func() {}))
	s.connect("").requireClosedFor(overloaded)
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "")
	const markup = `<img src=x> " level=ERROR`
	p := s.join("name=" + url.QueryEscape(markup))
	assert.Equal(t, markup, decode[protocol.Roster](t, p.next("roster")).Names[p.welcome.You])
	_, rooms := s.get("/api/rooms")
	assert.Contains(t, rooms, `\u003cimg`)
	require.NoError(t, p.conn.CloseNow())
	s.awaitLog(`player="<img src=x> \" level=ERROR"`)

	s.connect("name=" + url.QueryEscape("a\nforged \x1b[2J")).requireClosedFor(badName)
	s.connect("room=" + url.QueryEscape("forged\n")).requireClosedFor(badRoom)
	s.awaitLog("bad_name")
	s.awaitLog("bad_room")
	assert.NotContains(t, s.log.String(), "forged")
}

func TestThePageIsServedAndBuildsNoMarkup(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "")
	response, err := httpClient.Get("http://" + s.addr)
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Contains(t, response.Header.Get("Content-Type"), "text/html")
	assert.Contains(t, response.Header.Get("Content-Security-Policy"), "default-src 'self'")

	scripts, err := fs.Glob(webFiles, "web/*.js")
	require.NoError(t, err)
	require.NotEmpty(t, scripts)
	for _, script := range slices.DeleteFunc(scripts, func(name string) bool { return name == "web/"+loaderFile }) {
		status, text := s.get(strings.TrimPrefix(script, "web"))
		assert.Equal(t, http.StatusOK, status)
		assert.NotRegexp(t, `HTML|document\.write|eval\(`, text, script)
	}
}

func TestAClientThatStopsReadingIsDroppedAlone(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "server: {clientTimeout: 1500ms}")
	stalled, good := s.join("name=stalled"), s.join("name=good")
	for len(good.snapshot().Scores) == 2 {
		continue
	}
	good.requirePlaying()
	good.conn.CloseRead(good.ctx)
	s.awaitLog("reason=too_slow player=stalled")
	require.NoError(t, stalled.conn.CloseNow())
}

func TestAPanickingRoomClosesAlone(t *testing.T) {
	t.Parallel()
	s, a := serve(t, "arena: {cores: 2}")
	first, fine, last := s.join("room=first"), s.join("room=fine"), s.join("room=last")
	onLoop(t, a, func() {
		rooms := app.Require(a, arenaPlugin).byName
		rooms[roomKey{name: "first"}].world, rooms[roomKey{name: "last"}].world = nil, nil
	})
	first.requireClosedFor(roomFailed)
	last.requireClosedFor(roomFailed)
	fine.requirePlaying()
	s.join("room=first").requirePlaying()

	s.awaitMetric(`arena_matches_total{outcome="failed"}`, 2)
	s.awaitMetric("tactus_callback_failures_total", 2)
	assert.Regexp(t, `room last.*nil pointer`, s.log.String())
	s.await("both results", func() bool { return len(s.saved()) == 2 })
}

func TestAHungFrameIsNotAlive(t *testing.T) {
	t.Parallel()
	s, a := serve(t, "server: {maxFrameAge: 200ms}")
	s.awaitStatus("/readyz", http.StatusOK)

	hang, release := context.WithCancel(t.Context())
	defer release()
	require.NoError(t, a.Time.Post(func() { <-hang.Done() }))
	s.awaitStatus("/livez", http.StatusServiceUnavailable)
	s.awaitStatus("/readyz", http.StatusServiceUnavailable)
	s.awaitStatus("/api/rooms", http.StatusServiceUnavailable)
	assert.Equal(t, http.StatusOK, s.status("/metrics"))

	release()
	s.awaitStatus("/livez", http.StatusOK)
}

func TestAPauseIsAliveButNotReady(t *testing.T) {
	t.Parallel()
	s, a := serve(t, "server: {maxFrameAge: 200ms}")
	var frame uint64
	onLoop(t, a, func() {
		a.Lifecycle.Push("maintenance")
		frame = a.Time.Snapshot().Number
	})
	time.Sleep(600 * time.Millisecond) // the last frame is now too old to count
	s.awaitStatus("/livez", http.StatusOK)
	s.awaitStatus("/api/rooms", http.StatusOK)
	assert.Equal(t, http.StatusServiceUnavailable, s.status("/readyz"))
	assert.Equal(t, frame, a.Time.Snapshot().Number)

	a.Lifecycle.Pop("maintenance")
	s.awaitStatus("/readyz", http.StatusOK)
}

func TestMetricsShowTheGameAndNoTraceIsServed(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "")
	s.join("")
	for _, series := range []string{
		"arena_rooms", "arena_players", "go_goroutines",
		"tactus_frame_duration_seconds_count", "tactus_frame_lateness_seconds_count",
		`tactus_stepper_steps_total{tactus_stepper_name="rooms"}`,
		`tactus_stepper_steps_total{tactus_stepper_name="forces"}`,
	} {
		s.awaitMetric(series, 1)
	}
	s.awaitMetric(`tactus_stepper_lost_time_seconds_total{tactus_stepper_name="rooms"}`, 0)
	s.awaitMetric("tactus_post_queue_size", 0)
	assert.Equal(t, http.StatusNotFound, s.status("/debug/trace"))
}

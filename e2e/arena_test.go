package e2e

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestArena(t *testing.T) {
	fromSource := arenaRig{program: build(t, "examples/arena", ".")}
	rig := fromSource.deployed(t)
	rig.browser = startChromium(t, "", "")
	fromSource.browser = rig.browser
	t.Run("a reload keeps the seat and the score", fromSource.reload)
	t.Run("Back frees the seat", rig.back)
	t.Run("a right click lets keys go", rig.rightClick)
	t.Run("a drain shows a notice and the real time left", rig.drain)
	t.Run("a silent server is noticed", rig.silence)
	t.Run("a seat that is not kept ends in the lobby", rig.crash)
	t.Run("the ship answers at once on one machine", func(t *testing.T) { rig.latency(t, 0) })
	t.Run("the ship answers at once from far away", func(t *testing.T) { rig.latency(t, 100*time.Millisecond) })
	t.Run("a reload tries on through failed connections", rig.reloadOffline)
	t.Run("a tab that is opened again has its seat", rig.reopen)
	t.Run("a result that was missed is shown on return", rig.missedResult)
	t.Run("a phone's controls outlast a rejoin and a late tap", rig.thumbs)
	t.Run("rivals differ in colour", rig.colours)
	t.Run("an upright phone", func(t *testing.T) { rig.phone(t, 390, 720) })
	t.Run("a phone on its side", func(t *testing.T) { rig.phone(t, 667, 331) })
}

func (r arenaRig) reload(t *testing.T) {
	// The orbs lie so close that a player starts on some of them, wherever that is.
	s := r.start(t, "arena: {roomSize: 1, world: {width: 400, height: 400, gravity: 0, orbs: 500, bumpers: 0}}")
	s.visit(s.url)
	s.run(`document.getElementById("name").value = "ada"`)
	s.click("play")
	s.awaitPlaying()
	eventually(t, "some points", func() bool { return s.ownScore() > 0 })
	before := s.ownScore()
	token := read[string](s.tab, `JSON.parse(sessionStorage.arena).token`)

	s.do(chromedp.Reload())
	s.awaitPlaying()
	s.shows("scores", "ada")
	assert.GreaterOrEqual(t, s.ownScore(), before)
	assert.Equal(t, token, read[string](s.tab, `JSON.parse(sessionStorage.arena).token`))
	assert.Len(t, s.rooms(), 1)

	s.press("Escape")
	s.shows("status", "you left")
	scores := s.savedScores()
	require.Len(t, scores, 1)
	assert.GreaterOrEqual(t, scores[0].Score, before)

	s.do(chromedp.Reload())
	s.shows("play", "^Play$")
	assert.Equal(t, "ada", read[string](s.tab, `document.getElementById("name").value`))
}

func (r arenaRig) back(t *testing.T) {
	s := r.start(t, "{arena: {rejoinGrace: 10m}, server: {clientTimeout: 1m}}")
	s.visit("data:text/html,the page before")
	s.join("name=ada")
	s.run(`setTimeout(() => history.back())`)
	eventually(t, "the room to close", func() bool { return len(s.rooms()) == 0 })
}

func (r arenaRig) rightClick(t *testing.T) {
	s := r.start(t, "")
	s.join("")
	s.keyDown("KeyD")
	s.until(`sent.at(-1).x === 1`)
	s.mouse("mousePressed", 300, 300, "right", 2)
	s.until(`sent.at(-1).x === 0 && sent.at(-1).y === 0`)
	s.mouse("mouseReleased", 300, 300, "right", 0)
}

func (r arenaRig) drain(t *testing.T) {
	s := r.start(t, "{arena: {matchLength: 1h}, server: {grace: 10m}}")
	s.join("name=ada")
	assert.Greater(t, s.secondsLeft(), 50*60)
	s.signal(syscall.SIGTERM)
	s.shows("notice", "shutting down")
	eventually(t, "the clock to show the grace period", func() bool { return s.secondsLeft() <= 10*60 })

	s.do(chromedp.Reload())
	s.shows("notice", "shutting down")

	s.signal(syscall.SIGINT)
	s.shows("status", "shutting down")
	s.shows("result", "ada")
	assert.Len(t, s.savedScores(), 1)
}

func (r arenaRig) silence(t *testing.T) {
	s := r.start(t, "arena: {rejoinGrace: 10m}")
	s.join("name=ada")
	s.signal(syscall.SIGSTOP)
	stopped := time.Now()
	s.shows("notice", "connection lost")
	assert.Less(t, time.Since(stopped), 20*time.Second)

	s.signal(syscall.SIGCONT)
	s.until(`document.getElementById("notice").hidden`)
	s.keyDown("KeyD")
	s.until(`sent.at(-1).x === 1`)
	rooms := s.rooms()
	require.Len(t, rooms, 1)
	assert.Len(t, rooms[0], 1)

	s.signal(syscall.SIGSTOP)
	s.press("Escape")
	s.shows("status", "you left")
	s.click("play")
	s.shows("status", "does not answer")
	s.shows("play", "try again")
}

func (r arenaRig) crash(t *testing.T) {
	s := r.start(t, "arena: {rejoinGrace: 0s}")
	s.join("")
	s.signal(syscall.SIGKILL)
	s.shows("status", "connection lost")
	s.shows("play", "play again")
}

func (r arenaRig) colours(t *testing.T) {
	s := r.start(t, "arena: {roomSize: 64}", "-bots", "63")
	s.join("")
	s.until(`document.querySelectorAll("#scores li").length === 64`)
	assert.Equal(t, 64, read[int](s.tab, `new Set([...document.querySelectorAll("#scores li")].map((li) => li.style.getPropertyValue("--colour"))).size`))
}

func (r arenaRig) phone(t *testing.T, width, height int64) {
	t.Helper()
	s := r.start(t, "{arena: {matchLength: 1h, roomSize: 8}, server: {grace: 10m}}", "-bots", "7")
	fit := func(ids ...string) {
		t.Helper()
		for i, id := range ids {
			b := s.box(id)
			assert.True(t, b.Width > 0 && b.X >= 0 && b.Y >= 0 && b.X+b.Width <= float64(width) && b.Y+b.Height <= float64(height), "%s is at %+v", id, b)
			for _, other := range ids[:i] {
				assert.False(t, b.overlaps(s.box(other)), "%s overlaps %s", id, other)
			}
		}
	}
	s.becomePhone(width, height)
	s.visit(s.url + "/?name=ada")
	fit("status", "name", "room", "play")
	s.tap("play")
	s.awaitPlaying()

	x, y := s.box("stick").centre()
	thumb := &input.TouchPoint{ID: new(1.0), X: x, Y: y}
	s.fingers("touchStart", thumb)
	thumb.X += 50
	s.fingers("touchMove", thumb)
	s.until(`sent.at(-1).x === 1`)

	// A second finger dashes, on the button or not, and the first steers on.
	x, y = s.box("dash").centre()
	for _, second := range []*input.TouchPoint{{ID: new(2.0), X: x, Y: y}, {ID: new(2.0), X: float64(width) / 2, Y: float64(height) / 2}} {
		s.run(`sent.length = 0`)
		s.fingers("touchStart", thumb, second)
		s.fingers("touchEnd", second)
		s.until(`sent.some((input) => input.dash) && !sent.at(-1).dash`)
		assert.True(t, read[bool](s.tab, `sent.every((input) => input.x === 1)`))
	}
	thumb.X -= 100
	s.fingers("touchMove", thumb)
	s.until(`sent.at(-1).x === -1`)
	s.fingers("touchEnd", thumb)
	s.until(`sent.at(-1).x === 0`)

	s.tap("leave")
	s.shows("status", "you left")
	s.run(`sent.length = 0`)
	s.tap("play")
	s.awaitPlaying()

	s.until(`document.querySelectorAll("#scores li").length === 8`)
	s.signal(syscall.SIGTERM)
	s.shows("notice", "shutting down")
	s.screenshot(fmt.Sprintf("arena-%dx%d", width, height))
	fit("board", "timer", "leave", "notice", "stick", "map", "dash")
	s.signal(syscall.SIGINT)
	s.shows("play", "play again")
	s.screenshot(fmt.Sprintf("arena-%dx%d-result", width, height))
	fit("status", "result", "name", "room", "play")
}

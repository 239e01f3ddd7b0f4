package e2e

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// wire is a proxy on loopback that delays what it carries, and can cut websockets.
type wire struct {
	mu      sync.Mutex
	down    bool
	refused int
	sockets []net.Conn
}

// throughWire has the site's page reach its server through a wire.
func (s *arenaSite) throughWire(delay time.Duration) *wire {
	s.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = listener.Close() })
	w, server := &wire{}, strings.TrimPrefix(s.url, "http://")
	s.url = "http://" + listener.Addr().String()
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go w.serve(near, server, delay)
		}
	}()
	return w
}

func (w *wire) serve(near net.Conn, server string, delay time.Duration) {
	defer near.Close()
	var start bytes.Buffer
	request, err := http.ReadRequest(bufio.NewReader(io.TeeReader(near, &start)))
	if err != nil {
		return
	}
	if key := request.Header.Get("Sec-WebSocket-Key"); key != "" && !w.admit(near) {
		// To the page this is like a refusal, but Chromium logs no error for it.
		accept := sha1.Sum([]byte(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
		fmt.Fprintf(near, "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Protocol: arena\r\nSec-WebSocket-Accept: %s\r\n\r\n",
			base64.StdEncoding.EncodeToString(accept[:]))
		return
	}
	far, err := net.Dial("tcp", server)
	if err != nil {
		return
	}
	go func() {
		defer far.Close()
		copyLate(far, io.MultiReader(&start, near), delay)
	}()
	copyLate(near, far, delay)
}

func (w *wire) admit(socket net.Conn) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.down {
		w.refused++
	} else {
		w.sockets = append(w.sockets, socket)
	}
	return !w.down
}

// cut ends every websocket, and if down is set refuses new ones until the next call.
func (w *wire) cut(down bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, socket := range w.sockets {
		_ = socket.Close()
	}
	w.down, w.sockets = down, nil
}

func (w *wire) refusals() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.refused
}

func copyLate(to io.Writer, from io.Reader, delay time.Duration) {
	type chunk struct {
		due  time.Time
		data []byte
	}
	chunks := make(chan chunk, 1024)
	go func() {
		defer close(chunks)
		buffer := make([]byte, 64<<10)
		for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
			chunks <- chunk{time.Now().Add(delay), bytes.Clone(buffer[:n])}
		}
	}()
	for c := range chunks {
		time.Sleep(time.Until(c.due))
		_, _ = to.Write(c.data) // if that side is gone, its reader ends the other
	}
}

// watchShip notes where the player's ship is in each picture, and when a key goes down.
const watchShip = `
	window.drawn = [];
	addEventListener("keydown", ({ timeStamp }) => { window.key = { at: timeStamp, frame: drawn.length }; }, true);
	window.speed = (i) => (drawn[i].y - drawn[i - 1].y) / (drawn[i].now - drawn[i - 1].now) * 1000;
	const frame = arenaGame.frame;
	arenaGame.frame = (now) => {
		const picture = frame(now);
		if (picture) drawn.push({ ...JSON.parse(picture).bodies.at(-1), now, at: performance.now() });
		return picture;
	};`

// latency asserts in frames, which a busy machine does not change, and logs milliseconds.
func (r arenaRig) latency(t *testing.T, eachWay time.Duration) {
	t.Helper()
	s := r.start(t, "arena: {world: {gravity: 0, bumpers: 0}}")
	s.throughWire(eachWay)
	s.join("")
	s.run(watchShip)
	s.until(`drawn.length > 20`)

	// The wind is level, so only these keys move the ship up or down. Each is pressed once the
	// ship has nearly stopped, and counts as answered when it has added half a step's thrust.
	var frames, millis []float64
	for i := range 7 {
		code, sign := []string{"KeyW", "KeyS"}[i%2], []string{"-1", "1"}[i%2]
		s.run(`window.key = null`)
		s.keyDown(code)
		s.until(`key && drawn.length > key.frame + 8`)
		s.keyUp(code)
		answer := read[struct{ Frames, Millis float64 }](s.tab, `(() => {
			const i = drawn.findIndex((_, i) => i >= key.frame && `+sign+` * (speed(i) - speed(key.frame - 1)) > 8);
			return i < 0 ? { frames: 99, millis: 9999 } : { frames: i - key.frame + 1, millis: drawn[i].at - key.at };
		})()`)
		frames, millis = append(frames, answer.Frames), append(millis, answer.Millis)
		s.until(`drawn.length > key.frame + 30 && Math.abs(speed(drawn.length - 1)) < 15`)
	}
	slices.Sort(frames)
	slices.Sort(millis)
	jump := read[float64](s.tab, `Math.max(...drawn.slice(1).map((b, i) => Math.abs(b.y - drawn[i].y) / Math.max(1, (b.now - drawn[i].now) * 0.06)))`)
	t.Logf("from a key to movement: %.0f ms, in %.0f frames; the longest move in a step: %.1f units", millis, frames, jump)
	assert.LessOrEqual(t, frames[len(frames)/2], 2.0)
	assert.Less(t, jump, 22.0, "a ship's radius")
}

func (r arenaRig) reloadOffline(t *testing.T) {
	s := r.start(t, "arena: {rejoinGrace: 10m}")
	w := s.throughWire(0)
	s.join("name=ada")
	s.until(`sessionStorage.arena?.includes("token")`)
	token := read[string](s.tab, `JSON.parse(sessionStorage.arena).token`)
	w.cut(true)
	s.do(chromedp.Reload())
	before := w.refusals()
	eventually(t, "two failed connections", func() bool { return w.refusals() >= before+2 })
	w.cut(false)
	s.awaitPlaying()
	assert.Equal(t, token, read[string](s.tab, `JSON.parse(sessionStorage.arena).token`))
	assert.NotContains(t, read[string](s.tab, `socket.url`), "token")
	assert.Len(t, s.rooms()[0], 1)
}

func (r arenaRig) reopen(t *testing.T) {
	ada := r.start(t, "arena: {roomSize: 2, rejoinGrace: 10m}")
	ada.join("name=ada")
	bob := r.openTab(t, ada)
	bob.join("name=bob")
	bob.shows("scores", "ada")

	send(ada.tab, page.Close, struct{}{})
	bob.shows("scores", `ada\s*\(away\)`)
	bob.screenshot("arena-away")
	again := r.openTab(t, bob)
	again.visit(again.url)
	again.awaitPlaying()
	assert.Equal(t, "ada", read[string](again.tab, `document.getElementById("name").value`))
	bob.until(`!/away/.test(document.getElementById("scores").textContent)`)
	rooms := bob.rooms()
	require.Len(t, rooms, 1)
	assert.Len(t, rooms[0], 2)
}

func (r arenaRig) missedResult(t *testing.T) {
	s := r.start(t, "arena: {matchLength: 5s, rejoinGrace: 10m}")
	w := s.throughWire(0)
	s.join("name=ada")
	w.cut(true)
	scores := s.savedScores()
	require.Len(t, scores, 1)
	assert.False(t, scores[0].Left)
	w.cut(false)
	s.shows("status", "match is over")
	s.shows("result", `^ada\s*\d+$`)
}

func (r arenaRig) thumbs(t *testing.T) {
	s := r.start(t, "{arena: {matchLength: 1h, rejoinGrace: 10m}, server: {grace: 0s}}")
	w := s.throughWire(0)
	s.becomePhone(667, 331)
	s.visit(s.url)
	s.tap("play")
	s.awaitPlaying()

	x, y := s.box("stick").centre()
	thumb := &input.TouchPoint{ID: new(1.0), X: x + 50, Y: y}
	s.fingers("touchStart", thumb)
	s.until(`sent.at(-1).x === 1`)
	s.run(`window.first = socket`)
	w.cut(false)
	s.until(`socket !== first && sent.at(-1).x === 1`)
	thumb.X -= 100
	s.fingers("touchMove", thumb)
	s.until(`sent.at(-1).x === -1`)

	x, y = s.box("leave").centre()
	other := &input.TouchPoint{ID: new(2.0), X: x, Y: y}
	s.fingers("touchStart", thumb, other)
	s.fingers("touchEnd", other)
	s.shows("status", "you left")
	s.fingers("touchEnd", thumb)

	s.run(`sent.length = 0`)
	s.tap("play")
	s.awaitPlaying()
	// The page itself looks, so that a slow test cannot be too late.
	s.run(`const lobby = document.getElementById("lobby"), play = document.getElementById("play");
		new MutationObserver(() => {
			const { x, y, width, height } = play.getBoundingClientRect();
			window.lateTapHits ??= document.elementFromPoint(x + width / 2, y + height / 2).id;
		}).observe(lobby, { attributeFilter: ["hidden"] })`)
	s.signal(syscall.SIGTERM)
	s.shows("play", "play again")
	assert.Equal(t, "view", read[string](s.tab, `lateTapHits`))
	s.until(`!document.getElementById("lobby").inert`)
}

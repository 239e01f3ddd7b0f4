package e2e

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/stretchr/testify/require"
)

// arenaRig starts arena servers, and opens their page in one browser.
type arenaRig struct {
	program string
	env     []string
	browser *chromium
}

// deployed returns the server as go generate and go build make it, on a machine without
// Go. It does not compile its page at each start. The checkout stays as it is.
func (r arenaRig) deployed(t *testing.T) arenaRig {
	t.Helper()
	page, overlay := t.TempDir(), filepath.Join(t.TempDir(), "overlay.json")
	generate := exec.Command(r.program, "-compile-page", page)
	generate.Dir = filepath.Join("..", "examples", "arena")
	output, err := generate.CombinedOutput()
	require.NoError(t, err, "%s", output)
	files := map[string]string{}
	for _, name := range []string{"client.wasm", "wasm_exec.js"} {
		files[filepath.Join("web", name)] = filepath.Join(page, name)
	}
	text, err := json.Marshal(map[string]any{"Replace": files})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(overlay, text, 0o600))
	return arenaRig{program: build(t, "examples/arena", ".", withGoFlag(t, "-overlay="+overlay)), env: []string{"PATH="}}
}

// arenaSite is a running server and a tab for it.
type arenaSite struct {
	*tab
	server       *process
	url, results string
}

type arenaScore struct {
	Name  string
	Score int
	Left  bool
}

// watchInput keeps the inputs that the page sends, as the server would see them.
const watchInput = `{
	window.sent = [];
	const send = WebSocket.prototype.send;
	WebSocket.prototype.send = function (text) { sent.push(JSON.parse(text)); window.socket = this; send.call(this, text); };
}`

func (r arenaRig) start(t *testing.T, config string, flags ...string) *arenaSite {
	t.Helper()
	dir := t.TempDir()
	s := &arenaSite{results: filepath.Join(dir, "results.jsonl")}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "arena.yaml"), []byte(config), 0o600))
	log, err := os.Create(filepath.Join(dir, "log"))
	require.NoError(t, err)
	defer func() { _ = log.Close() }()

	cmd := exec.Command(r.program, append([]string{"-addr", "127.0.0.1:0", "-config", filepath.Join(dir, "arena.yaml")}, flags...)...)
	cmd.Dir, cmd.Stderr, cmd.Env = filepath.Join("..", "examples", "arena"), log, append(os.Environ(), "TACTUS_RESULTS_FILE="+s.results)
	cmd.Env = append(cmd.Env, r.env...)
	s.server = launch(t, cmd)
	t.Cleanup(func() { _ = cmd.Process.Kill() }) // a drain would wait for the seats that are kept
	eventually(t, "the arena to listen", func() bool {
		text, err := os.ReadFile(log.Name())
		require.NoError(t, err)
		s.url = string(regexp.MustCompile(`http://\S+`).Find(text))
		return s.url != ""
	})

	return r.openTab(t, s)
}

// openTab returns the same server in another tab.
func (r arenaRig) openTab(t *testing.T, server *arenaSite) *arenaSite {
	t.Helper()
	s := *server
	s.tab = r.browser.newTab(t)
	send(s.tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watchInput})
	return &s
}

func (s *arenaSite) signal(signal syscall.Signal) {
	s.t.Helper()
	require.NoError(s.t, s.server.cmd.Process.Signal(signal))
}

// join opens the page and presses Play.
func (s *arenaSite) join(query string) {
	s.t.Helper()
	s.visit(s.url + "/?" + query)
	s.click("play")
	s.awaitPlaying()
}

func (s *arenaSite) awaitPlaying() {
	s.t.Helper()
	s.until(`window.sent?.length > 0 && document.getElementById("lobby").hidden`)
	s.until(`document.getElementById("clock").textContent.includes(":")`) // which comes with the first snapshot
}

// shows waits until an element is visible, with text that matches a pattern.
func (s *arenaSite) shows(id, pattern string) {
	s.t.Helper()
	element := `document.getElementById("` + id + `")`
	s.until(element + `?.checkVisibility() && /` + pattern + `/i.test(` + element + `.innerText)`)
}

type arenaBox struct{ X, Y, Width, Height float64 }

func (b arenaBox) centre() (x, y float64) { return b.X + b.Width/2, b.Y + b.Height/2 }

func (b arenaBox) overlaps(o arenaBox) bool {
	return b.X < o.X+o.Width && o.X < b.X+b.Width && b.Y < o.Y+o.Height && o.Y < b.Y+b.Height
}

func (s *arenaSite) box(id string) arenaBox {
	s.t.Helper()
	return read[arenaBox](s.tab, `document.getElementById("`+id+`").getBoundingClientRect()`)
}

func (s *arenaSite) click(id string) {
	s.t.Helper()
	x, y := s.box(id).centre()
	s.mouse("mousePressed", x, y, "left", 1)
	s.mouse("mouseReleased", x, y, "left", 0)
}

func (s *arenaSite) becomePhone(width, height int64) {
	s.t.Helper()
	send(s.tab, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: 1, Mobile: true})
	send(s.tab, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5})
}

// fingers sends a touch event. One that ends lists the fingers that lift.
func (s *arenaSite) fingers(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
	s.t.Helper()
	send(s.tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

func (s *arenaSite) tap(id string) {
	s.t.Helper()
	x, y := s.box(id).centre()
	s.fingers("touchStart", &input.TouchPoint{X: x, Y: y})
	s.fingers("touchEnd", &input.TouchPoint{X: x, Y: y})
}

// secondsLeft reads the page's clock.
func (s *arenaSite) secondsLeft() int {
	s.t.Helper()
	return read[int](s.tab, `document.getElementById("clock").textContent.split(":").reduce((m, s) => 60 * m + Number(s))`)
}

// rooms asks the server for the players in each room.
func (s *arenaSite) rooms() (players [][]arenaScore) {
	s.t.Helper()
	response, err := http.Get(s.url + "/api/rooms")
	require.NoError(s.t, err)
	defer func() { _ = response.Body.Close() }()
	require.Equal(s.t, http.StatusOK, response.StatusCode)
	var state struct {
		Rooms []struct{ Players []arenaScore }
	}
	require.NoError(s.t, json.NewDecoder(response.Body).Decode(&state))
	for _, room := range state.Rooms {
		players = append(players, room.Players)
	}
	return players
}

// savedScores waits for the one result.
func (s *arenaSite) savedScores() []arenaScore {
	s.t.Helper()
	var text []byte
	eventually(s.t, "a result", func() bool {
		text, _ = os.ReadFile(s.results)
		return bytes.HasSuffix(text, []byte("\n"))
	})
	var result struct{ Scores []arenaScore }
	require.NoError(s.t, json.Unmarshal(text, &result))
	return result.Scores
}

// ownScore reads the board of a player who is alone.
func (s *arenaSite) ownScore() int {
	s.t.Helper()
	s.until(`document.querySelector("#scores b")`)
	score, err := strconv.Atoi(read[string](s.tab, `document.querySelector("#scores b").textContent`))
	require.NoError(s.t, err)
	return score
}

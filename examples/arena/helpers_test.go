package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/arena/protocol"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// patience is how long a test waits for something that should come at once.
const patience = 30 * time.Second

// asCommand makes the test binary act as the arena command.
const asCommand = "ARENA_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	goleak.VerifyTestMain(m)
}

var httpClient = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// output collects what another goroutine writes.
type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// site is a server as its users see it, in this process or another.
type site struct {
	t       *testing.T
	log     output
	results string
	addr    string
}

func newSite(t *testing.T) *site {
	t.Helper()
	s := &site{t: t, results: filepath.Join(t.TempDir(), "results.jsonl")}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(s.log.String())
		}
	})
	return s
}

// config is the command's, with a config file of the given text.
func (s *site) config(yaml string) app.Config {
	s.t.Helper()
	log := slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	cfg, err := appConfig(options{addr: "127.0.0.1:0", config: writeConfig(s.t, yaml)}, log)
	require.NoError(s.t, err)
	cfg.Settings = append([]app.Setting{
		resultsPlugin.Configure(func(c *resultsConfig) { c.File = s.results }),
		// A test's clients answer pings only while the test reads from them.
		serverPlugin.Configure(func(c *serverConfig) { c.ClientTimeout, c.MaxFrameAge = time.Minute, time.Minute }),
	}, cfg.Settings...)
	return cfg
}

func writeConfig(t *testing.T, yaml string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "arena.yaml")
	require.NoError(t, os.WriteFile(path, []byte(yaml), 0o600))
	return path
}

// serve runs a server in real time, on a real listener, until the test ends.
func serve(t *testing.T, yaml string) (*site, *tactus.App) {
	t.Helper()
	s := newSite(t)
	a, err := tactus.New(s.config(yaml))
	require.NoError(t, err)
	ended := make(chan error, 1)
	go func() { ended <- a.Run(context.Background()) }()
	t.Cleanup(func() {
		a.Quit()
		assert.NoError(t, <-ended)
	})
	s.awaitListening()
	return s, a
}

func onLoop(t *testing.T, a *tactus.App, fn func()) {
	t.Helper()
	_, err := timeplugin.Call(t.Context(), a.Time, func() (bool, error) { fn(); return true, nil })
	require.NoError(t, err)
}

func (s *site) await(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		require.True(s.t, time.Now().Before(deadline), "gave up waiting for %s", what)
	}
}

func (s *site) awaitLog(text string) {
	s.t.Helper()
	s.await(text, func() bool { return strings.Contains(s.log.String(), text) })
}

func (s *site) awaitListening() {
	s.t.Helper()
	s.awaitLog(" url=")
	s.addr = regexp.MustCompile(` addr=(\S+)`).FindStringSubmatch(s.log.String())[1]
}

func (s *site) get(path string) (status int, body string) {
	s.t.Helper()
	response, err := httpClient.Get("http://" + s.addr + path)
	require.NoError(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return response.StatusCode, string(text)
}

func (s *site) status(path string) int {
	s.t.Helper()
	status, _ := s.get(path)
	return status
}

func (s *site) awaitStatus(path string, want int) {
	s.t.Helper()
	s.await(path+" to give "+strconv.Itoa(want), func() bool { return s.status(path) == want })
}

// awaitMetric scrapes until a series, labels included, is at least the given value.
func (s *site) awaitMetric(series string, atLeast float64) {
	s.t.Helper()
	s.await(series, func() bool {
		_, page := s.get("/metrics")
		_, rest, _ := strings.Cut(page, "\n"+series+" ")
		line, _, _ := strings.Cut(rest, "\n")
		value, err := strconv.ParseFloat(line, 64)
		return err == nil && value >= atLeast
	})
}

// saved returns the whole lines of the results file.
func (s *site) saved() (results []protocol.Result) {
	s.t.Helper()
	text, err := os.ReadFile(s.results)
	require.NoError(s.t, err)
	for line := range bytes.Lines(text[:bytes.LastIndexByte(text, '\n')+1]) {
		results = append(results, decode[protocol.Result](s.t, line))
	}
	return results
}

func decode[T any](t *testing.T, message []byte) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal(message, &value))
	return value
}

// player is a real websocket client.
type player struct {
	t       *testing.T
	ctx     context.Context
	conn    *websocket.Conn
	welcome protocol.Welcome
}

// dial returns no player if the server refuses the upgrade.
func (s *site) dial(query string, header http.Header) (p *player, status int) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	s.t.Cleanup(cancel)
	options := &websocket.DialOptions{HTTPClient: httpClient, HTTPHeader: header}
	conn, response, err := websocket.Dial(ctx, "ws://"+s.addr+"/ws?"+query, options) //nolint:bodyclose // Dial closes it
	require.NotNil(s.t, response, err)
	if err != nil {
		return nil, response.StatusCode
	}
	s.t.Cleanup(func() { _ = conn.CloseNow() })
	return &player{t: s.t, ctx: ctx, conn: conn}, response.StatusCode
}

func (s *site) connect(query string) *player {
	s.t.Helper()
	p, status := s.dial(query, nil)
	require.Equal(s.t, http.StatusSwitchingProtocols, status)
	return p
}

func (s *site) join(query string) *player {
	s.t.Helper()
	p := s.connect(query)
	p.welcome = decode[protocol.Welcome](s.t, p.next("welcome"))
	return p
}

// next skips to a message of the given type.
func (p *player) next(kind string) []byte {
	p.t.Helper()
	for {
		_, message, err := p.conn.Read(p.ctx)
		require.NoError(p.t, err, "waiting for a %s", kind)
		if decode[struct{ Type string }](p.t, message).Type == kind {
			return message
		}
	}
}

func (p *player) snapshot() protocol.Snapshot {
	p.t.Helper()
	return decode[protocol.Snapshot](p.t, p.next("snapshot"))
}

func (p *player) say(text string) {
	p.t.Helper()
	require.NoError(p.t, p.conn.Write(p.ctx, websocket.MessageText, []byte(text)))
}

// requirePlaying sends a dash, and waits until the server shows it.
func (p *player) requirePlaying() {
	p.t.Helper()
	p.say(`{"dash":true}`)
	for p.snapshot().Charge == 100 {
		continue
	}
}

func (p *player) requireClosedFor(why *reason) {
	p.t.Helper()
	for {
		if _, _, err := p.conn.Read(p.ctx); err != nil {
			var got websocket.CloseError
			require.ErrorAs(p.t, err, &got)
			require.Equal(p.t, websocket.CloseError{Code: why.code, Reason: why.text}, got)
			return
		}
	}
}

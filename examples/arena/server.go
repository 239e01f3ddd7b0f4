package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/arena/ulimit"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	requestTimeout = 10 * time.Second
	// spareFiles is the descriptors that websockets leave for probes, pages,
	// refusals and the results file.
	spareFiles = 48
)

// stage says whom the server still lets in.
type stage int

const (
	servingStage  stage = iota // everybody
	drainingStage              // players who come back to their match
	stoppedStage               // nobody
)

var serverPlugin = app.DefineWith("server", serverDefaults, newServer, timeplugin.Plugin, arenaPlugin)

// server is the HTTP side. Nothing in it runs on the loop but its hooks.
type server struct {
	cfg   serverConfig
	log   *slog.Logger
	loop  *timeplugin.Loop
	arena *arena // only inside a post, apart from its fields for other goroutines
	pulse *pulse

	capacity    int // websockets
	http        http.Server
	addr        *net.TCPAddr // once started
	served      chan error
	disconnects map[*reason]*atomic.Int64

	mu          sync.Mutex
	stage       stage
	connections int
}

type rawConnKey struct{}

func newServer(c *app.Context, cfg serverConfig) (*server, error) {
	loop := app.Require(c, timeplugin.Plugin)
	files := ulimit.OpenFiles()
	s := &server{
		cfg: cfg, log: c.Logger(), loop: loop,
		arena:       app.Require(c, arenaPlugin),
		pulse:       newPulse(loop, cfg.MaxFrameAge/4),
		capacity:    min(cfg.MaxConnections, max(files-spareFiles, files/2)),
		served:      make(chan error, 1),
		disconnects: counters(allReasons...),
	}
	running, stop := context.WithCancel(context.Background())
	c.OnStopping(func(context.Context) error { stop(); return nil })
	s.http = http.Server{
		Handler:        s.routes(newPage(running, s.log), cfg.telemetry.handler),
		ReadTimeout:    requestTimeout,
		WriteTimeout:   requestTimeout,
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, rawConnKey{}, conn)
		},
	}
	// An idle connection would hold a descriptor that nothing counts.
	s.http.SetKeepAlivesEnabled(false)
	c.OnStart(func(ctx context.Context) error { return s.start(ctx, c) })
	return s, cfg.telemetry.observe(s)
}

func (s *server) start(ctx context.Context, c *app.Context) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.cfg.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with -addr", err)
	}
	s.addr = listener.Addr().(*net.TCPAddr)
	c.OnStop(s.stop) // added here, it runs even if ctx ends before this hook returns
	go func() {
		s.served <- s.http.Serve(listener)
		c.Quit() // if the listener failed, stop reports why
	}()
	if s.capacity < s.cfg.MaxConnections {
		s.log.Warn("the limit on open files allows fewer players than server.maxConnections; raise it with ulimit -n", "players", s.capacity)
	}
	s.log.Info("listening", "addr", s.addr.String(), "url", "http://"+s.localAddr())
	return nil
}

// localAddr is where this machine reaches the server.
func (s *server) localAddr() string {
	addr := *s.addr
	if addr.IP.IsUnspecified() {
		addr.IP = net.IPv4(127, 0, 0, 1)
	}
	return addr.String()
}

// stop runs after the arena has closed every seat, so each session ends within
// goodbyeTimeout.
func (s *server) stop(ctx context.Context) error {
	s.advanceTo(stoppedStage)
	requests, cancel := context.WithTimeout(ctx, goodbyeTimeout)
	defer cancel()
	if s.http.Shutdown(requests) != nil {
		_ = s.http.Close() // a stalled request must not keep the results from being saved
	}
	err := <-s.served // at once, since the listener is closed
	if errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	// Shutdown does not wait for websockets.
	for s.connected() > 0 && ctx.Err() == nil {
		sleep(ctx, 10*time.Millisecond)
	}
	if n := s.connected(); n > 0 {
		err = errors.Join(err, fmt.Errorf("%d websockets were still saying goodbye: %w", n, ctx.Err()))
	}
	return err
}

func (s *server) connected() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.connections
}

func (s *server) advanceTo(next stage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stage = max(s.stage, next)
}

func (s *server) isDraining() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stage >= drainingStage
}

// enter counts a connection in until leave, or returns why it is refused.
func (s *server) enter(rejoins bool) *reason {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.stage == stoppedStage, s.stage == drainingStage && !rejoins:
		return stopping
	case s.connections >= s.capacity:
		return serverFull
	}
	s.connections++
	return nil
}

func (s *server) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.connections--
}

// drops counts the clients that were sent away for a fault.
func (s *server) drops() (n int64) {
	for why, count := range s.disconnects {
		if why.isDrop() {
			n += count.Load()
		}
	}
	return n
}

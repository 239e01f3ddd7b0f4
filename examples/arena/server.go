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
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const requestTimeout = 10 * time.Second

var serverPlugin = app.DefineWith("server", serverDefaults, newServer, timeplugin.Plugin, profile.Plugin, arenaPlugin)

// server is the HTTP side. Nothing in it runs on the loop but its hooks.
type server struct {
	cfg   serverConfig
	log   *slog.Logger
	loop  *timeplugin.Loop
	arena *arena // only inside a post, apart from its fields for other goroutines
	pulse *pulse

	http        http.Server
	addr        *net.TCPAddr // once started
	served      chan error
	disconnects map[*reason]*atomic.Int64

	mu          sync.Mutex
	draining    bool
	connections int
	sessions    sync.WaitGroup // http.Server.Shutdown does not wait for websockets
}

type rawConnKey struct{}

func newServer(c *app.Context, cfg serverConfig) (*server, error) {
	loop := app.Require(c, timeplugin.Plugin)
	s := &server{
		cfg: cfg, log: c.Logger(), loop: loop,
		arena:       app.Require(c, arenaPlugin),
		pulse:       newPulse(loop, cfg.MaxFrameAge/4),
		served:      make(chan error, 1),
		disconnects: counters(allReasons...),
	}
	s.http = http.Server{
		Handler:        s.routes(cfg.telemetry.handler, app.Require(c, profile.Plugin)),
		ReadTimeout:    requestTimeout,
		WriteTimeout:   requestTimeout,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, rawConnKey{}, conn)
		},
	}
	c.OnStart(func(ctx context.Context) error { return s.start(ctx, c.Quit) })
	c.OnStop(s.stop)
	return s, cfg.telemetry.observe(s)
}

func (s *server) start(ctx context.Context, quit func()) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.cfg.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with -addr", err)
	}
	s.addr = listener.Addr().(*net.TCPAddr)
	go func() {
		s.served <- s.http.Serve(listener)
		quit() // if the listener failed, stop reports why
	}()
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
	s.refusePlayers()
	ctx, cancel := context.WithTimeout(ctx, goodbyeTimeout)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // a stalled request must not keep the results from being saved
	}
	s.sessions.Wait()
	if err := <-s.served; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// drain turns the server unready, and returns when the last room has finished, the
// grace period is over, or ctx ends. Frames go on meanwhile.
func (s *server) drain(ctx context.Context) {
	s.refusePlayers()
	s.log.Info("draining", "rooms", s.arena.roomCount.Load(), "grace", s.cfg.Grace)
	ctx, cancel := context.WithTimeout(ctx, s.cfg.Grace)
	defer cancel()

	for errors.Is(s.loop.Post(s.arena.drain), timeplugin.ErrQueueFull) && ctx.Err() == nil {
		time.Sleep(time.Second / stepHz)
	}
	select {
	case <-s.arena.drained:
		s.log.Info("drained")
	case <-ctx.Done():
		s.log.Info("ending the matches that are left", "rooms", s.arena.roomCount.Load())
	}
}

func (s *server) refusePlayers() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.draining = true
}

func (s *server) isDraining() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.draining
}

// enter counts a connection in until leave, or returns why it is refused.
func (s *server) enter() *reason {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.draining:
		return stopping
	case s.connections >= s.cfg.MaxConnections:
		return serverFull
	}
	s.connections++
	s.sessions.Add(1)
	return nil
}

func (s *server) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.connections--
	s.sessions.Done()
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

// Command duel serves a game for two, which they play on one keyboard or in two browsers.
//
//	go run . -addr 127.0.0.1:8080
//
// The rules are in package sumo, and know of no network. Package page runs them in the
// browser, and puts them online by adding netplay. This server only hands out the page,
// and lets the two browsers find each other. Package rooms states its limits.
package main

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/transports/webrtc/rooms"
)

//go:embed web
var webFiles embed.FS

// options holds the flags. The page reads the exported ones from /settings.json.
type options struct {
	addr           string
	maxConnections int

	STUN                    string
	RelayOnly, LoopbackOnly bool
}

func main() {
	var o options
	flag.StringVar(&o.addr, "addr", "127.0.0.1:8080", "listen on this `host:port`; port 0 picks a free one")
	flag.IntVar(&o.maxConnections, "max-connections", 1000, "let this many players be online at once")
	flag.StringVar(&o.STUN, "stun", "", "have browsers on different networks find a direct path with this `URL`, such as stun:example.com:3478")
	flag.BoolVar(&o.RelayOnly, "relay-only", false, "carry every match through this server, so that players do not learn each other's addresses")
	flag.BoolVar(&o.LoopbackOnly, "loopback-only", false, "try direct paths only within one machine, as a test should")
	flag.Parse()
	log.SetFlags(0)
	tactus.Main(tactus.Config{}, func(ctx context.Context, _ *tactus.App) error { return o.serve(ctx) })
}

func (o options) check() error {
	switch _, _, err := net.SplitHostPort(o.addr); {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; see -help", flag.Arg(0))
	case err != nil:
		return fmt.Errorf("-addr is %q; it must be a host and a port, such as 127.0.0.1:8080", o.addr)
	case o.maxConnections < 2:
		return fmt.Errorf("-max-connections is %d; it must be 2 or more", o.maxConnections)
	case o.STUN != "" && !strings.HasPrefix(o.STUN, "stun:"):
		return fmt.Errorf("-stun is %q; it must be a URL such as stun:example.com:3478", o.STUN)
	}
	return nil
}

func (o options) serve(ctx context.Context) error {
	if err := o.check(); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", o.addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with -addr", err)
	}
	defer listener.Close()
	log.Print("compiling the page")
	compiled, err := compilePage(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return err
	}

	lobby := &rooms.Server{MaxConnections: o.maxConnections}
	defer lobby.Close()
	server := &http.Server{
		Handler:     o.routes(lobby, compiled),
		ReadTimeout: 10 * time.Second, WriteTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	log.Printf("serving the duel at http://%s/", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (o options) routes(lobby http.Handler, compiled map[string][]byte) http.Handler {
	page, _ := fs.Sub(webFiles, "web") // fails only for a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.Handle("GET /rooms", lobby)
	mux.HandleFunc("GET /settings.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(o) // fails only if the client is gone
	})
	for name, content := range compiled {
		mux.Handle("GET /"+name, serveCompressed(name, content))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	})
}

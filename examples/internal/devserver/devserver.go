// Package devserver is the serve command of the examples that run in a browser.
// It builds one as WebAssembly, and serves it until interrupted, compressed and with
// ETags. Its loader.js gives a page a progress bar, and errors in plain words.
package devserver

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/tactus/tactus"
)

// Site is a page and the program that it runs.
type Site struct {
	Name    string // for the log, such as "the rover"
	Page    []byte // served at /, beside Go's /wasm_exec.js, and /loader.js and /loader.css
	Package string // the import path of the program
	Wasm    string // the path that the page fetches it from, such as "/rover.wasm"
	// Files are more files to serve, by path. Extra, if set, returns those that take
	// time to get.
	Files map[string][]byte
	Extra func(context.Context) (map[string][]byte, error)
}

// Main reads the flags and serves the site. It exits on an error.
func Main(site Site) {
	addr := flag.String("addr", "127.0.0.1:8080", "the `address` to listen on; port 0 picks a free one")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() > 0 {
		log.Printf("serve: unexpected argument %q; give the address with -addr", flag.Arg(0))
		os.Exit(2)
	}
	tactus.Main(tactus.Config{}, func(ctx context.Context, _ *tactus.App) error {
		if err := site.serve(ctx, *addr); err != nil {
			return fmt.Errorf("serve: %w", err)
		}
		return nil
	})
}

func (s Site) serve(ctx context.Context, addr string) error {
	if addr == "" { // which would mean every interface
		return errors.New("-addr is empty; give a host and a port, such as 127.0.0.1:8080")
	}
	// Before the build, so that a port in use is reported at once.
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another host and port with -addr", err)
	}
	defer listener.Close()

	log.Print("building ", s.Name)
	files, err := s.build(ctx)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: handler(files), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	log.Printf("serving %s at http://%s/", s.Name, listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Command serve builds the rover as WebAssembly, and serves it until interrupted.
// It needs the go command.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "the `address` to listen on; port 0 picks a free one")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() > 0 {
		log.Printf("serve: unexpected argument %q; give the address with -addr", flag.Arg(0))
		os.Exit(2)
	}
	if err := serve(*addr); err != nil {
		log.Fatal("serve: ", err)
	}
}

func serve(addr string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	if addr == "" { // which would mean every interface
		return errors.New("-addr is empty; give a host and a port, such as 127.0.0.1:8080")
	}
	// Before the build, so that a port in use is told of at once.
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another host and port with -addr", err)
	}
	defer listener.Close()

	log.Print("building the rover")
	site, err := buildSite(ctx)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	log.Printf("serving the rover at http://%s/", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

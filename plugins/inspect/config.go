package inspect

import (
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/tactus/tactus/app"
)

// Config is the plugin's config. Edit it with Plugin.Configure.
type Config struct {
	// Addr is where to listen, such as "127.0.0.1:6060". Its host must be localhost or
	// a loopback address, and port 0 takes a free one. Unset, nothing listens.
	Addr string
}

// Validate reports a wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	if c.Addr == "" {
		return nil
	}
	host, port, _ := net.SplitHostPort(c.Addr)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || !isLoopback(host) {
		return app.BadField("Addr", c.Addr, `a loopback address with a port, such as "127.0.0.1:6060"; from another machine, forward that port with ssh -L`)
	}
	return nil
}

// listenAddr spares localhost the resolver, which could be set up to answer anything.
func (c Config) listenAddr() string {
	if host, port, _ := net.SplitHostPort(c.Addr); strings.EqualFold(host, "localhost") {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return c.Addr
}

func isLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return err == nil && addr.IsLoopback() || strings.EqualFold(host, "localhost")
}

//go:build js && wasm

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"syscall/js"
	"time"

	pion "github.com/pion/webrtc/v4"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/duel/sumo"
	"github.com/tactus/tactus/plugins/netplay"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/transports/webrtc"
)

// greetingTime is how long the rival may take to answer at all. After that, netplay's own
// timeout notices a rival who is gone.
const greetingTime = 30 * time.Second

var (
	errRivalLeft = errors.New("the other player left")
	errDesync    = errors.New("the two games have come to differ")
)

// invite plays in a new room, whose name holds 80 random bits.
func (p *page) invite(ctx context.Context) error {
	setQuery("?room=" + strings.ToLower(rand.Text()[:16]))
	return p.online(ctx)
}

// online plays in the room of the page's link, until the player leaves.
func (p *page) online(ctx context.Context) error {
	element("link").Set("value", location().Get("href"))
	p.words.set("copy", "Copy the link")
	cfg := webrtc.Config{
		Server: js.Global().Get("URL").New("rooms", location()).Get("href").String(), Room: roomOfLink(),
		RelayOnly: p.settings.RelayOnly, LoopbackOnly: p.settings.LoopbackOnly,
	}
	if p.settings.STUN != "" {
		cfg.ICEServers = []pion.ICEServer{{URLs: []string{p.settings.STUN}}}
	}

	p.show("waiting", invitation(location().Get("hostname").String()))
	for {
		if err := p.match(ctx, cfg); !errors.Is(err, errRivalLeft) {
			return err
		}
		p.show("waiting", "The other player left. A new match starts when somebody opens this link.")
	}
}

func invitation(host string) string {
	if host == "localhost" || host == "127.0.0.1" || host == "[::1]" {
		return "Open this link in a second window. It works only on this machine: for a friend, " +
			"start the server with -addr :8080, and open the page at this machine's network address."
	}
	return "Send this link to a friend. The match starts when they open it."
}

func (p *page) match(ctx context.Context, room webrtc.Config) error {
	conn, err := webrtc.Join(ctx, room)
	if err != nil {
		return err
	}
	defer conn.Close()
	seats := seating{me: conn.Me(), names: [2]string{"Rival", "Rival"}}
	seats.names[seats.me] = "You"

	online := netplay.For(sumo.Game)
	cfg := p.config(sumo.Game, seats)
	cfg.Plugins = append(cfg.Plugins, online)
	cfg.Settings = append(cfg.Settings, online.Configure(func(c *netplay.Config) {
		c.Me, c.Seed, c.Send = conn.Me(), conn.Seed(), p.weather.send(conn.Send)
	}))
	a, err := tactus.New(cfg)
	if err != nil {
		return err
	}
	match := app.Require(a, online)
	// A hidden tab's timers fire once a second, so there the rival's packets drive the loop.
	wake := a.Time.NewSignal("packet", func() {})
	conn.Listen(p.weather.receive(func(from int, packet []byte) error {
		defer wake.Raise()
		return match.Receive(from, packet)
	}))

	playing, end := context.WithCancelCause(ctx)
	defer end(nil)
	match.OnLeave(func(int) { end(errRivalLeft) })
	match.OnDesync(func(netplay.Desync) { end(errDesync) })
	var last netplay.Stats
	a.Time.OnFrame(tactus.Render, func(f tactus.Frame) {
		stats := match.Stats()
		if err := match.Err(); err != nil {
			end(err)
		} else if stats.Step == 0 && f.Uptime > greetingTime {
			end(errRivalLeft)
		}
		p.showStats(stats, last, conn.IsDirect(1-conn.Me()))
		last = stats
	}, timeplugin.RunEvery(20)) // so that the figures can be read
	return errors.Join(p.run(playing, a, "online"), context.Cause(playing))
}

func (p *page) showStats(now, before netplay.Stats, direct bool) {
	path, depth, notice := "relayed", 0, ""
	if direct {
		path = "direct"
	}
	if now.Rollbacks > before.Rollbacks {
		depth = now.Rollback
	}
	if now.Step == before.Step {
		notice = "Waiting for the other player…"
	}
	p.words.set("stats", fmt.Sprintf("ping %d ms · rollback %d · %s", now.Ping.Milliseconds(), depth, path))
	p.words.set("notice", notice)
}

// explain returns the words for the menu, after a mode has ended with err.
func explain(ctx context.Context, err error) string {
	switch {
	case err == nil || ctx.Err() != nil:
		return ""
	case errors.Is(err, webrtc.ErrRoomFull):
		return "That room is full: two people are already playing in it."
	}
	cause, ofTransport := strings.CutPrefix(err.Error(), "webrtc: ")
	if ofTransport {
		cause, _, _ = strings.Cut(cause, ": ") // the rest is about sockets
	}
	return "The game stopped: " + cause + ". Reload to try again."
}

func (p *page) copyLink(js.Value) {
	element("link").Call("select")
	// Unlike navigator.clipboard, this works over plain HTTP, as on a home network.
	if document().Call("execCommand", "copy").Bool() {
		p.words.set("copy", "Copied")
	}
}

func location() js.Value { return js.Global().Get("location") }

func roomOfLink() string {
	if room := js.Global().Get("URLSearchParams").New(location().Get("search")).Call("get", "room"); room.Truthy() {
		return room.String()
	}
	return ""
}

func setQuery(query string) {
	js.Global().Get("history").Call("replaceState", nil, "", location().Get("pathname").String()+query)
}

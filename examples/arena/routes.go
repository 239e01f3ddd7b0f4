package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/tactus/tactus/examples/arena/protocol"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func (s *server) routes(page *page, metrics http.Handler) http.Handler {
	mux := http.NewServeMux()
	page.route(mux)
	mux.HandleFunc("GET /ws", s.play)
	mux.HandleFunc("GET /api/rooms", s.listRooms)
	mux.HandleFunc("GET /livez", s.livez)
	mux.HandleFunc("GET /readyz", s.readyz)
	mux.Handle("GET /metrics", metrics)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The page shows names as text. Should it ever slip, no script of theirs runs.
		w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	})
}

func (s *server) play(w http.ResponseWriter, r *http.Request) {
	if inURL := r.FormValue("token"); inURL != "" && inURL != protocol.NewToken {
		http.Error(w, `a token must not be in the URL, which proxies log; offer it as the websocket subprotocol "token.TOKEN"`, http.StatusBadRequest)
		return
	}
	token := tokenOf(r)
	rejoins := token != "" && token != protocol.NewToken
	if why := s.enter(rejoins); why != nil {
		s.disconnects[why].Add(1)
		http.Error(w, why.text, http.StatusServiceUnavailable)
		return
	}
	defer s.leave()

	name, room := cmp.Or(strings.TrimSpace(r.FormValue("name")), "guest"), r.FormValue("room")
	client := &session{
		loop: s.loop, seat: newSeat(name), raw: r.Context().Value(rawConnKey{}).(net.Conn),
		timeout: s.cfg.ClientTimeout, hasToken: token != "",
		inputs: budget{perSecond: float64(s.cfg.MaxInputRate)}, controls: budget{perSecond: maxControlRate},
	}
	client.seat.inputRate = s.cfg.MaxInputRate
	var err error
	client.conn, err = websocket.Accept(w, r, &websocket.AcceptOptions{
		Subprotocols:   []string{protocol.Subprotocol},
		OriginPatterns: s.cfg.Origins,
		OnPingReceived: func(context.Context, []byte) bool { return client.chargeControl() },
		OnPongReceived: func(context.Context, []byte) { client.chargeControl() },
	})
	if err != nil {
		return // Accept has answered: 403 for a foreign origin
	}

	// A browser hides an HTTP error from the page, so these refusals come as a close.
	switch {
	case !protocol.IsPlayerName(name):
		name = ""
		client.seat.close(badName)
	case !protocol.IsRoomName(room):
		client.seat.close(badRoom)
	case rejoins:
		client.post(func() { s.arena.rejoin(client.seat, token) })
	default:
		if client.hasToken {
			client.seat.secret = rand.Text()
		}
		client.post(func() { s.arena.join(client.seat, room) })
	}
	client.run()

	why, level := client.seat.closedFor(), slog.LevelDebug
	if why.isDrop() {
		level = slog.LevelWarn
	}
	// The name is an attribute, which slog quotes, and never part of the message.
	s.log.Log(r.Context(), level, "connection closed", "reason", why.word, "player", name, "remote", r.RemoteAddr)
	s.disconnects[why].Add(1)
}

func tokenOf(r *http.Request) string {
	for offer := range strings.SplitSeq(strings.Join(r.Header.Values("Sec-WebSocket-Protocol"), ","), ",") {
		if token, ok := strings.CutPrefix(strings.TrimSpace(offer), "token."); ok {
			return token
		}
	}
	return r.FormValue("token")
}

// listRooms copies the state on the loop, and encodes it off the loop.
func (s *server) listRooms(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), s.cfg.MaxFrameAge)
	defer cancel()
	rooms, err := timeplugin.Call(ctx, s.loop, s.arena.publicRooms)
	if err != nil {
		http.Error(w, "the loop did not answer", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string][]roomState{"rooms": rooms}) // fails only if the client is gone
}

func (s *server) livez(w http.ResponseWriter, _ *http.Request) {
	if age := s.pulse.age(); age > s.cfg.MaxFrameAge {
		http.Error(w, fmt.Sprint("no frame for ", age.Round(time.Millisecond)), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

func (s *server) readyz(w http.ResponseWriter, r *http.Request) {
	switch {
	case s.isDraining():
		http.Error(w, "draining", http.StatusServiceUnavailable)
	case s.loop.IsPaused():
		http.Error(w, "paused", http.StatusServiceUnavailable)
	default:
		s.livez(w, r)
	}
}

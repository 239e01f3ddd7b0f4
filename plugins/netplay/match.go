package netplay

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// Match is a game's connection to the other players, in one match after another.
type Match struct {
	runner   runner
	playback *seam.Playback
	players  int
	stats    Stats
	err      error
	desynced *app.Event[Desync]
	left     *app.Event[int]

	mu sync.Mutex // guards what follows, and all that is in the tables
	// current is nil outside a match. previous is the last match that was left, whose
	// players may not have heard the goodbye.
	current, previous *table
	refused           uint64
}

// runner is the part of a match that knows the type of the game's state.
type runner interface {
	begin(me int, seed uint64, send func(int, []byte)) error
	leave()
}

// Stats describes the current match, or the last one.
type Stats struct {
	// Step is the newest step that has run. Confirmed is the newest that ran on every
	// player's real input, and so is final.
	Step, Confirmed uint64
	// Waiting says that the game stands still until it hears from the others: before
	// the first step, or at MaxRollback.
	Waiting bool
	// Ping is the smoothed round trip to the furthest player, to within a frame.
	Ping time.Duration
	// Ahead is by how many steps this machine leads the others. The match changes its
	// speed by up to 5% to keep that near 0.
	Ahead float64
	// Rollback is how many steps the latest rollback ran again.
	Rollback int
	// Rollbacks counts the rollbacks, and Repeated the steps that they ran again.
	Rollbacks, Repeated uint64
	// Stalls counts the frames in which a step was due and had to wait.
	Stalls uint64
	// Refused counts the packets that Receive has refused since the app was built.
	Refused uint64
	// BytesSent is the size of all packets given to Send.
	BytesSent uint64
}

// Desync says that the game's state has come to differ between two machines.
type Desync struct {
	// Step is the step after which the states were found to differ. They are compared
	// four times a second, so the cause may lie a little earlier.
	Step uint64
	// Peer is the player whose state differs from this machine's.
	Peer int
	// State is this machine's state after that step, of the game's type, for the caller
	// to keep. Pass it and the peer's to game.Diff.
	State any
}

// Begin leaves the current match, if there is one, and begins another, in which this
// machine is player me. Every machine calls it, with the same seed and at any time.
// From the next frame the game stands at its first state until all have answered. That
// state is the one that Initialize returned, passed through the game's NewMatch with the
// seed. send is as [Config.Send]. Begin fails before Start. In playback it does nothing,
// since the recording holds the match. Owner only.
func (m *Match) Begin(me int, seed uint64, send func(to int, packet []byte)) error {
	if err := m.runner.begin(me, seed, send); err != nil {
		return fmt.Errorf("tactus: cannot begin the match: %w", err)
	}
	return nil
}

// Leave says goodbye to the others, and puts the game back at its last confirmed step.
// From the next frame the game runs on this machine alone. Stop leaves by itself. Outside
// a match Leave does nothing. Owner only.
func (m *Match) Leave() { m.runner.leave() }

// Err says why the current match cannot start: what differs between two machines' games
// or configs. It is nil otherwise. The error also goes to OnError. Owner only.
func (m *Match) Err() error { return m.err }

// Stats returns the match's figures as of the last frame. A playback has only Step and
// Confirmed, which are equal there. Owner only.
func (m *Match) Stats() Stats {
	m.playback.Lack("the results of Match.Stats")
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stats.Refused = m.refused
	return m.stats
}

// OnDesync adds a listener for the first desync of each match, which goes on afterwards.
// With no listener, the desync goes to OnError. Owner only, as is remove.
func (m *Match) OnDesync(listener func(Desync)) (remove func()) { return m.desynced.On(listener) }

// OnLeave adds a listener that hears of each other player who leaves, once the first
// step without that player is confirmed. Owner only, as is remove.
func (m *Match) OnLeave(listener func(player int)) (remove func()) { return m.left.On(listener) }

var (
	errMalformed    = errors.New("it is malformed")
	errAnotherMatch = errors.New("it is damaged, or of another match")
	errTooFarAhead  = errors.New("it is too far ahead")
	errTooLong      = errors.New("it is longer than 4 KiB")
	errNoSuchPlayer = errors.New("the game has no such player")
	errOwnPlayer    = errors.New("that is this machine's player; give each machine its own Me")
)

// Receive takes a packet that a player sent, and does not keep it. The error says why the
// packet was refused, which does the match no harm, so a transport may drop the error.
// Safe from any goroutine.
func (m *Match) Receive(from int, packet []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.route(from, packet); err != nil {
		m.refused++
		return fmt.Errorf("tactus: a packet from player %d was refused: %w", from, err)
	}
	return nil
}

func (m *Match) route(from int, packet []byte) error {
	switch {
	case from < 0 || from >= m.players:
		return errNoSuchPlayer
	case len(packet) > maxPacket:
		return errTooLong
	case len(packet) <= sealSize:
		return errMalformed
	case m.current != nil && from == m.current.me:
		return errOwnPlayer
	case packet[0] == kindHello && isSealed(packet, 0):
		if m.current == nil {
			return nil // the peer has begun first, and will ask again
		}
		return m.current.receiveHello(from, bodyOf(packet))
	}
	for _, t := range [...]*table{m.current, m.previous} {
		if t != nil && t.isOurs(from, packet) {
			return t.receiveInput(from, packet[0], bodyOf(packet))
		}
	}
	return errAnotherMatch
}

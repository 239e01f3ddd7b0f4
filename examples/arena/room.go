package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/tactus/tactus/examples/arena/protocol"
	"github.com/tactus/tactus/examples/arena/world"
	"github.com/tactus/tactus/plugins/fixedstep"
)

const (
	stepHz, forceHz, snapshotHz = protocol.StepHz, 25, 20
	// maxDeparted bounds the players who left and are still named in a result.
	maxDeparted = 64
	// leastToPlay is the time that a public match must have left to take a new player.
	leastToPlay = 20 * time.Second
)

func stepsIn(d time.Duration) int { return int(d * stepHz / time.Second) }

// room is one match. Its world is touched only by the three methods that ForEach
// calls, so whatever panics in the game closes this room and no other.
type room struct {
	name    string
	serial  int
	public  bool // open to players who name no room
	started time.Time
	cfg     *arenaConfig
	world   *world.World

	steps, lastStep int
	seats           []*seat
	away            []*seat // closed, but kept for their players
	closing         bool    // the server is draining, and stops at closingStep
	closingStep     int
	departed        []protocol.Score
	rosterStale     bool
	snapshotDue     bool
	snapshot        protocol.Snapshot // reused
}

func (r *room) applyForces(step fixedstep.Step) error {
	r.world.ApplyForces(step.Delta)
	return nil
}

func (r *room) step(step fixedstep.Step) error {
	if r.steps == r.lastStep { // a late frame has more steps than the match had left
		return nil
	}
	r.seats = slices.DeleteFunc(r.seats, r.release)
	r.away = slices.DeleteFunc(r.away, r.expire)
	for _, s := range r.seats {
		if !s.welcomed {
			if err := r.admit(s); err != nil {
				return err
			}
		}
		in := s.inputs.next(r.steps)
		s.body.Steer = world.Vec{X: in.X, Y: in.Y}
		if in.Dash {
			s.body.Dash()
		}
	}
	r.world.Step(step.Delta)
	r.steps++
	// The rooms take turns, so that each frame wakes a third of the sockets rather
	// than one frame all of them.
	if (step.Number+uint64(r.serial))%(stepHz/snapshotHz) == 0 {
		r.snapshotDue = true
	}
	return nil
}

// admit puts a new or returning player into the world.
func (r *room) admit(s *seat) error {
	if s.body == nil {
		s.body = r.world.AddPlayer()
	} else {
		r.world.ReturnPlayer(s.body)
	}
	s.welcomed, r.rosterStale = true, true
	w := r.cfg.World
	err := send(protocol.Welcome{
		Type: "welcome", Room: r.name, Public: r.public, You: s.body.ID, InputRate: s.inputRate,
		Width: w.Width, Height: w.Height, Gravity: w.Gravity, CellSize: w.CellSize, Sight: w.Sight,
	}, s)
	if s.secret != "" {
		err = errors.Join(err, send(r.ticket(s), s))
	}
	if r.closing {
		err = errors.Join(err, send(r.shutdown(), s))
	}
	return err
}

// release takes out the player of a closed seat, and reports whether s is one.
func (r *room) release(s *seat) bool {
	if s.closedFor() == nil {
		return false
	}
	if s.body == nil {
		return true
	}
	r.world.RemovePlayer(s.body)
	r.rosterStale = true
	if s.mayReturn() {
		s.awaySince, r.away = r.steps, append(r.away, s)
	} else {
		r.depart(s)
	}
	return true
}

// depart keeps the score of a player who is gone for good.
func (r *room) depart(s *seat) {
	if len(r.departed) == maxDeparted {
		r.departed = slices.Delete(r.departed, 0, 1)
	}
	r.departed = append(r.departed, protocol.Score{Name: s.name, Score: s.body.Score, Left: true})
}

// broadcast sends each player a snapshot if one is due. It runs once a frame, so a
// frame that catches up on many steps sends only the last state.
func (r *room) broadcast(fixedstep.Step) error {
	if !r.snapshotDue {
		return nil
	}
	r.snapshotDue = false
	if r.rosterStale {
		r.rosterStale = false
		if err := send(r.roster(), r.seats...); err != nil {
			return err
		}
	}

	shot := &r.snapshot
	shot.Step, shot.LeftMs, shot.Wind = r.steps, r.leftMs(), round(r.world.Wind())
	shot.Scores = shot.Scores[:0]
	for _, s := range r.seats {
		shot.Scores = append(shot.Scores, [2]int{s.body.ID, s.body.Score})
	}
	for _, s := range r.seats {
		shot.Charge = int(100 * (world.DashCooldown - s.body.Cooldown) / world.DashCooldown)
		if shot.Heard = [2]int64{s.inputs.sentMs, s.inputs.heardStep}; s.inputs.sentMs != 0 {
			shot.Ship = protocol.ShipOf(s.body.Motion)
		}
		shot.Bodies = shot.Bodies[:0]
		for _, b := range r.world.SeenBy(s.body) {
			shot.Bodies = append(shot.Bodies, bodyRow(b))
		}
		s.send(shot.Append(s.buffer()))
	}
	return nil
}

func bodyRow(b *world.Body) [6]int {
	dashing := 0
	if b.IsDashing() {
		dashing = 1
	}
	return [6]int{b.ID, int(b.Kind), round(b.Pos.X), round(b.Pos.Y), round(b.Kind.Radius()), dashing}
}

func round(x float64) int { return int(math.Round(x)) }

// leftMs is the time until the match ends, or the server stops if that is sooner.
func (r *room) leftMs() int {
	end := r.lastStep
	if r.closing {
		end = min(end, r.closingStep)
	}
	return int(int64(max(end-r.steps, 0)) * 1000 / stepHz)
}

func (r *room) hasSpace() bool { return len(r.seats)+len(r.away) < r.cfg.RoomSize }

// isWorthJoining lets a very short match take players for the first fifth of its time.
func (r *room) isWorthJoining() bool {
	return r.lastStep-r.steps >= min(stepsIn(leastToPlay), r.lastStep*4/5)
}

func (r *room) roster() protocol.Roster {
	names := make(map[int]string, len(r.seats))
	for _, s := range r.seats {
		names[s.body.ID] = s.name
	}
	away := make(map[int]protocol.Score, len(r.away))
	for _, s := range r.away {
		away[s.body.ID] = protocol.Score{Name: s.name, Score: s.body.Score}
	}
	return protocol.Roster{Type: "roster", Names: names, Away: away}
}

// scores returns those of the players who have a seat, and then of others, best first.
func (r *room) scores(others ...protocol.Score) []protocol.Score {
	scores := make([]protocol.Score, 0, len(r.seats)+len(others))
	for _, s := range slices.Concat(r.seats, r.away) {
		if s.body != nil {
			scores = append(scores, protocol.Score{Name: s.name, Score: s.body.Score})
		}
	}
	scores = append(scores, others...)
	slices.SortStableFunc(scores, func(a, b protocol.Score) int { return cmp.Compare(b.Score, a.Score) })
	return scores
}

// send is for the rare messages, which can afford encoding/json.
func send[M protocol.Welcome | protocol.Ticket | protocol.Roster | protocol.Shutdown | protocol.Result](message M, seats ...*seat) error {
	encoded, err := json.Marshal(message)
	if err != nil {
		return err
	}
	for _, s := range seats {
		s.send(append(s.buffer(), encoded...))
	}
	return nil
}

package rover

import (
	"encoding/json"
	"fmt"
	"image"
)

// Screen is where in a run the player is.
type Screen string

// The screens.
const (
	Title   Screen = "title"
	Driving Screen = "driving"
	Paused  Screen = "paused"
	Over    Screen = "over"
)

// State is the whole game. Times are counted in steps.
type State struct {
	Screen    Screen  `json:"screen"`
	Steps     int     `json:"steps"` // driven in this run
	Score     int     `json:"score"`
	Best      int     `json:"best"`
	Collected int     `json:"collected"`
	Chain     int     `json:"chain"` // what the last crystal's worth was multiplied by
	Fuel      float64 `json:"fuel"`

	Position Vec        `json:"position"`
	Velocity Vec        `json:"velocity"`
	Facing   Vec        `json:"facing"` // of length 1
	Crystals [4]Crystal `json:"crystals"`

	spin       float64 // radians a second
	thrusting  bool
	chainLeft  int
	shieldLeft int // so that one crash costs once
	rocks      [5]rock
	meteors    [4]meteor
	nextMeteor int
	dice       dice
	pointer    pointer
	old        oldRules

	show
}

// Crystal is what the rover collects. One that is worth 0 is not there.
type Crystal struct {
	At    Vec `json:"at"`
	Worth int `json:"worth"`
}

type rock struct {
	at     Vec
	radius float64
}

// meteor is on its way while left is above 0.
type meteor struct {
	at   Vec
	left int
}

// show is the part of the state that only the picture needs.
type show struct {
	sprite                 image.Image `tactus:"shared"` // so that snapshots neither copy nor hash it
	clock                  int         // steps since the start, pauses aside
	overFor                int
	isRecord, muted        bool
	wasPosition, wasFacing Vec // a step ago, to blend from
	shakeLeft              int

	// In each of these the newest replaces the oldest.
	tracks                         [40]track
	bursts                         [6]burst
	scars                          [8]Vec
	nextTrack, nextBurst, nextScar int
}

type track struct{ at, facing Vec }

// burst is a spray of sparks, and the points or fuel that it stands for.
type burst struct {
	at     Vec
	left   int
	kind   burstKind
	amount int
}

type burstKind int

const (
	crystalBurst burstKind = iota
	goldBurst
	damageBurst
	meteorBurst
)

func (s *show) addBurst(at Vec, kind burstKind, amount int) {
	s.bursts[s.nextBurst] = burst{at: at, left: burstSteps, kind: kind, amount: amount}
	s.nextBurst = (s.nextBurst + 1) % len(s.bursts)
}

// JSON returns the exported fields as one line, with no newline. Safe from any
// goroutine.
func (s State) JSON() string {
	line, err := json.Marshal(s)
	if err != nil { // a number that is not finite, which only SetState can bring
		return fmt.Sprintf(`{"error":%q}`, err)
	}
	return string(line)
}

// newRun lays out a fresh field. The best score and the dice carry over, so each
// run is another, and the same each time the game is started.
func (s State) newRun() State {
	start, up := Vec{Width / 2, Height - 70}, Vec{0, -1}
	s = State{
		Screen: Driving, Best: s.Best, Fuel: fullTank, Position: start, Facing: up,
		nextMeteor: 5 * hz, dice: s.dice, pointer: s.pointer, old: s.old,
		show: show{sprite: s.sprite, clock: s.clock, wasPosition: start, wasFacing: up},
	}
	for i := range s.rocks {
		s.rocks[i] = rock{at: s.freeSpot(65, 60), radius: s.dice.between(13, 21)}
	}
	for i := range s.Crystals[:goldSlot] {
		s.Crystals[i] = Crystal{At: s.freeSpot(30, 24), Worth: crystalWorth}
	}
	return s
}

// freeSpot finds a place that is margin from the edges, gap from any rock, and
// away from the rover and the crystals. On a crowded field the last try serves.
func (s *State) freeSpot(margin, gap float64) (at Vec) {
	for range 64 {
		at = s.dice.spot(margin)
		free := at.to(s.Position) > 90
		for _, r := range s.rocks {
			free = free && at.to(r.at) > r.radius+gap
		}
		for _, c := range s.Crystals {
			free = free && at.to(c.At) > 60
		}
		if free {
			break
		}
	}
	return at
}

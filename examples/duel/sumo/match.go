package sumo

import "math/rand/v2"

// Points is how many rounds win a match.
const Points = 5

// The times of a round, in steps.
const (
	readyTime   = 70
	FallTime    = 60
	RematchTime = 45 // before a press counts, so that the last dash is not taken for one
	calmTime    = 180
	starTime    = 150
)

// The sizes of things.
const (
	FullIce    = 330 * Pixel
	StarRadius = 16 * Pixel
	meltRate   = Pixel * 3 / 8 // a step, so a round lasts under 18 seconds
)

// Phase is a part of a round.
type Phase int

// The phases, in their order. Over follows the last round.
const (
	Ready Phase = iota
	Fight
	Fall
	Over
)

// State is a whole match.
type State struct {
	Phase   Phase
	Steps   int // in this phase
	Pucks   [2]Puck
	Score   [2]int
	Rematch [2]bool
	Ice     int64 // its radius

	// The star makes whoever takes it heavy.
	Star    Vec
	HasStar bool

	Hit    Hit // the latest
	Freeze int // steps for which a hard hit stops the world

	Seed, Rounds uint64
}

// Hit is where and how hard the pucks met. Sparks are drawn from it.
type Hit struct {
	At      Vec
	Force   int64
	Parried bool
	Age     int // in steps
}

// Intent is what a player wants in one step.
type Intent struct {
	Move Vec // at most a Pixel long
	Hold bool
}

func newMatch(seed uint64) State {
	s := State{Seed: seed}
	s.newRound()
	return s
}

func (s *State) newRound() {
	s.enter(Ready)
	s.Rounds++
	s.Ice, s.HasStar, s.Hit = FullIce, false, Hit{}
	for i, side := range [2]int64{-1, 1} {
		at := Vec{side * FullIce / 2, 0}
		s.Pucks[i] = Puck{At: at, Was: at, Facing: Vec{-side * Pixel, 0}, Holding: s.Pucks[i].Holding}
	}
}

func (s *State) enter(phase Phase) { s.Phase, s.Steps = phase, 0 }

// step moves the match on by a sixtieth of a second, and plays its sounds by name.
func (s *State) step(intents [2]Intent, play func(string)) {
	s.Hit.Age++
	for i := range s.Pucks {
		s.Pucks[i].Was = s.Pucks[i].At
	}
	if s.Freeze > 0 {
		s.Freeze--
		for i, intent := range intents {
			s.Pucks[i].Tapped = s.Pucks[i].Tapped || intent.Hold
		}
		return
	}
	s.Steps++
	switch s.Phase {
	case Ready:
		if s.Steps == readyTime {
			s.enter(Fight)
			play("go")
		}
	case Fight:
		s.fight(intents, play)
	case Fall:
		s.fall()
	case Over:
		s.offerRematch(intents)
	}
	for i, intent := range intents {
		s.Pucks[i].Holding = intent.Hold
	}
}

func (s *State) fight(intents [2]Intent, play func(string)) {
	for i, intent := range intents {
		s.Pucks[i].control(intent, play)
		s.Pucks[i].slide()
	}
	if hit, met := collide(&s.Pucks[0], &s.Pucks[1]); met {
		s.Hit, s.Freeze = hit, int(min(hit.Force/(3*Pixel), 6))
		if hit.Parried {
			play("parry")
		} else {
			play("hit")
		}
	}
	s.offerStar(play)
	if s.Steps > calmTime {
		s.Ice = max(s.Ice-meltRate, 0)
	}

	for i := range s.Pucks {
		s.Pucks[i].Out = s.Pucks[i].At.length() >= s.Ice
	}
	if a, b := s.Pucks[0].Out, s.Pucks[1].Out; a || b {
		for i, p := range s.Pucks {
			if !p.Out {
				s.Score[i]++
			}
		}
		s.enter(Fall)
		play("fall")
	}
}

// offerStar puts the star on the line between the two halves, so that it favours neither.
func (s *State) offerStar(play func(string)) {
	if s.Steps == starTime {
		const reach = FullIce * 6 / 10
		random := rand.NewPCG(s.Seed, s.Rounds)
		s.Star, s.HasStar = Vec{0, int64(random.Uint64()%(2*reach)) - reach}, true
	}
	if s.HasStar = s.HasStar && s.Star.length() < s.Ice; !s.HasStar {
		return
	}
	for i := range s.Pucks {
		if p := &s.Pucks[i]; p.At.sub(s.Star).length() < p.Radius()+StarRadius {
			p.Heavy, s.HasStar = heavyTime, false
			play("star")
		}
	}
}

func (s *State) fall() {
	for i := range s.Pucks {
		p := &s.Pucks[i]
		if !p.Out {
			p.Speed = Vec{}
		}
		p.Windup, p.Dash, p.Speed = 0, 0, p.Speed.scale(85, 100)
		p.slide()
	}
	switch {
	case s.Steps < FallTime:
	case max(s.Score[0], s.Score[1]) == Points:
		s.enter(Over)
	default:
		s.newRound()
	}
}

func (s *State) offerRematch(intents [2]Intent) {
	for i, intent := range intents {
		s.Rematch[i] = s.Rematch[i] || s.Steps > RematchTime && intent.Hold && !s.Pucks[i].Holding
	}
	if s.Rematch[0] && s.Rematch[1] {
		s.Score, s.Rematch = [2]int{}, [2]bool{}
		s.newRound()
	}
}

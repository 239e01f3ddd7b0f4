package rover

import "github.com/tactus/tactus/plugins/cues"

// Lengths are in logical units and rates are for a second. Whole numbers of time
// are steps.
const (
	hz       = 120
	dt       = 1.0 / hz
	fieldTop = 32 // the HUD is above it

	roverRadius = 13
	turnRate    = 3.8
	steering    = 16 // how quickly the spin follows the keys
	thrustPower = 340
	brakePower  = 220
	drag        = 1.5
	grip        = 3.5 // extra drag sideways; what is left of the slide is the drift
	bounce      = 0.55

	fullTank   = 100
	idleBurn   = 0.9
	burnGrowth = 0.03 // the idle burn rises by this every second, so every run ends
	thrustBurn = 1.6
	lowFuel    = 25

	reach        = roverRadius + 11
	crystalWorth = 10
	goldWorth    = 30
	goldSlot     = 3   // of State.Crystals
	fuelPerWorth = 0.3 // a crystal gives 3, and gold 9
	maxChain     = 5
	chainSteps   = 5 * hz / 2

	crashSpeed  = 90
	crashCost   = 5
	blastCost   = 12
	blastRadius = 44
	blastPush   = 320
	meteorSteps = 3 * hz / 2
	shieldSteps = hz

	burstSteps   = 3 * hz / 4
	shakeSteps   = hz / 3
	restartSteps = hz / 2 // the end screen stays at least this long
)

// controls are what the player asks for in one step.
type controls struct {
	turn               float64 // -1 is left
	thrust, brake      bool
	pause, start, mute bool
}

// step moves the game on by 1/hz of a second.
func (s *State) step(in controls, sound cues.Player) {
	s.wasPosition, s.wasFacing, s.thrusting = s.Position, s.Facing, false
	switch s.Screen {
	case Title:
		if in.start || in.thrust {
			s.Screen = Driving
			sound.Play(cueStart)
		}
	case Driving:
		if in.pause {
			s.Screen = Paused
		} else {
			s.drive(in, sound)
		}
	case Paused:
		if in.pause || in.start {
			s.Screen = Driving
		}
	case Over:
		if s.overFor++; in.start && s.overFor > restartSteps {
			*s = s.newRun()
			sound.Play(cueStart)
		}
	}
	if s.Screen != Paused {
		s.animate()
	}
	if s.thrusting {
		sound.Loop(cueEngine)
	} else {
		sound.Stop(cueEngine)
	}
}

func (s *State) drive(in controls, sound cues.Player) {
	s.Steps++
	s.shieldLeft = max(0, s.shieldLeft-1)
	if s.chainLeft = max(0, s.chainLeft-1); s.chainLeft == 0 {
		s.Chain = 0
	}
	if s.Fuel <= 0 { // it rolls on, and a crystal on the way still saves the run
		in.thrust, in.brake = false, false
	}
	s.move(in)
	s.collide(sound)
	s.collect(sound)
	s.rain(sound)
	s.burn(sound)
}

func (s *State) move(in controls) {
	s.spin += mul(mul(in.turn, turnRate)-s.spin, steering*dt)
	s.Facing = s.Facing.plus(s.Facing.right().times(s.spin * dt)).unit()

	power := 0.0
	if s.thrusting = in.thrust; in.thrust {
		power += thrustPower
	}
	if in.brake {
		power -= brakePower
	}
	side := s.Facing.right()
	force := s.Facing.times(power).minus(s.Velocity.times(drag)).minus(side.times(s.Velocity.dot(side) * grip))
	s.Velocity = s.Velocity.plus(force.times(dt))
	s.Position = s.Position.plus(s.Velocity.times(dt))
}

func (s *State) collide(sound cues.Player) {
	inside := Vec{
		min(max(s.Position.X, roverRadius), Width-roverRadius),
		min(max(s.Position.Y, fieldTop+roverRadius), Height-roverRadius),
	}
	if inside != s.Position {
		s.rebound(inside, inside.minus(s.Position).unit())
	}
	for _, r := range s.rocks {
		if s.Position.to(r.at) >= r.radius+roverRadius {
			continue
		}
		out := s.Position.minus(r.at).unit()
		if s.rebound(r.at.plus(out.times(r.radius+roverRadius)), out) > crashSpeed && s.hurt(crashCost) {
			sound.Play(cueCrash)
		}
	}
}

// rebound puts the rover back on the near side of a surface that faces out, and
// returns how fast it hit.
func (s *State) rebound(at, out Vec) (speed float64) {
	speed = max(0, -s.Velocity.dot(out))
	s.Position, s.Velocity = at, s.Velocity.plus(out.times(speed*(1+bounce)))
	return speed
}

// hurt spills fuel and breaks the chain, unless that has only just happened.
func (s *State) hurt(cost int) bool {
	if s.shieldLeft > 0 {
		return false
	}
	s.Fuel = max(0, s.Fuel-float64(cost))
	s.Chain, s.chainLeft, s.shieldLeft, s.shakeLeft = 0, 0, shieldSteps, shakeSteps
	s.addBurst(s.Position, damageBurst, cost)
	return true
}

func (s *State) collect(sound cues.Player) {
	for i, c := range s.Crystals {
		if c.Worth == 0 || s.Position.to(c.At) > reach {
			continue
		}
		s.Chain, s.chainLeft = min(max(s.Chain, 0)+1, maxChain), chainSteps
		s.Collected++
		s.Score += c.Worth * s.Chain
		s.Fuel = min(fullTank, s.Fuel+mul(float64(c.Worth), fuelPerWorth))
		sound.Play(cueCollect[s.Chain-1])
		if i == goldSlot {
			s.addBurst(c.At, goldBurst, c.Worth*s.Chain)
			s.Crystals[i] = Crystal{}
		} else {
			s.addBurst(c.At, crystalBurst, c.Worth*s.Chain)
			s.Crystals[i].At = s.freeSpot(30, 24)
		}
	}
}

// rain aims meteors at where the rover is heading, ever more often.
func (s *State) rain(sound cues.Player) {
	s.nextMeteor--
	for i := range s.meteors {
		m := &s.meteors[i]
		switch {
		case m.left > 0:
			if m.left--; m.left == 0 {
				s.strike(m.at)
				sound.Play(cueBlast)
			}
		case s.nextMeteor <= 0:
			s.nextMeteor = max(3*hz/4, 4*hz-s.Steps/20)
			m.at, m.left = s.Position.plus(s.Velocity.times(0.6)).blend(s.dice.spot(40), 0.35), meteorSteps
			m.at = Vec{min(max(m.at.X, 30), Width-30), min(max(m.at.Y, fieldTop+30), Height-30)}
			sound.Play(cueIncoming)
		}
	}
}

// strike throws the rover if it is near, and leaves gold if none is out.
func (s *State) strike(at Vec) {
	s.addBurst(at, meteorBurst, 0)
	s.scars[s.nextScar], s.nextScar = at, (s.nextScar+1)%len(s.scars)
	s.shakeLeft = max(s.shakeLeft, shakeSteps/2)
	if s.Position.to(at) < blastRadius {
		s.Velocity = s.Position.minus(at).unit().times(blastPush)
		s.hurt(blastCost)
		return
	}
	for _, r := range s.rocks {
		if at.to(r.at) < r.radius+roverRadius {
			return
		}
	}
	if s.Crystals[goldSlot].Worth == 0 {
		s.Crystals[goldSlot] = Crystal{At: at, Worth: goldWorth}
	}
}

func (s *State) burn(sound cues.Player) {
	rate := idleBurn + mul(float64(s.Steps), burnGrowth*dt)
	if s.thrusting {
		rate += thrustBurn
	}
	s.Fuel = max(0, s.Fuel-mul(rate, dt))
	switch {
	case s.Fuel == 0 && s.Velocity.length() < 20:
		s.Screen, s.Velocity, s.thrusting, s.Chain = Over, Vec{}, false, 0
		s.Best, s.isRecord = max(s.Best, s.Score), s.Score > s.Best
		clear(s.meteors[:])
		sound.Play(cueOver)
	case s.Fuel < lowFuel && s.Steps%hz == 0:
		sound.Play(cueLow)
	}
}

func (s *State) animate() {
	s.clock++
	s.shakeLeft = max(0, s.shakeLeft-1)
	for i := range s.bursts {
		s.bursts[i].left = max(0, s.bursts[i].left-1)
	}
	if last := s.tracks[(s.nextTrack+len(s.tracks)-1)%len(s.tracks)]; s.Position.to(last.at) > 9 {
		s.tracks[s.nextTrack], s.nextTrack = track{s.Position, s.Facing}, (s.nextTrack+1)%len(s.tracks)
	}
}

// atRest is true where the picture stands still until input comes.
func atRest(s State) bool { return s.Screen == Paused || (s.Screen == Over && s.overFor > burstSteps) }

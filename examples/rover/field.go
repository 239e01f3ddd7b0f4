package rover

// The sizes that another look needs, in logical units.
const (
	FieldTop    = fieldTop // the field is the logical area below this
	BlastRadius = blastRadius
)

// FieldDrawer is a [Surface] that draws the field in a look of its own, as
// examples/rover3d does. Begin then gets a transparent ground, DrawField is
// called, and the rover draws only its HUD and panels.
type FieldDrawer interface {
	DrawField(Field)
}

// Field is what can be seen on the field at one moment, blended between steps.
// Things keep their index for as long as they last.
type Field struct {
	Screen  Screen
	Seconds float64 // since the game started, pauses aside
	Shake   float64 // from 0 to 1

	Position, Facing, Velocity Vec
	Thrusting, Hurt, HasFuel   bool

	Crystals [len(State{}.Crystals)]Crystal
	Rocks    [len(State{}.rocks)]Thing
	Meteors  [len(State{}.meteors)]Thing
	Bursts   [len(State{}.bursts)]Thing
	Tracks   [len(State{}.tracks)]Thing
	Scars    [len(State{}.scars)]Thing
}

// Thing is something on the field, if There is set.
type Thing struct {
	There  bool
	At     Vec
	Facing Vec     // of a track
	Radius float64 // of a rock
	Age    float64 // of a meteor, a burst or a track: from 0 when new to 1 when gone
	// Points and Spilled are the score that a burst won and the fuel that it
	// cost. A meteor's burst has neither.
	Points, Spilled int
	Gold            bool
}

func (p *painter) field(s *State) Field {
	f := Field{
		Screen: s.Screen, Seconds: p.seconds, Shake: float64(s.shakeLeft) / shakeSteps,
		Position: s.wasPosition.blend(s.Position, p.alpha), Facing: s.wasFacing.blend(s.Facing, p.alpha).unit(), Velocity: s.Velocity,
		Thrusting: s.thrusting, Hurt: s.Screen != Over && s.shieldLeft > 0, HasFuel: s.Fuel > 0,
		Crystals: s.Crystals,
	}
	for i, r := range s.rocks {
		f.Rocks[i] = Thing{There: true, At: r.at, Radius: r.radius}
	}
	for i, m := range s.meteors {
		f.Meteors[i] = Thing{There: m.left > 0, At: m.at, Age: p.past(m.left, meteorSteps)}
	}
	for i, b := range s.bursts {
		f.Bursts[i] = Thing{There: b.left > 0, At: b.at, Age: p.past(b.left, burstSteps), Points: b.amount, Gold: b.kind == goldBurst}
		if b.kind == damageBurst {
			f.Bursts[i].Points, f.Bursts[i].Spilled = 0, b.amount
		}
	}
	for i, t := range s.tracks {
		newer := (s.nextTrack + len(s.tracks) - 1 - i) % len(s.tracks)
		f.Tracks[i] = Thing{There: t.at != Vec{}, At: t.at, Facing: t.facing, Age: float64(newer) / float64(len(s.tracks))}
	}
	for i, at := range s.scars {
		f.Scars[i] = Thing{There: at != Vec{}, At: at}
	}
	return f
}

package sumo

// The times of a puck's moves, in steps.
const (
	parryTime  = 9  // from the press
	FullWindup = 36 // gives the hardest dash
	maxWindup  = 80 // and then the dash goes off by itself, so nobody can hide in a brace
	dashTime   = 16
	restTime   = 30 // from a dash to the next windup
	heavyTime  = 300
)

// Speeds, in lengths a step.
const (
	thrust               = Pixel * 28 / 100
	leastDash, mostDash  = 8 * Pixel, 18 * Pixel
	leastBounce          = 4 * Pixel
	glide, bracedGliding = 945, 880 // thousandths of the speed that are kept in a step
)

// Puck is one player.
type Puck struct {
	At, Was Vec // now, and a step ago
	Speed   Vec
	Facing  Vec  // a Pixel long
	Out     bool // off the ice

	Holding bool // the button, in the last step
	Tapped  bool // the button, while the world was frozen
	Windup  int  // steps for which it has been braced
	// The steps that are left of a dash, of the rest after it, and of the star's weight.
	Dash, Rest, Heavy int
}

// Radius returns the puck's size.
func (p Puck) Radius() int64 {
	if p.Heavy > 0 {
		return 40 * Pixel
	}
	return 30 * Pixel
}

// IsParrying reports whether a hit would bounce back.
func (p Puck) IsParrying() bool { return p.Windup > 0 && p.Windup <= parryTime }

func (p Puck) mass() int64 {
	mass := int64(2)
	switch {
	case p.IsParrying():
		mass = 40
	case p.Windup > 0:
		mass = 6
	case p.Dash > 0:
		mass = 4
	}
	if p.Heavy > 0 {
		mass *= 2
	}
	return mass
}

func (p *Puck) control(intent Intent, play func(string)) {
	p.Dash, p.Rest, p.Heavy = max(p.Dash-1, 0), max(p.Rest-1, 0), max(p.Heavy-1, 0)
	if intent.Move != (Vec{}) {
		p.Facing = intent.Move.withLength(Pixel)
	}
	hold := intent.Hold || p.Tapped
	p.Tapped = false
	switch {
	case hold && p.Rest == 0 && p.Windup < maxWindup:
		p.Windup++
		p.Speed = p.Speed.add(intent.Move.scale(thrust/3, Pixel)).scale(bracedGliding, glide)
	case p.Windup > 0:
		p.Speed = p.Facing.withLength(leastDash + (mostDash-leastDash)*int64(min(p.Windup, FullWindup))/FullWindup)
		p.Windup, p.Dash, p.Rest = 0, dashTime, restTime
		play("dash")
	default:
		p.Speed = p.Speed.add(intent.Move.scale(thrust, Pixel))
	}
}

func (p *Puck) slide() {
	p.Speed = p.Speed.scale(glide, 1000)
	p.At = p.At.add(p.Speed)
}

// collide bounces two pucks that touch, and reports whether they were closing in.
func collide(a, b *Puck) (hit Hit, met bool) {
	gap := b.At.sub(a.At)
	overlap := a.Radius() + b.Radius() - gap.length()
	if overlap <= 0 {
		return hit, false
	}
	if gap == (Vec{}) {
		gap.X = 1
	}
	a.At, b.At = a.At.sub(gap.withLength(overlap/2)), b.At.add(gap.withLength(overlap/2))
	closing := a.Speed.sub(b.Speed).dot(gap) / gap.length()
	if closing <= 0 {
		return hit, false
	}
	push, total := gap.withLength(closing+max(closing, leastBounce)), a.mass()+b.mass()
	a.Speed, b.Speed = a.Speed.sub(push.scale(b.mass(), total)), b.Speed.add(push.scale(a.mass(), total))
	hit = Hit{At: a.At.add(gap.withLength(a.Radius())), Force: closing, Parried: a.IsParrying() && b.Dash > 0 || b.IsParrying() && a.Dash > 0}
	a.Dash, b.Dash = 0, 0
	return hit, true
}

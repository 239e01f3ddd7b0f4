package rover

import (
	"image/color"
	"math"
	"time"

	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/rewind"
)

const (
	stepTime      = time.Second / hz
	rewindSpeed   = 2
	rewindCaption = "<< REWIND"
)

var rewindButton = Vec{Width - 160, fieldTop + 32}

// rewinder runs the game backwards while its key or its button is held.
type rewinder struct {
	in      *input.Input
	session *game.Session[State, Surface]
	history *rewind.History[State]
	action  *input.Action

	active bool
	owed   time.Duration // less than a step, carried to the next frame

	pointed bool // a pointer has been used
	offered bool // the button is drawn, and so takes a press
	touched bool // a contact that came down on the button is still down
	contact int
}

// update returns how many steps to go back in this frame.
func (r *rewinder) update(delta time.Duration, allowed bool) uint64 {
	r.followButton()
	if r.active = allowed && (r.action.Held() || r.action.Pressed() || r.touched); !r.active {
		r.owed = 0
		return 0
	}
	r.owed += rewindSpeed * delta
	steps := r.owed / stepTime
	r.owed %= stepTime
	first, _ := r.history.Range()
	return min(uint64(steps), r.history.Step()-first)
}

func (r *rewinder) followButton() {
	for sample := range r.in.Samples() {
		r.pointed = true
		switch down := sample.Buttons&input.Primary != 0; {
		case r.touched:
			r.touched = down || sample.ID != r.contact
		case r.offered && down && sample.Changed&input.Primary != 0 && rewindButton.to(Vec{sample.X, sample.Y}) < buttonReach:
			r.touched, r.contact = true, sample.ID
		}
	}
	if r.pointed { // which spares a player on keys the copy of the state
		s := r.session.State()
		r.offered = r.touched || s.pointer.shown && s.Screen != Title
	}
}

// rewinding draws the button, and while the game runs backwards, how much of its past is left.
func (p *painter) rewinding(r *rewinder) {
	if r.offered {
		p.Circle(rewindButton, buttonRadius, faded(night, 0.6))
		p.triangle(rewindButton.plus(Vec{-6, 0}), -9, white)
		p.triangle(rewindButton.plus(Vec{4, 0}), -9, white)
	}
	if !r.active {
		return
	}
	first, last := r.history.Range()
	left, text := r.history.Step()-first, rewindCaption
	if left == 0 {
		text = "NO FURTHER BACK"
	}
	Label(p.Surface, text, Vec{Width / 2, Height - 40}, 16, cyan)
	p.bar(Vec{Width/2 - 80, Height - 22}, Vec{160, 6}, float64(left)/float64(max(last-first, 1)), cyan)
}

// triangle points right, or left if its width is negative.
func (p *painter) triangle(centre Vec, width float64, fill color.NRGBA) {
	const strips, height = 7, 15
	for i := range strips {
		along := (float64(i) + 0.5) / strips
		middle, half := centre.plus(Vec{width * (along - 0.5), 0}), Vec{0, height / 2 * (1 - along)}
		p.Line(middle.minus(half), middle.plus(half), math.Abs(width)/strips+0.4, fill)
	}
}

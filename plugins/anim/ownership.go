package anim

import "slices"

func (p *Playback) newVariable(value *float64, track runner) variable {
	p.variables = append(p.variables, value)
	return variable{value: value, playback: p, track: track}
}

func (p *Playback) holds(value *float64) bool {
	holder := p.animator.holders[value]
	return holder != nil && holder.playback == p
}

// waitForVariables lists p under the variables whose tracks have not started with it.
func (p *Playback) waitForVariables() {
	for _, value := range p.variables {
		if !p.holds(value) {
			p.animator.waiting[value] = append(p.animator.waiting[value], p)
		}
	}
}

// overtake takes a variable from the older playbacks that have yet to move it.
// Otherwise a delayed fade-in would undo the fade-out that was played after it.
func (p *Playback) overtake(value *float64) {
	for _, other := range p.animator.waiting[value] {
		if other.id >= p.id {
			break
		}
		other.lose(value)
	}
}

// lose gives up a variable to a newer track.
func (p *Playback) lose(value *float64) {
	if p.lost == nil {
		p.lost = make(map[*float64]bool)
	}
	p.lost[value], p.contested = true, true
	if a := p.animator; len(a.contested) == 0 || a.contested[len(a.contested)-1] != p {
		a.contested = append(a.contested, p)
	}
}

func (p *Playback) releaseVariables() {
	a := p.animator
	for _, value := range p.variables {
		if p.holds(value) {
			delete(a.holders, value)
		}
		if rest := slices.DeleteFunc(a.waiting[value], (*Playback).Done); len(rest) > 0 {
			a.waiting[value] = rest
		} else {
			delete(a.waiting, value)
		}
	}
}

package sumo

import "math/rand/v2"

// Computer returns what a middling player would do with puck me. It aims at where its
// rival is, not where they will be, so it can be dodged.
func Computer(s State, me int) Intent {
	if s.Phase != Fight {
		return Intent{Hold: s.Phase == Over && s.Steps%60 == 59}
	}
	own, rival := s.Pucks[me], s.Pucks[1-me]
	// It changes its mind twice a second.
	mood := rand.NewPCG(s.Seed+s.Rounds, uint64(s.Steps/30*2+me)).Uint64() % 100
	toRival, soon := rival.At.sub(own.At), own.At.add(own.Speed.scale(12, 1))
	goal, hold := toRival, false
	switch {
	case own.Windup > 0:
		hold = own.Windup < 12+int(mood%30)
	case soon.length() > s.Ice*3/4:
		goal = soon.scale(-1, 1)
	case s.HasStar && mood < 70:
		goal = s.Star.sub(own.At)
	case rival.Windup > parryTime && mood < 40:
		goal = Vec{toRival.Y, -toRival.X}
	case mood%4 == 0:
		goal = Vec{-toRival.Y, toRival.X}.sub(own.At)
	default:
		hold = toRival.length() < 170*Pixel
	}
	return Intent{Move: goal.withLength(Pixel), Hold: hold}
}

package game

import (
	"fmt"

	"github.com/tactus/tactus/plugins/replay"
)

// recorders tell a recording of the changes of state that do not come from Update.
type recorders[S any] struct {
	replay   *replay.Replay // nil in an app without it
	setState recorder[S]
	restore  recorder[Saved[S]]
	commands map[string]recorder[[]string]
}

// recorder is nil in an app without the replay plugin.
type recorder[T any] func(T)

func (record recorder[T]) note(argument T) {
	if record != nil {
		record(argument)
	}
}

// keepSeed returns the seed that the run starts from, which in playback is the recorded one.
func (s *Session[S, V]) keepSeed() (uint64, error) {
	if s.record.replay == nil || s.old.hasNoSeed() {
		return s.seed, nil
	}
	return replay.Keep(s.record.replay, s.name+".Seed", s.seed)
}

// recorded returns the state that a recording's checksums are taken of. In a match that
// is not the live one, which rests on guesses that the recording does not hold.
func (s *Session[S, V]) recorded() *S {
	if s.driver != nil {
		return &s.driver.Recorded().(*moment[S]).state
	}
	return &s.now.state
}

// joinReplay adds the game's checksum and calls to recordings. Files hold the calls'
// names, so those must never change.
func (s *Session[S, V]) joinReplay(r *replay.Replay) {
	if checksum := s.game.Checksum; checksum != nil {
		r.AddChecksum(func() uint64 { return checksum(*s.recorded()) })
	}
	s.record = recorders[S]{
		replay:   r,
		setState: replay.RecordCalls(r, s.name+".SetState", s.SetState),
		restore:  replay.RecordCalls(r, s.name+".Restore", s.Restore),
		commands: make(map[string]recorder[[]string]),
	}
	for _, c := range s.game.Commands {
		s.record.commands[c.Name] = replay.RecordCalls(r, fmt.Sprintf("%s.Command(%s)", s.name, c.Name), func(args []string) {
			_ = s.run(c, args) // live, its error went to the caller
		})
	}
}

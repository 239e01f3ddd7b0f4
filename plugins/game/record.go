package game

import (
	"fmt"

	"github.com/tactus/tactus/plugins/replay"
)

// recorders tell a recording of the changes of state that do not come from Update.
type recorders[S any] struct {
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
func (r *runner) keepSeed() (uint64, error) {
	if r.replay == nil || r.old.hasNoSeed() {
		return r.seed, nil
	}
	return replay.Keep(r.replay, r.rules.Name+".Seed", r.seed)
}

// recorded returns the moment that a recording's checksums are taken of. In a match that
// is not the live one, which rests on guesses that the recording does not hold.
func (r *runner) recorded() *moment {
	if r.driver != nil {
		return r.driver.Recorded().(*moment)
	}
	return &r.now
}

func (r *runner) recordedHash() uint64 { return r.recorded().Hash() }

// joinReplay adds the game's checksum and calls to recordings. Files hold the calls'
// names, so those must never change.
func (s *Session[S, V]) joinReplay(r *replay.Replay) {
	name := s.runner.rules.Name
	if s.game.Checksum != nil {
		r.AddChecksum(s.runner.recordedHash)
	}
	s.record = recorders[S]{
		setState: replay.RecordCalls(r, name+".SetState", s.SetState),
		restore:  replay.RecordCalls(r, name+".Restore", s.Restore),
		commands: make(map[string]recorder[[]string]),
	}
	for _, c := range s.game.Commands {
		s.record.commands[c.Name] = replay.RecordCalls(r, fmt.Sprintf("%s.Command(%s)", name, c.Name), func(args []string) {
			_ = s.run(c, args) // live, its error went to the caller
		})
	}
}

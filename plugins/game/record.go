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

// joinReplay adds the game's checksum and calls to recordings. Files hold the calls'
// names, so those must never change.
func (s *Session[S, V]) joinReplay(r *replay.Replay) {
	if checksum := s.game.Checksum; checksum != nil {
		r.AddChecksum(func() uint64 { return checksum(s.state) })
	}
	s.record = recorders[S]{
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

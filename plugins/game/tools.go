package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tactus/tactus/app"
)

// Plugin offers the diagnostics and commands of an app's games, whatever their
// types. Every game brings it in, and a host may add it to an app that has none.
var Plugin = app.DefineWith("game", nil, func(*app.Context, ToolsConfig) (*Tools, error) { return new(Tools), nil })

// ToolsConfig is the config of [Plugin]. It has no options.
type ToolsConfig struct{}

// Diagnostic is one line of an overlay.
type Diagnostic[S any] struct {
	Name string
	Read func(state S) string
}

// Command is a named change of the state, for tests and tools. If Run fails or
// panics, the state stays.
type Command[S any] struct {
	Name string
	Run  func(state S, args []string) (S, error)
}

// Reading is a diagnostic's value. Both fields are the game's text, which a host
// must show as plain text.
type Reading struct{ Name, Value string }

// Tools gives an overlay or a console the diagnostics and commands of an app's games.
type Tools struct {
	diagnostics []func() Reading
	commands    []string
	runs        []func(args []string) error // parallel to commands
}

// Diagnostics reads every diagnostic, in the order given. One that panics goes
// to OnError and reads "failed". Like [Session.State], it panics before
// Initialize. Owner only.
func (t *Tools) Diagnostics() []Reading {
	readings := make([]Reading, len(t.diagnostics))
	for i, read := range t.diagnostics {
		readings[i] = read()
	}
	return readings
}

// Commands returns the commands' names, in the order given. Owner only.
func (t *Tools) Commands() []string { return slices.Clone(t.commands) }

// Run runs a command, and returns its error or panic. It is refused where
// [Session.SetState] is. Owner only.
func (t *Tools) Run(command string, args ...string) error {
	i := slices.Index(t.commands, command)
	if i < 0 {
		return fmt.Errorf("tactus: there is no command %q; use one of %q", command, t.commands)
	}
	return t.runs[i](args)
}

func (s *Session[S, V]) offerTools(t *Tools) error {
	var errs []error
	for i, d := range s.game.Diagnostics {
		if d.Name == "" || d.Read == nil {
			errs = append(errs, fmt.Errorf("diagnostic %d is incomplete; set its Name and Read", i+1))
		}
		t.diagnostics = append(t.diagnostics, func() Reading { return s.read(d) })
	}
	for i, c := range s.game.Commands {
		if c.Name == "" || c.Run == nil {
			errs = append(errs, fmt.Errorf("command %d is incomplete; set its Name and Run", i+1))
		} else if slices.Contains(t.commands, c.Name) {
			errs = append(errs, fmt.Errorf("two commands are named %q; rename one", c.Name))
		}
		t.commands = append(t.commands, c.Name)
		t.runs = append(t.runs, func(args []string) error { return s.run(c, args) })
	}
	return errors.Join(errs...)
}

func (s *Session[S, V]) read(d Diagnostic[S]) Reading {
	mustBeAllowed(s.runner.mayRead("Diagnostics"))
	reading := Reading{Name: d.Name, Value: "failed"}
	s.runner.ctx.Report(d.Name, s.runner.callGame(func() { reading.Value = d.Read(*s.stateOf(&s.runner.now)) }))
	return reading
}

func (s *Session[S, V]) run(c Command[S], args []string) error {
	err := s.runner.mayChange("a command")
	if err != nil {
		return err
	}
	s.record.commands[c.Name].note(args)
	var next S
	if panicked := s.runner.callGame(func() { next, err = c.Run(*s.stateOf(&s.runner.now), args) }); panicked != nil {
		err = panicked
	}
	if err != nil {
		return fmt.Errorf("tactus: game %q: command %q: %w", s.runner.rules.Name, c.Name, err)
	}
	s.replace(next)
	return nil
}

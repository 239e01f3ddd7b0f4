package game

import (
	"errors"
	"fmt"
	"time"
	"unsafe"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

type inputHooks = seam.Steps[*input.Action, *input.Layer, input.Key]

// mode says where a step's input comes from, and so which of its side effects happen.
type mode uint8

const (
	live        mode = iota // from the devices; all happen
	logged                  // from a log; none happen
	shared                  // from a match; sounds are heard, and Quit is the match's to decide
	sharedAgain             // the same after a rollback; only sounds that are new are heard
)

func (m mode) isShared() bool { return m >= shared }

func (m mode) isFirstRun() bool { return m == live || m == shared }

// stage is what a [Frame] acts on, whatever the type of the state.
type stage struct {
	bindings *input.Input
	reader   *input.Reader
	input    inputHooks
	sound    sound
	players  int
	endRun   func()

	mode   mode
	absent uint8 // a bit for each player
	quit   bool  // in a step of a match
}

// update is the only caller of Update. It uses up one step of m, whether or not Update
// returns. The caller has begun the step's input, which update ends.
func (s *Session[S, V]) update(m *moment[S], mode mode, times timeplugin.Frame) (err error) {
	times.Number, times.Elapsed = m.steps+1, nanos.Add(m.elapsed, times.Delta)
	wasBusy := s.busy
	s.at, s.stage.mode, s.stage.sound.loops, s.busy, s.updating, s.restoring = m, mode, &m.loops, true, true, nil
	defer func() {
		if value := recover(); value != nil {
			err, s.restoring = &stepError{times.Number, guard.Recovered(value)}, nil
		}
		m.steps, m.elapsed = times.Number, times.Elapsed
		s.at, s.stage.mode, s.stage.sound.loops, s.busy, s.updating = &s.now, live, &s.now.loops, wasBusy, false
		s.stage.input.End()
	}()
	s.frame.Frame = times
	m.state = s.game.Update(m.state, s.frame)
	return nil
}

// stepError is a panic of Update.
type stepError struct {
	step uint64
	err  error
}

func (e *stepError) Error() string {
	p, _ := errors.AsType[*guard.PanicError](e.err)
	return fmt.Sprintf("panic: %v (in step %d)\n\n%s", p.Value, e.step, p.Stack)
}

func (e *stepError) Unwrap() error { return e.err }

// stepLive runs the next step with the input of the devices.
func (s *Session[S, V]) stepLive(f timeplugin.Frame) {
	s.stage.reader.Advance()
	times := stepTimes{f.Delta, f.RealDelta, f.Uptime, f.Scale, f.Idle, s.stage.sound.cues.Muted()}
	var inputLog seam.InputLog
	if s.watcher != nil {
		inputLog = s.watcher.BeginStep().(*stepLog).add(times)
	}
	if s.stage.input.Begin(inputLog); s.reel != nil {
		s.stage.input.AlsoLog(s.reel.logOfStep().add(times))
	}
	err := s.update(&s.now, live, f)
	s.layers.note(false)
	restoring := s.restoring
	if s.watcher != nil {
		s.watcher.EndStep()
	}
	if restoring != nil {
		s.restore(restoring)
	}
	if err != nil {
		s.ctx.Report(s.name+".Update", err)
	}
}

// stepLog is a [seam.StepLog].
type stepLog struct {
	times []stepTimes
	input seam.InputLog
}

// stepTimes is what a step can read that is neither input nor counted by its moment.
type stepTimes struct {
	delta, realDelta, uptime time.Duration
	scale                    float64
	idle, muted              bool
}

// add begins a step, and returns the log for its input.
func (l *stepLog) add(times stepTimes) seam.InputLog {
	l.times = append(l.times, times)
	return l.input
}

func (l *stepLog) Len() int { return len(l.times) }

func (l *stepLog) Truncate(n int) {
	l.times = l.times[:n]
	l.input.Truncate(n)
}

func (l *stepLog) Size() int { return cap(l.times)*int(unsafe.Sizeof(stepTimes{})) + l.input.Size() }

func (s *Session[S, V]) stepLogged(m *moment[S], log *stepLog, step int) error {
	t := &log.times[step]
	s.stage.sound.muted = t.muted
	s.stage.input.BeginAgain(log.input, step)
	return s.update(m, logged, timeplugin.Frame{Delta: t.delta, RealDelta: t.realDelta, Uptime: t.uptime, Scale: t.scale, Idle: t.idle})
}

// stepShared runs a step of a match. Its real times are those of the steps, since this
// machine's would differ from the others'.
func (s *Session[S, V]) stepShared(step *seam.SharedStep) (quit bool, err error) {
	st, mode := &s.stage, sharedAgain
	if !step.Again {
		mode = shared
		st.sound.loopOnly(s.now.loops) // a rollback may have changed them
	}
	st.sound.beginShared(step.Number, step.Confirmed)
	st.absent, st.quit = step.Absent, false
	st.input.BeginShared(step.Players)
	d := s.pace.step
	err = s.update(&s.now, mode, timeplugin.Frame{Delta: d, RealDelta: d, Uptime: nanos.Add(s.now.elapsed, d), Scale: 1})
	if st.absent = 0; s.restoring != nil {
		s.now.load(s.restoring)
	}
	return st.quit, err
}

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
func (r *runner) update(m *moment, mode mode, times timeplugin.Frame) (err error) {
	times.Number, times.Elapsed = m.steps+1, nanos.Add(m.elapsed, times.Delta)
	wasBusy := r.busy
	r.at, r.stage.mode, r.stage.sound.loops, r.busy, r.updating, r.restoring = m, mode, &m.loops, true, true, nil
	defer func() {
		if value := recover(); value != nil {
			err, r.restoring = &stepError{times.Number, guard.Recovered(value)}, nil
		}
		m.steps, m.elapsed = times.Number, times.Elapsed
		r.at, r.stage.mode, r.stage.sound.loops, r.busy, r.updating = &r.now, live, &r.now.loops, wasBusy, false
		r.stage.input.End()
	}()
	r.frame.Frame = times
	m.state.update(&r.frame)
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
func (r *runner) stepLive(f timeplugin.Frame) {
	r.stage.reader.Advance()
	times := stepTimes{f.Delta, f.RealDelta, f.Uptime, f.Scale, f.Idle, r.stage.sound.cues.Muted()}
	var inputLog seam.InputLog
	if r.watcher != nil {
		inputLog = r.watcher.BeginStep().(*stepLog).add(times)
	}
	if r.stage.input.Begin(inputLog); r.reel != nil {
		r.stage.input.AlsoLog(r.reel.logOfStep().add(times))
	}
	err := r.update(&r.now, live, f)
	r.layers.note(false)
	restoring := r.restoring
	if r.watcher != nil {
		r.watcher.EndStep()
	}
	if restoring != nil {
		r.restore(restoring)
	}
	if err != nil {
		r.ctx.Report(r.rules.Name+".Update", err)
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

func (r *runner) stepLogged(m *moment, log *stepLog, step int) error {
	t := &log.times[step]
	r.stage.sound.muted = t.muted
	r.stage.input.BeginAgain(log.input, step)
	return r.update(m, logged, timeplugin.Frame{Delta: t.delta, RealDelta: t.realDelta, Uptime: t.uptime, Scale: t.scale, Idle: t.idle})
}

// stepShared runs a step of a match. Its real times are those of the steps, since this
// machine's would differ from the others'.
func (r *runner) stepShared(step *seam.SharedStep) (quit bool, err error) {
	st, mode := &r.stage, sharedAgain
	if !step.Again {
		mode = shared
		st.sound.loopOnly(r.now.loops) // a rollback may have changed them
	}
	st.sound.beginShared(step.Number, step.Confirmed)
	st.absent, st.quit = step.Absent, false
	st.input.BeginShared(step.Players)
	d := r.pace.step
	err = r.update(&r.now, mode, timeplugin.Frame{Delta: d, RealDelta: d, Uptime: nanos.Add(r.now.elapsed, d), Scale: 1})
	if st.absent = 0; r.restoring != nil {
		r.now.load(r.restoring)
	}
	return st.quit, err
}

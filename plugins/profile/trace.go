package profile

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

// WriteTrace writes the recording as Chrome trace-event JSON, which Perfetto and
// chrome://tracing open. Each frame is a slice that holds its phases, callbacks
// and steppers, and a marker shows each slow one. It works on a copy, so frames
// do not wait for w. Safe from any goroutine, and after Stop.
func (p *Profiler) WriteTrace(w io.Writer) error {
	if w == nil {
		return errors.New("tactus: WriteTrace with a nil writer; pass one")
	}
	r := p.history.copy()
	t := tracer{out: bufio.NewWriter(w)}
	t.text(`{"displayTimeUnit":"ms","traceEvents":[`)
	t.name("process_name", loopTrack, "tactus")
	t.name("thread_name", loopTrack, "frames")
	for i := 0; i < len(r.frames) && t.err == nil; i++ {
		t.frame(&r.frames[i], r.spansOf(&r.frames[i]))
	}
	t.text("\n]}\n")
	if t.err == nil {
		t.err = t.out.Flush()
	}
	if t.err != nil {
		return fmt.Errorf("tactus: cannot write the trace: %w", t.err)
	}
	return nil
}

// The format knows tracks as threads of a process.
const (
	process     = 1
	loopTrack   = 1
	workerTrack = 2
)

// event is one trace event. Its times are in microseconds.
type event struct {
	Name     string         `json:"name"`
	Category string         `json:"cat,omitempty"`
	Type     string         `json:"ph"`
	Time     float64        `json:"ts"`
	Duration *float64       `json:"dur,omitempty"`
	Scope    string         `json:"s,omitempty"`
	Process  int            `json:"pid"`
	Track    int            `json:"tid"`
	Args     map[string]any `json:"args,omitempty"`
}

type tracer struct {
	out       *bufio.Writer
	err       error
	separator string
	hasWorker bool
}

func (t *tracer) write(e event) {
	e.Process = process
	text, err := json.Marshal(e)
	t.err = cmp.Or(t.err, err)
	t.text(t.separator + "\n" + string(text))
	t.separator = ","
}

func (t *tracer) text(text string) {
	if t.err == nil {
		_, t.err = t.out.WriteString(text)
	}
}

func (t *tracer) name(what string, track int, name string) {
	t.write(event{Name: what, Type: "M", Track: track, Args: map[string]any{"name": name}})
}

func (t *tracer) slice(e event, start, end time.Duration) {
	e.Type, e.Time = "X", micros(start)
	e.Duration = new(micros(end) - e.Time)
	t.write(e)
}

// micros keeps eighths of a microsecond. Those are exact as floats, so no
// reader's rounding can push a slice past its parent's end, which would hide it.
func micros(d time.Duration) float64 { return float64(d/(time.Microsecond/8)) / 8 }

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// frame writes each slice before those within it, as viewers need where two
// start together.
func (t *tracer) frame(f *frame, spans []span) {
	starts, end := f.layOut(spans)
	args := map[string]any{"number": f.number, "work_ms": millis(f.work), "budget_ms": millis(f.budget), "late_ms": millis(f.late)}
	t.slice(event{Name: "frame", Category: "frame", Track: loopTrack, Args: args}, f.start, end)
	if f.isSlow() {
		t.write(event{
			Name: "over budget", Category: "frame", Type: "i", Scope: "p", Time: micros(f.start), Track: loopTrack,
			Args: map[string]any{"number": f.number, "culprit": f.culprit.name, "culprit_ms": millis(f.culprit.took)},
		})
	}
	if f.posts > 0 {
		t.slice(event{Name: postsName, Category: "phase", Track: loopTrack}, f.start, f.start+f.posts)
	}
	for i, start := range starts {
		phase := timeplugin.Phase(i)
		t.slice(event{Name: phase.String(), Category: "phase", Track: loopTrack}, start, start+f.phases[i])
		t.callbacks(spans, phase)
	}
	for _, s := range spans {
		if s.source != workerStepper {
			continue
		}
		if !t.hasWorker {
			t.hasWorker = true
			t.name("thread_name", workerTrack, "world worker")
		}
		t.stepper(s, workerTrack)
	}
}

func (t *tracer) callbacks(spans []span, phase timeplugin.Phase) {
	for i, s := range spans {
		if s.source != frameCallback || s.phase != phase {
			continue
		}
		t.slice(event{Name: s.name, Category: "callback", Track: loopTrack}, s.start, s.end())
		first := i
		for first > 0 && spans[first-1].source == inlineStepper {
			first--
		}
		for _, batch := range spans[first:i] {
			t.stepper(batch, loopTrack)
		}
	}
}

func (t *tracer) stepper(s span, track int) {
	t.slice(event{Name: s.name, Category: "stepper", Track: track, Args: map[string]any{"steps": s.steps}}, s.start, s.end())
}

// layOut finds when each phase started. One follows another, unless its
// callbacks show that the host came back for it later, as some do for Render.
func (f *frame) layOut(spans []span) (starts [phaseCount]time.Duration, end time.Duration) {
	end = f.start + f.posts
	for i := range starts {
		for _, s := range spans {
			if s.source == frameCallback && s.phase == timeplugin.Phase(i) {
				end = max(end, s.start)
				break
			}
		}
		starts[i] = end
		end += f.phases[i]
	}
	return starts, end
}

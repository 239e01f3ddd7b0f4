package profile

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// WriteTrace writes the recording as Chrome trace-event JSON, which Perfetto and
// chrome://tracing open. Each frame is a slice that holds its phases and all named
// code, and a marker shows each slow one. A worker's batches and the collector's
// pauses have tracks of their own. It works on a copy, so frames do not wait for w.
// Safe from any goroutine, and after Stop.
func (p *Profiler) WriteTrace(w io.Writer) error {
	if w == nil {
		return errors.New("tactus: WriteTrace with a nil writer; pass one")
	}
	r := p.history.copy()
	t := tracer{out: bufio.NewWriter(w)}
	t.text(`{"displayTimeUnit":"ms","traceEvents":[`)
	t.name("process_name", seam.LoopTrack, "tactus")
	t.nameTrack(seam.LoopTrack)
	for i := 0; i < len(r.frames) && t.err == nil; i++ {
		t.frame(&r.frames[i], r.spansOf(&r.frames[i]))
	}
	if len(r.frames) > 0 {
		for _, pause := range p.pauses(r.frames[0].start, r.frames[len(r.frames)-1].end) {
			t.slice(pause, nil)
		}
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

// event is one trace event. Its times are in microseconds.
type event struct {
	Name     string         `json:"name"`
	Category string         `json:"cat,omitempty"`
	Type     string         `json:"ph"`
	Time     float64        `json:"ts"`
	Duration *float64       `json:"dur,omitempty"`
	Scope    string         `json:"s,omitempty"`
	Process  int            `json:"pid"`
	Track    seam.Track     `json:"tid"`
	Args     map[string]any `json:"args,omitempty"`
}

type tracer struct {
	out       *bufio.Writer
	err       error
	separator string
	named     [seam.CollectorTrack + 1]bool
}

func (t *tracer) write(e event) {
	e.Process = 1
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

func (t *tracer) name(what string, track seam.Track, name string) {
	t.write(event{Name: what, Type: "M", Track: track, Args: map[string]any{"name": name}})
}

func (t *tracer) nameTrack(track seam.Track) {
	if !t.named[track] {
		t.named[track] = true
		t.name("thread_name", track, [...]string{seam.LoopTrack: "frames", seam.WorkerTrack: "world worker", seam.CollectorTrack: collectorName}[track])
	}
}

func (t *tracer) slice(s seam.Slice, args map[string]any) {
	t.nameTrack(s.Track)
	start := micros(s.Start)
	t.write(event{Name: s.Name, Category: s.Kind, Type: "X", Time: start, Duration: new(micros(s.Start+s.Duration) - start), Track: s.Track, Args: args})
}

// micros keeps eighths of a microsecond. Those are exact as floats, so no
// reader's rounding can push a slice past its parent's end, which would hide it.
func micros(d time.Duration) float64 { return float64(d/(time.Microsecond/8)) / 8 }

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func (t *tracer) frame(f *frame, spans []span) {
	for _, s := range f.slices(spans) {
		switch s.Kind {
		case seam.KindFrame:
			t.slice(s, map[string]any{"number": f.number, "work_ms": millis(f.work), "budget_ms": millis(f.budget), "late_ms": millis(f.late)})
			t.mark(f)
		case seam.KindStepper:
			t.slice(s, map[string]any{"steps": s.Steps})
		default:
			t.slice(s, nil)
		}
	}
}

func (t *tracer) mark(f *frame) {
	if !f.isSlow() {
		return
	}
	marker := "over budget"
	if f.culprit.cause != OwnWork {
		marker = "late"
	}
	t.write(event{
		Name: marker, Category: seam.KindFrame, Type: "i", Scope: "p", Time: micros(f.start), Track: seam.LoopTrack,
		Args: map[string]any{"number": f.number, "culprit": f.culprit.name, "culprit_ms": millis(f.culprit.took)},
	})
}

package schedule

import (
	"cmp"
	"slices"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/words"
)

// Kind is a sort of scheduled work.
type Kind int

// The sorts of scheduled work.
const (
	KindTimer Kind = iota
	KindEffect
	KindCycle
	KindCron
	KindTask
	KindJob

	kindExpiry // the end of an effect, which is not listed
)

func (k Kind) String() string {
	return words.Enum("Kind", k, "timer", "effect", "cycle", "cron", "task", "job")
}

// Entry describes one piece of scheduled work.
type Entry struct {
	// Name is the one given by [Named], a task's key, or else the function's own.
	Name string
	Kind Kind
	// Repeats is the cadence or the cron expression, if there is one.
	Repeats string
	// Background is set if it runs off the loop: for a key, if a task does so now.
	Background bool
	// Timeline is what it waits for. Tasks and jobs have none, and leave it zero.
	Timeline Timeline
	// In is the time until it is next due, for a timer of a [Local] on that
	// timeline. On the Frames timeline, InFrames is set instead.
	In       time.Duration
	InFrames int64
	// Waiting counts a key's tasks that have not started.
	Waiting int
	// Runs counts the runs of a cycle, an effect or a cron job that have begun, and
	// Failures those that panicked or returned an error. The other kinds leave them
	// 0: a timer or a job is listed only until it has run, and a key until its
	// tasks have.
	Runs, Failures uint64
}

// List returns all that is scheduled, sorted by name. Owner only.
func (s *Scheduler) List() []Entry {
	var entries []Entry
	for _, it := range s.timetable.list() {
		entries = append(entries, s.describe(&it))
	}
	entries = slices.Concat(entries, s.tasks.entries(), s.pool.entries())
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	return entries
}

// List is [Scheduler.List] for the timers and cycles of l, in the order added. Owner only.
func (l *Local) List() (entries []Entry) {
	t := &l.s.timetable
	t.mu.Lock()
	items := make([]item, len(l.slots))
	for i, slot := range l.slots {
		items[i] = t.items[slot]
	}
	t.mu.Unlock()
	for _, it := range listed(items) {
		entries = append(entries, l.s.describe(&it))
	}
	return entries
}

func (it *item) label() string {
	if it.name == "" {
		return guard.FuncName(it.once)
	}
	return it.name
}

func (t *timetable) find(r ref) (_ item, live bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.items[r.slot], t.items[r.slot].id == r.id
}

// list returns the items in the order added.
func (t *timetable) list() []item {
	t.mu.Lock()
	defer t.mu.Unlock()
	return listed(slices.Clone(t.items))
}

// listed keeps the items that users know of, in the order added.
func listed(items []item) []item {
	all := slices.DeleteFunc(items, func(it item) bool { return it.id == 0 || Kind(it.kind) == kindExpiry })
	slices.SortFunc(all, func(a, b item) int { return cmp.Compare(a.id, b.id) })
	return all
}

func (s *Scheduler) describe(it *item) Entry {
	e := Entry{Name: it.label(), Kind: Kind(it.kind), Timeline: Timeline(it.timeline)}
	if e.Timeline == visible {
		e.Timeline = Real
	}
	if r := it.repeat; r != nil {
		e.Repeats, e.Background, e.Runs, e.Failures = r.rhythm.String(), r.background != nil, r.runs, r.failures
	}
	e.In, e.InFrames = s.wait(it)
	return e
}

// wait returns how long it is until an item is due: in frames on the Frames timeline.
func (s *Scheduler) wait(it *item) (in time.Duration, inFrames int64) {
	switch on := Timeline(it.timeline); {
	case it.isLocal:
		return until(it.due, int64(it.owner.Now())), 0
	case on == Frames && s.pass.running && it.id <= s.pass.newest:
		return 0, max(0, it.due-s.nowOn(on)) // it may still run in this frame
	case on == Frames:
		return 0, max(1, it.due-s.nowOn(on))
	default:
		return until(it.due, s.nowOn(on)), 0
	}
}

func (q *tasks) entries() (entries []Entry) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for key, line := range q.lines {
		entries = append(entries, Entry{Name: key, Kind: KindTask, Background: line.busy, Waiting: len(line.waiting)})
	}
	return entries
}

func (p *pool) entries() (entries []Entry) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range slices.Concat(p.results, p.running, p.waiting) {
		if w.isJob() {
			entries = append(entries, Entry{Name: w.name, Kind: KindJob, Background: true})
		}
	}
	return entries
}

// startLog logs the list at start. It stays open until Start returns, because
// the plugins that use the scheduler start after it.
type startLog struct {
	open   bool
	logged int
}

const maxLogged = 100

func (s *Scheduler) beginStartLog() {
	s.startLog.open = true
	for _, e := range s.List() {
		s.logEntry(e)
	}
}

func (s *Scheduler) logIfStarting(it item) {
	if s.ctx.State() != app.Starting {
		s.startLog.open = false
	} else if Kind(it.kind) != kindExpiry {
		s.logEntry(s.describe(&it))
	}
}

func (s *Scheduler) logEntry(e Entry) {
	if !s.startLog.open {
		return
	}
	if s.startLog.logged++; s.startLog.logged > maxLogged {
		s.startLog.open = false
		s.ctx.Logger().Info("more is scheduled than is logged; List has it all", "logged", maxLogged)
		return
	}
	attrs := []any{"name", e.Name, "kind", e.Kind.String()}
	if e.Repeats != "" {
		attrs = append(attrs, "repeats", e.Repeats)
	}
	switch {
	case e.Kind == KindTask || e.Kind == KindJob:
	case e.Timeline == Frames:
		attrs = append(attrs, "timeline", e.Timeline.String(), "in", e.InFrames)
	default:
		attrs = append(attrs, "timeline", e.Timeline.String(), "in", e.In)
	}
	s.ctx.Logger().Info("scheduled", attrs...)
}

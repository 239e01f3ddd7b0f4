package schedule

import (
	"context"
	"time"
)

// CronRun is what the callback of a cron job is told. Its times are in the
// expression's zone.
type CronRun struct {
	// Due is the earliest occurrence that this run stands for.
	Due time.Time
	// Count is how many it stands for. That is 1, unless some were missed: in a
	// pause or a suspend, or while a background run was in flight.
	Count int
	// Next is the next occurrence.
	Next time.Time
}

// Cron has fn called at the wall times that expr names, until it is cancelled.
// Occurrences that were missed become one run. An expression that [ParseCron]
// refuses is an error. Owner only.
func (s *Scheduler) Cron(expr string, fn func(CronRun), options ...Option) (Timer, error) {
	j, err := s.newCronJob(expr, fn, options)
	if err != nil {
		return Timer{}, err
	}
	j.fn = fn
	return s.add(j.item(s, Wall), false), nil
}

// BackgroundCron is [Scheduler.Cron] with fn off the loop. An occurrence that
// comes while the last run is in flight is skipped, and counted in the next run.
// Cancel and Stop end fn's context, and its error goes to the app's OnError.
// Owner only.
func (s *Scheduler) BackgroundCron(expr string, fn func(context.Context, CronRun) error, options ...Option) (Timer, error) {
	j, err := s.newCronJob(expr, fn, options)
	if err != nil {
		return Timer{}, err
	}
	j.fn = offLoop(s, j.repeat, fn)
	return s.add(j.item(s, Wall), false), nil
}

// cronJob is the rhythm of a cron expression.
type cronJob struct {
	*repeat
	cron Cron
	fn   func(CronRun)
	owed CronRun
}

func (s *Scheduler) newCronJob(expr string, fn any, options []Option) (*cronJob, error) {
	r, err := s.newRepeat(KindCron, merge(options).name, fn)
	if err != nil {
		return nil, err
	}
	cron, err := parseCron(expr)
	if err != nil {
		return nil, r.refuse(err)
	}
	j := &cronJob{repeat: r, cron: cron}
	r.rhythm = j
	return j, nil
}

func (j *cronJob) String() string { return j.cron.String() }

func (j *cronJob) begin(s *Scheduler) int64 {
	j.owed.Next = j.cron.Next(s.clock.FrameTime().In(j.cron.zone))
	return s.wallPoint(j.owed.Next)
}

func (j *cronJob) advance(s *Scheduler) int64 {
	if j.owed.Count == 0 {
		j.owed.Due = j.owed.Next
	}
	j.owed.Count += 1 + j.cron.count(j.owed.Next, s.clock.FrameTime())
	return j.begin(s)
}

func (j *cronJob) run() {
	if j.isBusy() {
		return
	}
	run := j.owed
	j.owed.Count = 0
	j.runs++
	j.fn(run)
}

package metrics

import (
	"errors"

	"go.opentelemetry.io/otel/metric"
)

type instruments struct {
	frameDuration, frameLateness, phaseDuration, stepperDuration metric.Float64Histogram

	steps, overruns metric.Int64Counter
	lostTime        metric.Float64Counter

	frameRate, thermalHeadroom metric.Float64ObservableGauge
	thermalLevel               metric.Int64ObservableGauge
	queueSize                  metric.Int64ObservableUpDownCounter
	refusals, failures         metric.Int64ObservableCounter
}

func (in *instruments) create(meter metric.Meter) error {
	// OpenTelemetry's default buckets would put every frame in the first. These
	// have an edge at the budget of 240, 144, 120, 90, 60, 30 and 20 frames a second.
	work := metric.WithExplicitBucketBoundaries(
		0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.0042, 0.007, 0.0084, 0.0112, 0.0167, 0.025, 0.0334, 0.05, 0.1, 0.25, 1)
	lateness := metric.WithExplicitBucketBoundaries(
		0.00001, 0.000025, 0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.0042, 0.0084, 0.0167, 0.0334, 0.1, 0.25, 1)
	unit, about := metric.WithUnit, metric.WithDescription

	var errs [13]error
	in.frameDuration, errs[0] = meter.Float64Histogram("tactus.frame.duration", unit("s"), work,
		about("Duration of the work in a frame."))
	in.frameLateness, errs[1] = meter.Float64Histogram("tactus.frame.lateness", unit("s"), lateness,
		about("How long after its due time a frame began."))
	in.phaseDuration, errs[2] = meter.Float64Histogram("tactus.phase.duration", unit("s"), work,
		about("Duration of one phase of a frame, or of its posted functions."))
	in.stepperDuration, errs[3] = meter.Float64Histogram("tactus.stepper.duration", unit("s"), work,
		about("Duration of one batch of a stepper's steps."))

	in.steps, errs[4] = meter.Int64Counter("tactus.stepper.steps", unit("{step}"),
		about("Number of steps that a stepper ran."))
	in.overruns, errs[5] = meter.Int64Counter("tactus.stepper.overruns", unit("{overrun}"),
		about("Number of batches in which more steps were due than the cap allows."))
	in.lostTime, errs[6] = meter.Float64Counter("tactus.stepper.lost_time", unit("s"),
		about("Game time that a stepper threw away."))

	in.frameRate, errs[7] = meter.Float64ObservableGauge("tactus.frame.rate", unit("{frame}/s"),
		about("The frame rate in force, apart from idling and pauses."))
	in.thermalLevel, errs[8] = meter.Int64ObservableGauge("tactus.thermal.level", unit("{level}"),
		about("The device's heat, from 0 (none) to 6 (shutdown)."))
	in.thermalHeadroom, errs[9] = meter.Float64ObservableGauge("tactus.thermal.headroom", unit("1"),
		about("The device's heat as a share of that at which it is severe."))
	in.queueSize, errs[10] = meter.Int64ObservableUpDownCounter("tactus.post.queue.size", unit("{post}"),
		about("Number of posted functions that wait for a frame."))
	in.refusals, errs[11] = meter.Int64ObservableCounter("tactus.post.refusals", unit("{refusal}"),
		about("Number of posts that were refused."))
	in.failures, errs[12] = meter.Int64ObservableCounter("tactus.callback.failures", unit("{failure}"),
		about("Number of panics and errors in callbacks."))
	return errors.Join(errs[:]...)
}

func (in *instruments) observables() []metric.Observable {
	return []metric.Observable{in.frameRate, in.thermalLevel, in.thermalHeadroom, in.queueSize, in.refusals, in.failures}
}

package timeplugin

import (
	"fmt"
	"time"
)

const (
	// maxGPUTime is near where a driver resets the GPU, so no frame takes longer.
	maxGPUTime = time.Second
	// gpuTimeLife is how long a report stands for the frames that follow it.
	gpuTimeLife = time.Second
)

// ReportGPU gives the governor the GPU time of a recent frame, as a timer query
// measures it. It may be a few frames old and need not come in every frame: a report
// stands for 1 s. With it, [adaptive.Predictive] needs no trial of a higher rate, and
// chooses between render scale and rate directly. A time that is negative or over
// 1 s goes to OnError and is ignored. Owner only.
func (l *Loop) ReportGPU(took time.Duration) {
	if took < 0 || took > maxGPUTime {
		l.ctx.Report("ReportGPU", fmt.Errorf("a GPU time of %v is ignored; it must be from 0 to %v, so check the timer's unit and leave out disjoint results", took, maxGPUTime))
		return
	}
	l.rate.gpu = gpuReport{took: max(took, time.Nanosecond), at: l.time.host}
}

// gpuReport is the last GPU time. As in a Sample, 0 means none.
type gpuReport struct{ took, at time.Duration }

func (g gpuReport) recent(now time.Duration) time.Duration {
	if now-g.at > gpuTimeLife {
		return 0
	}
	return g.took
}

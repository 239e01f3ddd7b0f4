package netplay

import (
	"time"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

// pingWeight is the weight of one sample in Stats.Ping.
const pingWeight = 0.05

// ping times this machine's inputs until they are acknowledged. Counting steps instead would
// give too little on a link so slow that the game waits.
type ping struct {
	sentAt          [window]time.Duration // by step
	sent, delivered uint64
	smoothed        time.Duration
}

// measure takes how many inputs have been sent and acknowledged by a frame.
func (p *ping) measure(f timeplugin.Frame, sent, delivered uint64) time.Duration {
	for p.sent < sent {
		p.sent++
		p.sentAt[p.sent%window] = f.Uptime
	}
	if delivered > p.delivered {
		// On average a packet waits for half a frame at each end.
		sample := max(0, f.Uptime-p.sentAt[delivered%window]-f.RealDelta)
		p.smoothed += time.Duration(pingWeight * float64(sample-p.smoothed))
		p.delivered = delivered
	}
	return p.smoothed
}

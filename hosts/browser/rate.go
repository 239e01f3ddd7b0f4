package browser

import (
	"fmt"
	"time"
)

// rateMeter measures the rate at which frames really come, over about the last second.
type rateMeter struct {
	stamps [256]time.Duration // a ring
	count  int
}

func (m *rateMeter) add(stamp time.Duration) {
	m.stamps[m.count%len(m.stamps)] = stamp
	m.count++
}

func (m *rateMeter) String() string {
	back := func(frames int) time.Duration { return m.stamps[(m.count-1-frames)%len(m.stamps)] }
	var gaps int
	var span time.Duration
	for gaps+1 < min(m.count, len(m.stamps)) && span < time.Second {
		gaps++
		span = back(0) - back(gaps)
	}
	if span <= 0 {
		return "measuring"
	}
	return fmt.Sprintf("%.1f fps", float64(gaps)/span.Seconds())
}

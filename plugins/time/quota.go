package timeplugin

import "github.com/tactus/tactus/internal/seam"

// quota makes a playback refuse the posts that were refused live, when the queue also held
// those of other goroutines. Until a full queue is drained it refuses all, so one number for
// each turn says enough.
type quota struct {
	taken   int // in this turn, since the last drain
	limit   int
	limited bool
}

// take reports whether a playback may accept one more.
func (q *quota) take() bool {
	if q.limited && q.taken >= q.limit {
		return false
	}
	q.taken++
	return true
}

var quotaSources = [...]seam.Source{seam.FromRefusedPost, seam.FromRefusedSend}

// setQuotas begins a turn of a playback, with the quotas that were recorded for it.
func (q *postQueue) setQuotas(p *seam.Playback) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for i, source := range quotaSources {
		r, ok := p.Read(source)
		q.quotas[i] = quota{limit: int(r.Value), limited: ok}
		if ok {
			q.counted.Store(true)
		}
	}
}

// endTurn returns the quotas of the turn that has ended.
func (q *postQueue) endTurn() (quotas [2]quota) {
	if q.inTurn.Store(false); !take(&q.counted) {
		return quotas
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	quotas, q.quotas = q.quotas, quotas
	return quotas
}

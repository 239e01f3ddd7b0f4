package clockplugin_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/benbjohnson/clock"
	"github.com/stretchr/testify/assert"

	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/tactustest"
)

func TestReadersOnManyGoroutinesInventNoTime(t *testing.T) {
	mock := clock.NewMock()
	mock.Set(at(12, 0))
	r := start(t, clockplugin.Config{Strict: true}, mock)
	for range 100 {
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				for range 200 {
					r.Clock.Now()
				}
			})
		}
		mock.Add(time.Minute)
		readers.Wait()
	}
	r.Time.Step(16)
	assert.Empty(t, r.jumps)
	assert.Equal(t, at(13, 40), r.Clock.Now())
}

// overtaken calls a function between taking a reading and returning it.
type overtaken struct {
	*clock.Mock
	during atomic.Pointer[func()]
}

func (o *overtaken) Now() time.Time {
	now := o.Mock.Now()
	if during := o.during.Swap(nil); during != nil {
		(*during)()
	}
	return now
}

func TestAReadingThatIsOvertakenIsNoEdit(t *testing.T) {
	source := &overtaken{Mock: clock.NewMock()}
	source.Set(at(12, 0))
	r := start(t, clockplugin.Config{Strict: true}, source)
	var other sync.WaitGroup
	source.during.Store(new(func() {
		source.Add(time.Minute)
		other.Go(func() { r.Clock.Now() })
		time.Sleep(10 * time.Millisecond)
	}))
	r.Clock.Now()
	other.Wait()
	r.Time.Step(16)
	assert.Empty(t, r.jumps)
	assert.Equal(t, at(12, 1), r.Clock.Now())
}

// stalling lets time pass between any two readings.
type stalling struct {
	*tactustest.Clock
	stall time.Duration
}

func (s *stalling) Now() time.Time {
	s.Advance(s.stall)
	return s.Clock.Now()
}

func TestTimeThatPassesDuringAReadingIsNoEdit(t *testing.T) {
	source := &stalling{Clock: tactustest.NewClock(at(12, 0))}
	r := start(t, clockplugin.Config{Strict: true}, source)
	source.stall = time.Minute
	now := r.Clock.Now()
	assert.Equal(t, source.Clock.Now(), now)
	source.stall = 0
	r.Time.Step(16)
	assert.Empty(t, r.jumps)
}

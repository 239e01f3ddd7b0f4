package replay

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
)

// checksum is what a recording holds of the state at one point.
type checksum struct {
	own, state       uint64 // from AddChecksum, and of the games that have no Checksum
	hasOwn, hasState bool
	fields           []uint64 // one for each of the header's, or none
	final            bool     // it follows the last turn, and not a frame
}

// field is a top-level field of a game's state.
type field struct{ game, name string }

// combine is odd, so no part's difference is multiplied away.
const combine = 1099511628211

// AddChecksum adds sum, a hash of some of the app's state. It is recorded after each
// frame's render phase and at the end, and compared in playback. It is not called
// otherwise. Several are combined. Owner only.
func (r *Replay) AddChecksum(sum func() uint64) {
	if sum == nil {
		panic("tactus: AddChecksum with a nil function; pass one")
	}
	r.checksums = append(r.checksums, sum)
}

// ownSum is false if there is no checksum, or if one has panicked.
func (r *Replay) ownSum() (sum uint64, ok bool) {
	for _, part := range r.checksums {
		if err := guard.Run(func() { sum = sum*combine + part() }); err != nil {
			r.ctx.Report(guard.FuncName(part), err)
			return 0, false
		}
	}
	return sum, len(r.checksums) > 0
}

func (r *Replay) games() []*seam.GameTools { return seam.Of(r.ctx).Games.List }

// hashedGames names the games whose checksum is the hash of their state.
func (r *Replay) hashedGames() (names []string) {
	for _, g := range r.games() {
		if g.Hash != nil {
			names = append(names, g.Name)
		}
	}
	return names
}

func (r *Replay) stateSum() (sum uint64, ok bool) {
	for _, g := range r.games() {
		if g.Hash != nil {
			sum, ok = sum*combine+g.Hash(), true
		}
	}
	return sum, ok
}

func (r *Replay) fields() (all []field) {
	for _, g := range r.games() {
		for _, name := range g.Fields() {
			all = append(all, field{g.Name, name})
		}
	}
	return all
}

// hashFields gives 32 bits a field, which is enough to name one that is known to differ.
func (r *Replay) hashFields(into []uint64) []uint64 {
	for _, g := range r.games() {
		into = g.HashFields(into)
	}
	for i := range into {
		into[i] >>= 32
	}
	return into
}

// differingFields names the fields whose hashes are not the recorded ones, and those that
// only one side has.
func (r *Replay) differingFields(recorded []uint64) string {
	was := make(map[field]uint64, len(recorded))
	for i, f := range r.played.fields {
		was[f] = recorded[i]
	}
	var names []string
	name := func(f field, remark string) {
		if len(r.games()) > 1 {
			f.name = f.game + "." + f.name
		}
		names = append(names, fmt.Sprintf("%#.200q%s", f.name, remark))
	}
	fields, sums := r.fields(), r.hashFields(nil)
	for i, f := range fields {
		if sum, ok := was[f]; !ok {
			name(f, " (new)")
		} else if sum != sums[i] {
			name(f, "")
		}
	}
	for _, f := range r.played.fields {
		if !slices.Contains(fields, f) && slices.ContainsFunc(fields, func(is field) bool { return is.game == f.game }) {
			name(f, " (gone)")
		}
	}
	const most = 32
	if len(names) > most {
		names = append(names[:most], "and more")
	}
	return strings.Join(names, ", ")
}

// sampler takes the checksums of a recording.
type sampler struct {
	sum                   checksum
	nextState, nextFields time.Duration // on the turns' clock
}

// take returns the checksum that is due at a time, or nil. The hash of the games' states
// takes at most a twentieth of the time, but comes at least once a second, with the fields'.
func (s *sampler) take(r *Replay, at time.Duration, final bool) *checksum {
	const share = 20
	c := &s.sum
	*c = checksum{fields: c.fields[:0], final: final}
	c.own, c.hasOwn = r.ownSum()
	if whole := final || at >= s.nextFields; len(r.games()) > 0 && (whole || at >= s.nextState) {
		start := r.loop.MeasureClock()
		c.state, c.hasState = r.stateSum()
		if s.nextState = at + share*(r.loop.MeasureClock()-start); whole {
			c.fields, s.nextFields = r.hashFields(c.fields), at.Truncate(time.Second)+time.Second
		}
	}
	if !c.hasOwn && !c.hasState {
		return nil
	}
	return c
}

func (b body) checksum(c *checksum) body {
	b = b.uint(c.own).flag(c.hasOwn).flag(c.hasState).uint(c.state).flag(c.final).uint(uint64(len(c.fields)))
	for _, sum := range c.fields {
		b = b.uint(sum)
	}
	return b
}

func (f *fields) checksum(c *checksum, h *Header) {
	if c.own, c.hasOwn = f.uint(maxUint), true; h.Version < 3 {
		return
	}
	c.hasOwn, c.hasState, c.state, c.final = f.flag(), f.flag(), f.uint(maxUint), f.flag()
	count := int(f.uint(uint64(len(h.fields))))
	for f.require(count == 0 || count == len(h.fields)); len(c.fields) < count && !f.bad; {
		c.fields = append(c.fields, f.uint(maxUint))
	}
}

package profile

import (
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// slices lays a frame out for a viewer: the work before it, the frame, its phases
// and their spans. Each slice comes before those within it.
func (f *frame) slices(spans []span) []seam.Slice {
	var out []seam.Slice
	// take moves over the spans for as long as they belong to p, or ran outside the frame
	// before the given time.
	take := func(p place, before time.Duration, depth int) (took time.Duration) {
		for ; len(spans) > 0; spans = spans[1:] {
			s := &spans[0]
			slice := seam.Slice{
				Name: s.name.text, Kind: s.name.kind, Start: s.start, Duration: s.duration, Self: s.self,
				Depth: depth + int(s.depth), Track: seam.LoopTrack, Steps: int(s.steps),
			}
			switch {
			case s.name.place == onWorker:
				slice.Depth, slice.Track = 0, seam.WorkerTrack
			case s.name.place != p || s.start > before:
				return took
			default:
				took += s.self
			}
			out = append(out, slice)
		}
		return took
	}
	phase := func(p place, start, duration time.Duration) {
		take(betweenFrames, start, 1) // where a host came back for Render
		i := len(out)
		out = append(out, seam.Slice{Name: p.String(), Kind: seam.KindPhase, Start: start, Duration: duration, Depth: 1, Track: seam.LoopTrack})
		named := take(p, start+duration, 1)
		out[i].Self = max(0, duration-named)
	}

	take(betweenFrames, f.start, 0)
	out = append(out, seam.Slice{Name: "frame", Kind: seam.KindFrame, Start: f.start, Duration: f.end - f.start, Track: seam.LoopTrack})
	if f.posts > 0 || len(spans) > 0 && spans[0].name.place == inPosts {
		phase(inPosts, f.start, f.posts)
	}
	at := f.start + f.posts
	for p, duration := range f.phases {
		at = max(at, f.starts[p])
		phase(place(p), at, duration)
		at += duration
	}
	return out
}

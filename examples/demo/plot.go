package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// plot draws each frame's work and gap as an SVG, with the rate changes marked.
func (h *history) plot(out io.Writer) error {
	if len(h.recent) < 2 {
		return errors.New("the run was too short to plot; raise -duration")
	}
	const left, right, top, bottom, topMs = 50.0, 740.0, 40.0, 260.0, 25.0
	first, last := h.recent[0].at, h.recent[len(h.recent)-1].at
	x := func(at time.Duration) float64 { return left + (right-left)*float64(at-first)/float64(last-first) }
	y := func(ms float64) float64 { return bottom - (bottom-top)*min(ms, topMs)/topMs }

	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	draw(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 300" font-family="sans-serif" font-size="12" fill="#333">`)
	draw(`<rect width="760" height="300" fill="#fff"/>`)
	for ms := 0.0; ms <= topMs; ms += 5 {
		draw(`<path d="M%v %.1fH%v" stroke="#e4e4e4"/><text x="%v" y="%.1f" text-anchor="end">%v ms</text>`, left, y(ms), right, left-6, y(ms)+4, ms)
	}
	step := max(time.Second, ((last - first) / 10).Round(time.Second))
	for at := first.Truncate(step) + step; at <= last; at += step {
		draw(`<text x="%.1f" y="%v" text-anchor="middle">%v s</text>`, x(at), bottom+18, at.Seconds())
	}

	series := func(label string, labelX int, colour string, value func(frame) time.Duration) {
		var points strings.Builder
		for _, f := range h.recent {
			fmt.Fprintf(&points, "%.1f,%.1f ", x(f.at), y(millis(value(f))))
		}
		draw(`<polyline points="%s" fill="none" stroke="%s" stroke-width="1.5"/>`, points.String(), colour)
		draw(`<text x="%d" y="22" fill="%s" font-weight="bold">%s</text>`, labelX, colour, label)
	}
	series("work in a frame", 50, "#d9730d", func(f frame) time.Duration { return f.work })
	series("gap between frames", 180, "#1f66c1", func(f frame) time.Duration { return f.gap })

	for _, f := range h.recent {
		if f.reason != "" {
			draw(`<path d="M%.1f %vV%v" stroke="#777" stroke-dasharray="3 3"/><text x="%.1f" y="%v">%.4g fps: %s</text>`,
				x(f.at), top, bottom, x(f.at)+6, top+16, f.fps, f.reason)
		}
	}
	draw(`</svg>`)
	_, err := io.WriteString(out, svg.String())
	return err
}

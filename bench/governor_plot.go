package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/tactus/tactus/adaptive"
)

// writeGovernorPlot draws one load of scenes on a 120 Hz display, and under it the
// rates that the oracle and each policy choose.
func writeGovernorPlot(path string, seed uint64) error {
	const hz, left, width, height, gap = 120, 70.0, 670.0, 72.0, 34.0
	levels := []float64{0.4, 1.4, 0.7, 2.4, 1.3, 0.8}
	l := loadMaker{hz, rand.New(rand.NewPCG(seed, 0))}.onCPU(func(at float64) float64 {
		return levels[int(at)*len(levels)/loadSeconds]
	})

	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	bottom := 0.0
	panel := func(title, colour, unit string, marks []float64, value func(refresh int) float64) {
		bottom += gap + height
		y := func(v float64) float64 { return bottom - height*v/marks[len(marks)-1] }
		draw(`<text x="%v" y="%v" fill="%s" font-weight="bold">%s</text>`, left, bottom-height-10, colour, title)
		for _, mark := range marks {
			draw(`<path d="M%v %.1fh%v" stroke="#e4e4e4"/><text x="%v" y="%.1f" text-anchor="end">%.3g %s</text>`,
				left, y(mark), width, left-6, y(mark)+4, mark, unit)
		}
		fmt.Fprintf(&svg, `<path fill="none" stroke="%s" stroke-width="1.5" d="M%v %.1f`, colour, left, y(value(0)))
		const stride = hz / 5
		for i := stride; i < len(l.cpu); i += stride {
			if value(i) != value(i-stride) {
				fmt.Fprintf(&svg, "H%.1fV%.1f", left+width*float64(i)/float64(len(l.cpu)), y(value(i)))
			}
		}
		draw(`H%v"/>`, left+width)
	}

	draw(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 450" font-family="sans-serif" font-size="12" fill="#333">`)
	draw(`<rect width="760" height="450" fill="#fff"/>`)
	const refreshMs = 1000.0 / hz
	panel("Work in a frame", "#d9730d", "ms", []float64{refreshMs, 2 * refreshMs, 3 * refreshMs}, func(i int) float64 { return l.cpu[i] * refreshMs })
	oracle := oracleRun(fixedRuns(l))
	rates := func(name, colour string, r *frameLog) {
		title := fmt.Sprintf("%s: scores %.0f", name, 100*float64(r.totalWorth())/float64(oracle.totalWorth()))
		panel(title, colour, "fps", []float64{30, 60, 120}, func(i int) float64 { return hz / float64(r.rungs[i]) })
	}
	rates("An oracle", "#555", oracle)
	rates("Predictive", "#1f66c1", governed{policy: adaptive.Predictive}.run(l))
	rates("Stepwise", "#a23b72", governed{policy: adaptive.Stepwise}.run(l))
	for at := 0.0; at <= loadSeconds; at += 20 {
		draw(`<text x="%.1f" y="%v" text-anchor="middle">%v s</text>`, left+width*at/loadSeconds, bottom+14, at)
	}
	draw(`</svg>`)
	return os.WriteFile(path, []byte(svg.String()), 0o644)
}

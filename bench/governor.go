package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tactus/tactus/adaptive"
)

type governorFlags struct {
	captures []capture
	seed     uint64
	plot     string
}

func governorBenchmarks() []benchmark {
	var flags governorFlags
	flag.Func("capture", "governor: score a `file` of frame times too, as lines of \"cpu_ms gpu_ms\"; may be repeated", func(path string) error {
		c, err := readCapture(path)
		flags.captures = append(flags.captures, c)
		return err
	})
	flag.Uint64Var(&flags.seed, "seed", 1, "governor: the seed of the loads' noise")
	flag.StringVar(&flags.plot, "plot", "", "governor: write an SVG plot of one load to this `file`")
	return []benchmark{
		{"governor", "the adaptive rate on simulated displays, as a share of an oracle's score", func(t *table) { benchGovernor(t, flags) }},
		{"heat", "the adaptive rate on a modelled phone that heats up", func(t *table) { benchHeat(t, flags.seed) }},
	}
}

// chooser is a way to choose rates for a load, given its runs on each fixed rung.
type chooser struct {
	name string
	run  func(l *load, fixed []*frameLog) *frameLog
}

func (g governed) as(name string) chooser {
	return chooser{name, func(l *load, _ []*frameLog) *frameLog { return g.run(l) }}
}

func choosers() []chooser {
	return []chooser{
		{"fixed top", func(_ *load, fixed []*frameLog) *frameLog { return fixed[0] }},
		{"best fixed", func(_ *load, fixed []*frameLog) *frameLog {
			return slices.MaxFunc(fixed, func(a, b *frameLog) int { return a.totalWorth() - b.totalWorth() })
		}},
		governed{policy: adaptive.Stepwise}.as("stepwise"),
		governed{policy: adaptive.Predictive}.as("predictive"),
		governed{policy: adaptive.Predictive, learn: true}.as("rate learned"),
		governed{policy: adaptive.Predictive, reportGPU: true}.as("GPU reported"),
		{"oracle", func(_ *load, fixed []*frameLog) *frameLog { return oracleRun(fixed) }},
	}
}

// scoreLoads returns each chooser's score over the loads on each display.
func scoreLoads(all []chooser, loads func(loadMaker) []*load, displays []float64, seed uint64) []score {
	scores, random := make([]score, len(all)), rand.New(rand.NewPCG(seed, 0))
	for _, hz := range displays {
		for _, l := range loads(loadMaker{hz, random}) {
			fixed := fixedRuns(l)
			oracle := oracleRun(fixed)
			for i, c := range all {
				scores[i].add(c.run(l, fixed), oracle)
			}
		}
	}
	for i := range scores {
		scores[i] = scores[i].mean()
	}
	return scores
}

// scoreFamilies returns each chooser's score in each family, and their means.
func scoreFamilies(all []chooser, families []family, displays []float64, seed uint64) (byFamily [][]score, overall []score) {
	overall = make([]score, len(all))
	for _, f := range families {
		scores := scoreLoads(all, f.loads, displays, seed)
		byFamily = append(byFamily, scores)
		for i, s := range scores {
			overall[i].merge(s)
		}
	}
	for i := range overall {
		overall[i] = overall[i].mean()
	}
	return byFamily, overall
}

func benchGovernor(t *table, flags governorFlags) {
	if flags.plot != "" {
		check(writeGovernorPlot(flags.plot, flags.seed))
	}
	all, suite := choosers(), families(flags.captures)
	row := func(label string, scores []score, cell func(score) string) {
		cells := []string{label}
		for _, s := range scores {
			cells = append(cells, cell(s))
		}
		t.note("%s", strings.Join(cells, "\t"))
	}
	percentOf := func(share float64) string { return fmt.Sprintf("%.1f", 100*share) }
	worth := func(s score) string { return percentOf(s.worth) }

	header := "load"
	for _, c := range all {
		header += "\t" + c.name
	}
	t.note("%s", header)
	byFamily, overall := scoreFamilies(all, suite, displayRates, flags.seed)
	for i, f := range suite {
		row(f.name, byFamily[i], worth)
	}
	row("overall", overall, worth)
	row("worst run", overall, func(s score) string { return percentOf(s.worst) })
	row("on the oracle's rung, %", overall, func(s score) string { return percentOf(s.onRung) })
	row("late frames, %", overall, func(s score) string { return fmt.Sprintf("%.2f", 100*s.all.lateShare()) })
	row("  where a rung can serve", overall, func(s score) string { return fmt.Sprintf("%.2f", 100*s.servable.lateShare()) })
	row("switches a minute", overall, func(s score) string { return fmt.Sprintf("%.1f", s.perMinute) })

	for _, c := range flags.captures {
		asCaptured := func(m loadMaker) []*load { return []*load{c.load(m, m.hz/1000)} }
		for _, hz := range displayRates {
			row(fmt.Sprintf("%q, unscaled, %v Hz", c.name, hz), scoreLoads(all, asCaptured, []float64{hz}, flags.seed), worth)
		}
	}
}

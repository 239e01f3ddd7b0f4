package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// The suite's loads are in refreshes of work, and are functions of time, so that
// every policy meets the same one.
const (
	loadSeconds = 120
	floorFPS    = 30
	frameNoise  = 0.08 // the standard deviation from frame to frame
	driftNoise  = 0.04 // and of a part that drifts over driftSpan
	driftSpan   = 0.5  // seconds
)

var (
	displayRates = []float64{60, 90, 120, 144, 240}
	loadLevels   = []float64{0.3, 0.55, 0.7, 0.85, 0.95, 1.1, 1.6, 2.4}
)

// load gives the work of a frame that begins on each refresh of a display.
type load struct {
	hz       float64
	cpu, gpu []float64
	paused   []float64 // the sum of all pauses so far, or nil
	level    []float64 // cpu without its noise; set only if the CPU clocks down
}

// frame returns the work of a frame that begins on refresh i and is planned to
// last for so many refreshes. It suffers the pauses since the last one began.
func (l *load) frame(i, last int, planned float64) (cpu, gpu float64) {
	cpu = l.cpu[i]
	if l.level != nil {
		cpu *= min(max(0.7*planned/l.level[i], 1), 1.5)
	}
	if l.paused != nil {
		cpu += l.paused[i] - l.paused[last]
	}
	return cpu, l.gpu[i]
}

// shape is a level of work over time, in seconds.
type shape func(at float64) float64

func flat(level float64) shape { return func(float64) float64 { return level } }

// after is first for a span, and then rest.
func after(span, first, rest float64) shape {
	return func(at float64) float64 {
		if at < span {
			return first
		}
		return rest
	}
}

// loadMaker makes the loads for one display.
type loadMaker struct {
	hz     float64
	random *rand.Rand
}

func (m loadMaker) between(low, high float64) float64 { return low + (high-low)*m.random.Float64() }

func (m loadMaker) sample(s shape) []float64 {
	values := make([]float64, int(loadSeconds*m.hz))
	for i := range values {
		values[i] = s(float64(i) / m.hz)
	}
	return values
}

func (m loadMaker) noisy(s shape) []float64 {
	kept, drift := math.Exp(-1/(driftSpan*m.hz)), 0.0
	return m.sample(func(at float64) float64 {
		drift = kept*drift + math.Sqrt(1-kept*kept)*driftNoise*m.random.NormFloat64()
		return s(at) * max(0, 1+drift+frameNoise*m.random.NormFloat64())
	})
}

func (m loadMaker) onCPU(s shape) *load {
	return &load{hz: m.hz, cpu: m.noisy(s), gpu: m.sample(flat(0))}
}

func (m loadMaker) onGPU(s shape) *load {
	return &load{hz: m.hz, cpu: m.noisy(flat(0.3)), gpu: m.noisy(s)}
}

// scenes is the levels in random order, for 10 to 40 s each.
func (m loadMaker) scenes() shape {
	var ends []float64
	for end := 0.0; end < loadSeconds; ends = append(ends, end) {
		end += m.between(10, 40)
	}
	order := m.random.Perm(len(loadLevels))
	return func(at float64) float64 {
		scene, _ := slices.BinarySearch(ends, at)
		return loadLevels[order[scene%len(order)]]
	}
}

// heavier is a scene that no rung which suits level can serve.
func heavier(level float64) float64 { return math.Ceil(level) + 0.5 }

func (m loadMaker) steadyLoads() (loads []*load) {
	for _, level := range loadLevels {
		loads = append(loads, m.onCPU(after(0.5, heavier(level), level)), m.onCPU(after(6, heavier(level), level)))
	}
	return loads
}

// sceneRuns is how many orders of the scenes a family has on each display.
const sceneRuns = 6

func (m loadMaker) sceneLoads() (loads []*load) {
	for range sceneRuns {
		loads = append(loads, m.onCPU(m.scenes()))
	}
	return loads
}

func (m loadMaker) spikeLoads() (loads []*load) {
	for _, level := range []float64{0.55, 0.7, 0.8, 1.3} {
		for _, every := range []float64{0.25, 1, 2} {
			l, next, sum := m.onCPU(after(6, heavier(level), level)), 0.0, 0.0
			l.paused = m.sample(func(at float64) float64 {
				if at >= next {
					next, sum = at+every*m.between(0.5, 1.5), sum+m.between(0.005, 0.04)*m.hz
				}
				return sum
			})
			loads = append(loads, l)
		}
	}
	return loads
}

func (m loadMaker) rampLoads() (loads []*load) {
	for _, peak := range []float64{1.3, 1.8, 2.8} {
		for range 2 {
			period := m.between(40, 120)
			loads = append(loads, m.onCPU(func(at float64) float64 {
				return peak - (peak-0.4)*math.Abs(1-2*math.Mod(at/period, 1))
			}))
		}
	}
	return loads
}

func (m loadMaker) gpuLoads() (loads []*load) {
	for _, level := range loadLevels {
		loads = append(loads, m.onGPU(m.scenes()), m.onGPU(after(6, heavier(level), level)))
	}
	return loads
}

func (m loadMaker) clockLoads() (loads []*load) {
	for range sceneRuns {
		scenes := m.scenes()
		l := m.onCPU(scenes)
		l.level = m.sample(scenes)
		loads = append(loads, l)
	}
	return loads
}

func (m loadMaker) crawlLoads() []*load { return []*load{m.onCPU(after(60, 0.15*m.hz, 0.55))} }

// family is a kind of load. Each counts the same in the overall figures.
type family struct {
	name  string
	loads func(loadMaker) []*load
}

func families(captures []capture) []family {
	all := []family{
		{"steady", loadMaker.steadyLoads},
		{"scenes", loadMaker.sceneLoads},
		{"spikes", loadMaker.spikeLoads},
		{"ramps", loadMaker.rampLoads},
		{"GPU", loadMaker.gpuLoads},
		{"clocks", loadMaker.clockLoads},
		{"crawl", loadMaker.crawlLoads},
	}
	if len(captures) == 0 {
		return all
	}
	return append(all, family{"captures", func(m loadMaker) (loads []*load) {
		for _, c := range captures {
			for _, median := range []float64{0.8, 0.95, 1.8} {
				loads = append(loads, c.load(m, median/c.medianMs()))
			}
		}
		return loads
	}})
}

func (l *load) duration(refreshes float64) time.Duration {
	return time.Duration(refreshes / l.hz * float64(time.Second))
}

package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// capture is the frame times of a real game, in milliseconds.
type capture struct {
	name     string
	cpu, gpu []float64
}

// maxCaptureBytes is some ten hours of frames. Only the first loadSeconds are played.
const maxCaptureBytes = 64 << 20

func readCapture(path string) (capture, error) {
	file, err := os.Open(path)
	if err != nil {
		return capture{}, err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxCaptureBytes+1))
	if err != nil {
		return capture{}, err
	}
	if len(text) > maxCaptureBytes {
		return capture{}, fmt.Errorf("%s is over %d MiB; keep the first %d s, which are all that is played", path, maxCaptureBytes>>20, loadSeconds)
	}
	return parseCapture(filepath.Base(path), string(text))
}

// parseCapture reads lines of "cpu_ms gpu_ms", which may be written as CSV. It passes
// over blank lines and comments after #. A line of column names gives their order.
func parseCapture(name, text string) (capture, error) {
	c, cpuColumn := capture{name: name}, 0
	separators := strings.NewReplacer(",", " ", ";", " ", `"`, " ")
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if !spreadsheetError.MatchString(line) {
			line, _, _ = strings.Cut(line, "#")
		}
		fields := strings.Fields(separators.Replace(line))
		if len(fields) == 0 {
			continue
		}
		if names := columnNames.FindStringSubmatch(strings.ToLower(line)); names != nil && names[1] != names[2] {
			cpuColumn = slices.Index(names[1:], "cpu")
			continue
		}
		times, ok := parseFrameTimes(fields)
		if !ok {
			return capture{}, fmt.Errorf(`%s:%d: %.40q is not a frame; give two times from 0 to %d ms with a decimal point, as in "6.2 7.9", and 0 for a GPU time that is not known`,
				name, i+1, line, maxFrameMs)
		}
		c.cpu, c.gpu = append(c.cpu, times[cpuColumn]), append(c.gpu, times[1-cpuColumn])
	}
	if len(c.cpu) == 0 || c.medianMs() < minMedianMs {
		return capture{}, fmt.Errorf(`%s has no frames, or most take under %v ms; give one a line in milliseconds, as in "6.2 7.9"`, name, minMedianMs)
	}
	return c, nil
}

var (
	columnNames      = regexp.MustCompile(`^\D*?([cg]pu)\D*?([cg]pu)\D*$`)
	spreadsheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])[,;\t]`) // a lost frame, not a comment
)

// A lower median means that the times are in seconds. A longer frame fits no run.
const minMedianMs, maxFrameMs = 0.1, 1000 * loadSeconds

func parseFrameTimes(fields []string) (times [2]float64, ok bool) {
	if len(fields) != len(times) {
		return times, false
	}
	for i, field := range fields {
		ms, err := strconv.ParseFloat(field, 64)
		if err != nil || !(ms >= 0 && ms <= maxFrameMs) {
			return times, false
		}
		times[i] = ms
	}
	return times, true
}

// frameMs is the time that a frame took, with the CPU and GPU working side by side.
func (c capture) frameMs(i int) float64 { return max(c.cpu[i], c.gpu[i]) }

func (c capture) medianMs() float64 {
	times := make([]float64, len(c.cpu))
	for i := range times {
		times[i] = c.frameMs(i)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

// load plays the capture in a loop, with each millisecond as so many refreshes. A
// refresh moves on by a frame, or by as many as the capture ran in that time. So a
// long frame is met once, like a pause, and scenes keep about their length.
func (c capture) load(m loadMaker, refreshesPerMs float64) *load {
	l := &load{hz: m.hz, cpu: m.sample(flat(0)), gpu: m.sample(flat(0))}
	framesPerRefresh := 1000 / m.hz / c.medianMs()
	for i := range l.cpu {
		frame := int(math.Mod(float64(i)*framesPerRefresh, float64(len(c.cpu))))
		l.cpu[i], l.gpu[i] = c.cpu[frame]*refreshesPerMs, c.gpu[frame]*refreshesPerMs
	}
	return l
}

package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/inspect"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// status shows the run: as one live line on a terminal, or else a line a second.
type status struct {
	out      io.Writer
	terminal *os.File // nil if out is none
	loop     *timeplugin.Loop
	script   *script
	history  *history
	due      time.Duration
}

func statusPlugin(out io.Writer) app.Plugin {
	return app.Define("status", func(c *app.Context) (*status, error) {
		s := &status{out: out, loop: app.Require(c, timeplugin.Plugin), script: app.Require(c, scriptPlugin), history: app.Require(c, historyPlugin)}
		if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
			s.terminal = file
		}
		s.loop.OnFrame(timeplugin.Render, s.render)
		s.loop.OnRate(s.announce)
		inspector := app.Require(c, inspect.Plugin)
		c.OnStart(func(context.Context) error {
			if url := inspector.URL(); url != "" {
				fmt.Fprintln(out, "Open", url)
			}
			return nil
		})
		c.OnStop(func(context.Context) error {
			s.clearLine()
			return nil
		})
		return s, nil
	}, timeplugin.Plugin, scriptPlugin, swarmPlugin, historyPlugin, inspect.Plugin)
}

func (s *status) render(f timeplugin.Frame) {
	if f.Uptime < s.due {
		return
	}
	line := fmt.Sprintf("%5.1f s  %3.4g fps  %-5s  work %4.1f ms", f.Uptime.Seconds(), s.loop.Rate().FPS, s.script.scene.name, millis(s.script.scene.work))
	if s.terminal == nil {
		s.due = f.Uptime.Truncate(time.Second) + time.Second
		fmt.Fprintln(s.out, line)
		return
	}
	s.due = f.Uptime + 50*time.Millisecond
	width, _, err := term.GetSize(int(s.terminal.Fd()))
	if err != nil || width < 2 {
		width = 80
	}
	// A line that wrapped could not be drawn over.
	line = (line + "  ")[:min(len(line)+2, width-1)]
	fmt.Fprint(s.out, "\r", line, s.sparkline(min(40, width-1-len(line))), "\x1b[K")
}

// sparkline draws the gaps between the last n frames, from 0 to 33 ms.
func (s *status) sparkline(n int) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	var line strings.Builder
	for _, f := range s.history.recent[max(0, len(s.history.recent)-n):] {
		line.WriteRune(bars[min(int(millis(f.gap)/4.5), len(bars)-1)])
	}
	return line.String()
}

func (s *status) announce(c timeplugin.RateChange) {
	evidence := ""
	switch c.Reason {
	case adaptive.ReasonMissed:
		evidence = fmt.Sprintf(", %d of %d frames were late", c.Counts.Late, c.Counts.Samples)
	case adaptive.ReasonHeadroom:
		evidence = fmt.Sprintf(", %d of %d frames were light", c.Counts.Samples-c.Counts.Heavy, c.Counts.Samples)
	}
	s.clearLine()
	fmt.Fprintf(s.out, "%5.1f s  rate %.4g -> %.4g fps: %v%s\n", s.loop.Uptime().Seconds(), c.From, c.To, c.Reason, evidence)
}

func (s *status) clearLine() {
	if s.terminal != nil {
		fmt.Fprint(s.out, "\r\x1b[K")
	}
}

package bubbletea

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/budget"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Bubble Tea writes the latest view on a ticker of its own. At the same rate as the
// frames, two of them often fall between two writes, and the first is never seen.
const (
	rendererFPS = 120 // the most that Bubble Tea allows
	maxFPS      = rendererFPS / 2
)

// Options are the options of [Run]. Every field may be left unset.
type Options struct {
	// Program holds the options for tea.NewProgram. tea.WithFPS has no effect: set
	// the time plugin's MaxFPS. In place of tea.WithFilter, set Filter.
	Program []tea.ProgramOption
	// Filter is as in tea.WithFilter, but sees your model and its messages, and not
	// the host's. It cannot stop the app's Quit.
	Filter func(tea.Model, tea.Msg) tea.Msg
	// BeforeRun receives the program just before it runs, for other goroutines to
	// call its Send or Println. On the owner, those would wait for ever.
	BeforeRun func(*tea.Program)
}

// Run starts the app, runs model in a Bubble Tea program, and stops the app. It returns
// nil once the model or the app quits, or once ctx or the context of tea.WithContext
// ends. Bubble Tea's own errors, such as tea.ErrInterrupted and tea.ErrProgramPanic, are
// passed on for errors.Is. Run returns the last model in any case. The terminal is
// taken after the start hooks and given back before the stop hooks. The calling
// goroutine owns the app.
func Run(ctx context.Context, a *tactus.App, model tea.Model, options Options) (tea.Model, error) {
	if model == nil {
		return nil, errors.New("tactus: bubbletea.Run with a nil model; pass the one that tea.NewProgram would get")
	}
	h := &host{app: a, model: model}
	err := a.RunWith(ctx, func(ctx context.Context) error { return h.run(ctx, options) })
	return h.model, err
}

func (h *host) run(ctx context.Context, options Options) error {
	lift, err := h.app.Time.Limit("bubbletea", maxFPS)
	if err != nil {
		return err
	}
	defer lift()
	h.waker = hostkit.NewWaker()
	if h.driver, err = h.app.Time.Attach(timeplugin.Host{Wake: h.waker.Wake, Presents: true}); err != nil {
		return err
	}
	defer h.driver.Detach()
	h.feeder, h.cmds = newFeeder(h.app), cmdsOf(h.app)
	h.budget, _ = app.Lookup(h.app, budget.Plugin)

	programOptions := append(slices.Clone(options.Program), tea.WithFPS(rendererFPS))
	if options.Filter != nil {
		programOptions = append(programOptions, tea.WithFilter(h.filterWith(options.Filter)))
	}
	program := tea.NewProgram(h, programOptions...)
	if options.BeforeRun != nil {
		options.BeforeRun(program)
	}
	// Send waits for Update, so the owner cannot call it. It gives up once Run has returned.
	defer h.waker.Pump(func() { program.Send(tickMsg{}) })()

	_, err = program.Run()
	switch {
	case errors.Is(err, tea.ErrProgramKilled) && (errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)):
		return nil // the context of tea.WithContext has ended
	case errors.Is(err, tea.ErrInterrupted) && ctx.Err() != nil:
		return nil // the same signal has ended ctx, as under tactus.Main
	case err != nil && !h.begun:
		return fmt.Errorf("tactus: no usable terminal: %w; run the program in one, as with ssh -t or docker run -it", err)
	}
	return err
}

package bubbletea_test

import (
	"context"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/bubbletea"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
	"github.com/tactus/tactus/tactustest"
)

type model struct {
	app *tactus.App
	x   *float64 // a pointer, because Update works on a copy of the model
}

func (m model) Init() tea.Cmd { return nil }

func (m model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		switch key.String() {
		case "right":
			m.play(anim.SpringTo(m.x, 40))
		case "q":
			cmds := app.Require(m.app, bubbletea.Plugin)
			m.play(anim.Sequence(
				anim.SpringTo(m.x, 0),
				anim.Call(func() { m.app.Report("quit", cmds.Send(tea.Quit)) }),
			))
		}
	}
	return m, nil
}

func (m model) play(track anim.Track) {
	app.Require(m.app, anim.Plugin).Play(app.Require(m.app, scope.Plugin), track)
}

func (m model) View() tea.View {
	return tea.NewView(strings.Repeat(" ", max(0, int(*m.x))) + "●")
}

// The right arrow sends a ball off on a spring, and q brings it home and quits.
func Example() {
	tactus.Main(bubbletea.AppConfig(anim.Plugin), func(ctx context.Context, a *tactus.App) error {
		_, err := bubbletea.Run(ctx, a, model{app: a, x: new(float64)}, bubbletea.Options{})
		return err
	})
}

func TestTheBallComesToRest(t *testing.T) {
	a := tactustest.Start(t, bubbletea.AppConfig(anim.Plugin))
	h := bubbletea.NewHeadless(a.App, model{app: a.App, x: new(float64)}, 80, 24)
	h.Send(tea.KeyPressMsg{Code: tea.KeyRight})
	a.Display(0).Run(3 * time.Second)
	assert.Equal(t, 40, strings.Index(h.Text(), "●"))
	a.AssertAsleep()
}

package bubbletea_test

import (
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/bubbletea"
	"github.com/tactus/tactus/plugins/scope"
	"github.com/tactus/tactus/tactustest"
)

// finder has a home screen, and a search screen that "/" opens.
type finder struct {
	root    *scope.Scope
	screens *scope.States[string]
	query   string
	seen    []string // the screen of each View
}

func (m *finder) Init() tea.Cmd {
	m.screens = scope.NewStates[string](m.root, "screens", scope.RealTime())
	m.screens.On("home", func(*scope.Scope) {})
	m.screens.On("search", func(*scope.Scope) { m.query = "" })
	m.screens.Set("home")
	return nil
}

func (m *finder) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch key, ok := msg.(tea.KeyPressMsg); {
	case ok && m.screens.Current() == "search":
		m.query += key.Text
	case ok && key.Text == "/":
		m.screens.Set("search")
	}
	return m, nil
}

func (m *finder) View() tea.View {
	m.seen = append(m.seen, m.screens.Current())
	return tea.NewView(m.screens.Current() + ": " + m.query)
}

func finderConfig(m *finder) app.Config {
	return bubbletea.AppConfig(app.Define("finder", func(c *app.Context) (*finder, error) {
		m.root = app.Require(c, scope.Plugin)
		return m, nil
	}, scope.Plugin))
}

func TestKeysInABurstReachTheScreenThatTheFirstOpened(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := new(finder)
		s := start(t, finderConfig(m), m, bubbletea.Options{})
		for _, character := range "/12345" {
			s.program.Send(tea.KeyPressMsg{Code: character, Text: string(character)})
		}
		synctest.Wait()
		assert.Equal(t, "12345", m.query)
		assert.Equal(t, "home", m.seen[0], "the first View")
	})
}

func TestAHeadlessSwitchesScreensBetweenKeys(t *testing.T) {
	m := new(finder)
	h := bubbletea.NewHeadless(tactustest.Start(t, finderConfig(m)).App, m, 80, 24)
	assert.Equal(t, "home: ", h.Text())
	h.Type("/12345")
	assert.Equal(t, "search: 12345", h.Text())
}

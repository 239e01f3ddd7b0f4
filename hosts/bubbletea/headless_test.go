package bubbletea_test

import (
	"strings"
	"testing"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/bubbletea"
	"github.com/tactus/tactus/tactustest"
)

func headless(t *testing.T, model tea.Model) (*tactustest.App, *bubbletea.Headless) {
	t.Helper()
	a := tactustest.Start(t, bubbletea.AppConfig())
	return a, bubbletea.NewHeadless(a.App, model, 80, 24)
}

func TestRunCmdsRunsBatchesAndSequencesInOrder(t *testing.T) {
	a, h := headless(t, recorder{})
	cmds := app.Require(a, bubbletea.Plugin)
	require.NoError(t, cmds.Send(nil))
	require.NoError(t, cmds.Send(tea.Sequence(say("a"), tea.Batch(say("b"), say("c")), func() tea.Msg { return nil })))
	assert.Empty(t, h.Text())
	h.RunCmds()
	assert.Equal(t, []string{"init", "a", "b", "c"}, h.Model().(recorder).heard)

	require.NoError(t, cmds.Send(tea.Quit))
	h.RunCmds()
	select {
	case <-a.Done():
	default:
		t.Error("tea.Quit did not quit the app")
	}
}

func TestAFullQueueRefusesAndKeepsWhatItHas(t *testing.T) {
	a, h := headless(t, recorder{})
	cmds := app.Require(a, bubbletea.Plugin)
	for range 4096 {
		require.NoError(t, cmds.Send(say("x")))
	}
	assert.ErrorContains(t, cmds.Send(say("x")), "4096 commands wait")
	h.RunCmds()
	assert.Equal(t, 4096, strings.Count(h.Text(), "x"))
	assert.NoError(t, cmds.Send(say("x")))
}

// form keeps one command going for ever, as a blinking cursor does.
type form struct {
	field  textinput.Model
	blinks int
}

func (f form) Init() tea.Cmd  { return say("blink") }
func (f form) View() tea.View { return tea.NewView(f.field.View()) }

func (f form) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	if msg == "blink" {
		f.blinks++
		return f, say("blink")
	}
	f.field, cmd = f.field.Update(msg)
	return f, cmd
}

func TestAnEndlessCommandRunsOnceInEachCall(t *testing.T) {
	_, h := headless(t, form{})
	h.RunCmds()
	h.RunCmds()
	assert.Equal(t, 2, h.Model().(form).blinks)
}

func TestTypedTextReachesAComponentAndTheInputPlugin(t *testing.T) {
	field := textinput.New()
	field.Focus()
	a, h := headless(t, form{field: field})
	h.Type("Grüße, 日本\n")
	a.Time.Step(16)
	assert.Equal(t, "> Grüße, 日本", strings.TrimSpace(h.Text()))
	assert.Equal(t, "Grüße, 日本", a.Input.Text())
}

// lastMessage keeps what Update got last.
type lastMessage struct{ msg tea.Msg }

func (lastMessage) Init() tea.Cmd                           { return nil }
func (lastMessage) View() tea.View                          { return tea.View{} }
func (lastMessage) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return lastMessage{msg}, nil }

func TestACommandThatAProgramAnswersIsAnsweredOrRefused(t *testing.T) {
	var failure error
	cfg := bubbletea.AppConfig()
	cfg.OnError = func(err error) { failure = err }
	a := tactustest.Start(t, cfg)
	h := bubbletea.NewHeadless(a.App, lastMessage{}, 80, 24)
	answerTo := func(cmd tea.Cmd) tea.Msg {
		require.NoError(t, app.Require(a, bubbletea.Plugin).Send(cmd))
		h.RunCmds()
		return h.Model().(lastMessage).msg
	}
	h.Send(tea.WindowSizeMsg{Width: 100, Height: 30})
	assert.Equal(t, tea.ResumeMsg{}, answerTo(tea.Suspend))
	assert.Equal(t, tea.WindowSizeMsg{Width: 100, Height: 30}, answerTo(tea.RequestWindowSize))
	require.NoError(t, failure)
	answerTo(tea.Exec(slowProcess{}, nil))
	assert.ErrorContains(t, failure, "tea.Exec needs a terminal")
}

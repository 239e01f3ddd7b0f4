package bubbletea

import (
	"errors"
	"reflect"
	"slices"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
)

// Headless runs a model in a test, with no terminal and no goroutine. The test runs
// the frames, with Step or tactustest, and says when commands run.
type Headless struct {
	app     *tactus.App
	model   tea.Model
	feeder  *feeder
	cmds    *Cmds
	waiting []tea.Cmd
	size    tea.WindowSizeMsg
}

// NewHeadless calls the model's Init, and tells it the terminal's size. The app
// must have been started. Owner only.
func NewHeadless(a *tactus.App, model tea.Model, columns, rows int) *Headless {
	h := &Headless{app: a, model: model, feeder: newFeeder(a), cmds: cmdsOf(a)}
	h.settle(model.Init())
	h.Send(tea.WindowSizeMsg{Width: columns, Height: rows})
	return h
}

// Send hands msg to the input plugin and to Update, as [Run] does. It runs no frame, but
// a switch of state that Update asked for takes effect.
// A tea.QuitMsg or tea.InterruptMsg quits the app instead. Owner only.
func (h *Headless) Send(msg tea.Msg) {
	switch msg.(type) {
	case nil:
	case tea.QuitMsg, tea.InterruptMsg:
		h.app.Quit()
	default:
		if size, ok := msg.(tea.WindowSizeMsg); ok {
			h.size = size
		}
		h.feeder.feed(msg)
		var cmd tea.Cmd
		h.model, cmd = h.model.Update(msg)
		h.settle(cmd)
	}
}

// Type sends a key press for each character of text. Owner only.
func (h *Headless) Type(text string) {
	for _, character := range text {
		key := tea.KeyPressMsg{Code: unicode.ToLower(character)}
		if character == '\n' {
			key.Code = tea.KeyEnter
		} else if !unicode.IsControl(character) {
			key.Text = string(character)
		}
		if unicode.IsUpper(character) {
			key.Mod, key.ShiftedCode = tea.ModShift, character
		}
		h.Send(key)
	}
}

// RunCmds runs the commands that wait, from Init, Update and [Cmds.Send], and sends
// their messages. Those that Update returns meanwhile wait for the next call, so
// that a blinking cursor cannot hang it. They run in order on this goroutine: a
// tea.Tick really sleeps, unless the test is under testing/synctest.
//
// tea.RequestWindowSize and tea.Suspend are answered, and tea.Exec goes to OnError. Like
// many terminals, a Headless ignores questions about its colours, cursor or clipboard; Send
// the answer that the test needs. Owner only.
func (h *Headless) RunCmds() {
	cmds := slices.Concat(h.waiting, h.cmds.take())
	h.waiting = nil
	h.run(cmds)
}

func (h *Headless) run(cmds []tea.Cmd) {
	for _, cmd := range cmds {
		if cmd == nil {
			continue
		}
		// The message of tea.Sequence is a list as tea.BatchMsg is, but of a private type.
		msg := cmd()
		if list, batch := reflect.ValueOf(msg), reflect.TypeFor[tea.BatchMsg](); msg != nil && list.CanConvert(batch) {
			h.run(list.Convert(batch).Interface().(tea.BatchMsg))
		} else {
			h.Send(msg)
			h.answer(msg)
		}
	}
}

// answer does what a program does about a command's message, whatever its terminal.
func (h *Headless) answer(msg tea.Msg) {
	switch reflect.TypeOf(msg) {
	case reflect.TypeOf(tea.RequestWindowSize()):
		h.Send(h.size)
	case reflect.TypeFor[tea.SuspendMsg]():
		h.Send(tea.ResumeMsg{})
	case execMsgType:
		h.app.Report("Headless", errors.New("tea.Exec needs a terminal, so its process was not run; "+
			"in a test, Send the message that its callback would return instead"))
	}
}

// settle keeps the command that a call of the model returned, and delivers what else it asked for.
func (h *Headless) settle(cmd tea.Cmd) {
	h.waiting = append(h.waiting, h.cmds.take()...)
	if cmd != nil {
		h.waiting = append(h.waiting, cmd)
	}
	if _, inFrame := h.app.Time.Phase(); !inFrame && h.app.State() == app.Started {
		h.app.Time.Skip(0)
	}
}

// Model returns the model that Update returned last. Owner only.
func (h *Headless) Model() tea.Model { return h.model }

// Text returns the model's view without its styles. Owner only.
func (h *Headless) Text() string { return ansi.Strip(h.model.View().Content) }

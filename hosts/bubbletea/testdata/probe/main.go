// Probe is a program for the end-to-end tests. Each key is a way to leave or to fail.
package main

import (
	"context"
	"fmt"
	"log"
	"os/exec"

	tea "charm.land/bubbletea/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/bubbletea"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

type probe struct {
	app        *tactus.App
	note       string
	viewPanics bool
}

type edited struct{}

func (p *probe) Init() tea.Cmd { return nil }

func (p *probe) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	inFrame := func(fn func()) { p.app.Time.Once(timeplugin.Render, func(timeplugin.Frame) { fn() }) }
	switch msg := msg.(type) {
	case edited:
		inFrame(func() { p.note = "a frame after the editor" })
	case tea.KeyPressMsg:
		switch msg.String() {
		case "x":
			p.app.Quit()
		case "s":
			inFrame(func() { p.app.Report("send", app.Require(p.app, bubbletea.Plugin).Send(tea.Quit)) })
		case "u":
			panic("in Update")
		case "v":
			p.viewPanics = true
		case "c":
			inFrame(func() { panic("in a callback") })
			inFrame(func() { p.note = "survived" })
		case "e":
			return p, tea.ExecProcess(exec.Command("sh", "-c", "echo editing; read -r line"), func(error) tea.Msg { return edited{} })
		}
	}
	return p, nil
}

func (p *probe) View() tea.View {
	if p.viewPanics {
		panic("in View")
	}
	return tea.View{Content: "ready " + p.note, AltScreen: true, MouseMode: tea.MouseModeCellMotion}
}

func main() {
	a, err := tactus.New(bubbletea.AppConfig())
	if err != nil {
		log.Fatal(err)
	}
	_, err = bubbletea.Run(context.Background(), a, &probe{app: a}, bubbletea.Options{})
	fmt.Println("the app is", a.State())
	if err != nil {
		log.Fatal(err)
	}
}

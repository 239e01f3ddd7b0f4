// Command probe is an app with no game, for the end-to-end tests. It sleeps when
// idle, prints what it hears, and answers each line of its input. With -game, it
// wraps a plain Ebitengine game.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"image/color"
	"log"
	"os"
	"os/signal"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	ebitenhost "github.com/tactus/tactus/hosts/ebiten"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

var (
	wraps     = flag.Bool("game", false, "wrap a game")
	ownsAudio = flag.Bool("audio", false, "make Ebitengine's audio context first")
	green     = color.NRGBA{G: 0x80, A: 0xff}
)

// game is at rest while F is up. Closing its window ends it with an error.
type game struct{ updates int }

func (*game) Layout(int, int) (int, int) { return 160, 100 }
func (*game) Draw(screen *ebiten.Image)  { screen.Fill(green) }
func (*game) AtRest() bool               { return !ebiten.IsKeyPressed(ebiten.KeyF) }

func (g *game) Update() error {
	g.updates++
	if inpututil.IsKeyJustPressed(ebiten.KeyF) {
		fmt.Println("just pressed", ebiten.TPS(), ebiten.IsVsyncEnabled())
	}
	if ebiten.IsWindowBeingClosed() {
		return errors.New("the game's own error")
	}
	return nil
}

func main() {
	flag.Parse()
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{cues.Plugin}, Settings: []app.Setting{
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 100*time.Millisecond }),
	}})
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var (
		g      game
		canvas ebitenhost.Canvas
	)
	printInput(a)
	go answer(ctx, a, &g)

	ebiten.SetWindowTitle("probe")
	ebiten.SetWindowSize(320, 200)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if *ownsAudio {
		audio.NewContext(44100)
	}
	if *wraps {
		ebiten.SetWindowClosingHandled(true)
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { canvas.Image().Set(0, 0, color.White) })
		err = ebitenhost.RunGame(ctx, a, &g, ebitenhost.Options{Canvas: &canvas})
	} else {
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { canvas.Begin().Fill(green) })
		err = ebitenhost.Run(ctx, a, ebitenhost.Options{Canvas: &canvas})
	}
	fmt.Println("the app is", a.State(), err)
}

func printInput(a *tactus.App) {
	save := a.Input.Bind("save", input.Chord(input.Control, input.KeyS))
	a.Input.OnEvent(func(e input.Event) {
		switch e.Kind {
		case input.EventKeyDown, input.EventKeyUp:
			fmt.Println(e.Kind, e.Key)
		case input.EventResize, input.EventWheel, input.EventPointerDown:
			fmt.Println(e.Kind, e.X+0, e.Y+0, e.Buttons) // the sums turn -0 into 0
		case input.EventText:
			fmt.Println("text", e.Text)
		}
	})
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		if save.Pressed() {
			fmt.Println("saved")
		}
	})
	a.Lifecycle.OnChange(func(c lifecycle.Change) { fmt.Println("reasons", c.Reasons) })
}

func answer(ctx context.Context, a *tactus.App, g *game) {
	skipped, frames := 0, 0
	a.Time.Post(func() {
		a.Time.Measure(func(m timeplugin.Measurement) { skipped, frames = skipped+m.Skipped, frames+1 })
	})
	posts := map[string]func(){
		"pause":   func() { a.Lifecycle.Push(lifecycle.Devtools) },
		"hold":    func() { a.Time.KeepAwake() },
		"updates": func() { fmt.Println("updates", g.updates) },
		"timer": func() {
			a.Time.NewSignal("timer", func() { fmt.Println("rang") }).RaiseAfter(time.Second)
		},
		"ticks": func() {
			fmt.Println("ticks", frames+skipped, frames)
			skipped, frames = 0, 0
		},
		"beep": func() {
			sounds := app.Require(a, cues.Plugin)
			_ = sounds.Define(ctx, cues.Sound{Name: "beep", Tone: cues.Tone{Wave: cues.Square, Frequency: 440, Gain: 0.5, Duration: time.Second / 10}})
			sounds.Play("beep")
		},
		"stop when unfocused": func() { ebiten.SetRunnableOnUnfocused(false) },
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch line := lines.Text(); line {
		case "quit":
			a.Quit()
		case "frames":
			fmt.Println("frames", a.Time.Snapshot().Number)
		default:
			_ = a.Time.Post(func() {
				if post := posts[line]; post != nil {
					post()
				}
				fmt.Println("posted", line)
			})
		}
	}
}

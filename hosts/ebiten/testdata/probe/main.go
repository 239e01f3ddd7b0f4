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
	"sync"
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
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

var (
	wraps     = flag.Bool("game", false, "wrap a game")
	ownsAudio = flag.Bool("audio", false, "make Ebitengine's audio context first")
	runHidden = flag.Bool("hidden", false, "run while hidden")
	embeds    = flag.Bool("embed", false, "run the result of NewGame, as a phone would")
	plays     = flag.String("play", "", "show this recording")
	records   = flag.String("record", "", "record to this file")
	green     = color.NRGBA{G: 0x80, A: 0xff}
)

// game is at rest while F is up. Closing its window ends it with an error.
type game struct {
	updates, updatesWithF int
	hasDrawnF             bool
}

func (*game) Layout(int, int) (int, int) { return 160, 100 }
func (*game) AtRest() bool               { return !ebiten.IsKeyPressed(ebiten.KeyF) }

func (g *game) Draw(screen *ebiten.Image) {
	if ebiten.IsKeyPressed(ebiten.KeyF) && !g.hasDrawnF {
		fmt.Println("first drawn after", g.updatesWithF)
		g.hasDrawnF = true
	}
	screen.Fill(green)
}

func (g *game) Update() error {
	g.updates++
	if ebiten.IsKeyPressed(ebiten.KeyF) {
		g.updatesWithF++
	}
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
	cfg := tactus.Config{Plugins: []app.Plugin{cues.Plugin}, Settings: []app.Setting{
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 100*time.Millisecond }),
	}}
	if *plays == "" {
		tactus.Main(replay.Record(cfg, *records), run)
		return
	}
	file, err := os.Open(*plays)
	if err != nil {
		log.Fatal(err)
	}
	player, err := replay.NewPlayer(file)
	if err != nil {
		log.Fatal(err)
	}
	tactus.Main(player.Config(cfg), run)
}

func run(ctx context.Context, a *tactus.App) (err error) {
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
	var wrapped ebiten.Game
	if *wraps {
		wrapped = &g
		ebiten.SetWindowClosingHandled(true)
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { canvas.Image().Set(0, 0, color.White) })
	} else {
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { canvas.Begin().Fill(green) })
	}
	switch options := (ebitenhost.Options{Canvas: &canvas, RunHidden: *runHidden}); {
	case *embeds:
		err = ebiten.RunGame(ebitenhost.NewGame(ctx, a, wrapped, options))
	case *wraps:
		err = ebitenhost.RunGame(ctx, a, wrapped, options)
	default:
		err = ebitenhost.Run(ctx, a, options)
	}
	fmt.Println("the app is", a.State(), err)
	return nil
}

func printInput(a *tactus.App) {
	save := a.Input.Bind("save", input.Chord(input.Control, input.KeyS))
	typing := a.Input.Bind("typing", input.F2)
	a.Input.OnEvent(func(e input.Event) {
		switch e.Kind {
		case input.EventKeyDown, input.EventKeyUp:
			fmt.Println(e.Kind, e.Key)
		case input.EventResize, input.EventWheel, input.EventPointerDown:
			fmt.Println(e.Kind, e.X+0, e.Y+0, e.Buttons) // the sums turn -0 into 0
		case input.EventText:
			fmt.Println("text", e.Text)
		case input.EventCompose:
			fmt.Println("composing", e.Text)
		}
	})
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		if typing.Pressed() {
			a.Input.SetTyping(true)
		}
		if save.Pressed() {
			fmt.Println("saved")
		}
	})
	a.Lifecycle.OnChange(func(c lifecycle.Change) { fmt.Println("reasons", c.Reasons) })
}

func answer(ctx context.Context, a *tactus.App, g *game) {
	skipped, frames := 0, 0
	_ = a.Time.Post(func() {
		a.Time.Measure(func(m timeplugin.Measurement) { skipped, frames = skipped+m.Skipped, frames+1 })
	})
	sounds := sync.OnceValue(func() *cues.Cues {
		sounds := app.Require(a, cues.Plugin)
		_ = sounds.Define(ctx, cues.Sound{Name: "beep", Tone: cues.Tone{Wave: cues.Square, Frequency: 440, Gain: 0.5, Duration: time.Second / 10}})
		return sounds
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
		"beep":                func() { sounds().Play("beep") },
		"loop":                func() { sounds().LoopWith("beep", cues.Pan(-1)) },
		"stop":                func() { sounds().Stop("beep") },
		"mute":                func() { sounds().SetMuted(true) },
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

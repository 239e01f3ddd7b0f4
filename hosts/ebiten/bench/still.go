//go:build unix

package main

import (
	"context"
	"fmt"
	"image/color"
	"log"
	"syscall"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	ebitenhost "github.com/tactus/tactus/hosts/ebiten"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// stillGame draws once, which is the least that plain Ebitengine can do: it then
// stops swapping.
type stillGame struct {
	done  <-chan struct{}
	drawn bool
}

func (*stillGame) Layout(int, int) (int, int) { return 640, 480 }

func (*stillGame) AtRest() bool { return true }

func (g *stillGame) Update() error {
	select {
	case <-g.done:
		return ebiten.Termination
	default:
		return nil
	}
}

func (g *stillGame) Draw(screen *ebiten.Image) {
	if !g.drawn {
		g.drawn = true
		screen.Fill(color.White)
	}
}

func stillPlain(span time.Duration) error {
	ebiten.SetScreenClearedEveryFrame(false)
	return ebiten.RunGame(&stillGame{done: printCPU(span).Done()})
}

func stillWithHost(span time.Duration) error {
	a, err := tactus.New(app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.SleepWhenIdle, c.IdleAfter = true, 0
	})}})
	if err != nil {
		return err
	}
	ebiten.SetScreenClearedEveryFrame(false)
	return ebitenhost.RunGame(printCPU(span), a, new(stillGame), ebitenhost.Options{})
}

// printCPU prints the share of one core that the process uses over span, and
// then ends the context.
func printCPU(span time.Duration) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	time.AfterFunc(warmUp, func() {
		defer cancel()
		start, before := time.Now(), cpuTime()
		time.Sleep(span)
		fmt.Println(float64(cpuTime()-before) / float64(time.Since(start)))
	})
	return ctx
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

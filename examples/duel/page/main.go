//go:build js && wasm

// Command page is the duel in a browser. Each way of playing is an app of its own, with
// the same game in it: on one keyboard, against the computer, or online.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"syscall/js"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/duel/sumo"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/plugins/game"
)

// page is what all ways of playing share.
type page struct {
	settings struct { // the server's flags
		STUN                    string
		RelayOnly, LoopbackOnly bool
	}
	canvas  *browser.Canvas
	thumbs  *thumbs
	weather *weather
	words   words
}

// mode is one way of playing. It returns when ctx ends, or with an error to show.
type mode func(ctx context.Context) error

func main() {
	p := &page{thumbs: newThumbs(), words: words{}}
	p.weather = newWeather(p.words)
	var err error
	if p.canvas, err = browser.FindCanvas("canvas"); err != nil {
		log.Fatal(err)
	}
	if err := json.Unmarshal([]byte(os.Args[1]), &p.settings); err != nil {
		log.Fatal(err)
	}

	chosen, leave := make(chan mode, 1), func() {}
	for id, m := range map[string]mode{"solo": p.solo, "couch": p.couch, "invite": p.invite} {
		listen(element(id), "click", func(js.Value) {
			if len(chosen) == 0 {
				chosen <- m
			}
		})
	}
	back := func() {
		setQuery("")
		leave()
	}
	onPress(element("leave"), back)
	onPress(element("cancel"), back)
	listen(js.Global(), "keydown", func(event js.Value) {
		if event.Get("code").String() == "Escape" {
			back()
		}
	})
	// The goodbye spares the other player the wait for a timeout.
	listen(js.Global(), "pagehide", func(js.Value) { leave() })
	listen(element("copy"), "click", p.copyLink)

	if roomOfLink() != "" {
		chosen <- p.online
	}
	for p.show("menu", ""); ; {
		play := <-chosen
		var ctx context.Context
		ctx, leave = context.WithCancel(context.Background())
		err := play(ctx)
		p.show("menu", explain(ctx, err))
		leave()
	}
}

func (p *page) show(screen, status string) {
	document().Get("body").Get("dataset").Set("screen", screen)
	p.words.set("status", status)
}

func (p *page) couch(ctx context.Context) error {
	a, err := tactus.New(p.config(sumo.Game, seating{me: -1, names: [2]string{"Red", "Blue"}}))
	if err != nil {
		return err
	}
	return p.run(ctx, a, "couch")
}

func (p *page) solo(ctx context.Context) error {
	a, err := tactus.New(p.config(sumo.Solo, seating{me: 0, names: [2]string{"You", "Computer"}}))
	if err != nil {
		return err
	}
	return p.run(ctx, a, "solo")
}

func (p *page) config(rules sumo.Plugin, seats seating) tactus.Config {
	return tactus.Config{
		Plugins: []app.Plugin{rules},
		Settings: []app.Setting{rules.Configure(func(c *game.Config[sumo.Screen]) {
			c.Surface = &screen{canvas: p.canvas, words: p.words, seating: seats}
		})},
	}
}

func (p *page) run(ctx context.Context, a *tactus.App, screen string) error {
	p.show(screen, "")
	p.thumbs.input = a.Input
	defer func() { p.thumbs.input = nil }()
	// Online, a hidden tab plays on, or else the other player would have to wait for it.
	return browser.Run(ctx, a, browser.Options{Canvas: p.canvas, RunHidden: screen == "online"})
}

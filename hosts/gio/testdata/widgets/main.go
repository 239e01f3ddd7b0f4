// Command widgets is a button, an editor and a list, each 50 pixels high, above
// an empty strip, for the end-to-end tests. Its app runs frames only on demand,
// and prints what it and the widgets hear. In a browser, it quits at once.
package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"
	"runtime"

	gioapp "gioui.org/app"
	"gioui.org/font/gofont"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/text"
	"gioui.org/widget"
	"gioui.org/widget/material"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/gio"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	go func() {
		if err := run(); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}()
	gioapp.Main()
}

func run() error {
	a, err := tactus.New(app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.SleepWhenIdle, c.IdleAfter = true, 0
	})}})
	if err != nil {
		return err
	}
	a.Input.OnEvent(func(e input.Event) {
		switch e.Kind {
		case input.EventKeyDown, input.EventPointerDown, input.EventText:
			fmt.Printf("app %v %s%s\n", e.Kind, e.Key, e.Text)
		}
	})
	if runtime.GOOS == "js" {
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { a.Quit() })
	}
	f := &form{theme: material.NewTheme(), list: layout.List{Axis: layout.Vertical}}
	f.theme.Shaper = text.NewShaper(text.NoSystemFonts(), text.WithCollection(gofont.Collection()))
	err = gio.Run(context.Background(), a, gio.Options{Widgets: f.layout, VSync: true, Title: "widgets", Width: 320, Height: 200})
	fmt.Println("the app is", a.State())
	return err
}

type form struct {
	theme  *material.Theme
	button widget.Clickable
	editor widget.Editor
	list   layout.List
	clicks int
	shown  string
}

func (f *form) layout(gtx layout.Context) layout.Dimensions {
	for f.button.Clicked(gtx) {
		f.clicks++
	}
	size := gtx.Constraints.Max
	gtx.Constraints = layout.Exact(image.Pt(size.X, 50))
	for i, row := range []layout.Widget{
		material.Button(f.theme, &f.button, "button").Layout,
		material.Editor(f.theme, &f.editor, "editor").Layout,
		func(gtx layout.Context) layout.Dimensions {
			return f.list.Layout(gtx, 100, func(layout.Context, int) layout.Dimensions { return layout.Dimensions{Size: image.Pt(size.X, 5)} })
		},
	} {
		offset := op.Offset(image.Pt(0, 50*i)).Push(gtx.Ops)
		row(gtx)
		offset.Pop()
	}
	if shown := fmt.Sprintf("clicks %d, text %q, scrolled %t", f.clicks, f.editor.Text(), f.list.Position.First > 0); shown != f.shown {
		f.shown = shown
		fmt.Println(shown)
	}
	return layout.Dimensions{Size: size}
}

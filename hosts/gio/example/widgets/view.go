package main

import (
	"image"
	"image/color"
	"strings"

	"gioui.org/font/gofont"
	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/text"
	"gioui.org/widget"
	"gioui.org/widget/material"
)

var (
	night = color.NRGBA{0x14, 0x10, 0x1f, 0xff}
	card  = color.NRGBA{0x2b, 0x24, 0x40, 0xff}
	dusk  = color.NRGBA{0x57, 0x4c, 0x7d, 0xff}
	white = color.NRGBA{0xf4, 0xf7, 0xff, 0xff}
	cyan  = color.NRGBA{0x3f, 0xe0, 0xe8, 0xff}
	gold  = color.NRGBA{0xff, 0xcf, 0x4a, 0xff}
)

// view is plain Gio.
type view struct {
	board   *board
	theme   *material.Theme
	editor  widget.Editor
	send    widget.Clickable
	slow    widget.Bool
	list    layout.List
	started bool
}

func newView(b *board) *view {
	theme := material.NewTheme()
	theme.Shaper = text.NewShaper(text.WithCollection(gofont.Collection()))
	theme.Palette = material.Palette{Bg: night, Fg: white, ContrastBg: cyan, ContrastFg: night}
	return &view{
		board: b, theme: theme, list: layout.List{Axis: layout.Vertical},
		editor: widget.Editor{SingleLine: true, Submit: true, MaxLen: 200},
	}
}

func (v *view) update(gtx layout.Context) {
	if !v.started {
		v.started = true
		gtx.Execute(key.FocusCmd{Tag: &v.editor})
	}
	for e, ok := v.editor.Update(gtx); ok; e, ok = v.editor.Update(gtx) {
		if _, entered := e.(widget.SubmitEvent); entered {
			v.submit()
		}
	}
	if v.send.Clicked(gtx) {
		v.submit()
	}
	if v.slow.Update(gtx) {
		scale := 1.0
		if v.slow.Value {
			scale = 0.15
		}
		v.board.scope.SetScale(scale)
	}
	for _, n := range v.board.notes {
		if n.button.Clicked(gtx) {
			v.board.dismiss(n)
		}
		n.hold(n.button.Hovered())
	}
}

func (v *view) submit() {
	if text := strings.TrimSpace(v.editor.Text()); text != "" {
		v.board.add(text)
	}
	v.editor.SetText("")
}

func (v *view) layout(gtx layout.Context) layout.Dimensions {
	v.update(gtx)
	paint.Fill(gtx.Ops, night)
	return layout.Flex{Axis: layout.Vertical}.Layout(gtx,
		layout.Rigid(func(gtx layout.Context) layout.Dimensions {
			return layout.UniformInset(20).Layout(gtx, v.layoutControls)
		}),
		layout.Flexed(1, func(gtx layout.Context) layout.Dimensions {
			return v.list.Layout(gtx, len(v.board.notes), v.layoutNote)
		}),
	)
}

func (v *view) layoutControls(gtx layout.Context) layout.Dimensions {
	slow := material.Switch(v.theme, &v.slow, "Slow motion")
	slow.Color.Disabled, slow.Color.Track = white, dusk
	return layout.Flex{Alignment: layout.Middle, Gap: gtx.Dp(12)}.Layout(gtx,
		layout.Flexed(1, func(gtx layout.Context) layout.Dimensions {
			return widget.Border{Color: dusk, CornerRadius: 6, Width: 2}.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
				return layout.UniformInset(10).Layout(gtx, material.Editor(v.theme, &v.editor, "A note").Layout)
			})
		}),
		layout.Rigid(material.Button(v.theme, &v.send, "Send").Layout),
		layout.Rigid(slow.Layout),
		layout.Rigid(material.Body2(v.theme, "Slow").Layout),
	)
}

// layoutNote slides a note in from the right, while its row opens.
func (v *view) layoutNote(gtx layout.Context, index int) layout.Dimensions {
	n, width, margin := v.board.notes[index], gtx.Constraints.Max.X, gtx.Dp(20)
	size := image.Pt(max(0, width-2*margin), gtx.Dp(56))
	defer op.Offset(image.Pt(margin+int((1-n.shown)*float64(width)), 0)).Push(gtx.Ops).Pop()

	gtx.Constraints = layout.Exact(size)
	n.button.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		defer clip.UniformRRect(image.Rectangle{Max: size}, gtx.Dp(8)).Push(gtx.Ops).Pop()
		paint.Fill(gtx.Ops, card)
		bar := cyan
		if n.countdown.IsPaused() {
			bar = gold
		}
		paint.FillShape(gtx.Ops, bar, clip.Rect(image.Rect(0, size.Y-gtx.Dp(4), int(n.timeLeft*float64(size.X)), size.Y)).Op())
		label := material.Body1(v.theme, n.text)
		label.MaxLines = 1
		return layout.UniformInset(16).Layout(gtx, label.Layout)
	})
	return layout.Dimensions{Size: image.Pt(width, int(max(0, n.shown)*float64(size.Y+gtx.Dp(10))))}
}

package main

import (
	"image"
	"image/color"
	"math"

	"gioui.org/font/gofont"
	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/text"
	"gioui.org/widget"
	"gioui.org/widget/material"
	"golang.org/x/image/colornames"

	"github.com/tactus/tactus/plugins/anim"
)

var (
	night = color.NRGBA{0x14, 0x10, 0x1f, 0xff}
	card  = color.NRGBA{0x2b, 0x24, 0x40, 0xff}
	dusk  = color.NRGBA{0x57, 0x4c, 0x7d, 0xff}
	white = color.NRGBA{0xf4, 0xf7, 0xff, 0xff}
	cyan  = color.NRGBA{0x3f, 0xe0, 0xe8, 0xff}
)

// view is plain Gio. Its rows take no events, so the pointer reaches the input plugin there.
type view struct {
	list    *list
	theme   *material.Theme
	editor  widget.Editor
	restore widget.Clickable
	slow    widget.Bool
	started bool
}

func newView(l *list) *view {
	theme := material.NewTheme()
	theme.Shaper = text.NewShaper(text.WithCollection(gofont.Collection()))
	theme.Palette = material.Palette{Bg: night, Fg: white, ContrastBg: cyan, ContrastFg: night}
	return &view{list: l, theme: theme, editor: widget.Editor{SingleLine: true, MaxLen: 200}}
}

func (v *view) update(gtx layout.Context) {
	if !v.started {
		v.started = true
		gtx.Execute(key.FocusCmd{Tag: &v.editor})
	}
	for _, ok := v.editor.Update(gtx); ok; _, ok = v.editor.Update(gtx) {
		v.list.setQuery(v.editor.Text())
	}
	if v.restore.Clicked(gtx) {
		v.list.restore()
	}
	if v.slow.Update(gtx) {
		scale := 1.0
		if v.slow.Value {
			scale = 0.15
		}
		v.list.scope.SetScale(scale)
	}
}

func (v *view) layout(gtx layout.Context) layout.Dimensions {
	v.update(gtx)
	paint.Fill(gtx.Ops, night)
	return layout.Flex{Axis: layout.Vertical}.Layout(gtx,
		layout.Rigid(func(gtx layout.Context) layout.Dimensions {
			gtx.Constraints = layout.Exact(image.Pt(gtx.Constraints.Max.X, gtx.Dp(headerHeight)))
			return layout.UniformInset(18).Layout(gtx, v.layoutControls)
		}),
		layout.Flexed(1, v.layoutRows),
	)
}

func (v *view) layoutControls(gtx layout.Context) layout.Dimensions {
	slow := material.Switch(v.theme, &v.slow, "Slow motion")
	slow.Color.Disabled, slow.Color.Track = white, dusk
	gtx.Constraints.Min.Y = 0
	return layout.Flex{Alignment: layout.Middle, Gap: gtx.Dp(12)}.Layout(gtx,
		layout.Flexed(1, func(gtx layout.Context) layout.Dimensions {
			return widget.Border{Color: dusk, CornerRadius: 6, Width: 2}.Layout(gtx, func(gtx layout.Context) layout.Dimensions {
				return layout.UniformInset(10).Layout(gtx, material.Editor(v.theme, &v.editor, "Filter, or click a row away").Layout)
			})
		}),
		layout.Rigid(material.Button(v.theme, &v.restore, "Restore").Layout),
		layout.Rigid(slow.Layout),
		layout.Rigid(material.Body2(v.theme, "Slow").Layout),
	)
}

func (v *view) layoutRows(gtx layout.Context) layout.Dimensions {
	size, pixels := gtx.Constraints.Max, float64(gtx.Metric.PxPerDp)
	defer clip.Rect{Max: size}.Push(gtx.Ops).Pop()
	y := -v.list.scroll
	for _, row := range v.list.rows.Items() {
		top := int(math.Round(y * pixels))
		y += row.Share * rowHeight
		if bottom := int(math.Round(y * pixels)); bottom > max(top, 0) && top < size.Y {
			v.layoutRow(gtx, row, image.Rect(0, top, size.X, bottom))
		}
	}
	return layout.Dimensions{Size: size}
}

// layoutRow slides a row in from the right and fades it in, while its place opens.
func (v *view) layoutRow(gtx layout.Context, row anim.Item[string], place image.Rectangle) {
	margin := gtx.Dp(18)
	defer clip.Rect(place).Push(gtx.Ops).Pop()
	defer op.Offset(image.Pt(margin+int((1-row.Share)*float64(place.Dx())/2), place.Min.Y)).Push(gtx.Ops).Pop()
	fade := func(c color.NRGBA) color.NRGBA {
		c.A = uint8(row.Share * 0xff)
		return c
	}

	size := image.Pt(max(0, place.Dx()-2*margin), int(row.Share*float64(gtx.Dp(rowHeight-8))))
	defer clip.UniformRRect(image.Rectangle{Max: size}, gtx.Dp(8)).Push(gtx.Ops).Pop()
	paint.Fill(gtx.Ops, fade(card))
	paint.FillShape(gtx.Ops, fade(color.NRGBA(colornames.Map[row.Key])), clip.Rect{Max: image.Pt(gtx.Dp(64), size.Y)}.Op())
	label := material.Body1(v.theme, row.Key)
	label.Color, gtx.Constraints = fade(white), layout.Exact(size)
	layout.Inset{Left: 80, Top: 12}.Layout(gtx, label.Layout)
}

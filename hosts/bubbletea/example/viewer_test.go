package main

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/bubbletea"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/scope"
	"github.com/tactus/tactus/tactustest"
)

type fixture struct {
	*tactustest.App
	*bubbletea.Headless

	viewer *viewer
}

// open shows text in a viewer whose frames make 10 steps of a search each.
func open(t *testing.T, text string) fixture {
	t.Helper()
	cfg := bubbletea.AppConfig(anim.Plugin, budget.Plugin)
	cfg.Settings = append(cfg.Settings, budget.Plugin.Configure(func(c *budget.Config) { c.MaxCalls = 10 }))
	a := tactustest.Start(t, cfg)
	log, err := read("test\x1b[2J.log", strings.NewReader(text))
	require.NoError(t, err)
	v := newViewer(a.App, log, false)
	return fixture{a, bubbletea.NewHeadless(a.App, v, 100, 30), v}
}

func (f fixture) filter(query string) {
	f.Headless.Type(query)
	f.Advance(time.Second)
}

func (f fixture) key(code rune) { f.Send(tea.KeyPressMsg{Code: code}) }

func TestAKeyIsEchoedBeforeItsSearchRuns(t *testing.T) {
	text := generate(20_000)
	f := open(t, text)
	f.Headless.Type("TimeOut")
	assert.Contains(t, f.Text(), "❯ TimeOut")
	assert.Contains(t, f.Text(), "20,000 of 20,000")

	f.Frames(3)
	assert.InDelta(t, 55, strings.Count(f.Text(), "━"), 10, "the progress bar")
	f.Frames(20)
	assert.NotContains(t, f.Text(), "━")
	assert.Contains(t, f.Text(), fmt.Sprintf("Found %s lines", commas(strings.Count(text, "timeout"))))

	f.key(tea.KeyEscape)
	f.Frames(1)
	assert.Contains(t, f.Text(), "20,000 of 20,000")
}

func TestBlockingFindsTheSameWithNoFrame(t *testing.T) {
	f := open(t, "one\ntwo\nthree")
	f.viewer.blocking = true
	f.Headless.Type("t")
	assert.Contains(t, f.Text(), "2 of 3")
}

func TestThePanelOvershootsTheToastFadesAndThenAllRests(t *testing.T) {
	f := open(t, "one\ntwo\n")
	f.key(tea.KeyDown)
	f.key(tea.KeyTab)
	f.Advance(300 * time.Millisecond)
	assert.Greater(t, f.viewer.panelShare, 1.0)
	assert.Contains(t, f.Text(), "Line 2")
	assert.Contains(t, f.Text(), "Opened 2 lines")

	display := f.Display(0)
	display.Run(2 * time.Second)
	assert.NotContains(t, f.Text(), "Opened")
	assert.Zero(t, display.Run(time.Hour))
}

func TestTheSelectionStaysInSight(t *testing.T) {
	f := open(t, generate(1000))
	f.Send(tea.KeyPressMsg{Code: tea.KeyEnd, Mod: tea.ModCtrl})
	assert.Contains(t, f.Text(), "▌1000 ")
	f.key(tea.KeyPgUp)
	f.Send(tea.MouseWheelMsg{Button: tea.MouseWheelUp})
	f.Send(tea.WindowSizeMsg{Width: 100, Height: 6})
	assert.Contains(t, f.Text(), "▌ 971 ")
}

const hostile = "\x1b]2;hijacked\a\x1b[2J\u009b2J\u202eback\rspace\b\x00\x7f\xff\xfe 日本語\tend\n"

func TestALogStaysText(t *testing.T) {
	for _, mark := range []string{"", "\ufeff"} { // after which invalid bytes are not replaced in reading
		f := open(t, mark+hostile)
		f.key(tea.KeyTab)
		f.filter("END")
		assert.Contains(t, f.Text(), "␛]2;hijacked␇␛[2J�2J�back␍space␈␀��� 日本語 end")
		assert.Contains(t, f.Text(), "test␛[2J.log")
		assert.True(t, utf8.ValidString(f.viewer.View().Content))
		assert.False(t, strings.ContainsFunc(f.Text(), func(r rune) bool { return r != '\n' && unicode.IsControl(r) }))
	}
}

func TestTheViewFitsAnyTerminal(t *testing.T) {
	for _, text := range []string{"", "\n", strings.Repeat(hostile, 3) + strings.Repeat("語", 999) + "end", generate(100)} {
		f := open(t, text)
		f.key(tea.KeyTab)
		f.filter("e")
		for _, size := range [][2]int{{0, 0}, {1, 1}, {7, 5}, {41, 20}, {80, 24}, {301, 90}} {
			f.Send(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
			rows := strings.Split(f.Text(), "\n")
			if size[0] > 40 {
				assert.Len(t, rows, size[1])
				for _, row := range rows {
					assert.Equal(t, size[0], ansi.StringWidth(row), row)
				}
			}
		}
	}
}

func TestALineOf10MBIsSearchedInStepsAndShownAtItsMatch(t *testing.T) {
	f := open(t, strings.Repeat("héy ", 2_000_000)+"needle\nshort\n")
	f.Headless.Type("needle")
	f.Frames(15)
	assert.InDelta(t, 0.5, f.viewer.search.progress(), 0.05)
	f.Frames(20)
	assert.Contains(t, f.Text(), "1 of 2")
	assert.Regexp(t, `▌1 …[héy ]+needle`, f.Text())
	assert.Less(t, len(f.viewer.excerpt(match{}, 100)), 500)
}

func TestANewQueryAndQuittingEndTheWorkOfASearch(t *testing.T) {
	f := open(t, generate(20_000))
	pending := func() (count int) {
		for _, cause := range f.Time.Why() {
			if cause.Kind == "work" {
				count += cause.Count
			}
		}
		return count
	}
	for _, key := range "to" {
		f.Headless.Type(string(key))
		f.Frames(1)
		assert.Equal(t, 1, pending())
	}
	left := -1
	app.Require(f, scope.Plugin).Defer(func() { left = pending() }) // after its children
	require.NoError(t, f.Stop(t.Context()))
	assert.Zero(t, left)
}

package scope_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func drawMap(timeplugin.Frame) {}

func saveScore() {}

func TestScopesPrintAsATreeWithWhatEachOwns(t *testing.T) {
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{anim.Plugin, budget.Plugin}})
	root := app.Require(a, scope.Plugin)
	level, menu := root.New("level"), root.New("a\nmenu", scope.RealTime())
	level.SetScale(0.5)
	level.OnFrame(timeplugin.Render, drawMap)
	level.OnFrame(timeplugin.Render, drawMap, timeplugin.Named("minimap"))
	level.OnFrame(timeplugin.Render, drawMap, timeplugin.Named("removed"))()
	level.After(3*time.Second, saveScore)
	_, err := level.Cycle(schedule.Every(time.Minute), func(schedule.Run) {}, schedule.Named("spawn"))
	require.NoError(t, err)
	app.Require(a, budget.Plugin).Add(func() bool { return false }, budget.In(level), budget.Named("paths"))
	level.Defer(saveScore)
	level.New("boss", scope.Manual()).Pause()
	menu.NewLayer("buttons")
	scope.NewInbox(menu, "chat", 1, func(string) {})
	app.Require(a, anim.Plugin).Play(menu, anim.Named("fade", anim.To(new(float64), 1, time.Second, motion.Linear)))

	assert.Equal(t, `scope "root"
  scope "level" scale 0.5
    callback "scope_test.drawMap"
    callback "minimap"
    timer "scope_test.saveScore" in 3s
    cycle "spawn" every 1m0s, in 1m0s
    work "paths"
    deferred "scope_test.saveScore"
    scope "boss" manual, paused
  scope "a\nmenu" real time
    layer "buttons"
    inbox "chat"
    animation "fade"`, root.Tree().String())

	level.Close()
	menu.Close()
	assert.Equal(t, `scope "root"`, root.Tree().String())
	assert.Equal(t, `scope "level" closed`, level.Tree().String())
}

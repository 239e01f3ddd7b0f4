//go:build !js

package inspect_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/rewind"
)

func define[S any](first S, update func(*S)) *app.Def[*game.Session[S, *int], game.Config[*int]] {
	return game.Define("voyage", game.Game[S, *int]{
		Hz:         60,
		Initialize: func(context.Context, game.Setup) (S, error) { return first, nil },
		Update: func(s S, _ game.Frame) S {
			update(&s)
			return s
		},
	})
}

func TestItScrubsAGameAndWorksOutAStepsChangesOnce(t *testing.T) {
	type voyage struct{ Fuel, Crew int }
	var updates atomic.Int64
	def := define(voyage{1000, 4}, func(v *voyage) {
		updates.Add(1)
		v.Fuel--
	})
	run(t, app.Config{Plugins: []app.Plugin{rewind.For(def)}}, nil, func(r rig) {
		time.Sleep(time.Second)
		assert.Empty(t, r.status().Survey.Games[0].Changes, "not while it runs")
		for _, step := range []int{20, 45} {
			r.order(fmt.Sprint("do=seek&game=voyage&to=", step))
			want := []seam.Change{{Path: "Fuel", Before: fmt.Sprint(1001 - step), After: fmt.Sprint(1000 - step)}}
			assert.Equal(t, want, r.status().Survey.Games[0].Changes)
			before := updates.Load()
			time.Sleep(time.Second)
			assert.Equal(t, want, r.status().Survey.Games[0].Changes)
			assert.Equal(t, before, updates.Load())
		}
		assert.Contains(t, answer[string](r, http.MethodPost, "do=seek&game=voyage&to=9999"), "not in the history")

		r.order("do=play&game=voyage")
		time.Sleep(time.Second)
		g := r.status().Survey.Games[0]
		assert.False(t, g.Held)
		assert.InDelta(t, 45+60, g.Step, 2)
	})
}

func TestAStateIsShownWithinLimitsAndWithoutWhatIsShared(t *testing.T) {
	type ring struct{ Next *ring }
	type account struct {
		sync.Mutex
		Password string
	}
	type world struct {
		at      struct{ X, Y float64 }
		Scores  map[string]int
		Stars   []int
		Story   string
		Ring    *ring
		Account *account
		Key     string `tactus:"shared"`
	}
	first := world{
		Scores: map[string]int{"red": 3}, Stars: make([]int, 100_000), Story: strings.Repeat("a", 100_000),
		Ring: new(ring), Account: &account{Password: "hunter2"}, Key: "hunter2",
	}
	first.at.X, first.Ring.Next = 2, first.Ring
	run(t, app.Config{Plugins: []app.Plugin{define(first, func(*world) {})}}, nil, func(r rig) {
		games := r.status().Survey.Games
		require.Len(t, games, 1)
		assert.Subset(t, games[0].State, []row{
			{Depth: 1, Name: "at", Detail: "{X: 2, Y: 0}"}, {Depth: 2, Name: `["red"]`, Detail: "3"}, {Depth: 1, Name: "Stars", Detail: "length 100000"},
		})
		shown := fmt.Sprint(games[0].State)
		assert.Less(t, len(shown), 2000)
		assert.NotContains(t, shown, "hunter2")
	})
}

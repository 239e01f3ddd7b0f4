package inspect

import (
	"slices"
	"time"

	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// maxRows bounds each list on the page.
const maxRows = 300

// outlineNames are the lists that a page asks for only while it shows them.
var outlineNames = []string{"plugins", "callbacks", "scopes", "schedule", "games"}

// survey is what only the owner can tell. Once taken, it does not change.
type survey struct {
	Activity     string // "running", "idle", "asleep" or "paused"
	PausedHere   bool   // the page's own reason is among those of the pause
	CanSleep     bool
	Scale        float64
	Now          time.Duration // on the loop's MeasureClock
	Rate         rate
	Why          []timeplugin.Cause
	MoreCauses   int
	Outlines     map[string][]row
	Games        []gameSurvey
	HasGames     bool
	HasScopes    bool
	HasScheduler bool
}

type rate struct {
	FPS, DisplayHz, RenderScale float64
	Mode, HeldBy, Limit         string
}

func (i *Inspector) takeSurvey() { i.surveyor.run(i.survey) }

func (i *Inspector) survey(open []string) *survey {
	hooks := seam.Of(i.ctx)
	hooks.Identify() // the app may have changed hands
	why, r := i.loop.Why(), i.loop.Rate()
	s := &survey{
		PausedHere: i.lifecycle.Has(pauseReason), Scale: i.loop.Scale(), Now: i.loop.MeasureClock(),
		Rate: rate{FPS: r.FPS, DisplayHz: r.DisplayHz, RenderScale: r.RenderScale, Mode: r.Mode.String(), HeldBy: r.HeldBy.String(), Limit: r.Limit},
		Why:  why[:min(len(why), maxRows)], MoreCauses: max(0, len(why)-maxRows),

		Outlines: make(map[string][]row),
		HasGames: len(hooks.Games.List) > 0, HasScopes: i.outlines["scopes"] != nil, HasScheduler: i.outlines["schedule"] != nil,
	}
	s.Activity, s.CanSleep = seam.Of(i.loop).Activity()
	for _, name := range open {
		if list := i.outlines[name]; list != nil {
			s.Outlines[name] = shorten(list())
		}
	}
	if slices.Contains(open, "games") {
		for _, g := range hooks.Games.List {
			i.games[g] = surveyGame(g, i.games[g])
			s.Games = append(s.Games, i.games[g])
		}
	}
	return s
}

package rewind

import (
	"fmt"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// maxReports bounds the fields that are reported, since a path can hold an index or a key.
const maxReports = 16

// verifier runs each step a second time.
type verifier struct {
	ctx      *app.Context
	game     seam.Game
	again    seam.Moment
	reported map[string]bool // by path
}

func (v *verifier) begin() { v.again.CopyFrom(v.game.Now()) }

func (v *verifier) check(log seam.StepLog) {
	if len(v.reported) == maxReports {
		return
	}
	now := v.game.Now()
	_ = v.game.RunAgain(v.again, log, log.Len()-1) // if only one run panics, the states differ
	for _, c := range now.Changes(v.again, 1) {
		if v.reported[c.Path] {
			continue
		}
		v.reported[c.Path] = true
		what := "the state"
		if c.Path != "" {
			what = c.Path
		}
		v.ctx.Report("Verify", fmt.Errorf("step %d is not deterministic: %s was %s after its first run, and %s after its second; "+
			"Update must read only its state and its Frame, and must not depend on the order of a map", now.Steps(), what, c.Before, c.After))
	}
}

package tactustest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// AssertAsleep fails the test, with the list of Time.Why, unless the loop would run no
// frame before a deadline such as a timer's. A paused loop runs none. It lets no time
// pass, so run the frames that the app is owed first. Owner only.
func (a *App) AssertAsleep() {
	a.tb.Helper()
	if a.Time.IsPaused() {
		return
	}
	causes := a.Time.Why()
	_, canSleep := seam.Of(a.Time).Activity()
	if canSleep && !slices.ContainsFunc(causes, func(c timeplugin.Cause) bool { return c.In == 0 }) {
		return
	}
	var list strings.Builder
	if !canSleep {
		list.WriteString("\n\tits config never lets it sleep; add the setting tactus.OnDemand()")
	}
	for _, c := range causes {
		fmt.Fprint(&list, "\n\t", c)
	}
	a.tb.Errorf("tactustest: the loop is not asleep:%s", &list)
}

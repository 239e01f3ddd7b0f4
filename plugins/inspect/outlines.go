package inspect

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
)

// row is one line of a panel. It lies within the last row of a lower Depth.
type row struct {
	Depth              int
	Kind, Name, Detail string
}

func (i *Inspector) plugins() (rows []row) {
	all := i.ctx.Plugins()
	isAbsent := func(optional string) bool { return !slices.Contains(all, optional) }
	for _, name := range all {
		r := row{Name: name}
		if needs := slices.DeleteFunc(seam.Of(i.ctx).Dependencies(name), isAbsent); len(needs) > 0 {
			r.Detail = "needs " + strings.Join(needs, ", ")
		}
		rows = append(rows, r)
	}
	return rows
}

func (i *Inspector) callbacks() (rows []row) {
	last := ""
	seam.Of(i.loop).EachCallback(func(phase, name string) {
		if phase != last {
			rows, last = append(rows, row{Kind: phase}), phase
		}
		rows = append(rows, row{Depth: 1, Name: name})
	})
	return rows
}

func scheduleRows(entries []schedule.Entry) (rows []row) {
	for _, e := range entries {
		var details []string
		add := func(applies bool, detail string) {
			if applies {
				details = append(details, detail)
			}
		}
		add(e.Repeats != "", e.Repeats)
		add(e.In > 0, "in "+e.In.Round(100*time.Millisecond).String())
		add(e.InFrames > 0, fmt.Sprint("frames to go: ", e.InFrames))
		add(e.Background, "off the loop")
		add(e.Waiting > 0, fmt.Sprint(e.Waiting, " waiting"))
		add(e.Runs > 0, fmt.Sprint("runs: ", e.Runs))
		add(e.Failures > 0, fmt.Sprint(e.Failures, " failed"))
		rows = append(rows, row{Kind: e.Kind.String(), Name: e.Name, Detail: strings.Join(details, ", ")})
	}
	return rows
}

func appendTree(rows []row, t scope.Tree, depth int) []row {
	rows = append(rows, row{depth, t.Kind, t.Name, t.Detail})
	for _, owned := range t.Owns {
		rows = appendTree(rows, owned, depth+1)
	}
	return rows
}

// shorten folds each run of equal rows into one, and leaves off those past maxRows.
func shorten(rows []row) []row {
	short := []row{}
	for len(rows) > 0 {
		if len(short) == maxRows {
			return append(short, row{Detail: fmt.Sprintf("and %d more", len(rows))})
		}
		first, n := rows[0], 1
		for n < len(rows) && rows[n] == first {
			n++
		}
		if n > 1 {
			first.Detail = strings.TrimSpace(fmt.Sprintf("× %d %s", n, first.Detail))
		}
		short, rows = append(short, first), rows[n:]
	}
	return short
}

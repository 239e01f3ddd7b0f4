package callbacks

import "github.com/tactus/tactus/internal/words"

const (
	// maxComparisons bounds one check, whose cost is the absent names times the present ones.
	maxComparisons = 1 << 14
	// maxCompared bounds the names that are remembered as compared.
	maxCompared = 1024
)

// spelling looks for the names in relations that are absent because of a typo.
type spelling struct {
	absent   []*target       // as of the last check, less those that have had a warning
	compared map[string]bool // names that are like none of absent
}

// note is told the name of each new callback, and reports whether a check is due.
func (s *spelling) note(name string) (due bool) {
	if len(s.absent) == 0 || s.compared[name] || len(s.compared) >= maxCompared {
		return false
	}
	if s.compared == nil {
		s.compared = make(map[string]bool)
	}
	s.compared[name] = true
	for _, t := range s.absent[:min(len(s.absent), maxComparisons/maxCompared)] {
		if t.links > 0 && t.name != name && words.IsTypoOf(t.name, name) {
			t.checked, due = false, true
		}
	}
	return due
}

func (s *spelling) check(g *Group) {
	s.absent = s.absent[:0]
	left := maxComparisons
	for _, related := range g.related {
		for _, e := range related {
			for _, l := range e.extras.links {
				t := l.target
				if t.lists != 0 || t.warned || g.BuiltIn(t.name) {
					continue
				}
				if !t.checked && left > 0 {
					t.checked = true
					clear(s.compared)
					left -= g.warnOf(t, e, left)
					if !t.warned && !t.told {
						t.told = true
						g.Absent(t.name)
					}
				}
				if n := len(s.absent); !t.warned && (n == 0 || s.absent[n-1] != t) {
					s.absent = append(s.absent, t)
				}
			}
		}
	}
}

// warnOf compares an absent name with at most limit callbacks, and returns with how
// many. The callback that states the relation cannot have meant its own name.
func (g *Group) warnOf(t *target, stating *entry, limit int) (compared int) {
	for _, list := range g.lists {
		list.each(func(e *entry, _ bool) {
			if compared++; compared <= limit && e.isNamed && !t.warned && e.name != stating.name && words.IsTypoOf(t.name, e.name) {
				t.warned = true
				g.Warn(t.name, e.name)
			}
		})
	}
	return compared
}

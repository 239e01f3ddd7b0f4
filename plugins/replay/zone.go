package replay

import "time"

// zone is the time zone of the readings that follow. A rule such as "at night"
// must see the recorded hour wherever the file is played.
type zone struct {
	name         string // such as "Europe/Paris", "UTC" or "Local"
	abbreviation string
	offset       int // seconds east of UTC
}

func zoneOf(t time.Time) zone {
	abbreviation, offset := t.Zone()
	return zone{name: t.Location().String(), abbreviation: abbreviation, offset: offset}
}

// locate returns this machine's zone of the same name if it agrees at t, since
// that knows the coming changes of offset too. Otherwise the offset is fixed
// until the recording tells another.
func (z zone) locate(t time.Time) *time.Location {
	if known, err := time.LoadLocation(z.name); err == nil && zoneOf(t.In(known)) == z {
		return known
	}
	return time.FixedZone(z.abbreviation, z.offset)
}

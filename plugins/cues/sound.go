package cues

import (
	"context"
	"errors"
	"fmt"

	"github.com/tactus/tactus/plugins/assets"
)

// Sound is a name for a tone or for a file.
type Sound struct {
	Name string
	Tone Tone
	// File is a path for the assets plugin, in a format that the sink can decode.
	File string
}

// Define adds sounds, and waits until their files have loaded. Files can be loaded
// in a start hook or later. If any sound is wrong or missing none is added, and the
// error lists every fault. Owner only.
func (q *Cues) Define(ctx context.Context, sounds ...Sound) error {
	var (
		errs  []error
		files []assets.Item
		added = make([]cue, len(sounds))
		names = make(map[string]bool, len(sounds))
	)
	for i, s := range sounds {
		faults := s.faults()
		if names[s.Name] || q.byName[s.Name] != nil {
			faults = append(faults, errors.New("the name is taken; define each sound once"))
		}
		for _, fault := range faults {
			errs = append(errs, fmt.Errorf("tactus: %w", withCueName(s.Name, fault)))
		}
		names[s.Name], added[i].Sound = true, s
		if s.File != "" {
			files = append(files, assets.Bytes(s.File, &added[i].data))
		}
	}
	if len(files) > 0 {
		errs = append(errs, q.loader.Load(ctx, files...))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for i := range added {
		c := &added[i]
		q.all, q.byName[c.Name] = append(q.all, c), c
		q.loadIntoSink(c)
	}
	return nil
}

func (s Sound) faults() []error {
	switch {
	case s.Name == "":
		return []error{errors.New("it has no name; set Sound.Name")}
	case (s.File == "") == (s.Tone == Tone{}):
		return []error{errors.New("a sound is a tone or a file; set one of Tone and File")}
	case s.File != "":
		return nil
	}
	return s.Tone.faults()
}

// withCueName adds the cue's name to err, unless that is nil.
func withCueName(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cue %q: %w", name, err)
}

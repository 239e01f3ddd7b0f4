package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/arena/world"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/schedule"
)

// Each struct here is a section of the config file. arena.yaml explains the keys.

type arenaConfig struct {
	MaxRooms, RoomSize int
	MatchLength        time.Duration
	RejoinGrace        time.Duration
	Cores              int
	World              world.Config
}

func arenaDefaults() arenaConfig {
	return arenaConfig{MaxRooms: 1000, RoomSize: 4, MatchLength: 2 * time.Minute, RejoinGrace: 20 * time.Second, Cores: 1, World: world.Defaults()}
}

func (c arenaConfig) Validate() error {
	var cores error
	if c.Cores != fixedstep.AllCores && (c.Cores < 1 || c.Cores > 1024) {
		cores = app.BadField("Cores", c.Cores, "from 1 to 1024, or -1 for all")
	}
	return errors.Join(
		within("MaxRooms", c.MaxRooms, 1, 100_000),
		within("RoomSize", c.RoomSize, 1, 64),
		within("MatchLength", c.MatchLength, 100*time.Millisecond, 24*time.Hour),
		within("RejoinGrace", c.RejoinGrace, 0, 10*time.Minute),
		cores,
		checkWorld(c.World),
	)
}

// checkWorld is not in package world, which the page links, and so imports little.
func checkWorld(c world.Config) error {
	const maxCells = 1 << 16
	grid := errors.Join(
		within("World.Width", c.Width, 400, 100_000),
		within("World.Height", c.Height, 400, 100_000),
		within("World.CellSize", c.CellSize, 10, 100_000),
	)
	if grid == nil && c.Cells() > maxCells {
		grid = app.BadField("World.CellSize", c.CellSize, fmt.Sprintf("large enough that %d cells cover the world", maxCells))
	}
	return errors.Join(
		grid,
		within("World.Gravity", c.Gravity, -5000, 5000),
		within("World.Sight", c.Sight, 100, 200_000),
		within("World.Orbs", c.Orbs, 0, 500),
		within("World.Bumpers", c.Bumpers, 0, 100),
	)
}

type serverConfig struct {
	Addr                         string
	Origins                      []string
	MaxConnections, MaxInputRate int
	ClientTimeout, MaxFrameAge   time.Duration
	Grace                        time.Duration

	telemetry *telemetry // set in code
}

func serverDefaults() serverConfig {
	return serverConfig{
		Addr:           "127.0.0.1:8080",
		Origins:        []string{},
		MaxConnections: 4000,
		MaxInputRate:   60,
		ClientTimeout:  5 * time.Second,
		MaxFrameAge:    2 * time.Second,
		Grace:          25 * time.Second, // Kubernetes allows 30 s unless told otherwise
	}
}

func (c serverConfig) Validate() error {
	faults := []error{
		within("MaxConnections", c.MaxConnections, 1, 1_000_000),
		within("MaxInputRate", c.MaxInputRate, 1, 1000),
		within("ClientTimeout", c.ClientTimeout, 100*time.Millisecond, time.Minute),
		within("MaxFrameAge", c.MaxFrameAge, 100*time.Millisecond, time.Minute),
		within("Grace", c.Grace, 0, 24*time.Hour),
	}
	if _, _, err := net.SplitHostPort(c.Addr); err != nil {
		faults = append(faults, app.BadField("Addr", c.Addr, "a host and a port, such as 127.0.0.1:8080"))
	}
	for i, origin := range c.Origins {
		if _, err := path.Match(origin, ""); err != nil {
			faults = append(faults, app.BadField(fmt.Sprintf("Origins[%d]", i), origin, "a host or a pattern, such as *.example.com"))
		}
	}
	return errors.Join(faults...)
}

type resultsConfig struct {
	File     string
	MaxBytes int64
}

func resultsDefaults() resultsConfig {
	// Trying the server out should not write into the source tree. Where there is
	// no such folder, dir is empty and the path is relative.
	dir, _ := os.UserCacheDir()
	return resultsConfig{File: filepath.Join(dir, "tactus-arena", "results.jsonl"), MaxBytes: 64 << 20}
}

func (c resultsConfig) Validate() error {
	var file error
	if c.File == "" {
		file = app.BadField("File", c.File, "the path of a file")
	}
	return errors.Join(file, within("MaxBytes", c.MaxBytes, 1<<10, 1<<40))
}

type reportConfig struct{ Cron string }

func reportDefaults() reportConfig { return reportConfig{Cron: "* * * * *"} }

func (c reportConfig) Validate() error {
	if _, err := schedule.ParseCron(c.Cron); err != nil {
		return app.BadField("Cron", c.Cron, fmt.Sprintf("a cron expression (%v)", err))
	}
	return nil
}

func within[T ~int | ~int64 | float64](field string, value, low, high T) error {
	if value >= low && value <= high { // so that NaN is refused
		return nil
	}
	return app.BadField(field, value, fmt.Sprintf("from %v to %v", low, high))
}

// requireInlineSteps refuses the one setting of another plugin that would break the
// arena: posts and steps share the rooms, so both must run on the loop.
func requireInlineSteps(sections []*app.Section) error {
	for _, s := range sections {
		if c, ok := s.Value().Interface().(fixedstep.Config); ok && c.Mode != fixedstep.Inline {
			return fmt.Errorf("fixedstep.mode is %v; the arena needs inline, and uses more cores through arena.cores", c.Mode)
		}
	}
	return nil
}

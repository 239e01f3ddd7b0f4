package replay

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin records a run if its config says where to. Depend on it to add a
// checksum or a [Channel]; while nothing is recorded or played, frames cost no more.
var Plugin = app.DefineWith(pluginName, defaults, newReplay, timeplugin.Plugin, lifecycle.Plugin, input.Plugin, clockplugin.Plugin)

const pluginName, playerName = "replay", "playback"

// Config is the plugin's config. Edit it with Plugin.Configure, or use [Record].
// Playback ignores Path and Writer, so playing never overwrites a file.
type Config struct {
	// Path is the file to record to, which Start creates or replaces.
	Path string
	// Writer receives the recording instead. It is written off the loop until
	// Stop returns, and is not closed. With neither set, nothing is recorded.
	Writer io.Writer
	// MaxBuffered bounds the bytes that wait for the writer. Past it, recording
	// ends with [ErrFellBehind]. The default is 16 MiB.
	MaxBuffered int
	// Unchecked plays a recording without comparing its checksums, plugins or
	// bindings, for example after the game's rules were changed on purpose.
	Unchecked bool
}

func defaults() Config { return Config{MaxBuffered: 16 << 20} }

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.Path != "" && c.Writer != nil {
		errs = append(errs, app.BadField("Path", c.Path, "empty when Writer is set"))
	}
	if c.MaxBuffered < 1024 {
		errs = append(errs, app.BadField("MaxBuffered", c.MaxBuffered, "at least 1024"))
	}
	return errors.Join(errs...)
}

// Record returns cfg with recording to the file at path added. An empty path
// adds nothing, so a flag's value can be passed as it is. Safe from any goroutine.
func Record(cfg app.Config, path string) app.Config {
	if path == "" {
		return cfg
	}
	return withRecording(cfg, path, nil)
}

// RecordTo is [Record] to a writer; see [Config.Writer]. Safe from any goroutine.
func RecordTo(cfg app.Config, w io.Writer) app.Config { return withRecording(cfg, "", w) }

func withRecording(cfg app.Config, path string, w io.Writer) app.Config {
	// First, so that its listeners run before those of the app.
	cfg.Plugins = slices.Concat([]app.Plugin{Plugin}, cfg.Plugins)
	cfg.Settings = append(slices.Clip(cfg.Settings), Plugin.Configure(func(c *Config) { c.Path, c.Writer = path, w }))
	return cfg
}

// Replay is what an app uses to add checksums, labels and channels to its
// recordings. Get it with app.Require of [Plugin].
type Replay struct {
	ctx       *app.Context
	loop      *timeplugin.Loop
	lifecycle *lifecycle.Lifecycle
	input     *input.Input
	clock     *clockplugin.Clock

	checksums []func() uint64
	channels  map[string]decodeFunc
	calls     map[string]*callType
	labels    map[string]string
	kept      map[string]string // as JSON
	recorder  *recorder         // nil unless recording
	played    *Header           // nil unless playing
	unchecked bool
}

func newReplay(c *app.Context, cfg Config) (*Replay, error) {
	r := &Replay{
		ctx:       c,
		loop:      app.Require(c, timeplugin.Plugin),
		lifecycle: app.Require(c, lifecycle.Plugin),
		input:     app.Require(c, input.Plugin),
		clock:     app.Require(c, clockplugin.Plugin),
		unchecked: cfg.Unchecked,
		channels:  make(map[string]decodeFunc),
		calls:     make(map[string]*callType),
		labels:    make(map[string]string),
		kept:      make(map[string]string),
	}
	if cfg.Path != "" || cfg.Writer != nil {
		r.recorder = newRecorder(r, cfg)
		c.OnStart(r.recorder.start)
	}
	return r, nil
}

// AddChecksum adds sum, a hash of some of the app's state. It is recorded after each
// frame's render phase and compared in playback, and is not called otherwise.
// Several are combined. Owner only.
func (r *Replay) AddChecksum(sum func() uint64) {
	if sum == nil {
		panic("tactus: AddChecksum with a nil function; pass one")
	}
	r.checksums = append(r.checksums, sum)
}

// IsPlaying reports whether the app is a playback, in which it should open no
// connection and save nothing. Safe from any goroutine.
func (r *Replay) IsPlaying() bool { return r.played != nil }

// isStarted reports whether the start hooks have ended. They run again in playback,
// so their calls are not recorded.
func (r *Replay) isStarted() bool { return r.ctx.State() >= app.Started }

// Err returns the error that ended recording early, or nil. It also goes to
// OnError when it happens, and Stop returns it. Owner only.
func (r *Replay) Err() error {
	if r.recorder == nil || r.recorder.stream == nil {
		return nil
	}
	if err := r.recorder.stream.failure(); err != nil {
		return fmt.Errorf("tactus: %w", err)
	}
	return nil
}

// afterRender is the order that puts a checksum after the rest of the render phase.
const afterRender = math.MaxInt

// onChecksum calls use in each render phase. ok is false if there is no checksum.
func (r *Replay) onChecksum(order int, use func(sum uint64, ok bool)) (remove func()) {
	return r.loop.OnFrame(timeplugin.Render, func(timeplugin.Frame) { use(r.checksum()) }, timeplugin.Named("replay"), timeplugin.Order(order))
}

func (r *Replay) checksum() (sum uint64, ok bool) {
	for _, part := range r.checksums {
		const prime = 1099511628211 // odd, so no part's difference is multiplied away
		if err := guard.Run(func() { sum = sum*prime + part() }); err != nil {
			r.ctx.Report(guard.FuncName(part), err)
			return 0, false
		}
	}
	return sum, len(r.checksums) > 0
}
